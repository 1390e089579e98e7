"""Which item gives the best chance to buy the star?

The player uses the item now and the plain die on later turns, and earns `income` between turns.
The star can be bought only on the move that first reaches it. With the Custom Dice Block, the
player picks the roll that is best for buying, then for reaching, then for landing on the star.
An item that the player already holds costs nothing.

Every chance is a whole number of equally likely ways, so that equal chances rank as equal.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from operator import attrgetter
from typing import TYPE_CHECKING

import numpy as np

from simcore.base import checks, limits
from simcore.base.tables import Rows, tabulated
from simcore.mario.shop import PLAIN_DIE, STANDARD_SHOP, Item, Roll, Shop, held_keys
from simcore.stats.histogram import Array

if TYPE_CHECKING:
    import pandas as pd

NO_ITEM = -1
"""In `best_items`, where no item gives a chance."""

_WAYS = len(PLAIN_DIE) ** (2 + limits.HORIZON)  # three dice, then one for each later turn


@dataclass(frozen=True)
class Situation:
    """Where the player stands. `held` lists item keys, and is kept as a tuple in shop order."""

    distance: int
    coins: int
    turns: int = 1
    income: int = 0
    shop: Shop = STANDARD_SHOP
    held: Collection[str] = ()

    def __post_init__(self) -> None:
        checks.whole_fields(
            self,
            distance=(1, limits.STAR_DISTANCE),
            coins=(0, limits.COINS),
            turns=(1, limits.HORIZON),
            income=(0, limits.COINS),
        )
        checks.instance("shop", self.shop, Shop)
        held = dict.fromkeys(held_keys(self.held, limits.HELD_ITEMS))
        object.__setattr__(self, "held", tuple(held))

    @property
    def items(self) -> tuple[Item, ...]:
        """The shop's items at what they cost this player."""
        return self.shop.giving_away(self.held).items


@dataclass(frozen=True)
class Option:
    """What one item offers. One that the player cannot pay for offers nothing."""

    item: Item
    affordable: bool
    reach: Fraction = Fraction(0)
    buy: Fraction = Fraction(0)
    land: Fraction = Fraction(0)
    coins_left: Fraction | None = None  # expected, after paying for the star if it is bought
    spaces_per_coin: Fraction | None = None  # beyond the plain die; None if the item is free
    pick: int | None = None  # the roll to choose, where there is a choice
    held: bool = False  # if so, its item has a price of 0


def advise(
    distance: int,
    coins: int,
    turns: int = 1,
    income: int = 0,
    shop: Shop = STANDARD_SHOP,
    held: Collection[str] = (),
) -> "pd.DataFrame":
    """A row for each item, the best first, indexed by the item's key. Those `held` are free."""
    options = rank(Situation(distance, coins, turns, income, shop, held))
    return table(options).to_frame().set_index("key").astype({"pick": "Int64"})


@tabulated
def table(options: Sequence[Option]) -> Rows:
    """A row for each option."""
    figures = ("affordable", "reach", "buy", "land", "coins_left", "spaces_per_coin", "pick")
    yield "key", "item", "price", *figures
    yield from map(attrgetter("item.key", "item.name", "item.price", *figures), options)


def rank(situation: Situation) -> list[Option]:
    """The likeliest to buy the star first, and the cheaper item first on a tie."""
    options = (option_for(item, situation) for item in situation.items)
    return sorted(options, key=lambda option: (-option.buy, option.item.price))


def best_items(situation: Situation, distances: Sequence[int], purses: Sequence[int]) -> Array:
    """By [distance, purse]: the best item's index in the shop or NO_ITEM, and its chance to buy."""
    items = situation.items
    grid = np.array(distances), np.array(purses)
    buy = np.array(
        [
            np.max([_buy_ways(item, rolls, situation, *grid) for rolls in item.choices], axis=0)
            for item in items
        ]
    )
    by_price = np.argsort([item.price for item in items], kind="stable")
    best = np.where(buy.any(axis=0), by_price[buy[by_price].argmax(axis=0)], NO_ITEM)
    return np.array([best, buy.max(axis=0) / _WAYS])


