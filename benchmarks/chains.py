"""Large classes with cycles, at two sizes, beside SciPy's plain sparse LU. See `measure.Work`."""

from collections.abc import Callable, Iterator
from functools import partial
from math import isqrt

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array, kronsum
from scipy.sparse.linalg import splu

from benchmarks.measure import Race, Timed
from simcore.markov.arrays import Flow

SIZES = (50_000, 500_000)
_RUNS = 3
_STRIP_WIDTH = 10

Shape = Callable[[int], csr_array]
"""The moves among about so many states. What a row lacks of 1 is its chance to end."""


def line(states: int) -> csr_array:
    """A fair walk, until it steps off either end."""
    return csr_array(diags_array([0.5, 0.5], offsets=[-1, 1], shape=(states, states)))


def grid(states: int) -> csr_array:
    """A fair walk, until it steps off a square."""
    side = line(isqrt(states))
    return csr_array(kronsum(side, side) / 2)


def strip(states: int) -> csr_array:
    """A fair walk between two walls ten squares apart, until it steps off either end."""
    steps = line(_STRIP_WIDTH)
    across = steps + diags_array(1 - steps.sum(axis=1))
    return csr_array(kronsum(across, line(states // _STRIP_WIDTH)) / 2)


def ring(states: int) -> csr_array:
    """One step back or two on, round a board whose first square ends half of its visits."""
    offsets = [-1, states - 1, 2, 2 - states]
    moves = csr_array(diags_array([0.5] * 4, offsets=offsets, shape=(states, states)))
    moves.data[: moves.indptr[1]] /= 2
    return moves


SHAPES: dict[str, Shape] = {
    "A square grid": grid,
    "A ring": ring,
    "A long thin chain": line,
    "A strip": strip,
}


def solved(shape: Shape, states: int) -> Timed:
    """The mean turns from the middle state, with its checked bound."""
    moves = shape(states)
    exits = csr_array(1 - moves.sum(axis=1)[:, None])
    return lambda: Flow(moves, exits).forward(states // 2).visits.total().values


def solved_by_splu(shape: Shape, states: int) -> Timed:
    """The same with SciPy's default settings, and no bound."""
    moves = shape(states)
    size = moves.shape[0]
    return lambda: splu((eye_array(size) - moves).tocsc()).solve(np.ones(size))[states // 2]


def against_splu() -> Iterator[Race]:
    """A race for each shape at each size."""
    for name, shape in SHAPES.items():
        for states in SIZES:
            ours, peer = (partial(each, shape, states) for each in (solved, solved_by_splu))
            yield Race(f"{name} of {states:,} states", ours, "`splu`", peer, _RUNS)
