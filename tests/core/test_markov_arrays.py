"""The float solvers against exact fractions, and those against their own equations."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest
from pytest import approx
from scipy.sparse import csr_array, diags_array, kron, kronsum

from benchmarks import chains
from simcore import InputError
from simcore.base import limits
from simcore.markov.arrays import Bounded, Flow, classes, direct, elimination, iterative, stages
from simcore.markov.arrays.block import Block, UnsuitedError
from simcore.markov.arrays.direct import Factors, ReorderedFactors, Substitution
from simcore.markov.arrays.elimination import Elimination
from simcore.markov.arrays.iterative import Krylov, Sweeping
from simcore.markov.rational import ExactFlow

ENDINGS = 2


def split(weights_by_state):
    """Moves and exits, from weights in which the targets -1 and -2 are the endings."""
    moves, exits = [], []
    for weights in weights_by_state:
        chances = {to: Fraction(w, sum(weights.values())) for to, w in weights.items()}
        moves.append({to: p for to, p in chances.items() if to >= 0})
        exits.append({-1 - to: p for to, p in chances.items() if to < 0})
    return moves, exits


def random_chain(seed, size=16, orders=0, acyclic=False, traps=False):
    """Weights differ by up to this many orders of magnitude, and exits are the rarest."""
    random, rows = Random(seed), []
    for state in range(size):
        choices = range(state, size) if acyclic else range(size)
        targets = random.choices(choices, k=random.randint(1, 3))
        row = {to: random.randint(1, 9) * 10 ** random.choice([0, orders]) for to in targets}
        if not traps or random.random() < 0.1:
            row[-random.randint(1, ENDINGS)] = random.randint(1, 9)
        rows.append(row)
    return split(rows)


def sparse(rows, width):
    entries = [(float(p), at, to) for at, row in enumerate(rows) for to, p in row.items()]
    table = np.array(entries).reshape(-1, 3)
    return csr_array((table[:, 0], table[:, 1:].T.astype(int)), shape=(len(rows), width))


def flow_of(moves, exits):
    return Flow(sparse(moves, len(moves)), sparse(exits, ENDINGS))


def assert_bounded(found, truths, tightness):
    """The bound holds, in exact arithmetic, and is small enough to be of use."""
    values, errors = np.ravel(found.values), np.ravel(found.errors)
    for value, error, truth in zip(values, errors, truths, strict=True):
        assert abs(Fraction(value) - truth) <= Fraction(error)
    assert errors.max() <= tightness * max(1, *map(abs, truths))


def assert_agrees(moves, exits, start=0, tightness=1e-10):
    flow, exact, size = flow_of(moves, exits), ExactFlow(moves, exits), len(moves)
    found, truth = flow.forward(start), exact.forward(start)
    assert_bounded(found.visits, truth.visits, tightness)
    assert_bounded(found.endings, [truth.endings.get(n, 0) for n in range(ENDINGS)], tightness)
    assert_bounded(found.never, [truth.never], tightness)
    rewards = [[1] * size, Random(size).choices(range(-9, 10), k=size)]
    totals = flow.backward(np.array(rewards).T)
    for column, each in enumerate(rewards):
        assert_bounded(totals[:, column], exact.backward(each), 100 * tightness)


@pytest.fixture
def used(monkeypatch):
    """The methods whose answers were accepted."""
    methods, choose = set(), stages._methods

    def recording(*stage):
        for method in choose(*stage):
            methods.add(method)
            yield method
            methods.discard(method)

    monkeypatch.setattr(stages, "_methods", recording)
    return methods


@pytest.mark.parametrize("seed", range(20))
def test_fractions_satisfy_the_defining_equations(seed):
    moves, exits = random_chain(seed, orders=14, traps=True)
    exact, states = ExactFlow(moves, exits), range(len(moves))
    outcome, totals = exact.forward(0), exact.backward([n - 5 for n in states])
    for n in set(states) - exact.trapped:
        assert totals[n] == n - 5 + sum(p * totals[to] for to, p in moves[n].items())
        inflow = sum(outcome.visits[at] * moves[at].get(n, 0) for at in states)
        assert outcome.visits[n] == inflow + (n == 0)
    assert sum(outcome.endings.values()) + outcome.never == 1
    assert all(totals[n] == outcome.visits[n] == 0 for n in exact.trapped)


@pytest.mark.parametrize("orders", [0, 7, 14])
@pytest.mark.parametrize("seed", range(12))
def test_random_chains_with_traps(seed, orders):
    moves, exits = random_chain(seed, orders=orders, traps=True)
    assert_agrees(moves, exits)
    flow, exact = flow_of(moves, exits), ExactFlow(moves, exits)
    never = [exact.forward(state).never for state in range(len(moves))]
    assert_bounded(flow.never(), never, 1e-10)
    assert flow.may_never_end().tolist() == [chance > 0 for chance in never]
    assert set(np.flatnonzero(flow.trapped)) == exact.trapped


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("method", "chain"),
    [
        (Substitution, {"acyclic": True, "orders": 14}),
        (Factors, {"orders": 2}),
        (ReorderedFactors, {"orders": 2}),
        (Sweeping, {}),
        (Krylov, {"orders": 1}),
        (Elimination, {"orders": 14}),
    ],
)
def test_each_method_alone(monkeypatch, method, chain, seed):
    monkeypatch.setattr(stages, "_methods", lambda *stage: [method])
    monkeypatch.setattr(elimination, "_MOST_DENSE", 0)  # so that sparse rounds run too
    monkeypatch.setattr(elimination, "_ALWAYS_DENSE", 8)
    monkeypatch.setattr(iterative, "_STATES_PER_BAND", 4)
    assert_agrees(*random_chain(seed, size=30, **chain))


@pytest.mark.parametrize("orders", [0, 14])
@pytest.mark.parametrize("seed", range(5))
def test_errors_are_carried_through_many_stages(monkeypatch, seed, orders):
    monkeypatch.setattr(stages, "_SMALL_CLASS", 2)
    monkeypatch.setattr(stages, "_STAGE_ENTRIES", 50)
    assert_agrees(*random_chain(seed, size=30, orders=orders, traps=True), tightness=1e-8)


def test_a_poor_solution_gets_a_bound_that_still_holds(monkeypatch):
    class Sloppy(Factors):
        def solve(self, load):
            return super().solve(load) * (1 + 1e-9)

    monkeypatch.setattr(stages, "_methods", lambda *stage: [Sloppy])
    monkeypatch.setattr(stages, "_STAGE_ENTRIES", 50)
    assert_agrees(*random_chain(1, size=30), tightness=1e-7)


def test_a_wrong_solution_is_not_accepted():
    class Wrong(Substitution):
        def solve(self, load):
            return load

    block = Block(csr_array([[0, 0.5], [0.5, 0]]), False, np.ones(2), None, lambda: None)
    with pytest.raises(UnsuitedError):
        Wrong(block).bounded(Bounded(np.ones((2, 1)), np.zeros((2, 1))))


def ruin(coins):
    """A fair walk over the purses 1 to coins - 1, numbered from 0."""
    last = coins - 2
    return split({n - 1: 1, (n + 1 if n < last else -2): 1} for n in range(last + 1))


@pytest.mark.parametrize("coins", [400, 4_000])
@pytest.mark.parametrize("method", [ReorderedFactors, Elimination])
def test_a_slow_walk(monkeypatch, used, coins, method):
    if method is Elimination:
        monkeypatch.setattr(stages, "ReorderedFactors", Elimination)
    flow = flow_of(*ruin(coins))
    assert_bounded(
        flow.backward(np.ones(flow.size)), [n * (coins - n) for n in range(1, coins)], 1e-9
    )
    assert_bounded(flow.forward(99).endings, [1 - Fraction(100, coins), Fraction(100, coins)], 1e-9)
    assert used == {method}


def tangle(size, stay):
    """Well connected, and from every state the game lasts `stay` turns on average."""
    targets = np.random.default_rng(1).integers(size, size=(size, 4))
    targets[:, 0] = (np.arange(size) + 1) % size
    chances = np.full(targets.size, (1 - 1 / stay) / 4)
    moves = csr_array((chances, targets.ravel(), np.arange(size + 1) * 4))
    return Flow(moves, csr_array(np.full((size, 1), 1 / stay)))


@pytest.mark.parametrize(("stay", "method"), [(4, Sweeping), (4_096, Krylov)])
def test_a_large_class(used, stay, method):
    flow = tangle(6_000, stay)
    assert_bounded(flow.backward(np.ones(flow.size)), [stay] * flow.size, 1e-9)
    assert_bounded(flow.forward(0).visits.total(), [stay], 1e-9)
    assert used == {method}


def ending_off_the_edge(moves):
    return Flow(moves, csr_array((1 - moves.sum(axis=1)).clip(0)[:, None]))


@pytest.fixture
def multigrid(monkeypatch):
    """The method, with every class too wide for LU."""
    pytest.importorskip("pyamg")
    from simcore.markov.arrays.multigrid import Multigrid

    monkeypatch.setattr(direct, "_MOST_BAND_WORK", 0)
    return Multigrid


def band(side):
    """A fair walk on a grid whose top is joined to its bottom. Half its moves are sideways."""
    around = diags_array([0.5] * 4, offsets=[-1, 1, side - 1, 1 - side], shape=(side, side))
    return csr_array(kronsum(around, chains.line(side)) / 2)


def assert_solves_the_band(side):
    flow = ending_off_the_edge(band(side))
    turns = [2 * (column + 1) * (side - column) for column in range(side) for _ in range(side)]
    assert_bounded(flow.backward(np.ones(flow.size)), turns, 1e-10)
    assert_bounded(flow.forward(777).visits.total(), [turns[777]], 1e-10)


def test_a_wide_walk_lasts_as_its_closed_form_says(used, multigrid):
    assert_solves_the_band(40)
    assert used == {multigrid}


def test_a_wide_walk_is_solved_without_pyamg(monkeypatch, used):
    monkeypatch.setattr(direct, "_MOST_BAND_WORK", 0)
    monkeypatch.setattr(stages, "find_spec", lambda name: None)
    assert_solves_the_band(40)
    assert used == {Krylov}


def one_way_grid(side):
    """East, north or south-west, so that no move can be taken back."""
    on, stay = (diags_array([1.0], offsets=[step], shape=(side, side)) for step in (1, 0))
    return csr_array((kron(on, stay) + kron(stay, on) + kron(on.T, on.T)) / 3)


@pytest.mark.parametrize("moves", [chains.grid(3_600), one_way_grid(60)])
def test_multigrid_agrees_with_lu(monkeypatch, used, multigrid, moves):
    flow, rewards = ending_off_the_edge(moves), np.random.default_rng(1).normal(size=(3_600, 2))
    found = flow.forward(1_830).visits, flow.backward(rewards)
    assert used == {multigrid}
    monkeypatch.setattr(stages, "_methods", lambda *stage: [ReorderedFactors])
    by_lu = flow.forward(1_830).visits, flow.backward(rewards)
    for ours, theirs in zip(found, by_lu, strict=True):
        assert np.all(np.abs(ours.values - theirs.values) <= ours.errors + theirs.errors)
        assert ours.errors.max() < 1e-10 * np.abs(ours.values).max()


def test_multigrid_turns_down_a_class_that_would_fill_in(multigrid):
    moves = csr_array(np.random.default_rng(1).random((900, 900)) < 0.01) / 30
    with pytest.raises(UnsuitedError):
        multigrid(Block(moves, False, np.ones(900), None, lambda: None))


def test_a_long_strip_is_left_to_lu(used):
    across = np.full((8, 8), 1 / 8)
    flow = ending_off_the_edge(csr_array(kronsum(across, chains.line(900)) / 2))
    turns = [2 * (along + 1) * (900 - along) for along in range(900) for _ in range(8)]
    assert_bounded(flow.backward(np.ones(flow.size)), turns, 1e-8)
    assert used == {ReorderedFactors}


def test_a_strip_too_slow_for_plain_lu_is_refined(used):
    """Play moves along it on one turn in 8,192, so it lasts up to two thousand million."""
    across, along = np.full((4, 4), (1 - 2.0**-13) / 4), chains.line(1_000) * 2.0**-13
    flow = ending_off_the_edge(csr_array(kronsum(across, along)))
    turns = [2**13 * (at + 1) * (1_000 - at) for at in range(1_000) for _ in range(4)]
    assert_bounded(flow.backward(np.ones(flow.size)), turns, 1e-10)
    assert_bounded(flow.forward(777).visits.total(), [turns[777]], 1e-10)
    assert used == {ReorderedFactors}


@pytest.mark.parametrize("seed", range(6))
def test_refined_lu_agrees_with_fractions(monkeypatch, seed):
    monkeypatch.setattr(stages, "_methods", lambda *stage: [Factors])
    random = Random(seed)
    targets = [[(n + 1) % 20, *random.sample(range(20), 2)] for n in range(20)]
    rows = [{to: random.randint(10**5, 10**6) for to in each} for each in targets]
    rows[3][-1], rows[11][-2] = 1, 2
    assert_agrees(*split(rows))


def test_one_slow_class_among_many_is_split_off(used):
    rows = [{n ^ 1: 1, (n + 2 if n < 2_998 else -1): 1} for n in range(3_000)]
    rows[10][11] = rows[11][10] = 10**14
    flow = flow_of(*split(rows))
    assert_bounded(flow.backward(np.ones(3_000))[0], [2 * 1_499 + 10**14 + 1], 1e-9)
    assert_bounded(flow.forward(0).endings, [1, 0], 1e-9)
    assert used == {Factors, Elimination}


def test_a_tiny_chance_of_a_very_long_stay_in_a_large_class(used):
    rows = [{(n + 1) % 300: 1, -1: 1} for n in range(300)]
    rows[100][100] = 10**30
    assert_agrees(*split(rows))
    assert ReorderedFactors in used


def test_rewards_that_cancel_beyond_what_floats_hold_are_refused():
    flow = flow_of(*split([{1: 1}, {0: 10**14, -1: 1}]))
    with pytest.raises(InputError, match="to within 1e-06"):
        flow.backward(np.array([1, -1]))


def test_a_class_that_no_method_can_solve_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "CHAIN_FILL", 1_000)
    with pytest.raises(InputError, match="No method could solve a class of 300 states"):
        tangle(300, 2**50).forward(0)


def test_classes_are_ordered_however_scipy_numbers_them(monkeypatch):
    find = classes.connected_components

    def shuffled(moves, connection):
        count, labels = find(moves, connection=connection)
        return count, np.random.default_rng(1).permutation(count)[labels]

    monkeypatch.setattr(classes, "connected_components", shuffled)
    assert_agrees(*random_chain(3, acyclic=True, traps=True))


def test_progress_rises_to_one_and_can_stop_the_work(monkeypatch):
    monkeypatch.setattr(stages, "ReorderedFactors", Elimination)
    flow, shares = flow_of(*ruin(4_000)), []
    assert flow.forward(1_999, shares.append).visits.total().values == approx(4e6)
    assert shares == sorted(shares)
    assert len(shares) > 20
    assert shares[-1] == 1
    with pytest.raises(ZeroDivisionError):
        flow.forward(0, lambda share: 1 / 0)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Flow(csr_array([[0.5]])), "state 0 add to 0.5"),
        (lambda: Flow(csr_array([[2, -1], [0, 1]])), "from 0 up"),
        (lambda: Flow(csr_array([[0.5, 0.5]])), "square"),
        (lambda: Flow(csr_array([[1]])).forward(1), "start"),
        (lambda: Flow(csr_array([[1]])).backward(np.ones(2)), "a row for each"),
        (lambda: Flow(csr_array([[1]])).backward(np.array([np.nan])), "finite"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
