"""Dice side by side."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from simcore import checks
from simcore.batches import Progress, reporter
from simcore.dice import Distribution
from simcore.dice.plan import seconds_per_product
from simcore.mario.racers import Dice, Racer, distributions, labels, line_up, reading_seconds


@dataclass(frozen=True)
class Comparison:
    labels: tuple[str, ...]
    rolls: tuple[Distribution, ...]
    beats: tuple[tuple[Fraction, ...], ...]  # [i][j]: the chance that i rolls higher than j


def comparing_seconds(racers: Sequence[Racer]) -> float:
    sizes = [each.size for each in racers]
    return reading_seconds(racers) + sum(
        outcomes * (5e-7 + seconds_per_product(digits, other_digits))
        for (outcomes, digits), (_, other_digits) in product(sizes, sizes)
    )


def compare(dice: Iterable[Dice], *, progress: Progress | None = None) -> Comparison:
    """The exact distributions of one to six dice, and who out-rolls whom."""
    field, report = line_up(dice, fewest=1), reporter(progress)
    checks.work(comparing_seconds(field), "Use smaller dice.")
    rolls, beats = distributions(field, progress), []
    for roll in rolls:
        beats.append(tuple(map(roll.beats, rolls)))
        report(len(beats) / len(rolls))
    return Comparison(labels(field), tuple(rolls), tuple(beats))
