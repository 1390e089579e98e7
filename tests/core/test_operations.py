"""An operation knows its cost before it runs, and refuses by that same cost."""

import pickle
from dataclasses import replace

import pytest

from simcore import InputError, baron, lcr, mario
from simcore.base import limits
from simcore.base.operations import Cost, cost_of, operation
from simcore.lcr.grid import simulate_grid
from tests.core.samples import CHASE, DICE, GAME, RACE, WAGER

SIMULATIONS = [
    (lcr.simulate, (lcr.Game(),), "Playing 1,000 games"),
    (simulate_grid, (GAME, (2, 9), (1, 9)), "Playing 1,000 games in each cell"),
    (mario.simulate, (RACE,), "Running 1,000 races"),
    (mario.simulate, (CHASE,), "Running 1,000 races"),
    (mario.simulate_rolls, (DICE,), "Throwing the dice 1,000 times"),
    (baron.simulate, (baron.Wager(turns=100),), "Playing 1,000 games"),
]
OTHERS = [
    (lcr.solve, GAME, "Solving 84 positions"),
    (lcr.table_sizes, lcr.Game(bills=1), "Comparing table sizes"),
    (mario.solve, RACE, "Adding up the dice"),
    (mario.play, CHASE, "Rolling the dice"),
    (mario.compare, DICE, "Counting the ways"),
]


@pytest.mark.parametrize(("function", "rules", "doing"), SIMULATIONS)
def test_a_simulation_refuses_by_its_own_cost(function, rules, doing):
    assert pickle.loads(pickle.dumps(function)) is function
    assert cost_of(function, *rules, 1000, seed=1).doing == doing
    cost = cost_of(function, *rules, limits.GAMES, 1)
    assert cost.seconds > limits.SECONDS
    with pytest.raises(InputError) as refusal:
        function(*rules, limits.GAMES, 1, progress=lambda _share: pytest.fail("It began."))
    assert f"{cost.seconds + 0.5:,.0f} seconds" in str(refusal.value)
    assert str(refusal.value).endswith(cost.remedy)
    with pytest.raises(InputError, match="games must"):
        cost_of(function, *rules, "many", 1)


@pytest.mark.parametrize(("function", "rules", "doing"), OTHERS)
def test_other_operations(function, rules, doing):
    cost = cost_of(function, rules)
    assert (cost.doing, cost.bulky) == (doing, False)
    assert 0 < cost.seconds < limits.PAGE_SECONDS
    with pytest.raises(InputError, match="must"):
        cost_of(function, None)


def test_bulky_work():
    assert cost_of(lcr.solve, lcr.Game(7)).bulky
    assert cost_of(mario.solve, mario.Race(["d2000", "d2000"], 100)).bulky


def test_defaults_count_and_brief_work_has_no_cost():
    assert cost_of(baron.simulate, WAGER) == cost_of(baron.simulate, wager=WAGER, games=10_000)
    assert cost_of(baron.solve, WAGER) is None


def test_a_caller_may_set_a_lower_limit():
    cost = Cost(5, "Working", "Do less.")
    cost.check(5)
    with pytest.raises(InputError, match=r"limit is 4\. Do less"):
        cost.check(4)


def test_a_cost_must_fit_its_function():
    with pytest.raises(TypeError, match="must take games, progress"):
        operation(lambda games: Cost(games, "", ""))(lambda rounds: rounds)


def test_race_rules_are_checked_values():
    assert {mario.Race(iter(DICE)), mario.Race(DICE, 20)} == {mario.Race(tuple(DICE))}
    for call, cause in (
        (lambda: replace(RACE, turns=0), "turns"),
        (lambda: replace(RACE, racers=["d6", "dd"]), "dd"),
        (lambda: replace(CHASE, racers=["d6", "d6-2"]), "backwards"),
        (lambda: mario.solve(CHASE), "no exact solver"),
        (lambda: mario.simulate(DICE), "a Race or a StarChase"),
        (lambda: lcr.table_sizes(GAME), "bills must be a whole number"),
    ):
        with pytest.raises(InputError, match=cause):
            call()
