"""What the page's link carries."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from typing_extensions import override

from simcore import InputError, mario
from simcore.base import limits
from simcore.dice import NotationError
from simcore.dice.grammar import split_list
from simcore.mario.racers import line_up
from simcore.mario.shop import FOR_SALE
from simcore.web.jobs import compute
from simcore.web.links import settings
from simcore.web.links.form import Values
from simcore.web.links.settings import (
    FILLED,
    GAMES,
    SEED,
    STEP,
    BadValueError,
    Choice,
    Setting,
    Whole,
)
from simcore.web.text import label, quote
from simcore.web.views import player


@dataclass(frozen=True, eq=False)
class DiceList(Setting[tuple[str, ...]]):
    """Presets or notation. In a link, a bad entry does not cost the good ones."""

    fewest: int
    keeps_text: bool = field(default=True, kw_only=True)

    @override
    def read(self, text: str) -> tuple[str, ...]:
        entries = split_list(text)
        good = tuple(entry for entry in entries[: limits.RACERS] if not fault(entry))
        bad = [entry for entry in entries[: limits.RACERS] if entry not in good]
        nearest = good + self.default[len(good) : self.fewest] if good else self.default
        if bad:
            raise BadValueError(f"cannot be read in {quote(bad[0])}: {fault(bad[0])}", nearest)
        if not self.fewest <= len(entries) <= limits.RACERS:
            wanted = f"{self.fewest} to {limits.RACERS} dice with commas or semicolons between"
            raise BadValueError(f"does not list {wanted}", nearest)
        return good

    @override
    def read_typed(self, text: str) -> tuple[str, ...]:
        try:
            return self.read(text)
        except BadValueError as error:
            raise BadValueError(str(error)) from None  # with no nearest, the last good list stays

    @override
    def write(self, value: tuple[str, ...]) -> str:
        return ";".join(value)

    @override
    def show(self, value: tuple[str, ...]) -> str:
        return "; ".join(value)

    @override
    def preview(self, text: str) -> str:
        return self.show(tuple(split_list(text)))


@dataclass(frozen=True, eq=False)
class Items(Setting[tuple[str, ...]]):
    """Keys of the shop's items, with commas between."""

    @override
    def read(self, text: str) -> tuple[str, ...]:
        keys = re.findall(r"[^,; ]+", settings.plain(text))
        known = tuple(key for key in FOR_SALE if key in keys)
        if not set(keys) <= set(known):
            raise BadValueError(f"lists something other than {', '.join(FOR_SALE)}", known)
        return known

    @override
    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


def fault(entry: str) -> str:
    """Why some dice cannot be read, in Markdown, or nothing if they can."""
    try:
        compute.result(line_up, (entry,))
    except NotationError as error:
        return label(f"{error.cause} ({error.place})")
    except InputError as error:
        return label(str(error).rstrip("."))
    return ""


DISTANCE = Whole("distance", "Spaces to the star", 14, 1, 70)
COINS = Whole("coins", "Coins in hand", 28, 0, 200)
HORIZON = Whole("horizon", "Turns to get there", 1, 1, limits.HORIZON)
INCOME = Whole("income", "Coins a turn", 0, 0, 30)
HELD = Items("held", "Items that you already hold", ())
TURNS_LEFT = Whole("turns_left", "Turns left", 10, 1, 60)
PLAN_INCOME = replace(INCOME, key="plan_income", default=5)

_SHOP_LABELS = {
    "star": "Star",
    "mushroom": "Mushroom",
    "double": "Double Dice",
    "triple": "Triple Dice",
    "custom": "Custom Dice Block",
    "double_bonus": "Bonus for a double",
    "triple_bonus": "Bonus for a triple",
    "sevens_bonus": "Bonus for 7-7-7",
}
SHOP = tuple(
    Whole(key, name, getattr(mario.Shop, key), 0, 100) for key, name in _SHOP_LABELS.items()
)

DICE = DiceList("dice", "Dice", ("2d10", "d6", "1d10", "3d10"), fewest=1)
THRESHOLD = Whole("threshold", "Roll at least", 10, -limits.DICE_TOTAL, limits.DICE_TOTAL)
VIEW = Choice(
    "view",
    "Show the chance of",
    "at_least",
    {"exactly": "Exactly", "at_least": "At least", "at_most": "At most"},
)
PATHS = Choice("paths", "Draw", "one", {"one": "One game", "many": "100 games"})

RACERS = DiceList("racers", "Racers", ("2d10", "10"), fewest=2)
TURNS = Whole("turns", "Turns", 20, 1, 100)
STAR_RACERS = DiceList("star_racers", "Racers", ("1d10", "2d10", "3d10", "10"), fewest=2)
STAR_TURNS = replace(TURNS, key="star_turns", default=60)
SPACES = Whole("spaces", "Board size", 80, 4, limits.SPACES)

ARTICLE_GAMES = 100  # how many the article simulated

_SHOPPING: tuple[Setting[Any], ...] = (
    DISTANCE,
    COINS,
    HORIZON,
    INCOME,
    HELD,
    TURNS_LEFT,
    PLAN_INCOME,
    *SHOP,
)
_RACING = (RACERS, TURNS, PATHS, STAR_RACERS, STAR_TURNS, SPACES, GAMES, SEED, STEP, FILLED)
ALL: tuple[Setting[Any], ...] = (*_SHOPPING, DICE, THRESHOLD, VIEW, *_RACING)


def reconcile(values: Values, changed: Setting[Any] | None) -> None:
    """Another race starts at its beginning."""
    player.rewind(values, changed, (RACERS, TURNS, GAMES, STAR_RACERS, STAR_TURNS, SPACES))
