"""The star race: laps of a board, taking a star that then moves to a random space.

A mover takes the star by passing or landing on it, unless it lies where the move began. That holds
even for a roll that laps the board.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil

import numpy as np

from simcore.base import checks, limits, work
from simcore.base.results import Result, Summary, first_few
from simcore.base.tables import Rows, tabulated
from simcore.dice import Distribution
from simcore.errors import InputError
from simcore.mario import standings
from simcore.mario.race_rules import RaceRules
from simcore.mario.racers import distributions, labels
from simcore.stats import batches, formats
from simcore.stats.batches import Progress
from simcore.stats.estimate import Estimate, estimate_cells
from simcore.stats.histogram import Array, Counts
from simcore.stats.sampling import PairSampler, nearly_uniform, redraw_beyond, uniform

_BATCH = 100_000
_MOVES_PER_BATCH = 30_000_000
_ROLLS_AT_ONCE = 100_000  # enough to bury the fixed cost of a draw
_ONE = np.uint8(1)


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

    @tabulated
    def table(self) -> Rows:
        """A row for each racer."""
        figures = ("mean_stars", "wins", "shared_wins")
        columns = (figure + ending for figure in figures for ending in ("", "_error"))
        yield "dice", *columns
        racers = zip(self.labels, self.mean_stars, self.wins, self.shared_wins, strict=True)
        for label, stars, wins, shared in racers:
            yield label, *estimate_cells(stars), *estimate_cells(wins), *estimate_cells(shared)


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

    @tabulated
    def table(self) -> Rows:
        """A row for each move."""
        yield "turn", "dice", "roll", "space", "stars", "star_space"
        for move in self.moves:
            space, stars = move.spaces[move.racer], move.stars[move.racer]
            yield move.turn, self.labels[move.racer], move.roll, space, stars, move.star


@dataclass(frozen=True)
class StarChase(RaceRules[StarRace, StarReplay]):
    """Two to six racers lap a board after a star that moves when taken. Most stars wins."""

    turns: int = 60
    spaces: int = 80

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.whole_fields(self, spaces=(4, limits.SPACES))
        for racer in self.field:
            if racer.bounds[0] < 0:
                raise InputError(
                    f"{racer.label} can roll {racer.bounds[0]}, and nobody may move backwards in "
                    "the star race. Use dice whose lowest roll is 0 or more."
                )

    def seconds(self, games: int) -> float:
        """About how long `play_many` takes."""
        moves, batch_count = len(self.field) * (self.turns + 3), ceil(games / self._batch_size())
        return work.seconds(chase_move=moves * games, chase_batch_move=moves * batch_count)

    def play_many(
        self, games: int, seed: int, threads: int | None, progress: Progress | None
    ) -> StarRace:
        """Tally `games` races."""
        field, turns, spaces = self.field, self.turns, self.spaces
        board = _Board(distributions(field, progress), spaces)

        def play(rng: np.random.Generator, numbers: range) -> batches.Tallies:
            stars = board.play(turns, len(numbers), rng)
            return *standings.count_firsts(stars), *map(Counts.of, stars)

        size = self._batch_size()
        outright, shared, *stars = batches.tally(play, games, size, seed, threads, progress)
        return StarRace(
            labels(field),
            games,
            tuple(_bounded(tally, turns) for tally in stars),
            standings.shares(outright, games),
            standings.shares(shared, games),
            standings.tie_share(outright, games),
        )

    def play_one(self, seed: int, progress: Progress | None) -> StarReplay:
        """Every move of one seeded race."""
        field, turns, spaces = self.field, self.turns, self.spaces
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

    def _batch_size(self) -> int:
        return min(_BATCH, _MOVES_PER_BATCH // (self.turns * len(self.field)))


def _bounded(stars: Counts, turns: int) -> Counts:
    """Stars come one at a time, so a game not yet seen lies just beyond those that were."""
    fewest, most = stars.reach
    return stars.within(max(fewest, 0), min(most, turns))


def _moves(roll: Distribution, spaces: int) -> tuple[Array, Array]:
    """Rolls with every lap but one taken off, which changes neither the star nor the landing."""
    rolls, chances = roll.arrays()
    moves, indices = np.unique(np.minimum(rolls, spaces + rolls % spaces), return_inverse=True)
    return moves, np.bincount(indices, chances)


class _Board:
    """Plays races side by side, with one array column for each, in the smallest type that fits.

    Spaces are unsigned, so a number below 0 wraps round to a huge one. The smaller of x and
    x ± spaces is then the one on the board, at a fraction of the cost of x % spaces.
    """

    def __init__(self, dice: Sequence[Distribution], spaces: int) -> None:
        moves = [_moves(roll, spaces) for roll in dice]
        longest = [int(values[-1]) for values, _ in moves]
        self._spaces = spaces
        self._kind = np.min_scalar_type(spaces + max(spaces, *longest))
        self._laps = [ceil(move / spaces) for move in longest]
        self._dice = [PairSampler(values.astype(self._kind), chances) for values, chances in moves]

    def play(self, turns: int, games: int, rng: np.random.Generator) -> Array:
        """Stars by [racer, game]."""
        spaces = self._kind.type(self._spaces)
        at = np.zeros((len(self._dice), games), self._kind)
        stars = np.zeros_like(at, np.min_scalar_type(turns))
        star = uniform(rng, games, self._spaces).astype(self._kind)
        for racer, move, next_star in self._draws(turns, games, rng):
            here = at[racer]
            ahead = star - here
            np.minimum(ahead, ahead + spaces, out=ahead)
            ahead -= _ONE  # 0 ahead wraps, and is never taken
            took = (ahead < move).view(np.uint8)
            stars[racer] += took
            star += took * (next_star - star)
            redraw_beyond(rng, star, self._spaces)  # only now, as most draws go unused
            here += move
            for _ in range(self._laps[racer]):
                np.minimum(here, here - spaces, out=here)
        return stars

    def _draws(
        self, turns: int, games: int, rng: np.random.Generator
    ) -> Iterator[tuple[int, Array, Array]]:
        """For each move in order: the racer, the rolls, and where a star that is taken goes."""
        at_once = ceil(_ROLLS_AT_ONCE / games)
        for done in range(0, turns, at_once):
            rows = min(at_once, turns - done)
            moves = [each.draw_rows(rng, rows, games) for each in self._dice]
            stars = [nearly_uniform(rng, each.size, self._spaces, self._kind) for each in moves]
            for row, racer in product(range(rows), range(len(moves))):
                yield racer, moves[racer][row], stars[racer][row * games : (row + 1) * games]
