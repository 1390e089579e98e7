"""The races as single calls, which programs written for the first release use."""

from collections.abc import Iterable

from simcore.mario.distance import DistanceRace
from simcore.mario.distance_simulation import DistanceSimulation, Race
from simcore.mario.racers import Dice
from simcore.mario.races import play, simulate, solve
from simcore.mario.stars import StarChase, StarRace, StarReplay
from simcore.stats.batches import Progress


def distance_race(
    racers: Iterable[Dice], turns: int = 20, *, progress: Progress | None = None
) -> DistanceRace:
    """The same as `solve(Race(racers, turns))`."""
    return solve(Race(racers, turns), progress=progress)


def simulate_distance_race(
    racers: Iterable[Dice],
    turns: int = 20,
    games: int = 10_000,
    seed: int = 1,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> DistanceSimulation:
    """The same as `simulate(Race(racers, turns), games, seed)`."""
    return simulate(Race(racers, turns), games, seed, threads=threads, progress=progress)


def star_race(
    racers: Iterable[Dice],
    turns: int = 60,
    spaces: int = 80,
    games: int = 100,
    seed: int = 1,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> StarRace:
    """The same as `simulate(StarChase(racers, turns, spaces), games, seed)`."""
    chase = StarChase(racers, turns, spaces)
    return simulate(chase, games, seed, threads=threads, progress=progress)


def play_star_race(
    racers: Iterable[Dice],
    turns: int = 60,
    spaces: int = 80,
    seed: int = 1,
    *,
    progress: Progress | None = None,
) -> StarReplay:
    """The same as `play(StarChase(racers, turns, spaces), seed)`."""
    return play(StarChase(racers, turns, spaces), seed, progress=progress)
