import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from math import inf
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.sparse import csr_array

from simcore import InputError, dice
from simcore.base import limits
from simcore.markov import Chain, StateClass


def run_of(wanted):
    """Roll a die until it shows this many sixes in a row."""
    return Chain(0, lambda n: [n] if n == wanted else [n + 1] + [0] * 5)


def ruin(purse, goal):
    return Chain(purse, lambda coins: [coins] if coins in (0, goal) else [coins - 1, coins + 1])


def one_throw(chances):
    return Chain("start", lambda state: chances if state == "start" else [state])


TRAP = {"start": ["start", "end", "a", "a"], "end": ["end"], "a": ["b"], "b": ["a"]}


def test_gamblers_ruin_ends_in_proportion_to_the_purse():
    chain = Chain(3, lambda coins: [coins] if coins in (0, 10) else [coins - 1, coins + 1])
    assert {s: p for s, p in chain.long_run().items() if p} == {
        0: Fraction(7, 10),
        10: Fraction(3, 10),
    }


def test_a_cycle_shares_its_time_evenly():
    assert Chain(0, lambda hour: [(hour + 1) % 3]).long_run() == dict.fromkeys(
        range(3), Fraction(1, 3)
    )


def test_weights_may_differ_in_their_totals_and_states_need_not_compare():
    moves = {
        "sun": {"sun": 3, None: 1, "never": 0},
        None: {"sun": Fraction(1, 3), None: Fraction(2, 3)},
    }
    chain = Chain("sun", moves.get)
    assert chain.states == ("sun", None)
    assert chain.after(2) == {"sun": Fraction(31, 48), None: Fraction(17, 48)}
    assert chain.long_run() == {"sun": Fraction(4, 7), None: Fraction(3, 7)}


@given(st.lists(st.lists(st.integers(0, 5), min_size=1, max_size=3), min_size=6, max_size=6))
def test_the_long_run_of_any_chain_is_the_limit_of_its_lazy_walk(steps):
    chain = Chain(0, lambda state: steps[state])
    lazy = (chain.matrix + np.identity(len(chain.states))) / 2  # the same shares, and no cycling
    limit = np.linalg.matrix_power(lazy, 2**16)[:, 0]
    assert sum(chain.long_run().values()) == 1
    assert list(map(float, chain.long_run().values())) == approx(limit, abs=1e-9)
    assert list(chain.long_run_floats().values()) == approx(limit, abs=1e-9)


def test_a_slow_chain_still_ends():
    assert run_of(9).long_run_floats()[9] == 1


@pytest.mark.parametrize("wanted", [2, 9, 40, 200])
def test_the_mean_time_stays_accurate_however_long_it_is(wanted):
    mean = sum(6**n for n in range(1, wanted + 1))
    assert run_of(wanted).solve().mean_turns == mean
    floats = run_of(wanted).solve(exact=False)
    assert abs(Fraction(floats.mean_turns) - mean) <= floats.mean_error < 1e-9 * mean
    assert abs(floats.endings[wanted] - 1) <= floats.chance_error < 1e-9


def test_a_mean_beyond_floating_point_is_refused():
    with pytest.raises(InputError, match="floating point"):
        run_of(500).solve(exact=False)
    assert run_of(500).long_run_floats()[500] == 1


@pytest.mark.parametrize("seed", range(40))
def test_floats_match_fractions_when_chances_differ_by_14_orders(seed):
    random = Random(seed)
    rows = [
        {to: 10 ** random.randint(0, 14) for to in random.sample(range(12), random.randint(1, 3))}
        for _ in range(12)
    ]
    for ending in range(1, 1 + seed % 3):
        rows[ending] = {ending: 1}
    chain = Chain(0, lambda state: rows[state])
    shares = chain.long_run()
    assert list(chain.power(1) @ list(shares.values())) == list(shares.values())
    assert chain.long_run_floats() == approx(shares, rel=1e-12, abs=0)
    exact, floats = chain.solve(), chain.solve(exact=False)
    assert (exact.is_exact, floats.is_exact) == (True, False)
    assert floats.mean_turns == approx(exact.mean_turns, rel=1e-12)
    assert abs(Fraction(floats.never) - exact.never) <= floats.chance_error < 1e-10
    for ending, chance in exact.endings.items():
        assert abs(Fraction(floats.endings[ending]) - chance) <= floats.chance_error


def test_a_long_run_whose_shares_span_more_than_a_float_can():
    chain = Chain(0, lambda n: [max(n - 1, 0)] + [min(n + 1, 3_000)] * 2)
    shares = chain.long_run_floats()
    assert [shares[3_000], shares[2_999], shares[0]] == approx([1 / 2, 1 / 4, 0], rel=1e-12)


def test_a_large_chain_is_solved_in_floats_and_refuses_the_small_views():
    shares = []
    chain = Chain(0, lambda n: [n] if n == 12_000 else [n, n + 1], progress=shares.append)
    assert shares == sorted(shares)
    assert len(shares) > 10
    assert chain.solve().mean_turns == approx(24_000)
    assert not chain.solve().is_exact
    with pytest.raises(InputError, match="dense matrix is 2,000"):
        chain.power(1)
    for view in (chain.long_run, lambda: chain.after(1), lambda: chain.solve(exact=True)):
        with pytest.raises(InputError, match="fractions is 10,000"):
            view()


def test_fractions_that_would_be_slow_give_way_to_floats(monkeypatch):
    monkeypatch.setattr(limits, "CHAIN_FRACTION_SECONDS", 1e-4)
    assert not ruin(3, 50).solve().is_exact
    assert ruin(3, 50).solve(exact=True).mean_turns == 3 * 47


