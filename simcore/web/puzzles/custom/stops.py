"""The values at which a parameter's slider stops, and at which a sweep solves the game."""

from collections.abc import Sequence
from math import ceil, floor
from typing import Any, TypeVar

from simcore.custom.gallery import Example, Slider

T = TypeVar("T")

_MOST_EVEN_STOPS = 30
_ROUND_NUMBERS = [digit * 10**power for power in range(26) for digit in (1, 2, 5)]
_ROUND_DECIMALS = [number / 10**6 for number in _ROUND_NUMBERS]


def of(name: str, default: Any, example: Example | None) -> list[Any]:
    """The gallery gives its own ranges. Any other is guessed from the default."""
    if isinstance(default, bool):
        return [False, True]
    usual = example.sliders.get(name) if example else None
    span = usual or _guessed(default)
    stops = _whole(span, default) if isinstance(default, int) else _decimal(span)
    return sorted({default, *stops})


def thinned(stops: Sequence[T], most: int, kept: T) -> tuple[T, ...]:
    """At most so many, evenly picked, with `kept` instead of its nearest."""
    if len(stops) <= most:
        return tuple(stops)
    indices = [round(count * (len(stops) - 1) / (most - 1)) for count in range(most)]
    wanted = stops.index(kept)
    nearest = min(indices, key=lambda index: abs(index - wanted))
    return tuple(kept if index == nearest else stops[index] for index in indices)


def _guessed(default: float) -> Slider:
    if isinstance(default, float) and 0 <= default <= 1:
        return Slider(0, 1)
    reach = max(2 * abs(default), abs(default) + 4)
    low = 1 if isinstance(default, int) and default > 0 else 0
    return Slider(-reach if default < 0 else low, reach)


def _whole(span: Slider, default: int) -> list[int]:
    low, high = int(span.low), int(span.high)
    if high > 20 * max(default, 1):  # small values would be crowded together
        stops = [*range(low, low + 10), *_ROUND_NUMBERS]
    else:
        step = next(each for each in _ROUND_NUMBERS if high - low <= each * _MOST_EVEN_STOPS)
        stops = list(range(low // step * step, high, step))
    return [low, high, *(stop for stop in stops if low < stop < high)]


def _decimal(span: Slider) -> list[float]:
    width = span.high - span.low
    step = next((each for each in _ROUND_DECIMALS if width <= each * _MOST_EVEN_STOPS), width)
    counts = range(ceil(round(span.low / step, 6)), floor(round(span.high / step, 6)) + 1)
    return [round(count * step, 6) for count in counts]
