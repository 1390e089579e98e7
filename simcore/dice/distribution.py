"""An exact distribution over whole numbers, held as integer weights."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import accumulate
from math import gcd, sqrt
from numbers import Rational

import numpy as np

from simcore import checks, limits
from simcore.errors import InputError
from simcore.histogram import Array


class Distribution:
    """Immutable. `Distribution({1: 3, 6: 1})` gives 1 three times as often as 6."""

    def __init__(self, weights: Mapping[int, int]) -> None:
        if not isinstance(weights, Mapping) or len(weights) > limits.DICE_OUTCOMES:
            raise InputError(
                f"weights must map at most {limits.DICE_OUTCOMES:,} outcomes to their weights, "
                f"not {checks.shown(weights)}."
            )
        for outcome, weight in weights.items():
            if type(outcome) is not int or abs(outcome) > limits.DICE_TOTAL:
                checks.whole("An outcome", outcome, -limits.DICE_TOTAL, limits.DICE_TOTAL)
            if type(weight) is not int or weight < 0:
                raise InputError(f"A weight must be an int, 0 or more, not {checks.shown(weight)}.")
        common = gcd(*weights.values())
        if not common:
            raise InputError("At least one outcome needs a weight above 0.")
        self._weights = {int(x): weights[x] // common for x in sorted(weights) if weights[x]}
        self._outcomes = tuple(self._weights)
        # The weight that lies below each outcome, and then the whole weight.
        self._below = list(accumulate(self.weights, initial=0))

    @property
    def outcomes(self) -> tuple[int, ...]:
        """The possible outcomes, in rising order."""
        return self._outcomes

    @property
    def weights(self) -> tuple[int, ...]:
        """Their weights, in lowest terms."""
        return tuple(self._weights.values())

    @property
    def denominator(self) -> int:
        return self._below[-1]

    @property
    def lowest(self) -> int:
        return self.outcomes[0]

    @property
    def highest(self) -> int:
        return self.outcomes[-1]

    @property
    def mean(self) -> Fraction:
        return self._moment(1)

    @property
    def variance(self) -> Fraction:
        return self._moment(2) - self.mean**2

    @property
    def deviation(self) -> float:
        return sqrt(self.variance)

    def probability(self, outcome: float | Fraction) -> Fraction:
        return self.at_most(outcome) + self.at_least(outcome) - 1

    def at_least(self, outcome: float | Fraction) -> Fraction:
        below = self._below[bisect_left(self.outcomes, checks.number("outcome", outcome))]
        return 1 - Fraction(below, self.denominator)

    def at_most(self, outcome: float | Fraction) -> Fraction:
        up_to = self._below[bisect_right(self.outcomes, checks.number("outcome", outcome))]
        return Fraction(up_to, self.denominator)

    def quantile(self, level: float | Fraction) -> int:
        """The least outcome that is not exceeded with a chance of `level`."""
        checks.number("level", level, 0, 1)
        wanted = Fraction(level if isinstance(level, Rational) else str(level)) * self.denominator
        return self.outcomes[bisect_left(self._below, wanted, lo=1) - 1]

    def beats(self, other: "Distribution") -> Fraction:
        """The chance to roll strictly higher than `other`."""
        checks.instance("other", other, Distribution)
        ways = sum(
            weight * other._below[bisect_left(other.outcomes, outcome)]
            for outcome, weight in self._weights.items()
        )
        return Fraction(ways, self.denominator * other.denominator)

    def items(self) -> Iterator[tuple[int, Fraction]]:
        """Each outcome with its chance."""
        return ((x, Fraction(weight, self.denominator)) for x, weight in self._weights.items())

    def arrays(self) -> tuple[Array, Array]:
        """The outcomes and their chances in floating point, for charts and simulations."""
        total = self.denominator
        return np.array(self.outcomes), np.array([weight / total for weight in self.weights])

    def _moment(self, power: int) -> Fraction:
        total = sum(outcome**power * weight for outcome, weight in self._weights.items())
        return Fraction(total, self.denominator)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and self._weights == other._weights

    def __hash__(self) -> int:
        return hash((self.outcomes, self.weights))

    def __repr__(self) -> str:
        return f"Distribution({checks.shown(self._weights)})"
