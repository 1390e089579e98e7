"""What the page's link carries, and the wager that it describes."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from typing_extensions import override

from simcore import InputError, baron
from simcore.baron.rules import exact_price
from simcore.base import limits
from simcore.custom import gallery
from simcore.stats import formats
from simcore.web.links import settings
from simcore.web.links.form import Values
from simcore.web.links.link import Link
from simcore.web.links.settings import (
    FILLED,
    GAMES,
    MATRIX,
    SEED,
    STATE,
    STEP,
    BadValueError,
    Flag,
    Setting,
    Whole,
)


@dataclass(frozen=True, eq=False)
class Price(Setting[Fraction]):
    """A decimal number, with a point or a comma, or a fraction such as 27/8."""

    @override
    def read(self, text: str) -> Fraction:
        text = settings.plain(text)
        if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", text):
            raise BadValueError("could be read two ways; use a point for decimals")
        fraction = re.fullmatch(r"([0-9]{1,40}) */ *(0*[1-9][0-9]{0,29})", text)
        try:
            if fraction:
                return exact_price(Fraction(int(fraction[1]), int(fraction[2])))
            return exact_price(text.replace(",", "."))
        except InputError:
            if re.fullmatch(rf"[0-9]*[.,][0-9]{{{limits.PRICE_DECIMALS + 1},}}", text):
                raise BadValueError(f"has more than {limits.PRICE_DECIMALS} decimals") from None
            raise BadValueError(f"is not a number from 0 to {limits.PRICE:,}") from None

    @override
    def write(self, value: Fraction) -> str:
        return formats.decimal(value)

    @override
    def show(self, value: Fraction) -> str:
        return formats.decimal(value, 2)


START = Whole("start", "Starting pile", 2, 2, limits.PILE)
SIDES = Whole("sides", "Sides of the die", 4, 2, limits.WAGER_SIDES)
TURNS = Whole("turns", "Turns", 16, 1, limits.WAGER_TURNS)
PRICE = Price("price", "Price", Fraction("3.5"))
PLAYED = Whole("played", "Games already played", 0, 0, 199)
HIDE_VERDICT = Flag("hide_verdict", "Hide the verdict", False)

_RULES = (START, SIDES, TURNS)
ALL = (*_RULES, PRICE, GAMES, SEED, STEP, FILLED, STATE, MATRIX, PLAYED, HIDE_VERDICT)


def reconcile(values: Values, changed: Setting[Any] | None) -> None:
    """Other rules, another price or another seed start play afresh. Another tab does not."""
    is_repriced = values.before.get(PRICE, values[PRICE]) != values[PRICE]
    if changed in (*_RULES, SEED) or (changed is PRICE and is_repriced):
        values[PLAYED] = values[STEP] = 0
        values.aside.pop(STEP, None)
    elif changed is not None and changed.key == "tab":
        # The diagram has steps too, so the game's is set aside while its tab is closed.
        if values.before.get(changed) == "play" and values[STEP]:
            values.aside[STEP] = values[STEP]
        values[STEP] = values.aside.pop(STEP, 0) if values[changed] == "play" else 0


def wager(link: Link) -> baron.Wager:
    """The wager that the link describes."""
    return baron.Wager(link[START], link[SIDES], link[TURNS], link[PRICE])


def as_program(link: Link) -> str:
    """The same wager, written out for a visitor to change."""
    return gallery.barons_wager(link[START], link[SIDES], link[TURNS], link[PRICE])
