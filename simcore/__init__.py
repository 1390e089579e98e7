"""Exact answers to three dice puzzles, with seeded simulations to set beside them."""

from importlib import import_module
from types import ModuleType

from simcore.errors import InputError
from simcore.estimate import Estimate

__all__ = ["Estimate", "InputError", "baron", "custom", "dice", "lcr", "mario", "markov"]


def __getattr__(name: str) -> ModuleType:
    # Loaded on first use, so that one page does not wait for another puzzle's libraries.
    if name in __all__:
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
