"""Mean game length over a grid of players and bills."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from simcore.base import checks, limits
from simcore.base.operations import Cost, operation
from simcore.base.results import Result, Summary, first_few
from simcore.base.tables import Rows, tabulated
from simcore.lcr import cost
from simcore.lcr.kernel import Tables, play_tables
from simcore.lcr.rules import RIDDLER, Die, Game
from simcore.stats import batches, formats
from simcore.stats.estimate import Estimate
from simcore.stats.histogram import Array

if TYPE_CHECKING:
    import pandas as pd

_MEASURES = ("turns", "rolls", "center")


@dataclass(frozen=True, eq=False)
class Grid(Result):
    """Simulated means, with their standard errors and the ends of their 95% intervals."""

    players: tuple[int, ...]
    bills: tuple[int, ...]
    games: int
    means: dict[str, Array]  # for turns, rolls and center, each by [players, bills]
    errors: dict[str, Array]
    lows: dict[str, Array]
    highs: dict[str, Array]

    def estimate(self, measure: str, row: int, column: int) -> Estimate:
        """One cell, by its indices in `players` and `bills`."""
        parts = (self.means, self.errors, self.lows, self.highs)
        return Estimate(*(float(part[measure][row, column]) for part in parts))

    def summary(self) -> Summary:
        """The range of each mean."""
        figures = {"Players": first_few(self.players), "Bills": first_few(self.bills)}
        for measure, means in self.means.items():
            figures[f"Mean {measure}"] = formats.span(means.min(), means.max())
        games = formats.counted(self.games, "game")
        return Summary(f"Left, Center, Right: simulated from {games} in each cell", figures)

    @tabulated
    def table(self) -> Rows:
        """A row for each cell."""
        means = (f"mean_{measure}{ending}" for measure in _MEASURES for ending in ("", "_error"))
        yield "players", "bills", "games", *means
        for (i, players), (j, bills) in product(enumerate(self.players), enumerate(self.bills)):
            figures = (part[m][i, j] for m in _MEASURES for part in (self.means, self.errors))
            yield players, bills, self.games, *figures


class _Part(NamedTuple):
    """Some games from each cell of one row of the grid."""

    row: int
    games_per_cell: int


def sweep(
    players: Iterable[int] = range(2, 11),
    bills: Iterable[int] = range(1, 11),
    games: int = 1000,
    seed: int = 1,
    *,
    die: Die = RIDDLER,
    max_dice: int = 3,
    final_roll: bool = False,
    threads: int | None = None,
    progress: batches.Progress | None = None,
) -> "pd.DataFrame":
    """Simulate `games` games for every pair of players and bills, and give a row for each pair."""
    rules = Game(die=die, max_dice=max_dice, final_roll=final_roll)
    grid = simulate_grid(rules, players, bills, games, seed, threads=threads, progress=progress)
    return grid.to_frame()


def _grid_cost(rules: Game, players: Iterable[int], bills: Iterable[int], games: int) -> Cost:
    checks.instance("rules", rules, Game)
    sizes, stakes = _checked_sides(players, bills)
    rows = _largest_games(rules, sizes, stakes)
    return Cost(
        cost.simulating_seconds(rows, len(stakes) * batches.check_games(games)),
        f"Playing {games:,} games in each cell",
        "Reduce the games in each cell, or give the die more center faces.",
    )


@operation(_grid_cost)
def simulate_grid(
    rules: Game,
    players: Iterable[int],
    bills: Iterable[int],
    games: int,
    seed: int,
    *,
    threads: int | None = None,
    progress: batches.Progress | None = None,
) -> Grid:
    """The same as arrays, with the die and the house rules of `rules`."""
    sizes, stakes = _checked_sides(players, bills)
    games = batches.check(games, seed, threads, progress)
    _grid_cost(rules, sizes, stakes, games).check()
    rows = _largest_games(rules, sizes, stakes)

    def play(rng: np.random.Generator, parts: list[_Part]) -> Array:
        return _play_parts(rows, stakes, parts, rng)

    plan = _plan(rows, len(stakes), games)
    threads = batches.threads_for(min(map(cost.batch_size, rows)), threads)
    sums = reduce(np.add, batches.play_each(play, plan, seed, threads, progress))
    return _from_sums(rows, stakes, games, sums)


def _checked_sides(
    players: Iterable[int], bills: Iterable[int]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    sizes = checks.listed("players", players, 1, limits.PLAYERS)
    stakes = checks.listed("bills", bills, 1, min(limits.BILLS, limits.SWEEP_CELLS // len(sizes)))
    return sizes, tuple(checks.whole("bills", stake, 1, limits.BILLS) for stake in stakes)


def _from_sums(rows: Sequence[Game], stakes: tuple[int, ...], games: int, sums: Array) -> Grid:
    """From sums and sums of squares, by [power, measure, row, column]."""
    parts = np.empty((4, *sums.shape[1:]))
    for (row, rules), (column, stake) in product(enumerate(rows), enumerate(stakes)):
        game = replace(rules, bills=stake)
        for measure, most in enumerate((game.rough_turns, game.rough_turns, game.in_play)):
            total, squares = sums[:, measure, row, column]
            mean = Estimate.of_sums(total, squares, games, (0, most))
            parts[:, measure, row, column] = mean.value, mean.error, mean.low, mean.high
    by_measure = (dict(zip(_MEASURES, part, strict=True)) for part in parts)
    return Grid(tuple(game.players for game in rows), stakes, games, *by_measure)


def _largest_games(rules: Game, players: Sequence[int], bills: Sequence[int]) -> list[Game]:
    return [replace(rules, players=size, bills=max(bills), first=0) for size in players]


def _plan(rows: Sequence[Game], cells: int, games: int) -> list[list[_Part]]:
    """Batches of parts. A row with too many games is split, and rows with few share a batch."""
    plan: list[list[_Part]] = []
    filled = room = 0  # in games for each cell
    for row, game in enumerate(rows):
        most = max(1, cost.batch_size(game) // cells)
        for done in range(0, games, most):
            part = _Part(row, min(most, games - done))
            filled, room = filled + part.games_per_cell, min(room, most)
            if filled > room:
                plan.append([])
                filled, room = part.games_per_cell, most
            plan[-1].append(part)
    return plan


def _play_parts(
    rows: Sequence[Game], stakes: Sequence[int], parts: Sequence[_Part], rng: np.random.Generator
) -> Array:
    """Sums and sums of squares, by [power, measure, row, column]."""
    cells = list(product(parts, stakes))
    tables = [Tables(rows[part.row].players, stake, part.games_per_cell) for part, stake in cells]
    turns, rolls, center = play_tables(rows[0], tables, rng)
    starts = np.cumsum([0, *(each.games for each in tables[:-1])])
    sums = np.zeros((2, len(_MEASURES), len(rows), len(stakes)))
    played = [part.row for part in parts]
    for measure, figures in enumerate((turns, rolls, center)):
        for power, terms in enumerate((figures, np.square(figures, dtype=float))):
            by_cell = np.add.reduceat(terms, starts, dtype=float)
            np.add.at(sums[power, measure], played, by_cell.reshape(len(parts), -1))
    return sums
