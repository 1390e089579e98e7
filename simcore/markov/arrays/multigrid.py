"""Ruge and Stüben's algebraic multigrid, whose work on a grid grows only as its states do.

The levels are built here from PyAMG's parts, so that the work can be stopped between them, and so
that a class whose coarse levels would fill in is turned down before they take the memory.
"""

from typing import NamedTuple

import numpy as np
from pyamg.classical.interpolate import direct_interpolation
from pyamg.classical.split import RS
from pyamg.relaxation.relaxation import gauss_seidel
from pyamg.strength import classical_strength_of_connection
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator

from simcore.markov.arrays.block import Block, UnsuitedError
from simcore.markov.arrays.iterative import Krylov
from simcore.stats.histogram import Array

_STRONG = 0.25  # a move counts in coarsening if it has this share of its state's likeliest
_MOST_GROWTH = 8  # the entries that coarsening may hold, for each of the class's own


class _Level(NamedTuple):
    system: csr_array
    spread: csr_array  # from this level's states to those of the finer one


class Multigrid(Krylov):
    """BiCGSTAB, with each step corrected on ever coarser copies of the class."""

    most_steps = 50

    def __init__(self, block: Block) -> None:
        super().__init__(block)
        # Coarsening expects smooth figures, as expected rewards are and visits need not be.
        system = self._backward(self.system)
        room = _MOST_GROWTH * system.nnz
        levels: list[_Level] = []
        while (spread := _interpolation(system)) is not None:
            block.tick()
            system = _product(spread.T.tocsr(), _product(system, spread, room), room)
            room -= system.nnz
            levels.append(_Level(self._backward(system), spread))
        finest = self.system  # since a cycle through `self` would keep the levels alive
        self.preconditioner = LinearOperator(
            finest.shape, lambda load: _cycle(finest, levels, load), dtype=float
        )

    def _backward(self, system: csr_array) -> csr_array:
        """The equations of a backward solve from this block's, or the other way round."""
        return system.T.tocsr() if self.block.forward else system


def _cycle(system: csr_array, coarser: list[_Level], load: Array) -> Array:
    """A rough solution: smoothed, corrected on the next level, and smoothed again."""
    figures = np.zeros(len(load))
    gauss_seidel(system, figures, load, sweep="forward")
    if coarser:
        coarse, spread = coarser[0]
        figures += spread @ _cycle(coarse, coarser[1:], (load - system @ figures) @ spread)
    gauss_seidel(system, figures, load, sweep="backward")
    return figures


def _interpolation(system: csr_array) -> csr_array | None:
    """Each state's figure from those of a few chosen states, unless none can be left out."""
    strong = classical_strength_of_connection(system, theta=_STRONG)
    is_chosen = RS(strong, second_pass=True)  # without that pass, one-way moves stall it
    if is_chosen.all() or not is_chosen.any():
        return None
    return csr_array(direct_interpolation(system, strong, is_chosen))


def _product(left: csr_array, right: csr_array, room: int) -> csr_array:
    if np.diff(right.indptr)[left.indices].sum() > room:
        raise UnsuitedError
    return csr_array(left @ right)
