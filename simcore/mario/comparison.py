"""Dice side by side."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from simcore.base import checks, limits, work
from simcore.base.operations import Cost, operation
from simcore.base.results import Result, Summary
from simcore.base.tables import Rows, tabulated
from simcore.dice import Distribution
from simcore.dice.plan import multiplying
from simcore.mario.racers import Dice, distributions, labels, line_up, reading_seconds
from simcore.mario.roll_simulation import RollSimulation
from simcore.stats import formats
from simcore.stats.batches import Progress, reporter
from simcore.stats.estimate import estimate_cells
from simcore.stats.histogram import chance_column


@dataclass(frozen=True)
class Comparison(Result):
    """The exact distributions of some dice, and who out-rolls whom."""

    labels: tuple[str, ...]
    rolls: tuple[Distribution, ...]
    beats: tuple[tuple[Fraction, ...], ...]  # [i][j]: the chance that i rolls higher than j

    def summary(self) -> Summary:
        """Each roll's mean and range."""
        figures = {
            label: f"mean {formats.number(roll.mean)}, {formats.span(roll.lowest, roll.highest)}"
            for label, roll in zip(self.labels, self.rolls, strict=True)
        }
        return Summary("Dice side by side: exact", figures)

    def is_simulated_by(self, other: object) -> bool:
        """Whether `other` threw the same dice."""
        return isinstance(other, RollSimulation) and other.labels == self.labels

    @tabulated
    def table(self, simulated: RollSimulation | None = None) -> Rows:
        """A row for each total of each roll. A simulation adds two columns, for `exactly`."""
        self.check_pair(simulated)
        added = ("simulated_chance", "simulated_error") if simulated else ()
        yield "dice", "total", "exactly", "at_least", "at_most", *added
        for racer, (label, roll) in enumerate(zip(self.labels, self.rolls, strict=True)):
            below, ways = 0, roll.denominator
            shares = chance_column(simulated.rolls[racer] if simulated else None, roll.outcomes)
            for total, weight, share in zip(roll.outcomes, roll.weights, shares, strict=True):
                chances = weight / ways, (ways - below) / ways, (below + weight) / ways
                seen = estimate_cells(share) if share else ()
                yield label, total, *chances, *seen
                below += weight


def _comparing_cost(dice: Iterable[Dice]) -> Cost:
    field = line_up(dice)
    seconds = reading_seconds(field)
    for one, other in product(field, repeat=2):
        seconds += work.seconds(compared_total=one.totals)
        seconds += multiplying(one.totals, one.digits, other.digits)
    return Cost(seconds, "Counting the ways", "Use smaller dice.")


@operation(_comparing_cost)
def compare(dice: Iterable[Dice], *, progress: Progress | None = None) -> Comparison:
    """The exact distributions of one to six dice, and who out-rolls whom."""
    dice = checks.listed("racers", dice, 1, limits.RACERS)
    _comparing_cost(dice).check()
    field, report = line_up(dice), reporter(progress)
    rolls, beats = distributions(field, progress), []
    for roll in rolls:
        beats.append(tuple(map(roll.beats, rolls)))
        report(len(beats) / len(rolls))
    return Comparison(labels(field), tuple(rolls), tuple(beats))
