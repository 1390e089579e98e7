"""Solve a whole chain a few classes at a time, each by the quickest method that passes its check.

States come ordered by class, so that no move leads to a later class. A backward solve takes the
classes first to last, and a forward solve last to first. Errors are passed on with the values.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from simcore.errors import InputError
from simcore.markov.arrays.block import Block, Method, UnsuitedError
from simcore.markov.arrays.bounded import ROUNDING, Bounded
from simcore.markov.arrays.direct import Factors, ReorderedFactors, Substitution, is_narrow
from simcore.markov.arrays.elimination import Elimination
from simcore.markov.arrays.iterative import Krylov, Sweeping
from simcore.stats.batches import Progress
from simcore.stats.histogram import Array

_SMALL_CLASS = 256  # a larger class is a stage by itself
_STAGE_ENTRIES = 2**20  # the entries that the factors of a stage of small classes may have
_TINY_STAGE = 64  # up to here the most accurate method costs no more than the others
_UNSPLIT_STAGE = 2_000


@dataclass(frozen=True, eq=False)
class Stages:
    """A chain that surely ends and in which no state moves to itself, ordered by class."""

    moves: csr_array
    leaks: Array  # each state's chance to end in one move
    terms: Array  # the number of each state's moves and exits
    edges: Array  # where each class starts, and then the number of states
    may_iterate: bool = True

    def solve(self, load: Array, forward: bool, report: Progress) -> Bounded:
        """The x with x = load + M x, where M is the moves, or forward their transpose."""
        matrix = self.moves.T.tocsr() if forward else self.moves
        solution = Bounded(np.zeros(load.shape), np.zeros(load.shape))
        sizes = np.zeros(load.shape)
        waiting = self._plan()  # taken from the end
        if not forward:
            waiting.reverse()
        while waiting:
            first, last = waiting.pop()
            span = slice(self.edges[first], self.edges[last])
            rows = matrix[span]
            inflow = solution.through(rows, sizes)  # the stage's own entries are still zero
            values = load[span] + inflow.values
            errors = inflow.errors + ROUNDING * (self.terms[span, None] + 12) * np.abs(load[span])
            if not (values.any() or errors.any()):
                continue
            block = self._block(rows, span, forward, report)
            methods = _methods(block, last - first, self.may_iterate)
            solved = _by_first_method(methods, block, Bounded(values, errors))
            if solved is None:
                waiting += _halves(first, last, forward, block.size)
            else:
                solution.values[span], solution.errors[span] = solved.values, solved.errors
                sizes[span] = np.abs(solved.values)
        report(1.0)
        return solution

    def _plan(self) -> list[tuple[int, int]]:
        """Ranges of class numbers: each large class alone, and the small ones in runs."""
        sizes = np.diff(self.edges)
        large = np.flatnonzero(sizes > _SMALL_CLASS)
        entries = np.cumsum(sizes * np.maximum(sizes, 16))
        full = np.flatnonzero(np.diff(entries // _STAGE_ENTRIES)) + 1
        cuts = np.unique(np.concatenate([[0, len(sizes)], large, large + 1, full]))
        return list(pairwise(cuts.tolist()))

    def _block(self, rows: csr_array, span: slice, forward: bool, report: Progress) -> Block:
        def escapes() -> Array:
            chances: Array = self.leaks[span] + self.moves[span, : span.start].sum(axis=1)
            return chances

        states = len(self.leaks)
        done = float((states - span.stop if forward else span.start) / states)
        terms = self.terms[span] + np.diff(rows.indptr)
        return Block(rows[:, span], forward, terms, escapes, lambda: report(done))


def _by_first_method(
    methods: Iterator[type[Method]], block: Block, load: Bounded
) -> Bounded | None:
    for method in methods:
        block.tick()
        # An overflow leaves figures that are not finite, and those fail the checks.
        with suppress(UnsuitedError), np.errstate(all="ignore"):
            return method(block).bounded(load)
    return None


def _methods(block: Block, classes: int, may_iterate: bool) -> Iterator[type[Method]]:
    """Those worth trying, the quickest first."""
    if classes == block.size:
        yield Substitution
    elif classes == 1 and block.size > _SMALL_CLASS:
        if may_iterate:
            yield Sweeping
        if is_narrow(block):
            yield ReorderedFactors
        elif may_iterate:
            if find_spec("pyamg"):  # which is slow to load, and is not built for every processor
                from simcore.markov.arrays.multigrid import Multigrid

                yield Multigrid
            yield Krylov
    elif block.size > _TINY_STAGE:
        yield Factors
    if classes == 1 or block.size <= _UNSPLIT_STAGE:
        yield Elimination


def _halves(first: int, last: int, forward: bool, states: int) -> list[tuple[int, int]]:
    """Two smaller stages, so that one slow class does not hold up its neighbours."""
    if last - first == 1:
        raise InputError(
            f"No method could solve a class of {states:,} states to a checked accuracy: it drains "
            "too slowly for floating point at its size. Use fractions, or simulate it."
        )
    middle = (first + last) // 2
    halves = [(first, middle), (middle, last)]
    return halves if forward else halves[::-1]
