"""The star race: laps of a board, taking a star that then moves to a random space.

A mover takes the star by passing or landing on it, unless it lies where the move began. That holds
even for a roll that laps the board.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from simcore import batches, checks, limits
from simcore.dice import Distribution
from simcore.errors import InputError
from simcore.estimate import Estimate
from simcore.histogram import Array, Counts
from simcore.mario import standings
from simcore.mario.racers import Dice, Racer, distributions, labels, line_up, reading_seconds
from simcore.sampling import Sampler, uniform

_BATCH = 100_000
_MOVES_PER_BATCH = 30_000_000


@dataclass(frozen=True)
class StarRace:
    labels: tuple[str, ...]
    games: int
    stars: tuple[Counts, ...]
    wins: tuple[Estimate, ...]  # outright
    shared_wins: tuple[Estimate, ...]
    tie: Estimate

    @property
    def mean_stars(self) -> tuple[Estimate, ...]:
        return tuple(counts.mean() for counts in self.stars)


@dataclass(frozen=True)
class Move:
    turn: int  # from 1
    racer: int
    roll: int
    took_star: bool
    # After the move:
    spaces: tuple[int, ...]
    stars: tuple[int, ...]
    star: int


@dataclass(frozen=True)
class StarReplay:
    labels: tuple[str, ...]
    spaces: int
    first_star: int
    moves: tuple[Move, ...]


def simulating_seconds(racers: Sequence[Racer], turns: int, games: int) -> float:
    return reading_seconds(racers) + 8e-9 * len(racers) * (turns + 3) * games


def star_race(
    racers: Iterable[Dice],
    turns: int = 60,
    spaces: int = 80,
    games: int = 100,
    seed: int = 1,
    *,
    threads: int | None = None,
    progress: batches.Progress | None = None,
) -> StarRace:
    """Play `games` races. The same seed gives the same result, on any number of threads."""
    field, turns, spaces = _checked(racers, turns, spaces)
    games = batches.check(games, seed, threads, progress)
    checks.work(simulating_seconds(field, turns, games), "Reduce the games or the turns.")
    samplers = [_move_sampler(each, spaces) for each in distributions(field, progress)]

    def play(rng: np.random.Generator, numbers: range) -> batches.Tallies:
        stars = _play_batch(samplers, turns, spaces, len(numbers), rng)
        return *standings.count_firsts(stars), *map(Counts.of, stars)

    size = min(_BATCH, _MOVES_PER_BATCH // (turns * len(field)))
    outright, shared, *stars = batches.tally(play, games, size, seed, threads, progress)
    return StarRace(
        labels(field),
        games,
        tuple(_bounded(tally, turns) for tally in stars),
        standings.shares(outright, games),
        standings.shares(shared, games),
        standings.tie_share(outright, games),
    )


def play_star_race(
    racers: Iterable[Dice],
    turns: int = 60,
    spaces: int = 80,
    seed: int = 1,
    *,
    progress: batches.Progress | None = None,
) -> StarReplay:
    """Every move of one seeded race."""
    field, turns, spaces = _checked(racers, turns, spaces)
    rng = batches.generator(seed)
    dice = [each.arrays() for each in distributions(field, progress)]
    rolls = [rng.choice(values, turns, p=chances).tolist() for values, chances in dice]
    first_star = star = int(rng.integers(spaces))
    at, stars, moves = [0] * len(field), [0] * len(field), []
    for turn in range(turns):
        for racer, roll in enumerate(each[turn] for each in rolls):
            took_star = 0 < (star - at[racer]) % spaces <= roll
            at[racer] = (at[racer] + roll) % spaces
            if took_star:
                stars[racer] += 1
                star = int(rng.integers(spaces))
            moves.append(Move(turn + 1, racer, roll, took_star, tuple(at), tuple(stars), star))
    return StarReplay(labels(field), spaces, first_star, tuple(moves))


def _checked(racers: Iterable[Dice], turns: int, spaces: int) -> tuple[Sequence[Racer], int, int]:
    field = line_up(racers)
    for each in field:
        if each.bounds[0] < 0:
            raise InputError(
                f"{each.label} can roll {each.bounds[0]}, and nobody may move backwards in the "
                "star race. Use dice whose lowest roll is 0 or more."
            )
    turns = checks.whole("turns", turns, 1, limits.RACE_TURNS)
    return field, turns, checks.whole("spaces", spaces, 4, limits.SPACES)


def _bounded(stars: Counts, turns: int) -> Counts:
    """Stars come one at a time, so a game not yet seen lies just beyond those that were."""
    fewest, most = stars.reach
    return stars.within(max(fewest, 0), min(most, turns))


def _move_sampler(roll: Distribution, spaces: int) -> Sampler:
    """Rolls with every lap but one taken off, which changes neither the star nor the landing."""
    rolls, chances = roll.arrays()
    moves = np.minimum(rolls, spaces + rolls % spaces)
    return Sampler(moves.astype(np.uint16), chances)


def _play_batch(
    samplers: Sequence[Sampler], turns: int, spaces: int, games: int, rng: np.random.Generator
) -> Array:
    """Stars by [racer, game].

    Spaces are unsigned, so a number below 0 wraps round to a huge one. The smaller of x and
    x ± spaces is then the one on the board, at a fraction of the cost of x % spaces.
    """
    at = np.zeros((len(samplers), games), np.uint16)
    stars = np.zeros_like(at)
    star = uniform(rng, games, spaces).astype(np.uint16)
    for _ in range(turns):
        for racer, sampler in enumerate(samplers):
            move = sampler.draw(rng, games)
            ahead = star - at[racer]
            ahead = np.minimum(ahead, ahead + spaces)
            took = (ahead - 1 < move).astype(np.uint16)  # 0 ahead wraps, and is never taken
            stars[racer] += took
            star += took * (uniform(rng, games, spaces) - star)
            move += at[racer]
            move = np.minimum(move, move - spaces)
            np.minimum(move, move - spaces, out=at[racer])
    return stars
