"""Pick an outcome at random for each of many games."""

from collections.abc import Callable

import numpy as np

from simcore.stats import sampling
from simcore.stats.histogram import Array

MOST_SIDES = 2**16 - 1  # of a fair die that `sampling` can throw

Picker = Callable[[np.random.Generator, int], Array]
"""Draws the indices of so many outcomes."""


def picker(chances: Array) -> Picker:
    """The quickest way to draw many times from one set of chances."""
    sides = len(chances)
    if 1 < sides <= MOST_SIDES and chances.min() == chances.max():
        return lambda rng, size: sampling.uniform(rng, size, sides)
    return sampling.Sampler(np.arange(sides, dtype=np.min_scalar_type(sides)), chances).draw


class MixedPicker:
    """Draws from many sets of chances, which lie end to end so that one search serves them all."""

    def __init__(self, chances: Array) -> None:
        self._edges = np.concatenate([[0], chances.cumsum()])

    def pick(self, rng: np.random.Generator, firsts: Array, counts: Array) -> Array:
        """For each game, an index among its own chances, which are `counts` long from `firsts`."""
        points = self._edges.take(firsts) + rng.random(len(firsts))
        found = self._edges.searchsorted(points, side="right") - 1
        indices: Array = np.minimum(found - firsts, counts - 1)
        return indices
