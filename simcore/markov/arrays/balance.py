"""The residual of a block's equations, found so that a long stay does not magnify its rounding.

What leaves a state is taken move by move, and never as 1 times its figure. A rounding in one move's
term is then only a tiny change in that move's chance, which `Block.chance_roundings` allows for.
The terms nearly cancel, so they are added in twice the usual precision.
"""

import numpy as np

from simcore.markov.arrays.block import Block
from simcore.markov.arrays.bounded import ROUNDING, Bounded
from simcore.markov.arrays.classes import sources
from simcore.stats.histogram import Array


def residual(block: Block, load: Array, figures: Array) -> Bounded:
    """load - (I - M) @ figures, for chances within two roundings of the block's."""
    rows, columns, chances = sources(block.matrix), block.matrix.indices, block.matrix.data
    states, escapes = np.arange(block.size), block.escapes()
    found = Bounded(np.empty(load.shape), np.empty(load.shape))
    for at, column in enumerate(figures.T):
        terms = [(states, load[:, at]), (states, -escapes * column)]
        if block.forward:
            carried = chances * column[columns]
            terms += [(rows, carried), (columns, -carried)]
        else:
            terms += [(rows, chances * (column[columns] - column[rows]))]
        sums = _sums(terms, block)
        found.values[:, at], found.errors[:, at] = sums.values, sums.errors
    return found


def _sums(terms: list[tuple[Array, Array]], block: Block) -> Bounded:
    """Each state's total of some (states, amounts), by Rump, Ogita and Oishi's extraction."""
    sizes = sum(np.bincount(states, np.abs(amounts), block.size) for states, amounts in terms)
    ceilings = np.ldexp(2.0, np.frexp(sizes)[1])
    coarse, fine = np.zeros(block.size), np.zeros(block.size)
    for states, amounts in terms:
        block.tick()
        ceiling = ceilings[states]
        leading = (ceiling + amounts) - ceiling  # on a grid so coarse that their sums are exact
        coarse += np.bincount(states, leading, block.size)
        fine += np.bincount(states, amounts - leading, block.size)
    totals = coarse + fine
    lost = 4 * (ROUNDING * (block.terms + 4)) ** 2 * sizes
    return Bounded(totals, ROUNDING * np.abs(totals) + lost)
