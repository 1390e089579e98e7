"""Dice side by side, simulated by throwing every die."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from simcore.base import checks, limits, work
from simcore.base.operations import Cost, operation
from simcore.base.results import Result, Summary
from simcore.base.tables import Rows, tabulated
from simcore.dice import Distribution, notation, throwing
from simcore.mario import standings
from simcore.mario.racers import Dice, Racer, labels, line_up
from simcore.stats import batches, formats
from simcore.stats.estimate import Estimate, estimate_cells
from simcore.stats.histogram import Array, Counts

_BATCH = 100_000
_DICE_PER_BATCH = 1_000_000
# Effort is counted in plain dice for each game.
_EFFORT_TO_TALLY = 5
_EFFORT_PER_TOTAL = 1 / 4000  # tallies with many totals are slow to merge
_EFFORT_OF_A_DISTRIBUTION = 10


@dataclass(frozen=True)
class RollSimulation(Result):
    """What a `Comparison` holds, as tallies and estimates."""

    labels: tuple[str, ...]
    games: int
    rolls: tuple[Counts, ...]
    beats: tuple[tuple[Estimate, ...], ...]  # [i][j]: the share of games where i rolled above j

    def summary(self) -> Summary:
        """Each roll's mean."""
        means = (f"mean {formats.with_margin(roll.mean())}" for roll in self.rolls)
        title = f"Dice side by side: simulated from {formats.counted(self.games, 'game')}"
        return Summary(title, dict(zip(self.labels, means, strict=True)))

    @tabulated
    def table(self) -> Rows:
        """A row for each total that was thrown."""
        yield "dice", "total", "simulated_chance", "simulated_error"
        for label, roll in zip(self.labels, self.rolls, strict=True):
            for total, share in roll.items():
                yield label, total, *estimate_cells(share)


def _rolling_cost(dice: Iterable[Dice], games: int) -> Cost:
    field = line_up(dice)
    effort = sum(
        _effort(each) + _EFFORT_TO_TALLY + _EFFORT_PER_TOTAL * each.totals for each in field
    )
    seconds = work.seconds(die=effort * batches.check_games(games))
    return Cost(seconds, f"Throwing the dice {games:,} times", "Reduce the games or the dice.")


@operation(_rolling_cost)
def simulate_rolls(
    dice: Iterable[Dice],
    games: int = 10_000,
    seed: int = 1,
    *,
    threads: int | None = None,
    progress: batches.Progress | None = None,
) -> RollSimulation:
    """Throw one to six dice `games` times each. The seed alone decides the result."""
    dice = checks.listed("racers", dice, 1, limits.RACERS)
    games = batches.check(games, seed, threads, progress)
    _rolling_cost(dice, games).check()
    field = line_up(dice)

    def play(rng: np.random.Generator, numbers: range) -> batches.Tallies:
        totals = np.array([_throw(each, len(numbers), rng) for each in field])
        higher = np.array([np.count_nonzero(row > totals, axis=1) for row in totals])
        return higher, *map(Counts.of, totals)

    size = min(_BATCH, max(1, int(_DICE_PER_BATCH / sum(map(_effort, field)))))
    higher, *tallies = batches.tally(play, games, size, seed, threads, progress)
    rolls = (tally.within(*each.bounds) for tally, each in zip(tallies, field, strict=True))
    beats = (standings.shares(row, games) for row in higher)
    return RollSimulation(labels(field), games, tuple(rolls), tuple(beats))


def _throw(racer: Racer, games: int, rng: np.random.Generator) -> Array:
    if isinstance(racer.dice, Distribution):
        outcomes, chances = racer.dice.arrays()
        return rng.choice(outcomes, games, p=chances)
    return throwing.throw(notation.read(racer.dice).term, games, rng)


def _effort(racer: Racer) -> float:
    if isinstance(racer.dice, Distribution):
        return _EFFORT_OF_A_DISTRIBUTION
    return throwing.effort(notation.read(racer.dice).term)
