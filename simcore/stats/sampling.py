"""Unbiased random rolls in bulk, several times faster than `Generator.integers` or `.choice`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from simcore.stats.histogram import Array

_CELLS = 2**16
_MOST_PAIRED = 40  # with more outcomes, too many cells straddle two pairs of them
_MEMBERS = 8  # of a `SamplerFamily`, at most
_STRADDLING_BYTE = np.uint8(255)
_BYTE, _TWO_BYTES = np.dtype(np.uint8), np.dtype(np.uint16)


def _random_bits(rng: np.random.Generator, count: int, kind: np.dtype[Any]) -> Array:
    words = -(-count * kind.itemsize // 8)
    return rng.bit_generator.random_raw(words).view(kind)[:count]


def uniform(rng: np.random.Generator, count: int, sides: int) -> Array:
    """`count` numbers from 0 to `sides` - 1, for up to 65,535 sides."""
    rolls = nearly_uniform(rng, count, sides, _BYTE if sides <= 16 else _TWO_BYTES)
    redraw_beyond(rng, rolls, sides)
    return rolls


def nearly_uniform(rng: np.random.Generator, count: int, sides: int, kind: np.dtype[Any]) -> Array:
    """Raw bits cut into `sides` equal runs. Those beyond the last run need `redraw_beyond`."""
    rolls = _random_bits(rng, count, kind)
    rolls //= (256**kind.itemsize - 1) // sides
    return rolls


def redraw_beyond(rng: np.random.Generator, rolls: Array, sides: int) -> None:
    """Replace each number that is `sides` or more with a fair roll."""
    beyond = (rolls >= sides).nonzero()[0]
    rolls[beyond] = rng.random(len(beyond)) * sides


def _cells(values: Array, chances: Array, cells: int) -> tuple[Array, Array]:
    """The outcome in each of some equal cells, and where each outcome but the last ends.

    A cell that straddles outcomes holds the largest number of its type, which no roll may be.
    """
    ends = chances.cumsum()[:-1] * cells
    first_cells = np.concatenate([[0], np.ceil(ends), [cells]]).clip(max=cells)
    table = values.repeat(np.diff(first_cells).astype(int))
    table[ends.astype(int).clip(max=cells - 1)] = np.iinfo(values.dtype).max
    return table, ends


class Sampler:
    """Draws from any distribution with one table look-up per roll.

    The unit interval is cut into 65,536 cells. Nearly all of them lie within one outcome's share,
    so 16 random bits decide the roll. A cell that straddles outcomes takes a second, finer draw.
    """

    def __init__(self, values: Array, chances: Array) -> None:
        self._values = values
        self._straddling = np.iinfo(values.dtype).max
        self._table, self._ends = _cells(values, chances, _CELLS)

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        """`count` independent rolls."""
        if len(self._values) == 1:
            return np.full(count, self._values[0])
        cells = _random_bits(rng, count, _TWO_BYTES)
        rolls: Array = self._table.take(cells)
        undecided = (rolls == self._straddling).nonzero()[0]
        points = cells[undecided] + rng.random(len(undecided))
        rolls[undecided] = self._values[np.searchsorted(self._ends, points, side="right")]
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


class SamplerFamily:
    """Like a `Sampler`, but each roll comes from its own choice of up to eight distributions.

    Outcomes are bytes under 255. The low three of the 16 random bits give way to the choice.
    """

    def __init__(self, members: Sequence[tuple[Array, Array]]) -> None:
        self._table = np.zeros(_CELLS, _BYTE)
        self._values = np.concatenate([values for values, _ in members])
        ends = []
        for member, (values, chances) in enumerate(members):
            table, own_ends = _cells(values, chances, _CELLS // _MEMBERS)
            self._table[member::_MEMBERS] = table
            # Members lie far enough apart that rounding cannot carry a point into the next.
            ends.append(member * _CELLS + np.append(own_ends, _CELLS / 2))
        self._ends = np.concatenate(ends)

    def draw(self, rng: np.random.Generator, members: Array) -> Array:
        """One independent roll from each of the distributions numbered."""
        cells = _random_bits(rng, len(members), _TWO_BYTES)
        cells &= _CELLS - _MEMBERS
        cells += members
        rolls: Array = self._table.take(cells)
        undecided = (rolls == _STRADDLING_BYTE).nonzero()[0]
        if len(undecided):
            cell, member = np.divmod(cells[undecided].astype(int), _MEMBERS)
            points = member * _CELLS + cell + rng.random(len(undecided))
            rolls[undecided] = self._values[self._ends.searchsorted(points, side="right")]
        return rolls
