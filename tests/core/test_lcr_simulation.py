import tracemalloc

import numpy as np
import pytest
from pytest import approx

from simcore import lcr
from simcore.lcr.formula import fit_formula
from simcore.lcr.grid import Grid, simulate_grid
from tests.agreement import assert_near


def test_the_riddlers_game():
    result = lcr.simulate(lcr.Game(6), games=200_000)
    assert_near(result.mean_turns, 24.7409432250)
    assert result.mean_turns.error == approx(6.48418 / 200_000**0.5, rel=0.02)
    assert result.best_seats == (5,)


@pytest.mark.parametrize(("players", "rolls"), [(20, 188.0), (30, 285.4)])
def test_large_boxed_tables(players, rolls):
    assert_near(lcr.simulate(lcr.Game(players, die=lcr.BOXED), 20_000).mean_rolls, rolls, 0.05)


def test_most_winners_were_once_broke():
    assert lcr.simulate(lcr.Game(6, die=lcr.BOXED), 50_000).comeback.value == approx(0.82, abs=0.01)


def test_hands_beyond_one_byte_do_not_overflow():
    game = lcr.Game(2, (200, 150), lcr.Die(9, 9, 9), max_dice=5)
    replays = [lcr.play(game, seed).rolls[-1].turn for seed in range(200)]
    result = lcr.simulate(game, 2000)
    spread = result.length("turns").deviation()
    assert_near(result.mean_turns, sum(replays) / 200, spread / 200**0.5)


def test_few_games_name_no_single_best_seat():
    assert len(lcr.simulate(lcr.Game(6, die=lcr.BOXED), 500).best_seats) > 1


def test_the_seed_alone_decides_the_result():
    results = [lcr.simulate(lcr.Game(3), 600_000, seed=7, threads=n) for n in (1, 3)]
    assert results[0] == results[1]
    assert results[0] != lcr.simulate(lcr.Game(3), 600_000, seed=8)


@pytest.mark.slow
def test_memory_does_not_grow_with_the_games():
    def peak(games):
        tracemalloc.start()
        lcr.simulate(lcr.Game(3), games, threads=1)
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(5_000_000) < 1.2 * peak(500_000)


@pytest.mark.parametrize("rules", [{}, {"die": lcr.BOXED, "max_dice": 2, "final_roll": True}])
def test_each_cell_of_a_sweep_agrees_with_the_solver(rules):
    table = lcr.sweep(players=[4, 2], bills=[3, 1, 2], games=100_000, **rules)
    assert table[["players", "bills"]].values.tolist() == [
        [p, b] for p in (4, 2) for b in (3, 1, 2)
    ]
    for cell in table.to_dict("records"):
        exact = lcr.solve(lcr.Game(cell["players"], cell["bills"], **rules))
        for name in ("mean_turns", "mean_rolls", "mean_center"):
            assert cell[name] == approx(getattr(exact, name), abs=5 * cell[f"{name}_error"] + 1e-9)


@pytest.mark.parametrize("rules", [{}, {"die": lcr.Die(3, 1, 1, 2), "final_roll": True}])
def test_tables_of_several_sizes_agree_with_the_solver_when_they_share_a_batch(rules):
    players, bills = (3, 5, 2, 2, 4), (2, 1)
    grid = simulate_grid(lcr.Game(**rules), players, bills, 12_000, 1)
    for row, column in np.ndindex(len(players), len(bills)):
        exact = lcr.solve(lcr.Game(players[row], bills[column], **rules))
        for measure in ("turns", "rolls", "center"):
            assert_near(grid.estimate(measure, row, column), getattr(exact, f"mean_{measure}"))


def test_a_sweep_is_the_same_on_any_number_of_threads():
    grids = [simulate_grid(lcr.Game(), (2, 3, 4), (1, 2), 70_000, 1, threads=n) for n in (1, 3)]
    assert list(grids[0].table().rows()) == list(grids[1].table().rows())


def test_lengths_beyond_one_byte_do_not_overflow():
    game = lcr.Game(2, 12, lcr.Die(1, 1, 1, 12), max_dice=1)
    exact = lcr.solve(game)
    assert exact.length("turns").above(255) > 0.2
    assert_near(lcr.simulate(game, 2000).mean_turns, exact.mean_turns)


def test_the_formula_recovers_a_known_law_and_reports_its_worst_cell():
    x, y = np.mgrid[2:11, 1:11]
    means = 1.5 * x * y + 2 * x - 3
    grid = Grid(tuple(range(2, 11)), tuple(range(1, 11)), 1, {"turns": means}, {}, {}, {})
    assert fit_formula(grid, "turns").terms == {"XY": 1.5, "X": 2, "Y": 0, "": -3}
    means[(x == 6) & (y == 5)] += 4
    formula = fit_formula(grid, "turns")
    assert formula.worst_cell == (6, 5)
    assert formula.worst_error == approx(4, abs=0.3)


@pytest.mark.parametrize("die", [lcr.RIDDLER, lcr.BOXED])
def test_the_formula_holds_over_the_range_that_it_states(die):
    grid = simulate_grid(lcr.Game(die=die), range(2, 11), range(1, 11), 1000, 1)
    formula = fit_formula(grid, "turns")
    x, y = np.mgrid[formula.players[0] : 11, formula.bills[0] : 11]
    fitted = np.tensordot(list(formula.terms.values()), [x * y, x, y, np.ones_like(x)], 1)
    assert fitted == approx(grid.means["turns"][x - 2, y - 1], rel=0.1)
    assert (formula.holds, formula.players[1], formula.bills[1]) == (True, 10, 10)
    assert x.size >= 45


def test_a_formula_that_holds_nowhere_says_so():
    x, y = np.mgrid[2:6, 1:5]
    grid = Grid((2, 3, 4, 5), (1, 2, 3, 4), 1, {"turns": 10.0 + 20 * ((x + y) % 2)}, {}, {}, {})
    assert not fit_formula(grid, "turns").holds
