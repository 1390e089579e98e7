"""Grassmann, Taksar and Heyman's elimination, which is accurate however slowly a chain mixes.

Taking a state out sends each move into it on to where it leads. The pivot, its chance of moving on,
is a sum of chances and never 1 minus the chance of staying. With no subtraction nothing cancels.

Each rounding only changes some state's chances a little. So counting them, as in
`Block.chance_roundings`, gives a bound that does not depend on the chain's speed.
"""

from dataclasses import dataclass
from math import fsum

import numpy as np
from scipy.linalg import solve_triangular
from scipy.sparse import csr_array, diags_array

from simcore.base import limits, work
from simcore.markov.arrays.block import Block, Method, UnsuitedError
from simcore.markov.arrays.bounded import ROUNDING, UNDERFLOW, Bounded
from simcore.markov.arrays.classes import sources
from simcore.stats.histogram import Array

_ALWAYS_DENSE = 150
_MOST_DENSE = 4_000
_DENSE_SHARE = 0.03  # with this share of its entries filled, a matrix is quicker dense


@dataclass(frozen=True, eq=False)
class _Round:
    """States that were taken out together, which is possible as none moves to another."""

    taken: Array
    kept: Array
    pivots: Array
    to_kept: csr_array  # the entries of M in kept rows and taken columns
    to_taken: csr_array  # and in taken rows and kept columns


class Elimination(Method):
    """Sparse rounds while the matrix is sparse, and then dense factors of what is left."""

    def __init__(self, block: Block) -> None:
        super().__init__(block)
        self._rounds: list[_Round] = []
        self._roundings = block.chance_roundings
        moves = block.matrix.T.tocsr() if block.forward else block.matrix
        escapes, seconds = block.escapes(), 0.0
        while not _suits_dense(moves):
            block.tick()
            seconds += work.seconds(eliminated_entry=moves.nnz)
            if seconds > limits.SECONDS:
                raise UnsuitedError
            moves, escapes = self._take_round(moves, escapes)
        self._lower, self._upper = self._factor(moves, escapes)

    def solve(self, load: Array) -> Array:
        set_aside = []
        for step in self._rounds:
            set_aside.append(load[step.taken])
            load = load[step.kept] + step.to_kept @ (set_aside[-1] / step.pivots)
        halfway = solve_triangular(self._lower, load, lower=True, check_finite=False)
        solution: Array = solve_triangular(self._upper, halfway, check_finite=False)
        for step in reversed(self._rounds):
            self.block.tick()
            wider = np.empty((len(step.taken) + len(step.kept), load.shape[1]))
            wider[step.kept] = solution
            wider[step.taken] = (set_aside.pop() + step.to_taken @ solution) / step.pivots
            solution = wider
        return solution

    def bounded(self, load: Bounded) -> Bounded:
        """Bounded by the count of roundings, and by the residual where that is tighter."""
        values = self.solve(load.values)
        relative = np.expm1(ROUNDING * self._roundings)
        underflow = UNDERFLOW * (1 + np.abs(values).max(axis=0))
        slack = relative * np.abs(load.values) + load.errors + underflow
        errors = self.solve(slack) * (1 + 2 * relative)
        try:
            return Bounded(values, np.minimum(errors, super().bounded(load).errors))
        except UnsuitedError:
            return Bounded(values, errors)

    def _take_round(self, moves: csr_array, escapes: Array) -> tuple[csr_array, Array]:
        """The moves and escapes of the states that remain."""
        outs, ins = np.diff(moves.indptr), np.bincount(moves.indices, minlength=len(escapes))
        chosen = _cheap_and_apart(moves, ins * outs)
        if moves.nnz + ins[chosen] @ outs[chosen] > limits.CHAIN_FILL:
            raise UnsuitedError
        taken, kept = np.flatnonzero(chosen), np.flatnonzero(~chosen)
        from_kept = moves[kept]
        inward, outward = from_kept[:, taken], moves[taken][:, kept]
        pivots = outward.sum(axis=1) + escapes[taken]
        sides = (outward.T.tocsr(), inward.T.tocsr()) if self.block.forward else (inward, outward)
        self._rounds.append(_Round(taken, kept, pivots[:, None], *sides))
        self._roundings += 2.0 * float((ins[taken] + 1) @ (outs[taken] + 6))

        onward = inward @ diags_array(1 / pivots)
        remaining = csr_array(from_kept[:, kept] + onward @ outward)
        remaining.data[sources(remaining) == remaining.indices] = 0  # pivots leave out staying
        remaining.eliminate_zeros()
        return remaining, escapes[kept] + onward @ escapes[taken]

    def _factor(self, moves: csr_array, escapes: Array) -> tuple[Array, Array]:
        """The lower and upper factors of I - M, a row and a column at a time."""
        size = len(escapes)
        table = np.column_stack([moves.toarray(), escapes])
        pivots = np.empty(size)
        for done in range(size):
            self.block.tick()
            later = slice(done + 1, None)
            table[done, later] += table[done, :done] @ table[:done, later]
            table[later, done] += table[later, :done] @ table[:done, done]
            pivots[done] = fsum(table[done, later].tolist())
            table[done, later] /= pivots[done]
        if not np.all(pivots > 0):  # a chance of escape was too small for a float
            raise UnsuitedError
        self._roundings += 8.0 * size * (size + 1)
        lower = np.diag(pivots) - np.tril(table[:, :size], -1)
        upper = np.identity(size) - np.triu(table[:, :size], 1)
        return (upper.T, lower.T) if self.block.forward else (lower, upper)


def _suits_dense(moves: csr_array) -> bool:
    size = moves.shape[0]
    is_full = moves.nnz >= _DENSE_SHARE * size**2
    return size <= _ALWAYS_DENSE or (is_full and size <= _MOST_DENSE)


def _cheap_and_apart(moves: csr_array, costs: Array) -> Array:
    """A mask of states that add few moves when taken out, with no move between any two."""
    ranks = costs + np.random.default_rng(0).random(len(costs))  # or a walk would be one long tie
    chosen: Array = ranks <= np.median(ranks)
    before, after = sources(moves), moves.indices
    chosen[np.where(ranks[before] > ranks[after], before, after)] = False
    return chosen
