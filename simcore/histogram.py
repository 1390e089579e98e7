"""Weights over whole numbers: exact chances in floating point, or counts of simulated games.

Both kinds answer the same questions, one with floats and the other with estimates, so code that
reports a result need not know where it came from.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from simcore import checks
from simcore.estimate import Z95, Estimate

M = TypeVar("M", float, Estimate)
Array = NDArray[Any]

BOX_LEVELS = (0.025, 0.25, 0.5, 0.75, 0.975)  # the whiskers, quartiles and median of a box plot
_ROUNDING = 1e-12  # so that a chance of exactly one half, summed in floats, still reaches it


@dataclass(frozen=True, eq=False)
class Histogram(ABC, Generic[M]):
    """Distinct values in rising order, each with a weight."""

    values: Array
    weights: Array

    @classmethod
    def gather(cls, values: Array, weights: Array) -> Self:
        """Add up the weights of equal values."""
        distinct, places = np.unique(values, return_inverse=True)
        return cls(distinct, np.bincount(places, weights).astype(weights.dtype))

    @abstractmethod
    def mean(self) -> M: ...

    @abstractmethod
    def share(self, chosen: Array) -> M:
        """The chance of the values that a mask picks."""

    @abstractmethod
    def quantile(self, level: float) -> M:
        """The least value that is not exceeded with a chance of `level`."""

    @property
    def chances(self) -> Array:
        chances: Array = self.weights / self.weights.sum()
        return chances

    def chance(self, value: int) -> M:
        return self.share(self.values == checks.number("value", value))

    def above(self, value: int) -> M:
        return self.share(self.values > checks.number("value", value))

    def values_at(self, levels: Sequence[float]) -> list[float]:
        """Several quantiles, as plain numbers."""
        places = np.searchsorted(self.chances.cumsum(), np.subtract(levels, _ROUNDING))
        return list(self.values.take(places, mode="clip").astype(float).tolist())

    def mode(self) -> int:
        return int(self.values[self.weights.argmax()])

    def deviation(self) -> float:
        return sqrt(self._central_moment(2))

    def skewness(self) -> float:
        return self._central_moment(3) / self.deviation() ** 3 if len(self.values) > 1 else 0.0

    def _average(self) -> float:
        return float((self.values * self.chances).sum())

    def _central_moment(self, power: int) -> float:
        return float(((self.values - self._average()) ** power * self.chances).sum())

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, type(self))
            and np.array_equal(self.values, other.values)
            and np.array_equal(self.weights, other.weights)
        )


class Chances(Histogram[float]):
    """An exact distribution, up to floating-point rounding."""

    def mean(self) -> float:
        return self._average()

    def share(self, chosen: Array) -> float:
        return float(self.weights[chosen].sum() / self.weights.sum())

    def quantile(self, level: float) -> float:
        return self.values_at([checks.number("level", level, 0, 1)])[0]


class Counts(Histogram[Estimate]):
    """How many simulated games gave each value."""

    @classmethod
    def of(cls, samples: Array) -> Self:
        values, counts = np.unique(samples, return_counts=True)
        return cls(values.astype(np.int64), counts)

    @property
    def games(self) -> int:
        return int(self.weights.sum())

    def mean(self) -> Estimate:
        return Estimate.of_mean(self._average(), self._central_moment(2), self.games)

    def share(self, chosen: Array) -> Estimate:
        return Estimate.of_share(int(self.weights[chosen].sum()), self.games)

    def quantile(self, level: float) -> Estimate:
        # The share of games under the true quantile is binomial, which bounds its rank.
        slack = Z95 * sqrt(checks.number("level", level, 0, 1) * (1 - level) / self.games)
        low, value, high = self.values_at([level - slack, level, level + slack])
        return Estimate(value, (high - low) / (2 * Z95), low, high)

    def __add__(self, other: Self) -> Self:
        return self.gather(
            np.concatenate([self.values, other.values]),
            np.concatenate([self.weights, other.weights]),
        )
