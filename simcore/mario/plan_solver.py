"""Expected stars from every position, worked out backwards from the last turn.

A table of stars is indexed by [distance - 1, coins], up to one of `RestOfGame.purse_bounds`. Its
last column stands for every larger purse too. There is one for each set of items still held.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from simcore.base import limits
from simcore.mario.plan_rules import Held, RestOfGame, without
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


class Use(NamedTuple):
    """What one item gives a player who holds `held`, and who plays best afterwards."""

    held: Held
    item: int  # its index in the shop
    price: int  # to this player
    stars: Array  # by [distance - 1, coins - price]
    by_choice: list[Array]  # the same for each of the item's choices


Tables = dict[Held, Array]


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
        self._richest = rest.purse_bounds(items, most_coins)
        self._moves = {item.key: list(map(_by_bonus, item.choices)) for item in items}
        self._longest = max(roll.move for item in items for each in item.choices for roll in each)

    def empty_tables(self, left: int) -> Tables:
        """Tables of no stars, of the size that so many turns left call for."""
        purses = self._richest[left - 1] + 1 if left else 1
        return {held: np.zeros((self._rest.spaces, purses)) for held in self._rest.holdings(left)}

    def uses(self, later: Tables, left: int) -> Iterator[Use]:
        """Every way to take the turn with so many left. It uses up the tables for the next turn.

        Buying an item and using a held one lead to the same positions if they leave the same
        items, so the two share their work.
        """
        rest, richest = self._rest, self._richest[left - 1]
        largest_bonus = max(item.largest_bonus for item in rest.shop.items)
        payers = defaultdict(list)
        for held, item in product(rest.holdings(left), rest.shop.items):
            price = 0 if item.key in held else item.price
            if price <= richest:
                payers[without(held, item.key), item.key].append((held, price))
        for kept in list(later):
            arrivals = self._arrivals(later.pop(kept), richest + largest_bonus)
            for index, item in enumerate(rest.shop.items):
                if not (users := payers[kept, item.key]):
                    continue
                changes = range(richest + 1 - min(price for _, price in users))
                by_choice = self._use(item, arrivals, rest.spaces, changes)
                stars = reduce(np.maximum, by_choice)
                for held, price in users:
                    part = np.s_[:, : richest + 1 - price]
                    yield Use(held, index, price, stars[part], [each[part] for each in by_choice])

    def later_turns(self) -> Iterator[Tables]:
        """The stars from best play with no turn left, with one, and so on up to all but one."""
        later = self.empty_tables(0)
        yield later
        for left in range(1, self._rest.turns):
            tables = self.empty_tables(left)
            for use in self.uses(later, left):
                best = tables[use.held][:, use.price :]
                np.maximum(best, use.stars, out=best)
            later = tables
            yield later

    def first_turn(self, later: Tables) -> Turn:
        """What each item gives now, from the last of `later_turns`."""
        items, spaces = self._rest.shop.items, self._rest.spaces
        stars = np.zeros((len(items), spaces, self._richest[-1] + 1))
        by_pick = [np.zeros((spaces, 0))]
        for use in self.uses(later, self._rest.turns):
            stars[use.item, :, use.price :] = use.stars
            if items[use.item].key == "custom":
                by_pick = use.by_choice
        return Turn(stars, by_pick)

    def habit_turns(self, habit: Array) -> Iterator[Array]:
        """The stars from following a habit, with one turn left, with two, and so on.

        The habit gives an item's index in the shop, by [distance - 1, coins] up to 999 coins.
        It begins once any held items have been used, one a turn.
        """
        rest = self._rest
        uses = [
            (item, is_used, *_extent(is_used))
            for index, item in enumerate(rest.shop.items)
            if (is_used := habit == index).any()
        ]
        held = [item for key in rest.held for item in rest.shop.items if item.key == key]
        items = [*held, *(item for item, *_ in uses)]
        largest_bonus = max(item.largest_bonus for item in items)
        stars = np.zeros((rest.spaces, 1))
        for left, richest in enumerate(rest.purse_bounds(items, self._most_coins), start=1):
            arrivals = self._arrivals(stars, richest + largest_bonus)
            if (played := rest.turns - left) < len(held):
                by_choice = self._use(held[played], arrivals, rest.spaces, range(richest + 1))
                stars = reduce(np.maximum, by_choice)
            else:
                stars = np.empty((rest.spaces, richest + 1))
                for item, is_used, furthest, purses in uses:
                    first, stop = purses.start, min(purses.stop, richest + 1)
                    if changes := range(first - item.price, stop - item.price):
                        part = np.s_[:furthest, first:stop]
                        using = reduce(np.maximum, self._use(item, arrivals, furthest, changes))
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

    def _use(self, item: Item, arrivals: Array, furthest: int, changes: range) -> list[Array]:
        """For each choice, the stars by [distance - 1, coins left after paying for the item]."""

        def stars(moves: _Moves) -> Array:
            in_hand = changes.start + moves.bonus
            ends = arrivals[self._longest - moves.longest :, in_hand : in_hand + len(changes)]
            if moves.chances[0] == 1:  # a certain move leaves nothing to average
                return ends[:furthest]
            averages: Array = (
                sliding_window_view(ends, len(moves.chances), axis=0)[:furthest] @ moves.chances
            )
            return averages

        return [reduce(np.add, map(stars, choice)) for choice in self._moves[item.key]]


def cheapest_best(stars: Array, items: Sequence[Item]) -> Array:
    """The index of the item with the most stars, along the first axis. Ties go to the cheaper."""
    by_price = np.argsort([item.price for item in items], kind="stable")
    indices: Array = by_price[_is_best(stars)[by_price].argmax(axis=0)]
    return indices.astype(np.int8)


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
