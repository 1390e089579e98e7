"""The star race: laps of a board, taking a star that then moves to a random space.

A mover takes the star by passing or landing on it, unless it lies where the move began. That holds
even for a roll that laps the board.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from simcore import batches, formats
from simcore.dice import Distribution
from simcore.estimate import Estimate, estimate_cells
from simcore.histogram import Array, Counts
from simcore.mario import standings
from simcore.mario.racers import Racer, distributions, labels, reading_seconds
from simcore.results import Result, Summary, first_few
from simcore.sampling import Sampler, uniform
from simcore.tables import DataTable, Row

_BATCH = 100_000
_MOVES_PER_BATCH = 30_000_000


@dataclass(frozen=True)
class StarRace(Result):
    """The tallies of many runs of a `StarChase`."""

    labels: tuple[str, ...]
    games: int
    stars: tuple[Counts, ...]
    wins: tuple[Estimate, ...]  # outright
    shared_wins: tuple[Estimate, ...]
    tie: Estimate

    @property
    def mean_stars(self) -> tuple[Estimate, ...]:
        """Each racer's mean number of stars."""
        return tuple(counts.mean() for counts in self.stars)

    def summary(self) -> Summary:
        """Who won, and with how many stars."""
        figures = standings.written(self.labels, self.wins, self.tie)
        figures["Mean stars"] = first_few(map(formats.with_margin, self.mean_stars))
        games = formats.counted(self.games, "game")
        return Summary(f"A star race: simulated from {games}", figures)

    def table(self) -> DataTable:
        """A row for each racer."""
        figures = ("mean_stars", "wins", "shared_wins")

        def rows() -> Iterator[Row]:
            racers = zip(self.labels, self.mean_stars, self.wins, self.shared_wins, strict=True)
            for label, stars, wins, shared in racers:
                yield label, *estimate_cells(stars), *estimate_cells(wins), *estimate_cells(shared)

        columns = (figure + ending for figure in figures for ending in ("", "_error"))
        return DataTable(("dice", *columns), rows)


@dataclass(frozen=True)
class Move:
    """One racer's roll, and the board after it."""

    turn: int  # from 1
    racer: int
    roll: int
    took_star: bool
    # After the move:
    spaces: tuple[int, ...]
    stars: tuple[int, ...]
    star: int


@dataclass(frozen=True)
class StarReplay(Result):
    """One `StarChase`, move by move."""

    labels: tuple[str, ...]
    spaces: int
    first_star: int
    moves: tuple[Move, ...]

    def summary(self) -> Summary:
        """Everyone's stars at the end."""
        last = self.moves[-1]
        stars = (formats.counted(count, "star") for count in last.stars)
        title = f"One star race of {formats.counted(last.turn, 'turn')} on {self.spaces} spaces"
        return Summary(title, dict(zip(self.labels, stars, strict=True)))

    def table(self) -> DataTable:
        """A row for each move."""

        def rows() -> Iterator[Row]:
            for move in self.moves:
                space, stars = move.spaces[move.racer], move.stars[move.racer]
                yield move.turn, self.labels[move.racer], move.roll, space, stars, move.star

        return DataTable(("turn", "dice", "roll", "space", "stars", "star_space"), rows)


def simulating_seconds(racers: Sequence[Racer], turns: int, games: int) -> float:
    """About how long `play_many` takes."""
    return reading_seconds(racers) + 8e-9 * len(racers) * (turns + 3) * games


def play_many(
    field: Sequence[Racer],
    turns: int,
    spaces: int,
    games: int,
    seed: int,
    threads: int | None,
    progress: batches.Progress | None,
) -> StarRace:
    """Tally `games` races."""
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


def play_one(
    field: Sequence[Racer], turns: int, spaces: int, seed: int, progress: batches.Progress | None
) -> StarReplay:
    """Every move of one seeded race."""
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
