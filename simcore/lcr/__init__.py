"""Left, Center, Right: how long a game lasts, and who wins it."""

from simcore.lcr.exact import solve
from simcore.lcr.grid import sweep
from simcore.lcr.replay import Replay, play
from simcore.lcr.results import Simulation, Solution
from simcore.lcr.rules import BOXED, RIDDLER, Die, Game
from simcore.lcr.simulation import simulate
from simcore.lcr.sizes import TableSizes, table_sizes

__all__ = [
    "BOXED",
    "RIDDLER",
    "Die",
    "Game",
    "Replay",
    "Simulation",
    "Solution",
    "TableSizes",
    "play",
    "simulate",
    "solve",
    "sweep",
    "table_sizes",
]
