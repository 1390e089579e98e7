"""Whole-array versions of the common operations.

A shortcut takes the number of games and the columns. It gives exactly what the operation would, or
else raises `DeclinedError`. It never reports a fault itself: it declines, and the operation does.
"""

from simcore.custom.engine.shortcuts import arithmetic, lists, sets, tables
from simcore.custom.engine.shortcuts.registry import SHORTCUTS, DeclinedError

__all__ = ["SHORTCUTS", "DeclinedError", "arithmetic", "lists", "sets", "tables"]
