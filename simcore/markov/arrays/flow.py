"""How probability flows through numbered states to their endings."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array

from simcore.base import checks
from simcore.errors import InputError
from simcore.markov.arrays.bounded import ROUNDING, Bounded, InaccurateError
from simcore.markov.arrays.classes import classify, reached, sources
from simcore.markov.arrays.stages import Stages
from simcore.stats import batches
from simcore.stats.batches import Progress
from simcore.stats.histogram import Array

Answer = TypeVar("Answer")

_SUM_TOLERANCE = 1e-9


@dataclass(frozen=True, eq=False)
class Outcome:
    """What becomes of a game from its start."""

    visits: Bounded  # the expected turns begun in each state; 0 in a trapped one
    endings: Bounded  # the chance of each ending
    caught: Bounded  # for each state, the chance that it is the first trapped state reached

    @property
    def never(self) -> Bounded:
        """The chance of never ending."""
        return self.caught[self.caught.errors > 0].total()


class Flow:
    """A chain given as `moves[state, next state]` and `exits[state, ending]`.

    A state's chances add to 1 over both. Repeated entries are added up. The bounds allow for four
    roundings in each chance and reward as given.

    A state is `trapped` if its class has no way out. Play that gets there never ends, and visits
    and rewards are counted only until then. `labels` holds the class of each state.

    To save memory, `overwrite` lets the arrays of `moves` be spoiled.
    """

    def __init__(
        self,
        moves: csr_array,
        exits: csr_array | None = None,
        *,
        overwrite: bool = False,
        progress: Progress | None = None,
    ) -> None:
        report = batches.reporter(progress)
        moves = csr_array(moves).astype(np.float64, copy=not overwrite)  # it is changed below
        self.size = moves.shape[0]
        self._exits = csr_array((self.size, 0)) if exits is None else csr_array(exits)
        _check_chances(moves, self._exits)
        terms = np.diff(moves.indptr) + np.diff(self._exits.indptr)
        report(0.0)
        # Staying put only stretches time, and leaving it out avoids computing 1 - chance.
        moves.data[sources(moves) == moves.indices] = 0
        moves.eliminate_zeros()
        moves.sum_duplicates()
        report(0.0)

        leaks = self._exits @ np.ones(self._exits.shape[1])
        self.labels, closed = classify(moves)
        report(0.0)
        closed[self.labels[leaks > 0]] = False
        self.trapped: Array = closed[self.labels]
        if closed.any():  # for the equations, to be trapped is one more way to end
            moves.data[self.trapped[sources(moves)]] = 0
            moves.eliminate_zeros()
            leaks[self.trapped] = 1

        self._leaving = moves @ np.ones(self.size) + leaks
        moves.data /= self._leaving.repeat(np.diff(moves.indptr))
        # Within a class too, play mostly moves to states that were found later. With those first,
        # sweeps go with the play, and factors hardly fill in.
        self._order = np.argsort(-self.labels, kind="stable")[::-1].copy()
        self._ranks = np.empty(self.size, np.int32)
        self._ranks[self._order] = np.arange(self.size)
        report(0.0)
        self._stages = Stages(
            _renumbered(moves, self._order, self._ranks),
            (leaks / self._leaving)[self._order],
            terms[self._order],
            edges=np.concatenate([[0], np.bincount(self.labels).cumsum()]),
        )

    def forward(self, start: int | Array, progress: Progress | None = None) -> Outcome:
        """Follow a game from a state, or from a weight for each state."""
        if not isinstance(start, np.ndarray):
            start = np.arange(self.size) == checks.whole("start", start, 0, self.size - 1)
        weights = self._per_state("start", start)
        if weights.ndim != 1 or np.any(weights < 0):
            raise InputError("start must be a state, or one weight from 0 up for each state.")
        weight = float(weights.sum())
        return self._answer(weights, True, lambda found: self._outcome(found, weight), progress)

    def backward(self, rewards: Array, progress: Progress | None = None) -> Bounded:
        """The expected total reward from each state, given that of one turn begun in each.

        `rewards` may have several columns, and either sign. All ones gives the mean turns.
        """
        rewards = self._per_state("rewards", rewards)
        rewards[self.trapped] = 0
        with np.errstate(over="ignore"):
            load = (rewards.T / self._leaving).T
        return self._answer(load, False, _checked_by_column, progress)

    def never(self, progress: Progress | None = None) -> Bounded:
        """The chance of never ending, from each state."""
        return self._answer(self.trapped.astype(float), False, _checked_by_column, progress)

    def may_never_end(self) -> Array:
        """Whether that chance is above 0 for each state, even if too small for a float."""
        backwards = self._stages.moves.T.tocsr()
        found: Array = reached(backwards, self._ranks[self.trapped])[self._ranks]
        return found

    def _answer(
        self,
        load: Array,
        forward: bool,
        check: Callable[[Bounded], Answer],
        progress: Progress | None,
    ) -> Answer:
        report = batches.reporter(progress)
        try:
            return check(self._solve(self._stages, load, forward, report))
        except InaccurateError:
            # Iteration blurs tiny chances, which matter if they lead to very long stays.
            direct = replace(self._stages, may_iterate=False)
            return check(self._solve(direct, load, forward, report))

    def _solve(self, stages: Stages, load: Array, forward: bool, report: Progress) -> Bounded:
        columns = load.reshape(self.size, -1).take(self._order, axis=0)
        with np.errstate(over="ignore", invalid="ignore"):
            solved = stages.solve(columns, forward, report)
        return Bounded(
            solved.values.take(self._ranks, axis=0).reshape(load.shape),
            solved.errors.take(self._ranks, axis=0).reshape(load.shape),
        )

    def _outcome(self, arrivals: Bounded, weight: float) -> Outcome:
        with np.errstate(over="ignore"):
            turns = arrivals.values / self._leaving
            errors = arrivals.errors / self._leaving + 2 * ROUNDING * np.abs(turns)
        visits = Bounded(np.where(self.trapped, 0, turns), np.where(self.trapped, 0, errors))
        caught = Bounded(np.where(self.trapped, turns, 0), np.where(self.trapped, errors, 0))
        return Outcome(
            visits.checked(turns.max()),
            visits.through(self._exits.T.tocsr()).checked(weight),
            caught.checked(weight),
        )

    def _per_state(self, name: str, figures: Array) -> Array:
        figures = np.array(figures, float)
        if figures.ndim not in (1, 2) or len(figures) != self.size:
            raise InputError(f"{name} must have a row for each of the {self.size:,} states.")
        if not np.isfinite(figures).all():
            raise InputError(f"{name} must be finite.")
        return figures


def _checked_by_column(totals: Bounded) -> Bounded:
    return totals.checked(np.abs(totals.values).max(axis=0))


def _check_chances(moves: csr_array, exits: csr_array) -> None:
    size = moves.shape[0]
    if size == 0 or moves.shape != (size, size) or exits.shape[0] != size:
        raise InputError("moves must be square and not empty, and exits must have as many rows.")
    if not (np.all(moves.data >= 0) and np.all(exits.data >= 0)):
        raise InputError("Chances must be numbers from 0 up.")
    sums = moves @ np.ones(size) + exits @ np.ones(exits.shape[1])
    worst = np.abs(sums - 1).argmax()
    if abs(sums[worst] - 1) > _SUM_TOLERANCE:
        raise InputError(f"The chances of state {worst:,} add to {sums[worst]:.12g}, not 1.")


def _renumbered(moves: csr_array, order: Array, ranks: Array) -> csr_array:
    rows = moves[order]
    starts = rows.indptr.astype(np.int32)  # SciPy's direct solvers take no wider index
    return csr_array((rows.data, ranks[rows.indices], starts), shape=moves.shape)
