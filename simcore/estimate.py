"""A simulated figure and how far to trust it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import inf, sqrt
from typing import Self

from simcore.intervals import Z95, arm_of_mean, highest_share

__all__ = ["Z95", "Bounds", "Estimate", "Measure", "contenders"]

Bounds = tuple[float, float]
"""The least and the most that one game can give."""

_UNBOUNDED = (-inf, inf)


@dataclass(frozen=True)
class Estimate:
    """A simulated value, one standard error, and the ends of its 95% interval.

    The interval may be lopsided, and an end is infinite if the games cannot bound it.
    """

    value: float
    error: float
    low: float
    high: float

    @classmethod
    def certain(cls, value: float) -> Self:
        """A figure that is known not to vary."""
        return cls(value, 0.0, value, value)

    @classmethod
    def of_mean(cls, mean: float, variance: float, games: int, bounds: Bounds = _UNBOUNDED) -> Self:
        """From the mean and the (uncorrected) variance of one figure per game.

        The interval allows for outcomes as far out as `bounds`, though no game showed them.
        """
        variance = max(variance, 0)
        error = sqrt(variance / (games - 1)) if games > 1 else inf
        least, most = bounds
        low = mean - arm_of_mean(variance, mean - least, games)
        high = mean + arm_of_mean(variance, most - mean, games)
        return cls(mean, error, low, high)

    @classmethod
    def of_sums(
        cls, total: float, total_of_squares: float, games: int, bounds: Bounds = _UNBOUNDED
    ) -> Self:
        """A mean, from the sum of one figure per game and the sum of its squares."""
        mean = float(total) / games
        return cls.of_mean(mean, float(total_of_squares) / games - mean**2, games, bounds)

    @classmethod
    def of_share(cls, hits: int, games: int) -> Self:
        """The chance of an event. The interval keeps a width even if it was never seen."""
        share = hits / games
        error = sqrt(share * (1 - share) / games)
        return cls(share, error, 1 - highest_share(1 - share, games), highest_share(share, games))

    def clipped(self, least: float, most: float) -> "Estimate":
        """The same, with its interval cut to what is possible."""
        return Estimate(self.value, self.error, max(self.low, least), min(self.high, most))

    @property
    def margin(self) -> float:
        """The longer arm of the 95% interval."""
        return max(self.high - self.value, self.value - self.low)

    def __float__(self) -> float:
        return float(self.value)

    def __mul__(self, factor: float) -> "Estimate":
        low, high = sorted((self.low * factor, self.high * factor))
        return Estimate(self.value * factor, self.error * abs(factor), low, high)

    def __add__(self, amount: float) -> "Estimate":
        return Estimate(self.value + amount, self.error, self.low + amount, self.high + amount)

    def __sub__(self, amount: float) -> "Estimate":
        return self + -amount


def contenders(estimates: Sequence[Estimate]) -> tuple[int, ...]:
    """The places of those that may be the largest: their intervals reach the leader's."""
    floor = max(each.low for each in estimates)
    return tuple(place for place, each in enumerate(estimates) if each.high >= floor)


Measure = float | Fraction | Estimate
"""A figure that is either exact (a plain number) or simulated."""
