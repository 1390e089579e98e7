"""Unbiased random rolls in bulk, several times faster than `Generator.integers` or `.choice`."""

from functools import cache
from typing import Any

import numpy as np

from simcore.histogram import Array

_CELLS = 2**16
_MOST_REDRAWN = 0.025
_MOST_PAIRED = 40  # with more outcomes, too many cells straddle two pairs of them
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


def uniform_rows(rng: np.random.Generator, rows: int, columns: int, sides: int) -> Array:
    """A table of numbers from 0 to `sides` - 1, in the smallest type that holds them.

    Random bits are dearer than arithmetic, so one large roll is read as several digits. That beats
    `uniform` from some tens of thousands of numbers on.
    """
    places = _places_per_roll(sides)
    rolls = uniform(rng, -(-rows * columns // places), sides**places)
    digits = np.empty((places, len(rolls)), np.min_scalar_type(sides))
    for row in digits[:-1]:
        row[:] = rolls
        rolls //= sides
    digits[-1] = rolls
    digits[:-1] -= digits[1:] * sides  # bytes overflow on the way, but the difference is right
    return digits.reshape(-1)[: rows * columns].reshape(rows, columns)


@cache
def _places_per_roll(sides: int) -> int:
    """The most digits that 16 bits give without many redraws."""
    fitting = (n for n in range(2, 13) if (_CELLS - 1) % sides**n < _MOST_REDRAWN * _CELLS)
    return max(fitting, default=1)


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


class PairSampler:
    """A `Sampler` that gets two rolls from each look-up, if the outcomes are few and small."""

    def __init__(self, values: Array, chances: Array) -> None:
        self._kind = values.dtype
        self._together = 2 if values.dtype == _BYTE and len(values) <= _MOST_PAIRED else 1
        if self._together == 2:
            pairs = np.stack(np.meshgrid(values, values), axis=-1)
            values, chances = pairs.view(_TWO_BYTES).ravel(), np.outer(chances, chances).ravel()
        self._sampler = Sampler(values, chances)

    def draw_rows(self, rng: np.random.Generator, rows: int, columns: int) -> Array:
        """A table of independent rolls."""
        rolls = self._sampler.draw(rng, -(-rows * columns // self._together)).view(self._kind)
        return rolls[: rows * columns].reshape(rows, columns)
