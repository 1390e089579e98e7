"""A simple formula for the mean length of a game of X players with Y bills."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from simcore.lcr.grid import Grid
from simcore.lcr.rules import Unit

TOLERANCE = 0.1  # a formula holds where it is within this share of the mean

_FEWEST_SIZES = 3  # of players and of bills: through any fewer, a straight line fits trivially


@dataclass(frozen=True)
class Formula:
    """A fit, the tables that it is for, and its errors over those tables."""

    terms: dict[str, float]  # the factors of XY, X and Y, and the constant
    players: tuple[int, int]  # the fewest and the most
    bills: tuple[int, int]
    worst_share: float  # the largest error, as a share of its cell's mean
    worst_error: float
    worst_cell: tuple[int, int]

    @property
    def holds(self) -> bool:
        """Whether it is within TOLERANCE of every mean in its range."""
        return self.worst_share <= TOLERANCE


def fit_formula(grid: Grid, unit: Unit) -> Formula:
    """Least squares on as much of a grid as one formula holds for, or else the closest fit.

    The smallest tables follow no simple law, so they are the ones left out.
    """
    starts = product(_starts(grid.players), _starts(grid.bills))
    fits = [_fit(grid, unit, players, bills) for players, bills in starts]
    if holding := [formula for formula in fits if formula.holds]:
        return max(holding, key=_tables_covered)
    return min(fits, key=lambda formula: formula.worst_share)


def _starts(sizes: tuple[int, ...]) -> list[int]:
    """The sizes at which a range may begin."""
    return sorted(sizes)[: max(1, len(sizes) - _FEWEST_SIZES + 1)]


def _tables_covered(formula: Formula) -> int:
    (fewest_players, most_players), (fewest_bills, most_bills) = formula.players, formula.bills
    return (most_players - fewest_players + 1) * (most_bills - fewest_bills + 1)


def _fit(grid: Grid, unit: Unit, fewest_players: int, fewest_bills: int) -> Formula:
    """The errors are those of the rounded formula that people see."""
    players, bills = np.meshgrid(grid.players, grid.bills, indexing="ij")
    inside = (players >= fewest_players) & (bills >= fewest_bills)
    x, y, mean = players[inside], bills[inside], grid.means[unit][inside]
    terms = {"XY": x * y, "X": x, "Y": y, "": np.ones_like(x)}
    design = np.column_stack(list(terms.values()))
    # Each cell is divided by its mean, so that long games do not drown out short ones.
    factors = np.linalg.lstsq(design / mean[:, np.newaxis], np.ones(len(mean)))[0].round(2)
    errors = np.abs(design @ factors - mean)
    worst = errors.argmax()
    return Formula(
        terms=dict(zip(terms, factors.tolist(), strict=True)),
        players=(fewest_players, max(grid.players)),
        bills=(fewest_bills, max(grid.bills)),
        worst_share=float((errors / mean).max()),
        worst_error=float(errors[worst]),
        worst_cell=(int(x[worst]), int(y[worst])),
    )
