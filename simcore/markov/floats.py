"""A chain's questions, answered in floating point by the array layer."""

from collections.abc import Sequence
from math import inf, sqrt

import numpy as np
from scipy.sparse import csr_array, diags_array

from simcore.base import checks, work
from simcore.errors import InputError
from simcore.markov.arrays import Bounded, Flow
from simcore.markov.arrays.classes import classify, reached
from simcore.markov.exploring import State
from simcore.markov.results import Solution, StateClass
from simcore.markov.table import Table
from simcore.stats.batches import Progress, part_of
from simcore.stats.histogram import Array, Chances

_MIXING_TURNS = 100
_TAIL = 1e-15  # lengths are followed until this share of the games that end is still going
_TAIL_DEVIATIONS = 35  # which a geometric tail reaches after this many standard deviations


def sparse_moves(table: Table) -> csr_array:
    """The transition matrix, with the current state in rows."""
    chances = table.chances()
    if chances.min() < np.finfo(float).tiny:
        raise InputError("A chance in this chain is too small for floating point. Use fractions.")
    entries = (chances, np.array(table.targets), np.array(table.starts))
    return csr_array(entries, shape=(len(table), len(table)))


def classes(states: Sequence[State], table: Table) -> list[StateClass[State]]:
    """The classes, in an order in which play can only move on."""
    labels, closed = classify(sparse_moves(table))
    members: list[list[State]] = [[] for _ in closed]
    for state, label in zip(states, labels.tolist(), strict=True):
        members[label].append(state)
    return list(map(StateClass, map(tuple, members), closed.tolist()))[::-1]


def solve(states: Sequence[State], table: Table, start: int, report: Progress) -> Solution[State]:
    """The chance of each ending, and the mean turns to one."""
    moves, ends = sparse_moves(table), table.endings()
    flow = Flow(moves)
    outcome = flow.forward(start, report)
    endless = flow.trapped & ~ends & reached(moves, np.array([start]))
    endings, never = outcome.caught[ends], outcome.caught[endless].total()
    turns = outcome.visits.total()
    names = [states[number] for number in np.flatnonzero(ends).tolist()]
    return Solution(
        dict(zip(names, endings.values.tolist(), strict=True)),
        never.values,
        mean_turns=inf if endless.any() else turns.values,
        chance_error=float(endings.errors.max(initial=never.errors)),
        mean_error=0.0 if endless.any() else turns.errors,
    )


def long_run(table: Table, start: int, report: Progress) -> Array:
    """The chance to reach each closed class, shared out as its states share time."""
    moves = sparse_moves(table)
    flow = Flow(moves)
    kept = np.flatnonzero(flow.trapped & reached(moves, np.array([start])))
    labels = np.unique(flow.labels[kept], return_inverse=True)[1]
    caught: Array = np.ones(1)  # a lone closed class is surely reached, however long that takes
    if labels.max() > 0:
        outcome = flow.forward(start, lambda share: report(share / 2))
        caught = np.bincount(labels, outcome.caught.values[kept])
    steady = _stationary(moves[kept][:, kept], labels, part_of(report, 1, 2))
    shares = np.zeros(len(table))
    shares[kept] = caught[labels] * steady
    return shares


def length(table: Table, start: int, report: Progress) -> Chances:
    """The chance of ending on each turn."""
    moves, ends = sparse_moves(table), table.endings()
    can_end = reached(moves.T.tocsr(), np.flatnonzero(ends))
    if not can_end[start]:
        raise InputError("This chain never ends, so it has no length.")
    seconds_per_turn = work.seconds(length_turn=1, length_move=moves.nnz)
    likely_turns = _likely_turns(Flow(moves), start, report)
    remedy = "Use `solve` for the mean alone."
    checks.work(likely_turns * seconds_per_turn, remedy)

    going = can_end & ~ends
    onward, ending = moves[going][:, going].T.tocsr(), (moves @ ends)[going]
    chances = (np.flatnonzero(going) == start).astype(float)
    ended = float(ends[start])
    by_turn = [ended]
    while chances.sum() > _TAIL * ended:
        by_turn.append(ending @ chances)
        ended += by_turn[-1]
        chances = onward @ chances
        checks.work(len(by_turn) * seconds_per_turn, remedy)
        report(min(1.0, len(by_turn) / likely_turns))
    if ended == 0:
        raise InputError("This chain's chance of ending is too small for floating point.")
    report(1.0)
    turns = np.flatnonzero(by_turn)
    return Chances(turns, np.array(by_turn)[turns])


def _likely_turns(flow: Flow, start: int, report: Progress) -> float:
    """About how far the lengths must be followed, from their mean and variance."""
    means = flow.backward(np.ones(flow.size), lambda _share: report(0.0)).values
    squares = flow.backward(2 * means - 1, lambda _share: report(0.0)).values
    variance = max(0.0, squares[start] - means[start] ** 2)
    return float(1 + means[start] + _TAIL_DEVIATIONS * sqrt(variance))


def _stationary(moves: csr_array, labels: Array, report: Progress) -> Array:
    """Within each closed class, in proportion to the visits between two returns to a root."""
    roots = _busy_states(moves, labels, report)
    is_root = np.zeros(len(labels))
    is_root[roots] = 1
    returns = csr_array((moves @ is_root)[:, None])
    excursions = Flow(csr_array(moves @ diags_array(1 - is_root)), returns)
    visits = excursions.forward(is_root, report).visits
    totals = np.bincount(labels, visits.values)[labels]
    shares: Array = Bounded(visits.values / totals, visits.errors / totals).checked(1).values
    return shares


def _busy_states(moves: csr_array, labels: Array, report: Progress) -> Array:
    """A likely state in each class. Returns to a rare one could take too long for a float."""
    chances = np.ones(len(labels))
    for _ in range(_MIXING_TURNS):
        report(0.0)
        chances = (chances + chances @ moves) / 2
    likeliest_first = np.argsort(-chances, kind="stable")
    roots: Array = likeliest_first[np.unique(labels[likeliest_first], return_index=True)[1]]
    return roots