def test_the_limit_on_moves(monkeypatch):
    monkeypatch.setattr(limits, "CHAIN_MOVES", 1_000)
    with pytest.raises(InputError, match="limit of 1,000 moves"):
        Chain(0, lambda n: [n + 1] * 100)


@pytest.mark.parametrize(
    ("given_as", "meant"),
    [
        ([0.9, 0.1], ["9/10", "1/10"]),
        ([0.1, 0.2, 0.7], ["1/10", "1/5", "7/10"]),
        ([0.9, 1 - 0.9], ["9/10", "1/10"]),
        ([1 / 3, 1 - 1 / 3], ["1/3", "2/3"]),
        ([1 / 7] * 7, ["1/7"] * 7),
        ([1e-14, 1 - 1e-14], ["1e-14", "0.99999999999999"]),
        ([Decimal("0.25"), Fraction(1, 4), np.float32(0.5), 0], ["1/4", "1/4", "1/2"]),
    ],
)
def test_decimals_are_read_as_they_were_meant(given_as, meant):
    endings = one_throw(dict(enumerate(given_as))).solve().endings
    assert list(endings.values()) == list(map(Fraction, meant))


@pytest.mark.parametrize("chance", [2**-0.5, 1e-20])
def test_other_computed_floats_keep_their_value(chance):
    endings = one_throw({0: chance, 1: 1 - chance}).solve().endings
    assert endings[0] == approx(chance, rel=1e-15, abs=0)
    assert sum(endings.values()) == 1


def test_a_step_may_return_a_distribution():
    roll = dice.parse("2d6")
    assert one_throw(roll).solve().endings == dict(roll.items())


@pytest.mark.parametrize("kind", [list, np.array, csr_array])
def test_a_matrix_by_rows_or_by_columns(kind):
    rows, columns = [[0.9, 0.1], [0.5, 0.5]], [[0.9, 0.5], [0.1, 0.5]]
    for matrix, current in [(rows, "rows"), (columns, "columns")]:
        chain = Chain.from_matrix(kind(matrix), current=current, states=["sun", "rain"])
        assert chain.long_run() == {"sun": Fraction(5, 6), "rain": Fraction(1, 6)}
        assert chain.matrix.tolist() == columns
    with pytest.raises(InputError, match=r"column 0.* add to 1\.4"):
        Chain.from_matrix(kind(rows), current="columns")


@pytest.mark.parametrize("exact", [True, False])
def test_a_trap_that_cannot_be_reached_does_not_count(exact):
    half = Fraction(1, 2)
    rows = [[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, half, half], [0, 0, 0, 1]]
    solution = Chain.from_matrix(rows, current="rows", start=2).solve(exact=exact)
    assert (solution.endings, solution.never, solution.mean_turns) == ({3: 1}, 0, 2)


def test_a_game_that_may_never_end():
    chain = Chain("start", TRAP.get)
    first, *others = chain.classes()
    assert first == StateClass(("start",), closed=False)
    assert set(others) == {StateClass(("a", "b"), True), StateClass(("end",), True)}
    for solution in (chain.solve(), chain.solve(exact=False)):
        assert (solution.never, solution.mean_turns) == (approx(2 / 3), inf)
    assert chain.length().mean() == approx(4 / 3)
    played = chain.simulate()
    assert abs(played.never.value - 2 / 3) < 4 * played.never.error
    assert played.mean_turns.value == inf


def test_a_game_that_is_over_at_its_start():
    chain = Chain(0, lambda n: [n])
    assert chain.solve().mean_turns == chain.solve(exact=False).mean_turns == 0
    assert chain.length().chance(0) == chain.simulate().length.chance(0).value == 1
    assert chain.ends_on(1) == [1, 0]


def test_the_distribution_of_the_length():
    chain = run_of(2)
    assert chain.ends_on(3) == [0, 0, Fraction(1, 36), Fraction(5, 216)]
    length = chain.length()
    assert [length.chance(n) for n in range(60)] == approx(chain.ends_on(59), rel=1e-12)
    assert length.mean() == approx(42, rel=1e-12)


def test_the_simulation_agrees_with_the_solver_whatever_the_threads():
    chain = Chain(3, lambda n: [n] if n in (0, 10) else {n - 1: 0.4, n: 0.1, n + 1: 0.5})
    exact, played = chain.solve(), chain.simulate(40_000, seed=2)
    for estimate, truth in [
        (played.mean_turns, exact.mean_turns),
        (played.endings[10], exact.endings[10]),
        (played.length.above(20), chain.length().above(20)),
    ]:
        assert abs(estimate.value - truth) < 4 * estimate.error
    assert chain.simulate(40_000, seed=2, threads=2) == played != chain.simulate(40_000, seed=3)


def test_the_default_wager_loads_neither_scipy_nor_pandas():
    code = (
        "import sys; from simcore import baron; wager = baron.Wager(); "
        "baron.solve(wager); baron.long_run(wager); wager.chain().solve(); "
        "print({'scipy', 'pandas'} & set(sys.modules))"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root).strip() == b"set()"


@pytest.mark.parametrize("odds", [lambda at: 1, lambda at: at + 1], ids=["one die", "mixed"])
def test_a_simulation_counts_each_turn_up_to_its_limit(odds):
    def step(state):
        turn, _ = state
        return [state] if turn == 7 else {(turn + 1, 0): 1, (turn + 1, 1): odds(turn)}

    assert Chain((0, 0), step).simulate(50, max_turns=7).length.values.tolist() == [7]
    assert Chain((7, 0), step).simulate(50, max_turns=1).length.values.tolist() == [0]
    with pytest.raises(InputError, match="limit of 6 turns"):
        Chain((0, 0), step).simulate(50, max_turns=6)
