"""Number every position of a table, with arithmetic in place of a dictionary.

A position is a column of bill counts, turned so that row 0 is the mover's left neighbour, row 1
the mover and row 2 the right neighbour. A throw touches only these *near* seats. Positions are
therefore laid out in blocks, one for each total that the *far* seats hold:

    block[near hands, far hands]

One small matrix over near hands, multiplied into each block, then plays a throw in every position
at once.
"""

from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from simcore.stats.histogram import Array

LEFT, MOVER, RIGHT = 0, 1, 2


def count_hands(seats: int, most: int) -> int:
    """The number of ways for `seats` players to hold at most `most` bills between them."""
    return comb(most + seats, seats) if most >= 0 else 0


def all_hands(seats: int, most: int) -> Array:
    """Those ways as columns, in the order of `rank`, which puts smaller totals first."""
    kind = np.min_scalar_type(most)
    hands: Array = np.zeros((0, 1), kind)
    for seat in range(seats):
        sizes = [count_hands(seat, total) for total in range(most + 1)]
        earlier = np.concatenate([hands[:, :size] for size in sizes], axis=1)
        totals = np.arange(most + 1, dtype=kind).repeat(sizes)
        hands = np.vstack([earlier, totals - earlier.sum(axis=0, dtype=kind)])
    return hands


def rank(hands: Array, most: int) -> Array:
    """Each column's index in `all_hands`: the combinatorial number system on running totals."""
    indices = np.zeros(hands.shape[1], np.intp)
    running = np.zeros(hands.shape[1], np.intp)
    for seats, row in enumerate(hands, start=1):
        running += row
        indices += _hands_below(seats, most).take(running)
    return indices


@lru_cache(maxsize=256)
def _hands_below(seats: int, most: int) -> Array:
    return np.array([count_hands(seats, total - 1) for total in range(most + 2)])


class Block(NamedTuple):
    """A run of positions that pairs every one of some near hands with some far hands."""

    start: int
    height: int  # near hands
    width: int  # far hands

    @property
    def span(self) -> slice:
        """Where the block lies among all the positions."""
        return slice(self.start, self.start + self.height * self.width)

    def of(self, figures: Array) -> Array:
        """Its part of a figure for every position, as a view by [near hand, far hand]."""
        return figures[self.span].reshape(self.height, self.width)


class Layout:
    """The blocks for a table with at most `most` bills in play."""

    def __init__(self, players: int, most: int) -> None:
        self.players, self.most = players, most
        self.near = min(players, 3)
        self._far_below = _hands_below(players - self.near, most)
        self.blocks: list[Block] = []
        self.size = 0
        for far_total, width in enumerate(np.diff(self._far_below).tolist()):
            if width:
                self.blocks.append(
                    Block(self.size, count_hands(self.near, most - far_total), width)
                )
                self.size = self.blocks[-1].span.stop

    def positions(self) -> Array:
        """Every position, in order."""
        near = all_hands(self.near, self.most)
        far = all_hands(self.players - self.near, self.most)
        positions = np.empty((self.players, self.size), near.dtype)
        for block, first in zip(self.blocks, self._far_below, strict=False):
            positions[: self.near, block.span] = near[:, : block.height].repeat(block.width, axis=1)
            positions[self.near :, block.span] = np.tile(
                far[:, first : first + block.width], block.height
            )
        return positions

    def blocks_up_to(self, most: int) -> list[Block]:
        """The top rows of each block, down to the last with `most` bills in play."""
        return [
            Block(block.start, count_hands(self.near, most - far_total), block.width)
            for far_total, block in enumerate(self.blocks[: most + 1])
        ]

    def coordinates(self, indices: Array) -> tuple[Array, Array, Array]:
        """For each index: its near hand, its block's width, and the top of its column."""
        starts, _, widths = np.array(self.blocks).T
        block = starts.searchsorted(indices, side="right") - 1
        near_hand, column = np.divmod(indices - starts[block], widths[block])
        return near_hand, widths[block], starts[block] + column

    def index(self, positions: Array) -> Array:
        """Each position's index in that order."""
        near, far = positions[: self.near], positions[self.near :]
        starts, _, widths = np.array(self.blocks).T
        far_total = far.sum(axis=0, dtype=np.intp)
        indices: Array = rank(near, self.most) * widths[far_total]
        indices += rank(far, self.most)
        indices += (starts - self._far_below[: len(starts)])[far_total]
        return indices
