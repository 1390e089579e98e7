"""Work on a grid from coarse to fine, so that what is done is a whole grid whenever time runs out.

Times are estimates that depend on the work alone, so the same grid always comes out.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from math import sqrt
from typing import NamedTuple

Cell = tuple[int, ...]


class _Line(NamedTuple):
    """A row or a column that could be added."""

    axis: int
    number: int  # along that axis
    gap: int  # the width of the stretch that it would fill in
    seconds: float  # a guess, from its neighbours


def refine(
    sizes: Sequence[int], start: Cell, work: Callable[[Cell], float], seconds: float
) -> list[list[int]]:
    """Grow a grid from one cell, a line at a time. Returns the indices done along each axis.

    `work` does a cell and returns its seconds. Cheap stretches are filled in before dear ones.
    """
    spent = work(start)
    done = [{index: spent} for index in start]  # by axis, the seconds of each line
    while True:
        fitting = (line for line in _next_lines(sizes, done) if spent + line.seconds <= seconds)
        line = max(fitting, key=lambda each: each.gap**2 / each.seconds, default=None)
        if line is None:
            return list(map(sorted, done))
        indices = ([line.number] if axis == line.axis else each for axis, each in enumerate(done))
        for cell in list(product(*indices)):
            if spent > seconds:  # the guess was poor, and a part of a line is no use
                done[line.axis].pop(line.number, None)
                return list(map(sorted, done))
            cost = work(cell)
            spent += cost
            for lines, index in zip(done, cell, strict=True):
                lines[index] = lines.get(index, 0) + cost


def _next_lines(sizes: Sequence[int], done: list[dict[int, float]]) -> Iterator[_Line]:
    """The ends of each axis, and the middle of each gap."""
    for axis, (size, lines) in enumerate(zip(sizes, done, strict=True)):
        indices = sorted(lines)
        for end, nearest in ((0, indices[0]), (size - 1, indices[-1])):
            if end != nearest:
                yield _Line(axis, end, size, lines[nearest])
        for low, high in pairwise(indices):
            if high - low > 1:
                guess = sqrt(lines[low] * lines[high])  # work tends to grow by a factor
                yield _Line(axis, (low + high) // 2, high - low, guess)
