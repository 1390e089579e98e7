"""Save or spend: the rules for one player who wants the most stars from the turns that are left.

Each turn the player may buy one item that they can pay for, and uses it at once. Bonus coins come
first. If the move reaches the star and the coins cover it, they buy it, and its new distance is
drawn evenly from 1 to `spaces`. A star that they reach and cannot pay for lies a lap ahead. Income
arrives after the move, and coins stop at 999.

An item that the player holds may be used in place of a purchase, once and for nothing. It is used
before another of its kind is bought.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from simcore.base import checks, limits
from simcore.errors import InputError
from simcore.mario.shop import STANDARD_SHOP, Item, Shop, held_keys

Held = tuple[str, ...]
"""The keys of the items that a player holds, in the shop's order."""


@dataclass(frozen=True)
class RestOfGame:
    """All that a plan depends on, apart from the player's distance and coins."""

    turns: int
    income: int
    spaces: int
    shop: Shop = STANDARD_SHOP
    held: Held = ()

    def __post_init__(self) -> None:
        checks.whole_fields(
            self, turns=(1, limits.PLAN_TURNS), income=(0, limits.COINS), spaces=(4, limits.SPACES)
        )
        checks.instance("shop", self.shop, Shop)
        object.__setattr__(self, "held", held_keys(self.held, limits.PLAN_HELD_ITEMS))

    @property
    def items(self) -> tuple[Item, ...]:
        """The shop's items at what they cost on the first turn."""
        return self.shop.giving_away(self.held).items

    def holdings(self, left: int) -> list[Held]:
        """Those `subsets` that the player may still hold with so many turns left."""
        fewest = len(self.held) - (self.turns - left)
        return [held for held in subsets(self.held) if len(held) >= fewest]

    def purse_bounds(self, items: Sequence[Item], most_coins: int) -> list[int]:
        """The largest purse that needs a figure of its own, with one turn left, two, and so on.

        A player who starts with `most_coins` and uses only `items` either cannot have more, or
        gains nothing by it, being sure to afford the dearest item and a star on every turn.
        """
        dearest_turn = self.shop.star + max(item.price for item in items)
        most_lost = max(dearest_turn - self.income, 0)
        most_gained = self.income + max(0, *(item.largest_bonus - item.price for item in items))
        saved = sum(getattr(self.shop, key) for key in self.held)

        def reachable(played: int) -> int:
            return most_coins + saved + played * most_gained if played else most_coins

        return [
            min(dearest_turn + (left - 1) * most_lost, reachable(self.turns - left), limits.COINS)
            for left in range(1, self.turns + 1)
        ]

    def position(
        self, distance: int, coins: int, most_coins: int = limits.COINS
    ) -> tuple[int, int]:
        """A distance and coins as plain ints, if a player can have them on this board."""
        distance = checks.whole("distance", distance, 1, limits.STAR_DISTANCE)
        if distance > self.spaces:
            raise InputError(
                f"The star cannot be {distance:,} spaces away on a board of {self.spaces:,}. "
                "Reduce the distance, or use a larger board."
            )
        return distance, checks.whole("coins", coins, 0, most_coins)


def subsets(held: Held) -> list[Held]:
    """All that may remain of some items, the most first."""
    sizes = range(len(held), -1, -1)
    return list(dict.fromkeys(some for size in sizes for some in combinations(held, size)))


def without(held: Held, key: str) -> Held:
    """With one such item gone, if there is one."""
    if key not in held:
        return held
    index = held.index(key)
    return held[:index] + held[index + 1 :]
