"""Methods for large classes, which only ever multiply by the matrix."""

from itertools import count

import numpy as np
from scipy.sparse import eye_array
from scipy.sparse.linalg import bicgstab

from simcore.markov.arrays.block import MARGIN, Block, Method, UnsuitedError
from simcore.markov.arrays.bounded import TOLERANCE, Bounded
from simcore.stats.histogram import Array

_NEGLIGIBLE = 1e-14  # the share of a load that pushing may leave behind
_PUSHES_PER_LOOK = 4
_PUSHES_ON_TRIAL = 64
_MOST_PUSHES = 2_000
_MOST_KRYLOV_STEPS = 2_000
_KRYLOV_ROUNDS = 2


class Pushing(Method):
    """Add up load + M load + M² load..., for a class that drains quickly."""

    def __init__(self, block: Block) -> None:
        super().__init__(block)
        self._matrix = block.matrix.tocoo()  # quicker than CSR when rows are short and uneven

    def solve(self, load: Array) -> Array:
        return self._push(load, _NEGLIGIBLE * np.abs(load).sum(axis=0), norm=1)

    def cover(self, load: Array) -> Array:
        spare = MARGIN * load.mean(axis=0)
        return self._push(load + 2 * spare, spare, norm=np.inf)

    def _push(self, load: Array, allowed: Array, norm: float) -> Array:
        """Push until what is still moving, measured by `norm`, is within `allowed`."""
        total, moving = load.copy(), load
        for pushes in count(_PUSHES_PER_LOOK, _PUSHES_PER_LOOK):
            for _ in range(_PUSHES_PER_LOOK):
                moving = self._matrix @ moving
                total += moving
            if np.all(np.linalg.norm(moving, norm, axis=0) <= allowed):
                break
            self.block.tick()
            if pushes % _PUSHES_ON_TRIAL == 0:
                on_schedule = _NEGLIGIBLE ** (pushes / _MOST_PUSHES) * np.abs(load).sum(axis=0)
                if not np.all(np.abs(moving).sum(axis=0) <= on_schedule):
                    raise UnsuitedError
        return total


class Krylov(Method):
    """BiCGSTAB, for a class that drains slowly but is too well connected to eliminate."""

    def solve(self, load: Array) -> Array:
        return np.column_stack([self._solve_column(column) for column in load.T])

    def cover(self, load: Array) -> Array:
        return self.solve(load + MARGIN * load.mean(axis=0))

    def bounded(self, load: Bounded) -> Bounded:
        solution = super().bounded(load)
        sizes = np.abs(solution.values).max(axis=0)
        if np.any((solution.errors.max(axis=0) > TOLERANCE * sizes) & (sizes > 0)):
            raise UnsuitedError
        return solution

    def _solve_column(self, load: Array) -> Array:
        system = eye_array(self.block.size, format="csr") - self.block.matrix
        # From zero, a load on a single state would make the method break down at once.
        guess = np.random.default_rng(0).random(len(load)) / len(load)
        solution = np.zeros(len(load))
        for _ in range(_KRYLOV_ROUNDS):
            residual = load - system @ solution
            scale = np.abs(residual).max()
            if scale == 0:
                break
            correction, failure = bicgstab(
                system,
                residual / scale,
                guess,
                rtol=1e-8,
                maxiter=_MOST_KRYLOV_STEPS,
                callback=lambda _solution: self._tick(),
            )
            if failure:
                raise UnsuitedError
            solution += scale * correction
        return solution

    def _tick(self) -> None:
        self.block.tick()
