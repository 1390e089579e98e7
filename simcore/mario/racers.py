"""Dice by name or by notation: the shop's items, the characters' dice, or anything typed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import log10

from simcore.base import checks, limits
from simcore.dice import Distribution, notation
from simcore.dice.notation import Expression
from simcore.dice.presets import PRESETS
from simcore.stats import formats
from simcore.stats.batches import Progress, reporter


@dataclass(frozen=True, eq=False)
class Racer:
    """Labelled dice. They are checked when made, and computed only on request."""

    label: str
    source: Expression | Distribution
    mean_coins: Fraction | None = None

    def distribution(self) -> Distribution:
        """The exact chances, computed afresh."""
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
        """The cut-off of each exploding pool."""
        return self.source.explosion_depths if isinstance(self.source, Expression) else ()


Dice = str | Distribution
"""Notation, which may name presets, or a ready distribution."""


def racer(dice: Dice) -> Racer:
    """A preset's name, dice notation, or a distribution."""
    if isinstance(dice, Distribution):
        return Racer("dice", dice)
    expression = notation.read(checks.instance("Each racer", dice, str))
    # A bare "10" would read as a quantity in a sentence.
    label = f"Fixed {expression.label}" if expression.label.isdigit() else expression.label
    return Racer(label, expression, _mean_coins(expression))


def _mean_coins(expression: Expression) -> Fraction | None:
    """What the characters' dice in an expression pay between them, if it has any."""
    means = (PRESETS[name].mean_coins for name in expression.presets)
    coins = [mean for mean in means if mean is not None]
    return sum(coins, Fraction(0)) if coins else None


def line_up(dice: Iterable[Dice], fewest: int = 2) -> tuple[Racer, ...]:
    """Racers with distinct labels: the same dice twice become "2d10" and "2d10 (2)"."""
    racers = list(map(racer, checks.listed("racers", dice, fewest, limits.RACERS)))
    named = zip(racers, formats.distinct(labels(racers)), strict=True)
    return tuple(replace(each, label=label) for each, label in named)


@dataclass(frozen=True)
class Reading:
    """What can be said of a racer without computing it. Unlike a racer, it is small and pickles."""

    label: str
    words: str
    bounds: tuple[int, int]
    explosion_depths: tuple[int, ...]
    mean_coins: Fraction | None


def readings(dice: Iterable[Dice]) -> tuple[Reading, ...]:
    """How each of one or more dice is read."""
    return tuple(
        Reading(each.label, each.words, each.bounds, each.explosion_depths, each.mean_coins)
        for each in line_up(dice, fewest=1)
    )


def distributions(racers: Sequence[Racer], progress: Progress | None) -> list[Distribution]:
    """Each can take a second, so `progress` gets a chance to stop the work before each."""
    report, computed = reporter(progress), []
    for each in racers:
        report(0)
        computed.append(each.distribution())
    return computed


def labels(racers: Sequence[Racer]) -> tuple[str, ...]:
    """Each racer's label, in order."""
    return tuple(each.label for each in racers)


def reading_seconds(racers: Sequence[Racer]) -> float:
    """About how long `distributions` takes."""
    return sum(each.source.plan.seconds for each in racers if isinstance(each.source, Expression))
