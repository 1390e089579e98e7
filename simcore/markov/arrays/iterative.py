"""Methods for large classes, which only ever multiply by the matrix."""

from itertools import count, pairwise

import numpy as np
from scipy.linalg import norm
from scipy.sparse.linalg import LinearOperator, bicgstab

from simcore.markov.arrays.block import MARGIN, Block, Method, UnsuitedError
from simcore.markov.arrays.bounded import ROUNDING, TOLERANCE, Bounded
from simcore.stats.histogram import Array

_SETTLED = 32 * ROUNDING  # a sweep that changes the figures by less would not improve their bound
_MOST_BANDS, _STATES_PER_BAND = 64, 1_024
_SWEEPS_PER_LOOK = 3
_SWEEPS_ON_TRIAL = 30
_MOST_SWEEPS = 1_000
_OVERSHOOT = 1 / 8  # a bound that is looser by such a share takes half the sweeps
_FIRST_PRECISION = 1e-8


class Sweeping(Method):
    """Gauss–Seidel, a band of states at a time, for a class that drains quickly.

    Play mostly runs from the last state to the first, and a sweep follows each move that leaves its
    band. It spreads as it goes, so the bands are narrowest at the end.
    """

    def __init__(self, block: Block) -> None:
        super().__init__(block)
        bands = min(block.size // _STATES_PER_BAND + 1, _MOST_BANDS)
        cuts = block.size * (1 - np.linspace(1, 0, bands + 1) ** 3)
        spans = [slice(*ends) for ends in pairwise(np.unique(cuts.astype(int)).tolist())]
        if block.forward:
            spans.reverse()
        self._bands = [(span, block.matrix[span]) for span in spans]

    def solve(self, load: Array) -> Array:
        return self._swept(load, spare=0.0)

    def cover(self, load: Array, rounding: Array) -> Array:
        spare = MARGIN * load.mean(axis=0) + _OVERSHOOT * (rounding + rounding.mean(axis=0))
        return self._swept(load + 2 * spare, spare)

    def _swept(self, load: Array, spare: Array | float) -> Array:
        """Sweep until the figures have settled, or no residual passes twice its `spare`."""
        figures, whole = load.copy(), np.abs(load).sum(axis=0)
        for sweeps in count(_SWEEPS_PER_LOOK, _SWEEPS_PER_LOOK):
            for _ in range(_SWEEPS_PER_LOOK - 1):
                self._sweep(figures, load)
            before = figures.copy()
            self._sweep(figures, load)
            changes = np.abs(figures - before)
            change = changes.sum(axis=0)
            if np.all(change <= _SETTLED * np.abs(figures).sum(axis=0)):
                break
            if np.all(changes <= spare) and np.all(self.block.matrix @ changes <= 2 * spare):
                break
            self.block.tick()
            on_schedule = _SETTLED ** (sweeps / _MOST_SWEEPS) * whole
            if sweeps >= _SWEEPS_ON_TRIAL and not np.all(change <= on_schedule):
                raise UnsuitedError
        return figures

    def _sweep(self, figures: Array, load: Array) -> None:
        for span, rows in self._bands:
            np.add(rows @ figures, load[span], out=figures[span])


class Krylov(Method):
    """BiCGSTAB, for a class that drains slowly but is too well connected to eliminate."""

    most_steps = 2_000
    preconditioner: LinearOperator | None = None

    def __init__(self, block: Block) -> None:
        super().__init__(block)
        self.system = block.system()

    def solve(self, load: Array) -> Array:
        return np.column_stack([self._refined(column) for column in load.T])

    def cover(self, load: Array, rounding: Array) -> Array:
        pairs = zip(load.T, MARGIN * load.mean(axis=0), strict=True)
        return np.column_stack([self._within(column + 2 * spare, spare) for column, spare in pairs])

    def bounded(self, load: Bounded) -> Bounded:
        solution = super().bounded(load)
        sizes = np.abs(solution.values).max(axis=0)
        if np.any((solution.errors.max(axis=0) > TOLERANCE * sizes) & (sizes > 0)):
            raise UnsuitedError
        return solution

    def _refined(self, load: Array) -> Array:
        """In two rounds, because the method's own residual drifts from the true one."""
        rough = self._within(load, _FIRST_PRECISION * norm(load, check_finite=False))
        residual = load - self.system @ rough
        solution: Array = rough + self._within(residual, ROUNDING * norm(rough, check_finite=False))
        return solution

    def _within(self, load: Array, allowed: float) -> Array:
        """A solution whose residual is no longer than `allowed`."""
        scale = np.abs(load).max()
        if scale == 0:
            return np.zeros(len(load))
        # From zero, a load on a single state would make the method break down at once.
        guess = np.random.default_rng(0).random(len(load)) / len(load)
        solution, failure = bicgstab(
            self.system,
            load / scale,
            guess,
            rtol=0,
            atol=allowed / scale,
            maxiter=self.most_steps,
            M=self.preconditioner,
            callback=lambda _solution: self._tick(),
        )
        if failure:
            raise UnsuitedError
        scaled: Array = scale * solution
        return scaled

    def _tick(self) -> None:
        self.block.tick()
