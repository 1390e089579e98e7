"""Dice side by side."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from simcore.batches import Progress, reporter
from simcore.dice import Distribution
from simcore.mario.racers import Dice, labels, line_up


@dataclass(frozen=True)
class Comparison:
    labels: tuple[str, ...]
    rolls: tuple[Distribution, ...]
    beats: tuple[tuple[Fraction, ...], ...]  # [i][j]: the chance that i rolls higher than j


def compare(dice: Iterable[Dice], *, progress: Progress | None = None) -> Comparison:
    """The exact distributions of one to six dice, and who out-rolls whom."""
    field, report = line_up(dice, fewest=1), reporter(progress)
    rolls = []
    for each in field:
        rolls.append(each.distribution())
        report(len(rolls) / len(field))
    beats = tuple(tuple(roll.beats(other) for other in rolls) for roll in rolls)
    return Comparison(labels(field), tuple(rolls), beats)
