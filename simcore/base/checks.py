"""Checks that public functions run before they do any work."""

import reprlib
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from itertools import islice
from math import inf, isfinite
from numbers import Integral, Rational, Real
from typing import Any, TypeVar

from simcore.base import limits
from simcore.errors import InputError

T = TypeVar("T")
Number = TypeVar("Number", bound=float | Fraction)


class _Short(reprlib.Repr):
    def repr_instance(self, x: object, level: int) -> str:
        """A result prints as several lines, so it goes by its kind."""
        if hasattr(x, "to_frame") and not isinstance(x, type):
            return f"<{type(x).__name__}>"
        return super().repr_instance(x, level).replace("\n", " ")


_SHORT = _Short()


def shown(value: object) -> str:
    """A short form of any value, for a message."""
    try:
        return _SHORT.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"


def whole(name: str, value: object, low: int, high: int) -> int:
    """`value` as an int, if it is a whole number from `low` to `high`."""
    if isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high:
        return int(value)
    raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {shown(value)}.")


def whole_fields(rules: object, **ranges: tuple[int, int]) -> None:
    """Check the named fields of a frozen dataclass, and store them as plain ints."""
    for name, (low, high) in ranges.items():
        object.__setattr__(rules, name, whole(name, getattr(rules, name), low, high))


def instance(name: str, value: object, kind: type[T]) -> T:
    """`value`, if it is of this kind."""
    if isinstance(value, kind):
        return value
    raise InputError(f"{name} must be a {kind.__name__}, not {shown(value)}.")


def listed(name: str, values: object, fewest: int, most: int) -> tuple[Any, ...]:
    """`values` as a tuple, reading no further into an endless one than it must."""
    wanted = f"{name} must be a list of {fewest:,} to {most:,} entries"
    unordered_or_text = isinstance(values, str | bytes | Set | Mapping)
    if unordered_or_text or not isinstance(values, Iterable) or getattr(values, "ndim", 1) == 0:
        raise InputError(f"{wanted}, not {shown(values)}.")
    entries = tuple(islice(values, most + 1))
    if not fewest <= len(entries) <= most:
        raise InputError(f"{wanted}; it has {len(entries) if len(entries) < fewest else 'more'}.")
    return entries


def number(name: str, value: Number, low: float = -inf, high: float = inf) -> Number:
    """`value`, if it is a finite number from `low` to `high`."""
    is_finite = isinstance(value, Rational) or (isinstance(value, Real) and isfinite(value))
    if is_finite and not isinstance(value, bool) and low <= value <= high:
        return value
    wanted = "a finite number" if high == inf else f"a number from {low:g} to {high:g}"
    raise InputError(f"{name} must be {wanted}, not {shown(value)}.")


def work(seconds: float, remedy: str, limit: float = limits.SECONDS) -> None:
    """Refuse work that is estimated to take longer than the limit."""
    if seconds > limit:
        raise InputError(
            f"That would take about {seconds + 0.5:,.0f} seconds, and the limit is {limit:,.0f}. "
            f"{remedy}"
        )
