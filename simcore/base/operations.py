"""A function that can be slow carries its cost, so that a caller can ask before it calls."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

from simcore.base import checks, limits

Arguments = ParamSpec("Arguments")
Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Cost:
    """What one call would take."""

    seconds: float  # from `work.seconds`, counted from the arguments alone
    doing: str  # for a progress bar: "Playing 10,000 games"
    remedy: str  # a sentence on how to make it cheaper
    bulky: bool = False  # whether it needs much memory, however fast it is

    def check(self, limit: float = limits.SECONDS) -> None:
        """Refuse the work, with its remedy, if it would take more than `limit` seconds."""
        checks.work(self.seconds, self.remedy, limit)


_COST_FUNCTIONS: dict[Callable[..., Any], Callable[..., Cost]] = {}


def operation(cost: Callable[..., Cost]) -> Callable[[Function], Function]:
    """Give a function that takes `progress` its cost, and leave the function as it is.

    `cost` takes those of the function's parameters that it needs, by name, and refuses bad ones.
    """

    def register(function: Function) -> Function:
        needed = {"progress", *inspect.signature(cost).parameters}
        if missing := needed - set(inspect.signature(function).parameters):
            raise TypeError(f"{function.__name__} must take {', '.join(sorted(missing))}.")
        _COST_FUNCTIONS[function] = cost
        return function

    return register


def cost_of(
    function: Callable[Arguments, object], /, *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Cost | None:
    """What this call would cost, without making it. None if the function is no operation."""
    cost = _COST_FUNCTIONS.get(function)
    if cost is None:
        return None
    call = inspect.signature(function).bind(*args, **kwargs)
    call.apply_defaults()
    return cost(**{name: call.arguments[name] for name in inspect.signature(cost).parameters})
