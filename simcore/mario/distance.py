"""The distance race, solved exactly (in floating point).

A racer's total after t turns is its roll convolved with itself t times. Totals are independent, so
racer i leads outright with chance  sum over x of  P(i has x) * product over j of P(j has under x).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

import numpy as np

from simcore.base import work
from simcore.base.results import Result, Summary
from simcore.base.tables import Rows, tabulated
from simcore.dice import Distribution
from simcore.mario import standings
from simcore.mario.distance_simulation import LEADER_COLUMNS, DistanceSimulation
from simcore.mario.racers import Racer, distributions, labels, reading_seconds
from simcore.stats import formats
from simcore.stats.batches import Progress, reporter
from simcore.stats.estimate import estimate_cells
from simcore.stats.histogram import BOX_LEVELS, Array, Chances

_NEARLY_ONE = 1 - 1e-15
_LONGEST_DIRECT_ROLL = 500  # for wider dice an FFT is faster, though it blurs chances under 1e-16


@dataclass(frozen=True, eq=False)
class DistanceRace(Result):
    """The exact standings of a `Race` after every turn."""

    labels: tuple[str, ...]
    mean_rolls: tuple[float, ...]
    leads: Array  # the chance of an outright lead, by [turn - 1, racer]
    ties: Array  # the chance of a shared lead, by [turn - 1]
    boxes: Array  # the distance at each of BOX_LEVELS, by [turn - 1, racer, level]

    @property
    def turns(self) -> int:
        """The length of the race."""
        return len(self.leads)

    @property
    def wins(self) -> tuple[float, ...]:
        """Each racer's chance to finish strictly furthest."""
        return tuple(self.leads[-1].tolist())

    @property
    def tie(self) -> float:
        """The chance that the lead is shared at the end."""
        return float(self.ties[-1])

    def summary(self) -> Summary:
        """Who wins."""
        title = f"A race of {formats.counted(self.turns, 'turn')}: exact"
        return Summary(title, standings.written(self.labels, self.wins, self.tie))

    def is_simulated_by(self, other: object) -> bool:
        """Whether `other` ran the same racers for as many turns."""
        return (
            isinstance(other, DistanceSimulation)
            and other.labels == self.labels
            and other.turns == self.turns
        )

    @tabulated
    def table(self, simulated: DistanceSimulation | None = None) -> Rows:
        """A row for each turn and leader. A simulation has figures for the last turn only."""
        self.check_pair(simulated)
        finals = [*simulated.wins, simulated.tie] if simulated else None
        yield LEADER_COLUMNS
        for turn, chances in enumerate(np.column_stack([self.leads, self.ties]), start=1):
            for index, leader in enumerate([*self.labels, "tie"]):
                final = finals[index] if finals and turn == self.turns else None
                yield turn, leader, chances[index], *estimate_cells(final)

    @tabulated
    def pace_table(self, simulated: DistanceSimulation | None = None) -> Rows:
        """Each racer's distance at each turn: its mean, its quantiles, and one simulated game."""
        self.check_pair(simulated)
        quantiles = (f"p{100 * level:g}" for level in BOX_LEVELS)
        yield "dice", "turn", "mean", *quantiles, "one_game"
        for racer, label in enumerate(self.labels):
            for turn, box in enumerate(self.boxes[:, racer].astype(int), start=1):
                one_game = simulated.paths[racer, turn - 1, 0] if simulated else None
                yield label, turn, turn * self.mean_rolls[racer], *box, one_game


def spread(racers: Sequence[Racer], turns: int) -> int:
    """The sum of the ranges of the racers' final totals, which decides the memory needed."""
    return turns * sum(high - low for low, high in (each.bounds for each in racers))


def solving_seconds(racers: Sequence[Racer], turns: int) -> float:
    """About how long `add_up` takes."""
    widest = max(spread([each], turns) for each in racers)
    return reading_seconds(racers) + work.seconds(
        race_convolution=turns * len(racers),
        race_total=turns * spread(racers, turns),
        race_standing=turns * len(racers) * widest,
    )


def add_up(field: Sequence[Racer], turns: int, progress: Progress | None) -> DistanceRace:
    """Follow every racer's total, turn by turn."""
    report = reporter(progress)
    dice = distributions(field, progress)
    rolls = [_without_gaps(each) for each in dice]
    totals = [Chances(np.zeros(1, int), np.ones(1))] * len(field)
    by_turn, boxes = [], []
    for turn in range(1, turns + 1):
        totals = [_add(total, roll) for total, roll in zip(totals, rolls, strict=True)]
        by_turn.append(_standings(totals))
        boxes.append([total.values_at(BOX_LEVELS) for total in totals])
        report((turn / turns) ** 2)
    means = tuple(float(each.mean) for each in dice)
    table = np.array(by_turn)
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
        indices, chances = leading - total.values[0], total.chances
        at.append(np.append(chances, 0).take(indices, mode="clip"))
        under.append(np.append(0, chances.cumsum()).take(indices, mode="clip"))
    leads = [(at[i] * prod(under[:i] + under[i + 1 :])).sum() for i in range(len(totals))]

    none, one, several = np.ones(1), np.zeros(1), np.zeros(1)  # racers so far on the leading total
    for here, behind in zip(at, under, strict=True):
        several = several * (here + behind) + one * here
        one = one * behind + none * here
        none = none * behind
    shares: Array = np.array([*leads, several.sum()]) / (sum(leads) + several.sum())
    return shares.clip(max=_NEARLY_ONE) if np.count_nonzero(shares) > 1 else shares
