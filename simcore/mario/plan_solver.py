"""Expected stars from every position, worked out backwards from the last turn.

A table of stars is indexed by [distance - 1, coins], up to one of `RestOfGame.purse_bounds`. Its
last column stands for every larger purse too.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from simcore.base import limits
from simcore.mario.plan_rules import RestOfGame
from simcore.mario.shop import Item, Roll
from simcore.stats.histogram import Array

# Stars are sums of positive terms, so rounding leaves them good to about 1e-13 of their size.
TIE = 1e-11


class Turn(NamedTuple):
    """What each item gives on one turn, if the player plays best afterwards."""

    stars: Array  # by [item, distance - 1, coins]; 0 for an item that cannot be paid for
    by_pick: list[Array]  # the Custom Dice Block's, by [10 - roll][distance - 1, coins - price]

    def picks(self) -> Array:
        """The roll to pick, by [distance - 1, coins], or 0 if the block cannot be paid for.

        Of equally good rolls, it is the one that lands on the star, or else the highest.
        """
        is_best, highest = _is_best(np.array(self.by_pick)), len(self.by_pick)
        picks = highest - is_best.argmax(axis=0)
        for distance in range(1, min(highest, len(picks)) + 1):
            picks[distance - 1, is_best[highest - distance, distance - 1]] = distance
        too_poor = self.stars.shape[2] - picks.shape[1]
        return np.pad(picks.astype(np.int8), [(0, 0), (too_poor, 0)])


class _Moves(NamedTuple):
    """The rolls of an item that bring one bonus."""

    bonus: int
    longest: int
    chances: Array  # of the longest move, of one space less, and so on


class Solver:
    """Works out the tables for a player who starts with `most_coins` or fewer."""

    def __init__(self, rest: RestOfGame, most_coins: int) -> None:
        items = rest.shop.items
        self._rest, self._most_coins = rest, most_coins
        self._moves = {item.key: list(map(_by_bonus, item.choices)) for item in items}
        self._longest = max(roll.move for item in items for each in item.choices for roll in each)

    def best_turns(self) -> Iterator[Turn]:
        """Each turn of the best policy, from the last of the game back to the first."""
        items, spaces = self._rest.shop.items, self._rest.spaces
        largest_bonus = max(item.largest_bonus for item in items)
        later = np.zeros((spaces, 1))
        for richest in self._rest.purse_bounds(items, self._most_coins):
            arrivals = self._arrivals(later, richest + largest_bonus)
            stars, by_choice = np.zeros((len(items), spaces, richest + 1)), {}
            for table, item in zip(stars, items, strict=True):
                purses = range(item.price, richest + 1)
                by_choice[item.key] = self._use(item, arrivals, spaces, purses)
                table[:, item.price :] = reduce(np.maximum, by_choice[item.key])
            yield Turn(stars, by_choice["custom"])
            later = stars.max(axis=0)

    def habit_turns(self, habit: Array) -> Iterator[Array]:
        """The stars from following a habit, with one turn left, with two, and so on.

        The habit gives an item's place in the shop, by [distance - 1, coins] up to 999 coins.
        """
        uses = [
            (item, is_used, *_extent(is_used))
            for place, item in enumerate(self._rest.shop.items)
            if (is_used := habit == place).any()
        ]
        items = [item for item, *_ in uses]
        largest_bonus = max(item.largest_bonus for item in items)
        stars = np.zeros((self._rest.spaces, 1))
        for richest in self._rest.purse_bounds(items, self._most_coins):
            arrivals = self._arrivals(stars, richest + largest_bonus)
            stars = np.empty((self._rest.spaces, richest + 1))
            for item, is_used, furthest, all_purses in uses:
                if purses := range(all_purses.start, min(all_purses.stop, richest + 1)):
                    part = np.s_[:furthest, purses.start : purses.stop]
                    using = reduce(np.maximum, self._use(item, arrivals, furthest, purses))
                    np.copyto(stars[part], using, where=is_used[part])
            yield stars

    def _arrivals(self, later: Array, most_in_hand: int) -> Array:
        """The stars from the end of a move on, given those with a turn less.

        Columns are the coins in hand. Rows are the spaces still to go, in rising order from the
        furthest that a move can overshoot.
        """
        rest, star = self._rest, self._rest.shop.star
        in_hand = np.minimum(np.arange(most_in_hand + 1), limits.COINS)
        to_go = np.arange(1 - self._longest, rest.spaces + 1)
        next_turn = later.take(in_hand + rest.income, axis=1, mode="clip")
        arrivals: Array = next_turn[(to_go - 1) % rest.spaces]
        new_star = later.mean(axis=0).take(in_hand[star:] - star + rest.income, mode="clip")
        arrivals[: self._longest, star:] = 1 + new_star
        return arrivals

    def _use(self, item: Item, arrivals: Array, furthest: int, purses: range) -> list[Array]:
        """For each choice, the stars by [distance - 1, purse]. Every purse can pay for the item."""

        def stars(moves: _Moves) -> Array:
            in_hand = purses.start - item.price + moves.bonus
            ends = arrivals[self._longest - moves.longest :, in_hand : in_hand + len(purses)]
            if moves.chances[0] == 1:  # a certain move leaves nothing to average
                return ends[:furthest]
            averages: Array = (
                sliding_window_view(ends, len(moves.chances), axis=0)[:furthest] @ moves.chances
            )
            return averages

        return [reduce(np.add, map(stars, choice)) for choice in self._moves[item.key]]


def cheapest_best(stars: Array, items: Sequence[Item]) -> Array:
    """The place of the item with the most stars, along the first axis. Ties go to the cheaper."""
    by_price = np.argsort([item.price for item in items], kind="stable")
    places: Array = by_price[_is_best(stars)[by_price].argmax(axis=0)]
    return places.astype(np.int8)


def _is_best(stars: Array) -> Array:
    is_best: Array = stars >= stars.max(axis=0) * (1 - TIE)
    return is_best


def _by_bonus(rolls: Counter[Roll]) -> list[_Moves]:
    groups = []
    for bonus in sorted({roll.bonus for roll in rolls}):
        moves = [roll.move for roll in rolls if roll.bonus == bonus]
        ways = [rolls[Roll(move, bonus)] for move in range(max(moves), min(moves) - 1, -1)]
        groups.append(_Moves(bonus, max(moves), np.array(ways) / rolls.total()))
    return groups


def _extent(is_used: Array) -> tuple[int, range]:
    """The furthest distance and the purses at which a habit uses an item."""
    distances, purses = np.flatnonzero(is_used.any(axis=1)), np.flatnonzero(is_used.any(axis=0))
    return int(distances[-1]) + 1, range(purses[0], purses[-1] + 1)
