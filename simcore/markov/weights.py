"""Read the weights of a state's moves as whole numbers in the same proportions."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import gcd, isfinite, isqrt, lcm
from numbers import Rational, Real
from typing import Any, NamedTuple

import numpy as np

from simcore.base import checks
from simcore.errors import InputError


class Precision(NamedTuple):
    """How far one kind of float can be trusted."""

    written_digits: int  # a float that needs more was computed, not typed
    simple_denominator: int
    error: Fraction


DOUBLE = Precision(14, 10**6, Fraction(1, 2**52))
_NARROW: dict[type, Precision] = {
    np.float32: Precision(6, 1000, Fraction(1, 2**23)),
    np.float16: Precision(2, 36, Fraction(1, 2**10)),
}
_LEAST_SUM_ERROR = Fraction(1, 10**13)


def whole_weights(weights: Sequence[Any], *, relative: bool = True) -> Sequence[int]:
    """In lowest terms. They must add to 1 unless they may be `relative` and none is a decimal."""
    if relative and all(type(weight) is int and weight >= 0 for weight in weights):
        return _in_lowest_terms(weights)
    for weight in weights:
        if not _is_weight(weight):
            raise InputError(f"A weight must be a number from 0 up, not {checks.shown(weight)}.")
    return _read(relative, *weights)


def in_proportion(weights: Sequence[Fraction]) -> Sequence[int]:
    """The smallest whole numbers that are in the same proportions."""
    common = lcm(*(weight.denominator for weight in weights))
    return _in_lowest_terms([each.numerator * (common // each.denominator) for each in weights])


def unrounded(decimal: Fraction, precision: Precision) -> Fraction:
    """The simple fraction that a decimal was rounded from, or itself. A tiny one is never 0."""
    nearest, size = decimal.limit_denominator(precision.simple_denominator), abs(decimal)
    is_near = abs(nearest - decimal) <= min(precision.error * max(size, Fraction(1)), size / 2)
    return nearest if is_near else decimal


def _is_weight(weight: Any) -> bool:
    if isinstance(weight, Decimal):
        # The exponent is checked because 1e-999999999 would take minutes to make exact.
        return weight.is_finite() and weight >= 0 and abs(weight.adjusted()) < 400
    is_finite = isinstance(weight, Rational) or (isinstance(weight, Real) and isfinite(weight))
    return is_finite and bool(weight >= 0)


@lru_cache(maxsize=256, typed=True)  # most states of a large chain share a few sets of weights
def _read(relative: bool, *weights: Any) -> Sequence[int]:
    chances = [_as_written(weight) for weight in weights]
    if not all(isinstance(weight, Rational) for weight in weights):
        coarsest = min(_NARROW.get(type(weight), DOUBLE) for weight in weights)
        chances = _as_meant(chances, coarsest)
    elif not relative and sum(chances) != 1:
        raise _wrong_sum(sum(chances))
    return in_proportion(chances)


def _as_written(weight: Any) -> Fraction:
    if isinstance(weight, Rational):
        return Fraction(int(weight.numerator), int(weight.denominator))
    return Fraction(str(weight))


def _as_meant(decimals: list[Fraction], precision: Precision) -> list[Fraction]:
    """Typed decimals as they stand, and computed ones as the fractions they were rounded from."""
    total = sum(decimals, Fraction(0))
    rounding = precision.error * (1 + isqrt(len(decimals)))  # errors of either sign partly cancel
    if abs(total - 1) > max(rounding, _LEAST_SUM_ERROR):
        raise _wrong_sum(total)
    if total == 1 and all(10**precision.written_digits % p.denominator == 0 for p in decimals):
        return decimals
    simple = [unrounded(decimal, precision) for decimal in decimals]
    return simple if sum(simple) == 1 else decimals


def _wrong_sum(total: Fraction | int) -> InputError:
    written = Decimal(total.numerator) / total.denominator
    return InputError(f"Chances must add to 1, and these add to {written:.16g}.")


def _in_lowest_terms(weights: Sequence[int]) -> Sequence[int]:
    common = gcd(*weights)
    if common == 0:
        raise InputError("Every state needs a next state. One that ends the game steps to itself.")
    return tuple(weight // common for weight in weights)
