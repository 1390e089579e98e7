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
from simcore.mario.racers import Dice, Racer, distributions, labels, line_up, reading_seconds

_NEARLY_ONE = 1 - 1e-15
_LONGEST_DIRECT_ROLL = 500  # for wider dice an FFT is faster, though it blurs chances under 1e-16


@dataclass(frozen=True, eq=False)
class DistanceRace:
    labels: tuple[str, ...]
    mean_rolls: tuple[float, ...]
    leads: Array  # the chance of an outright lead, by [turn - 1, racer]
    ties: Array  # the chance of a shared lead, by [turn - 1]
    boxes: Array  # the distance at each of BOX_LEVELS, by [turn - 1, racer, level]

    @property
    def turns(self) -> int:
        return len(self.leads)

    @property
    def wins(self) -> tuple[float, ...]:
        """Each racer's chance to finish strictly furthest."""
        return tuple(self.leads[-1].tolist())

    @property
    def tie(self) -> float:
        return float(self.ties[-1])


def spread(racers: Sequence[Racer], turns: int) -> int:
    """The sum of the ranges of the racers' final totals, which decides the memory needed."""
    return turns * sum(high - low for low, high in (each.bounds for each in racers))


def solving_seconds(racers: Sequence[Racer], turns: int) -> float:
    widest = max(spread([each], turns) for each in racers)
    per_turn = 3e-8 * spread(racers, turns) + 2e-8 * widest * len(racers) + 1e-4 * len(racers)
    return reading_seconds(racers) + turns * per_turn


def distance_race(
    racers: Iterable[Dice], turns: int = 20, *, progress: Progress | None = None
) -> DistanceRace:
    """Who is furthest after each racer has thrown their own dice for `turns` turns?"""
    field = line_up(racers)
    turns = checks.whole("turns", turns, 1, limits.RACE_TURNS)
    report = reporter(progress)
    if (spaces := spread(field, turns)) > limits.RACE_SPREAD:
        raise InputError(
            f"The racers' totals would spread over {spaces:,} spaces between them, and the limit "
            f"is {limits.RACE_SPREAD:,}. Reduce the turns or the dice."
        )
    checks.work(solving_seconds(field, turns), "Reduce the turns or the dice.")

    dice = distributions(field, progress)
    rolls = [_without_gaps(each) for each in dice]
    totals = [Chances(np.zeros(1, int), np.ones(1))] * len(field)
    standings, boxes = [], []
    for turn in range(1, turns + 1):
        totals = [_add(total, roll) for total, roll in zip(totals, rolls, strict=True)]
        standings.append(_standings(totals))
        boxes.append([total.values_at(BOX_LEVELS) for total in totals])
        report((turn / turns) ** 2)
    means = tuple(float(each.mean) for each in dice)
    table = np.array(standings)
    return DistanceRace(labels(field), means, table[:, :-1], table[:, -1], np.array(boxes))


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


def _standings(totals: list[Chances]) -> Array:
    """Each racer's chance of an outright lead, and then the chance of a tie.

    Nothing is subtracted, so the impossible comes out as exactly 0 and the rare as more than 0.
    """
    leading = np.arange(max(t.values[0] for t in totals), max(t.values[-1] for t in totals) + 1)
    at, under = [], []
    for total in totals:
        places, chances = leading - total.values[0], total.chances
        at.append(np.append(chances, 0).take(places, mode="clip"))
        under.append(np.append(0, chances.cumsum()).take(places, mode="clip"))
    leads = [(at[i] * prod(under[:i] + under[i + 1 :])).sum() for i in range(len(totals))]

    none, one, several = np.ones(1), np.zeros(1), np.zeros(1)  # racers so far on the leading total
    for here, behind in zip(at, under, strict=True):
        several = several * (here + behind) + one * here
        one = one * behind + none * here
        none = none * behind
    standings: Array = np.array([*leads, several.sum()]) / (sum(leads) + several.sum())
    return standings.clip(max=_NEARLY_ONE) if np.count_nonzero(standings) > 1 else standings
