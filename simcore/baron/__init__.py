"""The Baron's wager: is a pile of coins, grown and split for some turns, worth its price?"""

from simcore.baron.exact import Solution, solve
from simcore.baron.outlook import LongRun, fair_prices, long_run
from simcore.baron.rules import Wager
from simcore.baron.simulation import Simulation, Turn, play, simulate

__all__ = [
    "LongRun",
    "Simulation",
    "Solution",
    "Turn",
    "Wager",
    "fair_prices",
    "long_run",
    "play",
    "simulate",
    "solve",
]
