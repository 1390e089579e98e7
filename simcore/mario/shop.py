"""The item shop of Mario Party Superstars: what each item costs, and how it can roll."""

from collections import Counter
from collections.abc import Iterable, Set
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from simcore.base import checks, limits
from simcore.errors import InputError

PLAIN_DIE = range(1, 11)
MUSHROOM_BOOST = 5
FOR_SALE = ("mushroom", "double", "triple", "custom")
"""The keys of the items that have a price. The plain die's key is "none"."""


class Roll(NamedTuple):
    """One outcome of using an item."""

    move: int
    bonus: int = 0  # coins, paid before moving


@dataclass(frozen=True)
class Item:
    """A way to take a turn: the plain die, or something from the shop."""

    key: str
    name: str
    price: int
    choices: tuple[Counter[Roll], ...]  # the ways to roll, for each choice that the player has

    @property
    def largest_bonus(self) -> int:
        """The most coins that a roll can pay."""
        return max(roll.bonus for rolls in self.choices for roll in rolls)


@dataclass(frozen=True)
class Shop:
    """Prices and bonuses, in coins."""

    star: int = 20
    mushroom: int = 3
    double: int = 5
    triple: int = 10
    custom: int = 12
    double_bonus: int = 10
    triple_bonus: int = 20
    sevens_bonus: int = 50  # for 7-7-7, in place of the triple bonus

    def __post_init__(self) -> None:
        checks.whole_fields(self, **dict.fromkeys(asdict(self), (0, limits.COINS)))

    @property
    @lru_cache(maxsize=32)  # noqa: B019 (a shop is a small value, so keeping a few is no leak)
    def items(self) -> tuple[Item, ...]:
        """The plain die, and then what is for sale."""
        picks = tuple(Counter([Roll(pick)]) for pick in reversed(PLAIN_DIE))
        return (
            Item("none", "Plain die", 0, (self._rolls(1),)),
            Item("mushroom", "Mushroom", self.mushroom, (self._rolls(1, MUSHROOM_BOOST),)),
            Item("double", "Double Dice", self.double, (self._rolls(2),)),
            Item("triple", "Triple Dice", self.triple, (self._rolls(3),)),
            Item("custom", "Custom Dice Block", self.custom, picks),
        )

    @property
    def enough(self) -> int:
        """The coins that pay for any item and then the star."""
        return self.star + max(item.price for item in self.items)

    def giving_away(self, keys: Iterable[str]) -> "Shop":
        """The same shop, but with these items free."""
        return replace(self, **dict.fromkeys(keys, 0))

    def _rolls(self, dice: int, boost: int = 0) -> Counter[Roll]:
        throws = product(PLAIN_DIE, repeat=dice)
        return Counter(Roll(sum(faces) + boost, self._bonus(faces)) for faces in throws)

    def _bonus(self, faces: tuple[int, ...]) -> int:
        if len(faces) == 1 or len(set(faces)) > 1:
            return 0
        if len(faces) == 2:
            return self.double_bonus
        return self.sevens_bonus if faces[0] == 7 else self.triple_bonus


STANDARD_SHOP = Shop()
ITEM_NAMES = {item.key: item.name for item in STANDARD_SHOP.items}


def held_keys(held: object, most: int) -> tuple[str, ...]:
    """The keys of the items that a player holds, in the shop's order, repeats included."""
    keys = checks.listed("held", tuple(held) if isinstance(held, Set) else held, 0, most)
    for key in keys:
        if not isinstance(key, str) or key not in FOR_SALE:
            raise InputError(f"held may list {', '.join(FOR_SALE)}, but not {checks.shown(key)}.")
    return tuple(sorted(keys, key=FOR_SALE.index))
