"""The Baron's wager: is a pile of coins, grown and split for some turns, worth its price?"""

from simcore.baron.exact import Solution, solve
from simcore.baron.outlook import FairPrices, LongRun, fair_prices, long_run
from simcore.baron.rules import Wager
from simcore.baron.simulation import Replay, Simulation, Turn, play, simulate

__all__ = [
    "FairPrices",
    "LongRun",
    "Replay",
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