def coins_lacking(situation: Situation) -> int | None:
    """The fewest extra coins that give any chance to buy; None if the star is out of reach."""
    purses = range(situation.coins, max(situation.coins, situation.shop.enough) + 1)
    hopeful = np.flatnonzero(best_items(situation, [situation.distance], purses)[1, 0])
    return int(hopeful[0]) if len(hopeful) else None


def longest_move(situation: Situation) -> int:
    """The most spaces that any item and the later turns can cover."""
    items = situation.items
    first = max(roll.move for item in items for rolls in item.choices for roll in rolls)
    return first + (situation.turns - 1) * max(PLAIN_DIE)


def option_for(item: Item, situation: Situation) -> Option:
    """What one of `situation.items` offers."""
    furthest = max(_mean(rolls, "move") for rolls in item.choices)
    extra_spaces = furthest - Fraction(sum(PLAIN_DIE), len(PLAIN_DIE))
    option = Option(
        item,
        affordable=item.price <= situation.coins,
        spaces_per_coin=extra_spaces / item.price if item.price else None,
        held=item.key in situation.held,
    )
    if not option.affordable:
        return option
    choices = (_with_rolls(option, rolls, situation) for rolls in item.choices)
    return max(choices, key=lambda choice: (choice.buy, choice.reach, choice.land))


def _with_rolls(option: Option, rolls: Counter[Roll], situation: Situation) -> Option:
    item, distance, coins = option.item, situation.distance, situation.coins
    spaces = sum(_spaces_by_bonus(rolls, situation.turns, distance).values(), np.zeros(1, int))
    buy_ways = _buy_ways(item, rolls, situation, np.array([distance]), np.array([coins]))
    buy = Fraction(buy_ways.item(), _WAYS)
    earned = _mean(rolls, "bonus") + situation.income * (situation.turns - 1)
    return replace(
        option,
        reach=Fraction(int(spaces[-1, distance:].sum()), _WAYS),
        buy=buy,
        # Every move goes forward, so no two turns end on the same space.
        land=Fraction(int(spaces[:, distance].sum()), _WAYS),
        coins_left=coins - item.price + earned - buy * situation.shop.star,
        pick=next(iter(rolls)).move if len(item.choices) > 1 else None,
    )


def _mean(rolls: Counter[Roll], part: str) -> Fraction:
    return Fraction(sum(getattr(roll, part) * ways for roll, ways in rolls.items()), rolls.total())


def _spaces_by_bonus(rolls: Counter[Roll], turns: int, furthest: int) -> dict[int, Array]:
    """For each bonus, the ways to have it and to stand on each space, by [turn - 1, space]."""
    size = max(furthest, (2 + turns) * max(PLAIN_DIE)) + 1
    spaces: dict[int, Array] = defaultdict(lambda: np.zeros((turns, size), int))
    for roll, ways in rolls.items():
        spaces[roll.bonus][0, roll.move] = ways * _WAYS // rolls.total()
    plain_die = np.bincount(PLAIN_DIE)
    for table in spaces.values():
        for turn in range(1, turns):
            table[turn] = np.convolve(table[turn - 1], plain_die)[:size] // len(PLAIN_DIE)
    return spaces


def _buy_ways(
    item: Item, rolls: Counter[Roll], situation: Situation, distances: Array, purses: Array
) -> Array:
    """The ways to reach the star with enough coins, by [distance, purse]."""
    ways = np.zeros((len(distances), len(purses)), int)
    for bonus, spaces in _spaces_by_bonus(rolls, situation.turns, distances.max()).items():
        reached = spaces[:, ::-1].cumsum(axis=1)[:, ::-1][:, distances]
        for turn, first_reached in enumerate(np.diff(reached, axis=0, prepend=0)):
            in_hand = purses - item.price + bonus + turn * situation.income
            can_pay = (purses >= item.price) & (in_hand >= situation.shop.star)
            ways += np.outer(first_reached, can_pay)
    return ways
