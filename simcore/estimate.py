"""A simulated figure and how far to trust it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import inf, sqrt
from typing import Self

Z95 = 1.959963984540054  # 95% of a normal curve lies within this many deviations of its mean


@dataclass(frozen=True)
class Estimate:
    """A simulated value, one standard error, and the ends of its 95% interval."""

    value: float
    error: float
    low: float
    high: float

    @classmethod
    def of_mean(cls, mean: float, variance: float, games: int) -> Self:
        """From the mean and the (uncorrected) variance of one figure per game."""
        error = sqrt(max(variance, 0) / (games - 1)) if games > 1 else inf
        return cls(mean, error, mean - Z95 * error, mean + Z95 * error)

    @classmethod
    def of_sums(cls, total: float, total_of_squares: float, games: int) -> Self:
        mean = float(total) / games
        return cls.of_mean(mean, float(total_of_squares) / games - mean**2, games)

    @classmethod
    def of_share(cls, hits: int, games: int) -> Self:
        """Uses Wilson's interval, which keeps a width when an event was never seen."""
        share, pull = hits / games, Z95**2 / games
        error = sqrt(share * (1 - share) / games)
        middle = (share + pull / 2) / (1 + pull)
        margin = sqrt((Z95 * error) ** 2 + pull**2 / 4) / (1 + pull)
        low = 0.0 if hits == 0 else middle - margin
        high = 1.0 if hits == games else middle + margin
        return cls(share, error, low, high)

    @property
    def margin(self) -> float:
        """The longer arm of the 95% interval."""
        return max(self.high - self.value, self.value - self.low)

    def __float__(self) -> float:
        return self.value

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
