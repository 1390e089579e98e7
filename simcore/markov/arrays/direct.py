"""SciPy's direct solvers: substitution where there is no cycle, and sparse LU."""

import numpy as np
from scipy.sparse.csgraph import reverse_cuthill_mckee
from scipy.sparse.linalg import splu, spsolve_triangular

from simcore.markov.arrays import balance
from simcore.markov.arrays.block import Block, Method, UnsuitedError
from simcore.markov.arrays.bounded import ROUNDING, Bounded
from simcore.markov.arrays.classes import sources
from simcore.stats.histogram import Array

_LONG_STAY = 1e5  # LU loses about as many digits as the mean number of moves in a block has
_STAY_PER_STATE = 10  # under this, refining would hardly tighten the bound
_MOST_BAND_WORK = 1e10  # states × bandwidth²; LU cannot be stopped, so it must be brief


class Substitution(Method):
    """One triangular solve, for states that are each a class of their own."""

    def __init__(self, block: Block) -> None:
        super().__init__(block)
        self._system = block.system()

    def solve(self, load: Array) -> Array:
        lower = not self.block.forward
        return spsolve_triangular(
            self._system, load, lower=lower, overwrite_A=True, unit_diagonal=True
        )


class Factors(Method):
    """Sparse LU of small classes. In their given order, little fills in between them."""

    reorder = False

    def __init__(self, block: Block) -> None:
        super().__init__(block)
        system = block.system().tocsc()
        try:
            self._factors = splu(
                system,
                permc_spec="MMD_AT_PLUS_A" if self.reorder else "NATURAL",
                diag_pivot_thresh=0,
                panel_size=None if self.reorder else 1,  # wide panels suit only dense factors
                options={"SymmetricMode": True},
            )
        except RuntimeError:  # rounding has made it singular
            raise UnsuitedError from None
        side = "T" if block.forward else "N"
        stays = self._factors.solve(np.ones(block.size), side)  # type: ignore[call-overload]
        self._stay = stays.max()
        # A correction's relative error is (stay × ROUNDING)², and elimination's size × ROUNDING.
        if not (stays.min() > 0 and self._stay**2 * ROUNDING < block.size):
            raise UnsuitedError

    def solve(self, load: Array) -> Array:
        return np.ascontiguousarray(self._factors.solve(load))

    def bounded(self, load: Bounded) -> Bounded:
        """After a long stay, a step of iterative refinement wins back the digits that were lost."""
        rough = super().bounded(load)
        if self._stay < max(_LONG_STAY, _STAY_PER_STATE * self.block.size):
            return rough
        residual = balance.residual(self.block, load.values, rough.values)
        relative = np.expm1(ROUNDING * self.block.chance_roundings)
        errors = residual.errors + relative * np.abs(load.values) + (1 + relative) * load.errors
        refined = Bounded(rough.values, 0.0) + super().bounded(Bounded(residual.values, errors))
        is_tighter = refined.errors < rough.errors  # it may not be, where rewards cancel
        return Bounded(
            np.where(is_tighter, refined.values, rough.values),
            np.where(is_tighter, refined.errors, rough.errors),
        )


class ReorderedFactors(Factors):
    """Sparse LU of one large class that `is_narrow`."""

    reorder = True


def is_narrow(block: Block) -> bool:
    """Whether the states can be lined up so that every move is short, as in a walk."""
    ranks = np.argsort(reverse_cuthill_mckee(block.matrix))
    bandwidth = np.abs(ranks[sources(block.matrix)] - ranks[block.matrix.indices]).max()
    return bool(block.size * float(bandwidth) ** 2 <= _MOST_BAND_WORK)
