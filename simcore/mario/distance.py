"""The distance race, solved exactly (in floating point).

A racer's total after t turns is its roll convolved with itself t times. Totals are independent, so
racer i leads outright with chance  sum over x of  P(i has x) * product over j of P(j has under x).
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import prod

import numpy as np

from simcore import checks, limits
from simcore.batches import Progress, reporter
from simcore.dice import Distribution
from simcore.errors import InputError
from simcore.histogram import BOX_LEVELS, Array, Chances
from simcore.mario.racers import Dice, Racer, labels, line_up, reading_seconds

_ROUNDING = 1e-13
_LONGEST_DIRECT_ROLL = 500  # for wider dice an FFT is faster, though it blurs chances under 1e-16


@dataclass(frozen=True, eq=False)
class DistanceRace:
    labels: tuple[str, ...]
    mean_rolls: tuple[float, ...]
    leads: Array  # the chance of an outright lead, by [turn - 1, racer]
    boxes: Array  # the distance at each of BOX_LEVELS, by [turn - 1, racer, level]

    @property
    def turns(self) -> int:
        return len(self.leads)

    @property
    def wins(self) -> tuple[float, ...]:
        """Each racer's chance to finish strictly furthest."""
        return tuple(self.leads[-1].tolist())

    @property
    def ties(self) -> Array:
        """The chance of a shared lead after each turn."""
        rest = 1 - self.leads.sum(axis=1)
        return np.where(rest > _ROUNDING, rest, 0.0)

    @property
    def tie(self) -> float:
        return float(self.ties[-1])


def solving_seconds(racers: Sequence[Racer], turns: int) -> float:
    spread = sum(high - low + 1 for low, high in (each.bounds for each in racers))
    return reading_seconds(racers) + spread * turns**2 * (3e-8 + 4e-9 * len(racers))


def distance_race(
    racers: Iterable[Dice], turns: int = 20, *, progress: Progress | None = None
) -> DistanceRace:
    """Who is furthest after each racer has thrown their own dice for `turns` turns?"""
    field = line_up(racers)
    turns = checks.whole("turns", turns, 1, limits.RACE_TURNS)
    report = reporter(progress)
    for each in field:
        if (spread := turns * (each.bounds[1] - each.bounds[0])) > limits.RACE_SPREAD:
            raise InputError(
                f"The totals of {each.label} would spread over {spread:,} spaces, and the limit is "
                f"{limits.RACE_SPREAD:,}. Reduce the turns or the dice."
            )
    checks.work(solving_seconds(field, turns), "Reduce the turns or the dice.")

    dice = [each.distribution() for each in field]
    rolls = [_without_gaps(each) for each in dice]
    totals = [Chances(np.zeros(1, int), np.ones(1))] * len(field)
    leads, boxes = [], []
    for turn in range(1, turns + 1):
        totals = [_add(total, roll) for total, roll in zip(totals, rolls, strict=True)]
        leads.append(_lead_chances(totals))
        boxes.append([total.values_at(BOX_LEVELS) for total in totals])
        report((turn / turns) ** 2)
    means = tuple(float(each.mean) for each in dice)
    return DistanceRace(labels(field), means, np.array(leads), np.array(boxes))


def _without_gaps(roll: Distribution) -> Chances:
    outcomes, chances = roll.arrays()
    lowest, highest = roll.lowest, roll.highest
    return Chances(np.arange(lowest, highest + 1), np.bincount(outcomes - lowest, chances))


def _add(total: Chances, roll: Chances) -> Chances:
    size = len(total.values) + len(roll.values) - 1
    if len(roll.values) <= _LONGEST_DIRECT_ROLL:
        chances = np.convolve(total.weights, roll.weights)
    else:
        padded = 1 << size.bit_length()
        spectrum = np.fft.rfft(total.weights, padded) * np.fft.rfft(roll.weights, padded)
        chances = np.fft.irfft(spectrum, padded)[:size].clip(min=0)
    return Chances(total.values[0] + roll.values[0] + np.arange(size), chances)


def _lead_chances(totals: list[Chances]) -> list[float]:
    below = [np.concatenate([[0], total.chances.cumsum()]) for total in totals]

    def under(rival: int, distances: Array) -> Array:
        chances: Array = below[rival].take(distances - totals[rival].values[0], mode="clip")
        return chances

    leads = []
    for racer, total in enumerate(totals):
        behind = prod(under(rival, total.values) for rival in range(len(totals)) if rival != racer)
        leads.append(min(1.0, float((total.chances * behind).sum())))
    return leads
