"""Mean game length over a grid of players and bills, and a formula that sums the grid up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from simcore import batches, checks, limits
from simcore.estimate import Estimate
from simcore.histogram import Array
from simcore.lcr import cost
from simcore.lcr.kernel import play_batch
from simcore.lcr.rules import RIDDLER, Die, Game, Unit
from simcore.lcr.simulation import batch_size

if TYPE_CHECKING:
    import pandas as pd

_MEASURES = ("turns", "rolls", "center")


class _Batch(NamedTuple):
    """Some games from each cell of one row of the grid, to be played together."""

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
    """Simulate `games` games for every pair of players and bills, and give a row for each pair.

    The columns are players, bills and games, then mean_turns, mean_rolls and mean_center, each
    followed by its standard error (mean_turns_error and so on).
    """
    sizes = checks.listed("players", players, 1, limits.PLAYERS)
    listed = checks.listed("bills", bills, 1, min(limits.BILLS, limits.SWEEP_CELLS // len(sizes)))
    stakes = [checks.whole("bills", stake, 1, limits.BILLS) for stake in listed]
    games = checks.games(games)
    rows = [Game(size, max(stakes), die, max_dice, final_roll=final_roll) for size in sizes]
    checks.work(sweep_seconds(rows, len(stakes), games), "Reduce the games or the grid.")

    def play(rng: np.random.Generator, batch: _Batch) -> Array:
        return _play_row(rows[batch.row], stakes, batch.games_per_cell, rng)

    plan = [
        _Batch(row, min(most, games - done))
        for row, most in enumerate(max(1, batch_size(game) // len(stakes)) for game in rows)
        for done in range(0, games, most)
    ]
    threads = batches.threads_for(min(games * len(stakes), *map(batch_size, rows)), threads)
    sums = np.zeros((len(rows), len(stakes), len(_MEASURES), 2))
    for part, batch in zip(
        batches.play_each(play, plan, seed, threads, progress), plan, strict=True
    ):
        sums[batch.row] += part
    cells = list(product((game.players for game in rows), stakes))
    return _table(cells, sums.reshape(len(cells), len(_MEASURES), 2), games)


def sweep_seconds(largest_games: Sequence[Game], cells_per_row: int, games: int) -> float:
    return sum(cost.simulating_seconds(game, cells_per_row * games) for game in largest_games)


def _play_row(rules: Game, stakes: list[int], games: int, rng: np.random.Generator) -> Array:
    """Sums and sums of squares, by [cell, measure, power]."""
    stake = np.repeat(stakes, games)
    ended = play_batch(rules, np.broadcast_to(stake, (rules.players, len(stake))), rng)
    center = stake[ended.column] * rules.players - ended.held
    cell = ended.column // games
    measures = np.array([ended.turns, ended.rolls, center], float)
    sums = [[np.bincount(cell, values), np.bincount(cell, values**2)] for values in measures]
    return np.moveaxis(np.array(sums), -1, 0)


def _table(cells: list[tuple[int, int]], sums: Array, games: int) -> "pd.DataFrame":
    import pandas as pd  # slow to load, and most pages never need it

    records = []
    for (players, bills), cell_sums in zip(cells, sums.tolist(), strict=True):
        record: dict[str, float] = {"players": players, "bills": bills, "games": games}
        for measure, (total, squares) in zip(_MEASURES, cell_sums, strict=True):
            mean = Estimate.of_sums(total, squares, games)
            record |= {f"mean_{measure}": mean.value, f"mean_{measure}_error": mean.error}
        records.append(record)
    return pd.DataFrame(records)


@dataclass(frozen=True)
class Formula:
    """Mean length for X players with Y bills: a sum of named terms, and its worst cell."""

    terms: dict[str, float]
    worst_error: float
    worst_cell: tuple[int, int]
    worst_cell_mean: float
    typical_error: float  # the median over the cells


def fit_formula(table: "pd.DataFrame", unit: Unit) -> Formula:
    """Least squares on a sweep. The errors are those of the rounded formula that people see."""
    x, y, mean = (table[name].to_numpy(float) for name in ("players", "bills", f"mean_{unit}"))
    terms = {"XY": x * y, "X": x, "Y": y, "": np.ones_like(x)}
    design = np.column_stack(list(terms.values()))
    factors = np.linalg.lstsq(design, mean)[0].round(2)
    errors = np.abs(design @ factors - mean)
    worst = errors.argmax()
    return Formula(
        terms=dict(zip(terms, factors.tolist(), strict=True)),
        worst_error=float(errors[worst]),
        worst_cell=(int(x[worst]), int(y[worst])),
        worst_cell_mean=float(mean[worst]),
        typical_error=float(np.median(errors)),
    )
