"""The exact expected prize for many dice at once.

With t turns to go, a pile is worth the sum of the prizes over all ways to throw t dice. That is
the sum of the worths of its next piles with a turn fewer, so a turn is one sparse product. The
worths run to hundreds of digits, and are written in base 2**32 with an array column for each digit.
"""

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from simcore.baron.rules import Wager
from simcore.stats.histogram import Array

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_DIGIT_BITS = 32
_ROOM_BITS = 30  # by which a digit may outgrow those before it is carried


def expected_prizes(
    start: int, dice: Sequence[int], turns: Collection[int]
) -> dict[int, dict[int, Fraction]]:
    """By [sides][turns], in rising order of turns."""
    piles, firsts, ways = _side_by_side([Wager(start, sides) for sides in dice])
    turns_between_carries = _ROOM_BITS // max(dice).bit_length()
    worths = np.array(piles, np.int64)[:, np.newaxis]
    prizes: dict[int, dict[int, Fraction]] = {sides: {} for sides in dice}
    for turn in range(1, max(turns) + 1):
        worths = ways @ worths
        if turn % turns_between_carries == 0:
            worths = _carried(worths)
        if turn in turns:
            for sides, digits in zip(dice, worths[firsts].tolist(), strict=True):
                worth = sum(digit << _DIGIT_BITS * power for power, digit in enumerate(digits))
                prizes[sides][turn] = Fraction(worth, sides**turn)
    return prizes


def _side_by_side(wagers: Sequence[Wager]) -> tuple[list[int], list[int], "csr_array"]:
    """The piles of all the wagers, where each begins, and the ways from each pile (row) to each."""
    from scipy.sparse import csr_array  # slow to load, and the other views need none of it

    piles: list[int] = []
    firsts, targets, row_starts = [], [], [0]
    for wager in wagers:
        found, numbers = [wager.start], {wager.start: len(piles)}
        for pile in found:
            for after in wager.next_piles(pile):
                if after not in numbers:
                    numbers[after] = len(piles) + len(found)
                    found.append(after)
                targets.append(numbers[after])
            row_starts.append(len(targets))
        firsts.append(len(piles))
        piles += found
    entries = np.ones(len(targets), np.int64), np.array(targets), np.array(row_starts)
    ways = csr_array(entries, shape=(len(piles), len(piles)))
    ways.sum_duplicates()
    return piles, firsts, ways


def _carried(worths: Array) -> Array:
    """The same numbers, with no digit over 33 bits. Carrying only once saves a ripple."""
    carries = worths >> _DIGIT_BITS
    carried = np.zeros((len(worths), worths.shape[1] + 1), np.int64)
    carried[:, :-1] = worths - (carries << _DIGIT_BITS)
    carried[:, 1:] += carries
    return carried if carried[:, -1].any() else carried[:, :-1]
