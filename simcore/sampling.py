"""Unbiased random rolls in bulk, several times faster than `Generator.integers` or `.choice`."""

from typing import Any

import numpy as np

from simcore.histogram import Array

_CELLS = 2**16
_BYTE, _TWO_BYTES = np.dtype(np.uint8), np.dtype(np.uint16)


def _random_bits(rng: np.random.Generator, count: int, kind: np.dtype[Any]) -> Array:
    words = -(-count * kind.itemsize // 8)
    return rng.bit_generator.random_raw(words).view(kind)[:count]


def uniform(rng: np.random.Generator, count: int, sides: int) -> Array:
    """`count` numbers from 0 to `sides` - 1, for up to 65,535 sides.

    Raw bytes are cut into `sides` equal runs. The few that fall beyond the last run are redrawn.
    """
    kind = _BYTE if sides <= 16 else _TWO_BYTES
    rolls = _random_bits(rng, count, kind)
    rolls //= (256**kind.itemsize - 1) // sides
    beyond = (rolls >= sides).nonzero()[0]
    rolls[beyond] = rng.random(len(beyond)) * sides
    return rolls


class Sampler:
    """Draws from any distribution with one table look-up per roll.

    The unit interval is cut into 65,536 cells. Nearly all of them lie within one outcome's share,
    so 16 random bits settle the roll. A cell that straddles outcomes takes a second, finer draw.
    """

    def __init__(self, values: Array, chances: Array) -> None:
        self._values = values
        self._ends = chances.cumsum()[:-1] * _CELLS
        first_cells = np.concatenate([[0], np.ceil(self._ends), [_CELLS]]).clip(max=_CELLS)
        self._table = values.repeat(np.diff(first_cells).astype(int))
        self._straddling = np.iinfo(values.dtype).max  # no roll may have this value
        self._table[self._ends.astype(int).clip(max=_CELLS - 1)] = self._straddling

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        """`count` independent rolls."""
        if len(self._values) == 1:
            return np.full(count, self._values[0])
        cells = _random_bits(rng, count, _TWO_BYTES)
        rolls: Array = self._table.take(cells, mode="wrap")  # "wrap" skips the bounds check
        unsettled = (rolls == self._straddling).nonzero()[0]
        points = cells[unsettled] + rng.random(len(unsettled))
        rolls[unsettled] = self._values[np.searchsorted(self._ends, points, side="right")]
        return rolls
