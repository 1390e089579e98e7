"""The equations of a run of whole classes, and the check that any solution of them must pass.

They read x = load + M x, with M from 0 up. The inverse of I - M is then from 0 up too. So if x
leaves a residual r, and some w has (I - M) w >= |r|, the error of x is at most w. That holds
however x and w were found.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, eye_array

from simcore.markov.arrays.bounded import ROUNDING, UNDERFLOW, Bounded
from simcore.stats.histogram import Array

MARGIN = 1e-4  # how far a bound is widened, so that its own error cannot fail the check
_WIDENINGS = 3


class UnsuitedError(Exception):
    """A method cannot solve this block well, so the next should try."""


@dataclass(frozen=True, eq=False)
class Block:
    """Some states, with the moves among them."""

    matrix: csr_array  # M: the moves, transposed for a forward solve
    forward: bool
    terms: Array  # the most terms in any sum that makes up each state's equation
    escapes: Callable[[], Array]  # each state's chance to leave the block in one move
    tick: Callable[[], object]  # called often, so that the work can be stopped

    @property
    def size(self) -> int:
        """The number of states."""
        return len(self.terms)

    @property
    def chance_roundings(self) -> float:
        """How many roundings those in the chances are worth, in any entry of the inverse of I - M.

        By the matrix-tree theorem, each entry is a ratio of sums of products that take at most one
        chance from each state. So changing one state's chances by a relative e changes it by at
        most 2e, however slow the chain is.
        """
        return 2.0 * float((self.terms + 10).sum())

    def system(self) -> csr_array:
        """I - M."""
        return csr_array(eye_array(self.size, format="csr") - self.matrix)

    def rounding(self, figures: Array) -> Array:
        """The most that rounding, here or in the chances, changes (I - M) @ figures."""
        sizes = np.abs(figures)
        sizes += self.matrix @ sizes
        sizes *= ROUNDING * (self.terms[:, None] + 12)
        return sizes


class Method(ABC):
    """A way to solve a block. Any step of it may raise `UnsuitedError`."""

    def __init__(self, block: Block) -> None:
        self.block = block

    @abstractmethod
    def solve(self, load: Array) -> Array:
        """An x for each column of `load`, unchecked."""

    def cover(self, load: Array, rounding: Array) -> Array:
        """A w that should have (I - M) w >= load, unchecked.

        `rounding` is the part of the load that arose in this block. Only that part may be much
        overshot, or the excess would compound from block to block.
        """
        return self.solve(load)

    def bounded(self, load: Bounded) -> Bounded:
        """The solution, with a bound that is proved from its residual."""
        block = self.block
        values = self.solve(load.values)
        slack = np.abs(load.values + block.matrix @ values - values)
        own = block.rounding(values)
        slack += own + load.errors + UNDERFLOW
        wanted = slack * (1 + MARGIN)
        for _ in range(_WIDENINGS):
            block.tick()
            errors = self.cover(wanted, own)
            rounding = block.rounding(errors)
            if np.all(errors - block.matrix @ errors - rounding >= slack):
                return Bounded(values, errors)
            wanted += 4 * rounding
        raise UnsuitedError
