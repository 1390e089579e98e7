"""The distance race, simulated: who wins, and the straight line that distance follows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from simcore import batches, checks, limits
from simcore.estimate import Estimate
from simcore.histogram import Array
from simcore.mario import standings
from simcore.mario.lines import Line, fit_line, line_sums
from simcore.mario.racers import Dice, Racer, distributions, labels, line_up, reading_seconds
from simcore.sampling import Sampler

KEPT_GAMES = 100
_MOVES_PER_BATCH = 500_000


@dataclass(frozen=True, eq=False)
class DistanceSimulation:
    labels: tuple[str, ...]
    games: int
    wins: tuple[Estimate, ...]  # outright
    tie: Estimate
    lines: tuple[Line, ...]  # empty if the race has a single turn
    paths: Array  # the distance in the first KEPT_GAMES games, by [racer, turn - 1, game]


def simulating_seconds(racers: Sequence[Racer], turns: int, games: int) -> float:
    return reading_seconds(racers) + 1.4e-8 * len(racers) * (turns + 3) * games


def simulate_distance_race(
    racers: Iterable[Dice],
    turns: int = 20,
    games: int = 10_000,
    seed: int = 1,
    *,
    threads: int | None = None,
    progress: batches.Progress | None = None,
) -> DistanceSimulation:
    """Play `games` races. The same seed gives the same result, on any number of threads."""
    field = line_up(racers)
    turns, games = (
        checks.whole("turns", turns, 1, limits.RACE_TURNS),
        batches.check(games, seed, threads, progress),
    )
    checks.work(simulating_seconds(field, turns, games), "Reduce the games or the turns.")
    dice = distributions(field, progress)
    samplers = [Sampler(x.astype(np.int32), p) for x, p in (each.arrays() for each in dice)]
    # Measuring from a whole number near the mean keeps sums of squares from swamping the variance.
    paces = np.array([round(each.mean) for each in dice], float)
    turn = np.arange(1.0, turns + 1)

    def play(rng: np.random.Generator, numbers: range) -> batches.Tallies:
        rolls = np.array([sampler.draw(rng, turns * len(numbers)) for sampler in samplers], float)
        paths = rolls.reshape(len(field), turns, -1).cumsum(axis=1)
        kept = [paths[:, :, :KEPT_GAMES].astype(int)] if numbers.start == 0 else []
        firsts = standings.count_firsts(paths[:, -1])
        paths -= np.outer(paces, turn)[:, :, np.newaxis]
        return firsts[0], line_sums(paths), kept

    size = max(KEPT_GAMES, _MOVES_PER_BATCH // (turns * len(field)))
    outright, sums, (paths,) = batches.tally(play, games, size, seed, threads, progress)
    lines = [
        fit_line(totals, pace, roll.highest - roll.lowest, turns)
        for totals, pace, roll in zip(sums, paces.tolist(), dice, strict=True)
        if turns > 1
    ]
    return DistanceSimulation(
        labels(field),
        games,
        standings.shares(outright, games),
        standings.tie_share(outright, games),
        tuple(lines),
        paths,
    )
