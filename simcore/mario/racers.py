"""Dice by name or by notation: the shop's items, the characters' dice, or anything typed."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from fractions import Fraction
from math import log10

from simcore import checks, limits
from simcore.batches import Progress, reporter
from simcore.dice import Distribution, NotationError, notation
from simcore.dice.notation import Expression

# A face such as "+2c" pays or takes coins, and moves 0.
_CHARACTER_FACES = {
    "Boo": "-2c -2c 5 5 7 7",
    "Bowser": "-3c -3c 1 8 9 10",
    "Bowser Jr.": "1 1 1 4 4 9",
    "Daisy": "3 3 3 3 4 4",
    "Diddy Kong": "+2c 0 0 7 7 7",
    "Donkey Kong": "+5c 0 0 0 10 10",
    "Dry Bones": "1 1 1 6 6 6",
    "Goomba": "+2c +2c 3 4 5 6",
    "Hammer Bro": "+3c 1 1 5 5 5",
    "Koopa Troopa": "1 1 2 3 3 10",
    "Luigi": "1 1 1 5 6 7",
    "Mario": "1 3 3 3 5 6",
    "Monty Mole": "+1c 2 3 4 5 6",
    "Peach": "0 2 4 4 4 6",
    "Pom Pom": "0 3 3 3 3 8",
    "Rosalina": "+2c +2c 2 3 4 8",
    "Shy Guy": "0 4 4 4 4 4",
    "Waluigi": "-3c 1 3 5 5 7",
    "Wario": "-2c -2c 6 6 6 6",
    "Yoshi": "0 1 3 3 5 7",
}


@dataclass(frozen=True)
class Preset:
    notation: str
    mean_coins: Fraction | None = None  # per roll, for a character's die


def _character(listing: str) -> Preset:
    faces = listing.split()
    moves = ",".join("0" if face.endswith("c") else face for face in faces)
    coins = sum(int(face[:-1]) for face in faces if face.endswith("c"))
    return Preset(f"d{{{moves}}}", Fraction(coins, len(faces)))


PRESETS = {
    "Plain die": Preset("1d10"),
    "Mushroom": Preset("1d10+5"),
    "Double Dice": Preset("2d10"),
    "Triple Dice": Preset("3d10"),
    "Custom Dice Block": Preset("10"),
} | {name: _character(listing) for name, listing in _CHARACTER_FACES.items()}


def _squeezed(name: str) -> str:
    return "".join(name.split()).replace(".", "").casefold()


_OTHER_NAMES = {"Normal Dice": "Plain die", "Normal Die": "Plain die", "Plain Dice": "Plain die"}
_NAMES = {_squeezed(name): _OTHER_NAMES.get(name, name) for name in [*PRESETS, *_OTHER_NAMES]}
_FIXED = re.compile(r"\s*fixed\s*(?P<roll>\d+)\s*", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Racer:
    """Labelled dice. They are checked when made, and computed only on request."""

    label: str
    source: Expression | Distribution
    mean_coins: Fraction | None = None

    def distribution(self) -> Distribution:
        return self.source.distribution() if isinstance(self.source, Expression) else self.source

    @property
    def words(self) -> str:
        """How the dice were read, as a sentence fragment."""
        if isinstance(self.source, Distribution):
            return f"a given distribution, from {self.source.lowest:,} to {self.source.highest:,}"
        if self.mean_coins:
            return f"{self.source.words} (a face that pays or takes coins moves 0)"
        return self.source.words

    @property
    def bounds(self) -> tuple[int, int]:
        """The lowest and highest roll, known without computing the rest."""
        known = self.source.plan if isinstance(self.source, Expression) else self.source
        return known.lowest, known.highest

    @property
    def size(self) -> tuple[int, float]:
        """At most how many totals there are, and how many digits their chances have."""
        if isinstance(self.source, Expression):
            return self.source.plan.outcomes, self.source.plan.digits
        return len(self.source.outcomes), log10(self.source.denominator)

    @property
    def explosion_depths(self) -> tuple[int, ...]:
        return self.source.explosion_depths if isinstance(self.source, Expression) else ()


Dice = str | Distribution


def racer(dice: Dice) -> Racer:
    """A preset's name, dice notation, or a distribution."""
    if isinstance(dice, Distribution):
        return Racer("dice", dice)
    checks.instance("Each racer", dice, str)
    squeezed = _squeezed(dice[: limits.DICE_CHARACTERS + 1])
    if len(dice) <= limits.DICE_CHARACTERS and (name := _NAMES.get(squeezed)):
        return Racer(name, notation.read(PRESETS[name].notation), PRESETS[name].mean_coins)
    fixed = _FIXED.fullmatch(dice)
    try:
        expression = notation.read(fixed["roll"] if fixed else dice)
    except NotationError:
        for close in get_close_matches(squeezed, _NAMES, n=1):
            cause = f"there is no such preset; perhaps you mean {_NAMES[close]}"
            raise NotationError(dice, 0, cause) from None
        raise
    # A bare "10" would read as a quantity in a sentence.
    label = f"Fixed {expression.label}" if expression.label.isdigit() else expression.label
    return Racer(label, expression)


def line_up(dice: Iterable[Dice], fewest: int = 2) -> tuple[Racer, ...]:
    """Racers with distinct labels: the same dice twice become "2d10" and "2d10 (2)"."""
    seen: Counter[str] = Counter()
    racers = []
    for each in map(racer, checks.listed("racers", dice, fewest, limits.RACERS)):
        seen[each.label] += 1
        repeat = f" ({seen[each.label]})" if seen[each.label] > 1 else ""
        racers.append(replace(each, label=each.label + repeat))
    return tuple(racers)


def distributions(racers: Sequence[Racer], progress: Progress | None) -> list[Distribution]:
    """Each can take a second, so `progress` gets a chance to stop the work before each."""
    report, computed = reporter(progress), []
    for each in racers:
        report(0)
        computed.append(each.distribution())
    return computed


def labels(racers: Sequence[Racer]) -> tuple[str, ...]:
    return tuple(each.label for each in racers)


def reading_seconds(racers: Sequence[Racer]) -> float:
    return sum(each.source.plan.seconds for each in racers if isinstance(each.source, Expression))
