"""A simulated figure and how far to trust it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor, hypot, inf, isinf, log10, sqrt
from typing import Self

from simcore.base.results import Result, Summary
from simcore.base.tables import Rows, tabulated
from simcore.errors import InputError
from simcore.stats.intervals import Z95, arm_of_mean, highest_share

__all__ = ["Z95", "Bounds", "Estimate", "Measure", "contenders", "estimate_cells", "value_of"]

Bounds = tuple[float, float]
"""The least and the most that one game can give."""

_UNBOUNDED = (-inf, inf)


@dataclass(frozen=True)
class Estimate(Result):
    """A simulated value, one standard error, and the ends of its 95% interval.

    The interval may be lopsided, and an end is infinite if the games cannot bound it.

    It formats, rounds and sorts as its value does. Arithmetic with a number is exact. Arithmetic
    with another estimate assumes that the two are independent, as runs with different seeds are and
    figures from one run are not; a product or ratio also assumes that the errors are small.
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

    def summary(self) -> Summary:
        """The value, its interval and its error."""
        value, low, high, error = map(self._written, (self.value, self.low, self.high, self.error))
        figures = {"Value": value, "95% interval": f"{low} to {high}", "Standard error": error}
        return Summary("Simulated", figures)

    @tabulated
    def table(self) -> Rows:
        """One row."""
        yield "value", "error", "low", "high"
        yield self.value, self.error, self.low, self.high

    def _written(self, number: float) -> str:
        """To the second digit of the margin."""
        if 0 < self.margin < inf:
            return f"{number:z,.{max(0, 1 - floor(log10(self.margin)))}f}"
        return f"{number:g}"

    def __repr__(self) -> str:
        # One line, because estimates often come in tuples.
        value, low, high = map(self._written, (self.value, self.low, self.high))
        return f"{value} (95%: {low} to {high})"

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else repr(self)

    def __float__(self) -> float:
        return float(self.value)

    def __int__(self) -> int:
        return int(self.value)

    def __round__(self, digits: int | None = None) -> float:
        return round(self.value, digits)

    def __contains__(self, number: float | Fraction) -> bool:
        return self.low <= number <= self.high

    def __lt__(self, other: "Measure") -> bool:
        return self.value < value_of(other)

    def __le__(self, other: "Measure") -> bool:
        return self.value <= value_of(other)

    def __gt__(self, other: "Measure") -> bool:
        return self.value > value_of(other)

    def __ge__(self, other: "Measure") -> bool:
        return self.value >= value_of(other)

    def __add__(self, other: "Measure") -> "Estimate":
        if not isinstance(other, Estimate):
            return Estimate(self.value + other, self.error, self.low + other, self.high + other)
        value = self.value + other.value
        if isinf(value):
            return Estimate.certain(value)
        low = value - hypot(self.value - self.low, other.value - other.low)
        high = value + hypot(self.high - self.value, other.high - other.value)
        return Estimate(value, hypot(self.error, other.error), low, high)

    def __mul__(self, other: "Measure") -> "Estimate":
        if isinstance(other, Estimate):
            return self * other.value + (other - other.value) * self.value
        if other == 0:  # or an infinite end would become NaN
            return Estimate.certain(0.0)
        ends = self.low * other, self.high * other
        return Estimate(self.value * other, self.error * abs(float(other)), min(ends), max(ends))

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "Estimate":
        return self * -1

    def __abs__(self) -> "Estimate":
        low = 0.0 if 0 in self else min(abs(self.low), abs(self.high))
        return Estimate(abs(self.value), self.error, low, max(abs(self.low), abs(self.high)))

    def __sub__(self, other: "Measure") -> "Estimate":
        return self + -other

    def __rsub__(self, other: float | Fraction) -> "Estimate":
        return -self + other

    def __truediv__(self, other: "Measure") -> "Estimate":
        if isinstance(other, Estimate):
            ratio = self * (1 / other)
            return replace(ratio, low=-inf, high=inf) if 0 in other else ratio
        ends = self.low / other, self.high / other
        return Estimate(self.value / other, self.error / abs(float(other)), min(ends), max(ends))

    def __pow__(self, power: float) -> "Estimate":
        if power < 0:
            return 1 / self**-power
        if power % 1 and self.value < 0:
            raise InputError(f"{self} is negative, so it has no power of {power}.")
        base = self  # an odd power keeps the order of all numbers
        if power % 2 != 1:
            base = self.clipped(0, inf) if power % 1 else abs(self)
        slope = power * abs(base.value) ** (power - 1) if base.value or power >= 1 else inf
        error = slope * self.error if self.error and power else 0.0
        return Estimate(base.value**power, error, base.low**power, base.high**power)

    def __rtruediv__(self, other: float | Fraction) -> "Estimate":
        low, high = _UNBOUNDED if 0 in self else (1 / self.high, 1 / self.low)
        return Estimate(1 / self.value, self.error / self.value**2, low, high) * other


def value_of(figure: "Measure") -> float | Fraction:
    """An estimate's value, or an exact figure as it is."""
    return figure.value if isinstance(figure, Estimate) else figure


def estimate_cells(estimate: Estimate | None) -> tuple[float | None, float | None]:
    """Two cells of a table: the value and its standard error, or nothing."""
    return (estimate.value, estimate.error) if estimate else (None, None)


def contenders(estimates: Sequence[Estimate]) -> tuple[int, ...]:
    """The indices of those that may be the largest: their intervals reach the leader's."""
    floor = max(each.low for each in estimates)
    return tuple(index for index, each in enumerate(estimates) if each.high >= floor)


Measure = float | Fraction | Estimate
"""A figure that is either exact (a plain number) or simulated."""
