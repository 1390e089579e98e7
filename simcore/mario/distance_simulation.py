"""The distance race and its simulation: who wins, and the line that distance follows."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from simcore.base import work
from simcore.base.results import Result, Summary
from simcore.base.tables import Rows, tabulated
from simcore.dice import Distribution
from simcore.mario import standings
from simcore.mario.lines import Line, fit_line, line_sums
from simcore.mario.race_rules import RaceRules
from simcore.mario.racers import distributions, labels
from simcore.stats import batches, formats
from simcore.stats.batches import Progress
from simcore.stats.estimate import Estimate, estimate_cells
from simcore.stats.histogram import CHANCE_COLUMNS, Array
from simcore.stats.sampling import PairSampler

KEPT_GAMES = 100
LEADER_COLUMNS = ("turn", "leader", *CHANCE_COLUMNS)
_MOVES_PER_BATCH = 250_000


@dataclass(frozen=True, eq=False)
class DistanceSimulation(Result):
    """The tallies of many runs of a `Race`."""

    labels: tuple[str, ...]
    games: int
    wins: tuple[Estimate, ...]  # outright
    tie: Estimate
    lines: tuple[Line, ...]  # empty if the race has a single turn
    paths: Array  # the distance in the first KEPT_GAMES games, by [racer, turn - 1, game]

    @property
    def turns(self) -> int:
        """The length of the race."""
        return int(self.paths.shape[1])

    def summary(self) -> Summary:
        """Who won."""
        turns, games = formats.counted(self.turns, "turn"), formats.counted(self.games, "game")
        figures = standings.written(self.labels, self.wins, self.tie)
        return Summary(f"A race of {turns}: simulated from {games}", figures)

    @tabulated
    def table(self) -> Rows:
        """A row for each leader at the last turn, in the columns that the exact race has."""
        yield LEADER_COLUMNS
        for leader, share in zip([*self.labels, "tie"], [*self.wins, self.tie], strict=True):
            yield self.turns, leader, None, *estimate_cells(share)


@dataclass(frozen=True, eq=False)
class DistanceReplay(Result):
    """One race, roll by roll."""

    labels: tuple[str, ...]
    rolls: Array  # by [racer, turn - 1]

    @property
    def distances(self) -> Array:
        """How far each racer has come, by [racer, turn - 1]."""
        distances: Array = self.rolls.cumsum(axis=1)
        return distances

    def summary(self) -> Summary:
        """Where everyone ends."""
        ends = (formats.counted(end, "space") for end in self.distances[:, -1].tolist())
        title = f"One race of {formats.counted(self.rolls.shape[1], 'turn')}"
        return Summary(title, dict(zip(self.labels, ends, strict=True)))

    @tabulated
    def table(self) -> Rows:
        """A row for each move."""
        yield "turn", "dice", "roll", "distance"
        distances = self.distances
        for (turn, racer), roll in np.ndenumerate(self.rolls.T):
            yield turn + 1, self.labels[racer], roll, distances[racer, turn]


@dataclass(frozen=True)
class Race(RaceRules[DistanceSimulation, DistanceReplay]):
    """Two to six racers throw their own dice for some turns, and the furthest wins."""

    turns: int = 20

    def seconds(self, games: int) -> float:
        """About how long `play_many` takes."""
        return work.seconds(race_move=len(self.field) * (self.turns + 3) * games)

    def play_many(
        self, games: int, seed: int, threads: int | None, progress: Progress | None
    ) -> DistanceSimulation:
        """Tally `games` races."""
        field, turns = self.field, self.turns
        dice = distributions(field, progress)
        samplers = list(map(_sampler, dice))
        # Measuring from a whole number near the mean keeps the squares from swamping the variance.
        paces = np.array([round(each.mean) for each in dice], float)
        at_pace = np.outer(paces, np.arange(1, turns + 1))[:, :, np.newaxis]

        def play(rng: np.random.Generator, numbers: range) -> batches.Tallies:
            ahead = np.empty((turns, len(field), len(numbers)))  # of the pace
            for racer, (roll, sampler) in enumerate(zip(dice, samplers, strict=True)):
                rolls = sampler.draw_rows(rng, turns, len(numbers))
                np.add(rolls, roll.lowest - paces[racer], out=ahead[:, racer])
            for before, now in pairwise(ahead):  # several times faster than `cumsum`
                now += before
            ahead = ahead.swapaxes(0, 1)
            kept = [(ahead[:, :, :KEPT_GAMES] + at_pace).astype(int)] if numbers.start == 0 else []
            firsts = standings.count_firsts(ahead[:, -1] + at_pace[:, -1])
            return firsts[0], line_sums(ahead), kept

        size = max(KEPT_GAMES, _MOVES_PER_BATCH // (turns * len(field)))
        outright, sums, (paths,) = batches.tally(play, games, size, seed, threads, progress)
        lines = []
        if turns > 1:
            lines = [
                fit_line(totals, pace, roll.highest - roll.lowest, turns)
                for totals, pace, roll in zip(sums, paces.tolist(), dice, strict=True)
            ]
        return DistanceSimulation(
            labels(field),
            games,
            standings.shares(outright, games),
            standings.tie_share(outright, games),
            tuple(lines),
            paths,
        )

    def play_one(self, seed: int, progress: Progress | None) -> DistanceReplay:
        """Every move of one seeded race."""
        field, turns = self.field, self.turns
        rng = batches.generator(seed)
        dice = [each.arrays() for each in distributions(field, progress)]
        rolls = [rng.choice(values, turns, p=chances) for values, chances in dice]
        return DistanceReplay(labels(field), np.array(rolls))


def _sampler(roll: Distribution) -> PairSampler:
    """Of rolls less the lowest, which then mostly fit in a byte."""
    values, chances = roll.arrays()
    kind = np.min_scalar_type(roll.highest - roll.lowest + 1)
    return PairSampler((values - roll.lowest).astype(kind), chances)
