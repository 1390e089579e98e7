"""The straight line that a racer's distance follows, fitted from running totals."""

from dataclasses import dataclass
from functools import lru_cache
from math import sqrt

import numpy as np

from simcore.stats.estimate import Estimate
from simcore.stats.histogram import FEWEST_GAMES_FOR_SHAPE, Array

_USUAL_DEVIATIONS = 3  # how far a game's line strays without the help of a rare roll


@dataclass(frozen=True)
class Line:
    """Least squares of distance on turn, over all games.

    The points within a game are not independent, but games are. The pooled line is the average of
    each game's own line, so its errors come from how those lines differ.
    """

    slope: Estimate
    intercept: Estimate
    r_squared: float | None  # None if the racer never moves
    measured_r_squared: Estimate | None  # None also if the games are too few to say


def line_sums(paths: Array) -> Array:
    """From distances by [racer, turn - 1, game]: the totals that `fit_line` needs, by racer.

    They are the sums of the products of 1 and a game's slope, intercept and mean distance².
    """
    slope, intercept = np.einsum("ft,rtg->frg", _fitting_weights(paths.shape[1]), paths)
    squares = np.einsum("rtg,rtg->rg", paths, paths) / paths.shape[1]
    figures = np.array([np.ones_like(slope), slope, intercept, squares])
    sums: Array = np.einsum("arg,brg->rab", figures, figures)
    return sums


def fit_line(sums: Array, pace: float, roll_range: int, turns: int) -> Line:
    """One racer's line, from the sums of paths that had `pace` taken off every roll."""
    games = round(sums[0, 0])
    means = sums[0, 1:] / games
    covariance = sums[1:, 1:] / games - np.outer(means, means)
    # A roll counts towards the distance at its own turn and at every later one.
    roll_weights = _fitting_weights(turns)[:, ::-1].cumsum(axis=1)
    pulls = roll_range * np.abs(roll_weights).max(axis=1)
    slope = _coefficient(means[0], covariance[0, 0], games, pulls[0]) + pace
    intercept = _coefficient(means[1], covariance[1, 1], games, pulls[1])

    r_squared, gradient = _r_squared(means, pace, turns)
    if r_squared is None:
        measured = None
    elif roll_range == 0:
        measured = Estimate.certain(r_squared)
    elif games < FEWEST_GAMES_FOR_SHAPE:
        measured = None
    else:
        variance = float(gradient @ covariance @ gradient)
        measured = Estimate.of_mean(r_squared, variance, games).clipped(0, 1)
    return Line(slope, intercept, r_squared, measured)


@lru_cache(maxsize=8)
def _fitting_weights(turns: int) -> Array:
    """What the distance at each turn adds to a game's slope (row 0) and intercept (row 1)."""
    return np.linalg.pinv(np.vander(np.arange(1.0, turns + 1), 2))


def _coefficient(mean: float, variance: float, games: int, pull: float) -> Estimate:
    """`pull` is the most that one roll, perhaps of a kind never seen, can move a game's figure."""
    mean, variance = float(mean), max(float(variance), 0)
    room = float(pull) + _USUAL_DEVIATIONS * sqrt(variance)
    return Estimate.of_mean(mean, variance, games, (mean - room, mean + room))


def _r_squared(means: Array, pace: float, turns: int) -> tuple[float | None, Array]:
    """R², and how it changes with the mean slope, intercept and distance²."""
    turn = np.arange(1.0, turns + 1)
    slope, intercept, squares = means
    fitted = intercept + slope * turn
    explained = (slope + pace) ** 2 * turn.var()
    unexplained = max(0, squares - (fitted**2).mean())
    total = explained + unexplained
    if total == 0:
        return None, np.zeros(3)
    explained_gradient = np.array([2 * (slope + pace) * turn.var(), 0, 0])
    unexplained_gradient = np.array([-2 * (fitted * turn).mean(), -2 * fitted.mean(), 1])
    gradient = (unexplained * explained_gradient - explained * unexplained_gradient) / total**2
    return float(explained / total), gradient
