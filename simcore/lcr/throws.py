"""What one throw does to the mover and the two neighbours: at random, or as a matrix."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import factorial, prod
from typing import TYPE_CHECKING

import numpy as np

from simcore.base import limits
from simcore.lcr.positions import LEFT, MOVER, RIGHT, all_hands, rank
from simcore.lcr.rules import Die, Game
from simcore.stats.histogram import Array
from simcore.stats.sampling import SamplerFamily

if TYPE_CHECKING:
    from scipy.sparse import csc_array

_BASE = np.uint8(limits.DICE_PER_TURN + 1)  # three digits in this base fit in a byte


def throws(die: Die, dice: int) -> Iterator[tuple[int, int, int, float]]:
    """Each way that `dice` dice can fall: bills left, right and to the center, and the chance."""
    faces = (die.left, die.right, die.center, die.keep)
    for left, right, center in product(range(dice + 1), repeat=3):
        counts = (left, right, center, dice - left - right - center)
        if counts[-1] >= 0:
            orders = factorial(dice) // prod(map(factorial, counts))
            if ways := orders * prod(map(pow, faces, counts)):
                yield left, right, center, ways / die.faces**dice


class Thrower:
    """Throws the dice of many games, with one table look-up for each whole throw."""

    def __init__(self, die: Die, max_dice: int) -> None:
        members = []
        for dice in range(max_dice + 1):
            left, right, center, chances = np.transpose(list(throws(die, dice)))
            codes = ((left + right + center) * _BASE + right) * _BASE + left
            members.append((codes.astype(np.uint8), chances))
        self._codes = SamplerFamily(members)

    def throw(self, rng: np.random.Generator, dice: Array) -> tuple[Array, Array, Array]:
        """For each number of dice: the bills passed left, passed right, and lost in all."""
        left = self._codes.draw(rng, dice)
        right = left // _BASE
        left -= right * _BASE
        lost = right // _BASE
        right -= lost * _BASE
        return left, right, lost


thrower = lru_cache(maxsize=16)(Thrower)


def throw_matrix(game: Game, near_seats: int) -> "csc_array":
    """The chance to go from each near hand (column) to each near hand (row).

    A broke mover throws no dice, which leaves the hands as they are.
    """
    from scipy.sparse import csc_array  # slow to load, and other pages need none of it

    hands = all_hands(near_seats, game.in_play).astype(np.int16)
    dice_held = np.minimum(hands[MOVER], game.max_dice)
    falls = [list(throws(game.die, dice)) for dice in range(game.max_dice + 1)]
    starts = np.zeros(hands.shape[1] + 1, np.int32)
    np.cumsum(np.array([len(ways) for ways in falls])[dice_held], out=starts[1:])
    targets, chances = np.empty(starts[-1], np.int32), np.empty(starts[-1])
    for dice, ways in enumerate(falls):
        sources = np.flatnonzero(dice_held == dice)
        before, slots = hands[:, sources], starts[sources]
        for way, (left, right, center, chance) in enumerate(ways):
            after = before.copy()
            after[MOVER] -= left + right + center
            after[LEFT] += left
            after[RIGHT % near_seats] += right  # with two players, both neighbours are one
            targets[slots + way] = rank(after, game.in_play)
            chances[slots + way] = chance
    return csc_array((chances, targets, starts), shape=(hands.shape[1],) * 2)


def leading_part(matrix: "csc_array", size: int) -> "csc_array":
    """The throws among the first `size` hands, which is closed because totals never grow.

    It shares the matrix's memory. Slicing would copy, once for every block of positions.
    """
    part = type(matrix)((size, size))
    part.indptr = matrix.indptr[: size + 1]
    part.indices, part.data = matrix.indices[: part.indptr[-1]], matrix.data[: part.indptr[-1]]
    return part
