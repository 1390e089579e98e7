"""The plan's charts hold the plan's figures."""

import numpy as np
import pytest
from pytest import approx

from simcore import mario
from simcore.charts.mario import planning
from simcore.mario.advisor import Situation
from simcore.mario.plan_rules import RestOfGame
from simcore.mario.planning import solve_plans
from tests.core.samples import shop_map

PLANS = solve_plans(RestOfGame(10, 5, 80), 200)


def test_items_come_best_first():
    (bars,) = planning.item_stars(PLANS.at(14, 28)).data
    assert bars.y == ("Plain die", "Mushroom", "Double Dice", "Custom Dice Block", "Triple Dice")
    assert bars.x == approx([2.14881404, 2.12774719, 2.04912897, 1.80285437, 1.32464351])
    assert bars.text == ("2.15", "2.13", "2.05", "1.80", "1.32")


def test_items_that_are_too_dear_say_so():
    (bars,) = planning.item_stars(PLANS.at(14, 9)).data
    assert bars.y[3:] == ("Triple Dice", "Custom Dice Block")
    assert [text == "too dear" for text in bars.text] == [False, False, False, True, True]


def test_a_held_item_is_marked_and_is_on_the_map_for_an_empty_purse():
    plans = solve_plans(RestOfGame(1, 0, 80, held=("triple",)), 200)
    (bars,) = planning.item_stars(plans.at(14, 22)).data
    assert (bars.y[0], bars.x[0]) == ("Triple Dice<br>(held)", approx(0.717))
    assert planning.best_item_map(plans, plans.at(14, 22)).data[0].text[0, 13] == "Triple Dice"


def test_the_policy_stands_above_the_habits():
    plan = PLANS.at(14, 28)
    (bars,) = planning.policy_and_habits(plan).data
    assert bars.y[:3] == ("Best policy", "Never buy", "One-star advice")
    assert bars.x == (plan.stars["none"], *sorted(plan.habits.values(), reverse=True))


@pytest.mark.parametrize(("distance", "coins"), [(14, 28), (14, 30), (3, 12), (80, 200)])
def test_the_map_shows_the_players_own_plan_under_the_marker(distance, coins):
    plan = PLANS.at(distance, coins)
    cells, *key, you = planning.best_item_map(PLANS, plan).data
    place, cell = list(plan.stars).index(plan.best), (coins, distance - 1)
    assert (you.x, you.y) == ((cells.x[distance - 1],), (cells.y[coins],))
    assert (cells.z[cell], cells.text[cell]) == (place + 0.5, key[place].name)
    assert cells.customdata[cell] == approx(plan.stars[plan.best])
    assert cells.colorscale[2 * place][1] == key[place].marker.color


def test_with_one_turn_left_the_map_is_the_shops_own():
    plans = solve_plans(RestOfGame(1, 0, 80))
    cells, *key = planning.best_item_map(plans, plans.at(14, 28)).data
    shop_cells, *shop_key = shop_map(Situation(14, 28)).data
    purses, distances = shop_cells.z.shape
    np.testing.assert_array_equal(np.floor(cells.z[:purses, :distances]), np.floor(shop_cells.z))
    assert key == shop_key


def test_a_hopeless_plan_still_has_an_axis():
    assert planning.item_stars(mario.plan(80, 0, 1, 0, 80)).layout.xaxis.range[1] > 0
