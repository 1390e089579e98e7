"""An exact distribution over whole numbers, held as integer weights."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import accumulate
from math import gcd, sqrt
from numbers import Integral, Rational

import numpy as np

from simcore.base import checks, limits
from simcore.base.results import Result, Summary
from simcore.base.tables import Rows, tabulated
from simcore.dice.plan import Plan, known
from simcore.errors import InputError
from simcore.stats import formats
from simcore.stats.estimate import estimate_cells
from simcore.stats.histogram import CHANCE_COLUMNS, Array, Chances, Counts, chance_column


class Distribution(Result):
    """Immutable. `Distribution({1: 3, 6: 1})` gives 1 three times as often as 6.

    `+` and `-` combine independent rolls, or shift by a whole number. `*` scales one roll, so
    `2 * d6` is one die doubled and `d6 + d6` is two dice. All of them keep to the dice limits.
    """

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
        """The sum of the weights."""
        return self._below[-1]

    @property
    def lowest(self) -> int:
        """The least outcome."""
        return self.outcomes[0]

    @property
    def highest(self) -> int:
        """The greatest outcome."""
        return self.outcomes[-1]

    @property
    def mean(self) -> Fraction:
        """The average outcome."""
        return self._moment(1)

    @property
    def variance(self) -> Fraction:
        """The mean squared distance from the mean."""
        return self._moment(2) - self.mean**2

    @property
    def deviation(self) -> float:
        """The standard deviation."""
        return sqrt(self.variance)

    def probability(self, outcome: float | Fraction) -> Fraction:
        """The chance of exactly this."""
        return self.at_most(outcome) + self.at_least(outcome) - 1

    def at_least(self, outcome: float | Fraction) -> Fraction:
        """The chance of this or more."""
        below = self._below[bisect_left(self.outcomes, checks.number("outcome", outcome))]
        return 1 - Fraction(below, self.denominator)

    def at_most(self, outcome: float | Fraction) -> Fraction:
        """The chance of this or less."""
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

    @property
    def values(self) -> Array:
        """The outcomes, as an array."""
        return np.array(self.outcomes)

    @property
    def chances(self) -> Array:
        """Their chances, in floating point."""
        return self.arrays()[1]

    chance = probability

    def above(self, outcome: float | Fraction) -> Fraction:
        """The chance of more than this."""
        return 1 - self.at_most(outcome)

    def mode(self) -> int:
        """The likeliest outcome; the lowest of them if several are level."""
        return self.outcomes[self.weights.index(max(self.weights))]

    def likeliest(self) -> tuple[int, int]:
        """The mode twice, as an exact histogram gives it."""
        return self.mode(), self.mode()

    def skewness(self) -> float:
        """Above 0 if the longer tail is on the right."""
        if not self.variance:
            return 0.0
        third = self._moment(3) - 3 * self.mean * self.variance - self.mean**3
        return float(third / self.variance) / self.deviation

    def histogram(self) -> Chances:
        """The same distribution in floating point."""
        return Chances(*self.arrays())

    def map(self, function: Callable[[int], int]) -> "Distribution":
        """The distribution of `function(outcome)`, which must be whole. True counts as 1."""
        if not callable(function):
            raise InputError(f"map takes a function, not {checks.shown(function)}.")
        weights: Counter[int] = Counter()
        for outcome, weight in self._weights.items():
            value = function(outcome)
            if not isinstance(value, Integral | np.bool_):
                raise InputError(
                    f"map needs whole numbers, but {outcome:,} became {checks.shown(value)}."
                )
            weights[int(value)] += weight
        return Distribution(weights)

    def summary(self) -> Summary:
        """The range, the middle and the spread."""
        figures = {
            "Mean": formats.number(self.mean, 4),
            "Median": formats.number(self.quantile(0.5), 0),
            "Standard deviation": formats.number(self.deviation, 4),
        }
        outcomes = formats.counted(len(self.outcomes), "outcome")
        return Summary(f"Exact: {outcomes}, {formats.span(self.lowest, self.highest)}", figures)

    def is_simulated_by(self, other: object) -> bool:
        """Any counts of simulated games may stand beside a distribution."""
        return isinstance(other, Counts)

    @tabulated
    def table(self, simulated: Counts | None = None) -> Rows:
        """A row for each outcome, in the columns that a histogram has."""
        self.check_pair(simulated)
        yield "value", *CHANCE_COLUMNS
        seen = simulated.outcomes if simulated else ()
        values = sorted({*self.outcomes, *seen})
        for value, share in zip(values, chance_column(simulated, values), strict=True):
            yield value, self._weights.get(value, 0) / self.denominator, *estimate_cells(share)

    def __add__(self, other: "Distribution | int") -> "Distribution":
        roll = _as_roll(other)
        return _within_limits(lambda: self._plan() + roll._plan())

    def __mul__(self, factor: int) -> "Distribution":
        factor = checks.whole("A factor", factor, -limits.DICE_TOTAL, limits.DICE_TOTAL)
        return _within_limits(lambda: self._plan() * factor)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "Distribution":
        return self * -1

    def __sub__(self, other: "Distribution | int") -> "Distribution":
        return self + -_as_roll(other)

    def __rsub__(self, other: int) -> "Distribution":
        return -self + other

    def _plan(self) -> Plan:
        return known(self._weights)

    def _moment(self, power: int) -> Fraction:
        total = sum(outcome**power * weight for outcome, weight in self._weights.items())
        return Fraction(total, self.denominator)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and self._weights == other._weights

    def __hash__(self) -> int:
        return hash((self.outcomes, self.weights))


def _as_roll(term: Distribution | int) -> Distribution:
    if isinstance(term, Distribution):
        return term
    most = limits.DICE_TOTAL
    return Distribution({checks.whole("A number added to dice", term, -most, most): 1})


def _within_limits(planning: Callable[[], Plan]) -> Distribution:
    try:
        plan = planning()
    except InputError as error:
        raise InputError(f"That is too large: {error}.") from None
    return Distribution(plan.compute())
