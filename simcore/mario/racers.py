"""Dice by name or by notation: the shop's items, the characters' dice, or anything typed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import log10

from simcore.base import checks, limits
from simcore.dice import Distribution, notation, wording
from simcore.dice.presets import PRESETS
from simcore.stats import formats
from simcore.stats.batches import Progress, reporter

Dice = str | Distribution
"""Notation, which may name presets, or a ready distribution."""


@dataclass(frozen=True)
class Racer:
    """Labelled dice, and what can be said of them without working out their chances."""

    dice: Dice
    label: str
    words: str  # how the dice were read, as a sentence fragment
    bounds: tuple[int, int]  # the lowest and the highest roll
    totals: int  # at most
    digits: float  # of their chances
    seconds: float = 0.0  # for `distribution`
    explosion_depths: tuple[int, ...] = ()  # the cut-off of each exploding pool
    mean_coins: Fraction | None = None  # what any characters' dice pay between them

    def distribution(self) -> Distribution:
        """The exact chances, computed afresh."""
        return self.dice if isinstance(self.dice, Distribution) else notation.parse(self.dice)


def racer(dice: Dice) -> Racer:
    """A preset's name, dice notation, or a distribution."""
    if not isinstance(dice, Distribution):
        return _written(checks.instance("Each racer", dice, str))
    words = f"a given distribution, from {dice.lowest:,} to {dice.highest:,}"
    bounds = dice.lowest, dice.highest
    return Racer(dice, "dice", words, bounds, len(dice.outcomes), log10(dice.denominator))


@lru_cache(maxsize=16)
def _written(text: str) -> Racer:
    expression = notation.read(text)
    plan, label = expression.plan, expression.label
    means = (PRESETS[name].mean_coins for name in expression.presets)
    coins = [mean for mean in means if mean is not None]
    note = " (a face that pays or takes coins moves 0)" if sum(coins) else ""
    return Racer(
        text,
        f"Fixed {label}" if label.isdigit() else label,  # a bare "10" would read as a quantity
        wording.words(expression.term) + note,
        (plan.lowest, plan.highest),
        plan.outcomes,
        plan.digits,
        plan.seconds,
        expression.explosion_depths,
        sum(coins, Fraction(0)) if coins else None,
    )


def line_up(dice: Iterable[Dice]) -> tuple[Racer, ...]:
    """Racers with distinct labels: the same dice twice become "2d10" and "2d10 (2)"."""
    racers = list(map(racer, checks.listed("racers", dice, 1, limits.RACERS)))
    named = zip(racers, formats.distinct(labels(racers)), strict=True)
    return tuple(replace(each, label=label) for each, label in named)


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
    return sum(each.seconds for each in racers)
