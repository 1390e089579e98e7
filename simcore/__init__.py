"""Exact answers to dice puzzles, with seeded simulations to set beside them."""

from importlib import import_module
from typing import TYPE_CHECKING

from simcore.errors import InputError
from simcore.stats.estimate import Estimate

__all__ = ["Estimate", "InputError", "baron", "custom", "dice", "lcr", "mario", "markov", "plot"]

if TYPE_CHECKING:
    from simcore.charts.plotting import plot
else:

    def __getattr__(name):
        # Loaded on first use, so that one page does not wait for another puzzle's libraries.
        if name == "plot":
            return import_module("simcore.charts.plotting").plot
        if name in __all__:
            return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
