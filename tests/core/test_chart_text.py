"""Chances in charts are written as they are in sentences."""

import re

import pytest

from simcore import baron, lcr, mario
from simcore.charts.baron import prizes
from simcore.charts.lcr import grid, lengths, seats
from simcore.charts.mario import distance, rolls, shop, stars
from simcore.charts.shared import chains
from simcore.lcr.grid import simulate_grid
from simcore.mario import advisor
from tests.core.samples import shop_map

LOPSIDED = ["10d10", "d20"]


def test_a_near_certainty_is_not_drawn_as_certain():
    (cells,) = rolls.head_to_head(mario.compare(LOPSIDED)).data
    assert [list(row) for row in cells.text] == [["", ">99.9%"], ["<0.1%", ""]]


def test_even_one_that_a_float_cannot_hold():
    dice = mario.compare(["100d2kh"])
    assert rolls.totals(dice, 2).data[0].customdata == (">99.99%",)
    assert rolls.curves(dice, "at_least", 2).data[0].customdata == ("100%", ">99.99%", "0%")


def table_charts():
    exact, simulated = lcr.solve(lcr.Game(3)), lcr.simulate(lcr.Game(3), 100)
    sweep = simulate_grid(lcr.Game(), (2, 3), (1, 2, 3), 100, 1)
    return [
        lengths.length_histogram(exact, simulated, "turns"),
        lengths.length_against_center(exact, "turns"),
        seats.win_chances(exact, simulated),
        seats.gains(exact, simulated),
        grid.mean_heatmap(sweep, "turns", 2, 1),
        grid.mean_lines(sweep, "turns", "players"),
    ]


def party_charts():
    race, situation = mario.distance_race(LOPSIDED), advisor.Situation(14, 28)
    return [
        rolls.totals(mario.compare(LOPSIDED), 10),
        rolls.head_to_head(mario.compare(LOPSIDED)),
        distance.wins(race, mario.simulate_distance_race(LOPSIDED, games=100)),
        distance.leads(race),
        stars.wins(mario.star_race(LOPSIDED)),
        shop.item_chances(advisor.rank(situation)),
        shop_map(situation),
    ]


def wager_charts():
    wager = baron.Wager()
    exact, simulated, long_run = baron.solve(wager), baron.simulate(wager), baron.long_run(wager)
    return [
        prizes.final_piles(exact, simulated),
        prizes.running_mean(exact, simulated),
        prizes.stationary(long_run),
        prizes.forgetting(long_run),
        chains.matrix(exact.chain.states, exact.chain.matrix),
    ]


@pytest.mark.parametrize("charts", [table_charts, party_charts, wager_charts])
def test_plotly_is_never_left_to_round_a_chance(charts):
    for trace in (trace for figure in charts() for trace in figure.data):
        template = trace.hovertemplate or ""
        assert not re.search(r":[^}]*[%e]}", template)
        for field in re.findall(r"%{(customdata|text)}", template):
            assert trace[field] is not None
