"""`sum`, one item at a time. Since Python 3.12 it makes up for rounding, which + does not."""

import sys
from typing import Any, NamedTuple

_COMPENSATED: tuple[type, ...] = (
    (float, int) if sys.version_info >= (3, 14) else (float,) if sys.version_info >= (3, 12) else ()
)


class Compensated(NamedTuple):
    """A total of decimals, with what rounding has dropped from it (Neumaier's method)."""

    total: float
    dropped: float


def step(so_far: Any, item: Any) -> Any:
    """The running total after one more item."""
    total, dropped = so_far if isinstance(so_far, Compensated) else (so_far, 0.0)
    after = total + item
    if isinstance(total, float) and isinstance(item, _COMPENSATED):
        larger, smaller = sorted((total, float(item)), key=abs, reverse=True)  # type: ignore[arg-type]
        dropped += (larger - after) + smaller
    return Compensated(after, dropped) if dropped else after


def steps(so_far: Any, gain: Any) -> Any:
    """The running total after the `addends` of a list."""
    for item in gain if isinstance(gain, tuple) else (gain,):
        so_far = step(so_far, item)
    return so_far


def addends(items: Any) -> Any:
    """What a list adds to a total: its sum if that is whole, or else the items themselves."""
    total = sum(items)
    return total if isinstance(total, int) else tuple(items)


def end(so_far: Any) -> Any:
    """What `sum` returns."""
    if isinstance(so_far, str):
        raise TypeError("sum() can't sum strings [use ''.join(seq) instead]")
    return so_far.total + so_far.dropped if isinstance(so_far, Compensated) else so_far
