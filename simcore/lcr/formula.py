"""A simple formula for the mean length of a game of X players with Y bills."""

from dataclasses import dataclass

import numpy as np

from simcore.lcr.grid import Grid
from simcore.lcr.rules import Unit


@dataclass(frozen=True)
class Formula:
    terms: dict[str, float]  # the factors of XY, X and Y, and the constant
    worst_error: float
    worst_cell: tuple[int, int]
    worst_cell_mean: float
    typical_error: float  # the median over the cells


def fit_formula(grid: Grid, unit: Unit) -> Formula:
    """Least squares on a grid. The errors are those of the rounded formula that people see."""
    x, y = (axis.ravel() for axis in np.meshgrid(grid.players, grid.bills, indexing="ij"))
    mean = grid.means[unit].ravel()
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
