"""Mario Party's dice: which to buy, and how they fare in a race."""

from simcore.dice.presets import PRESETS
from simcore.mario.advisor import advise
from simcore.mario.comparison import Comparison, compare
from simcore.mario.distance import DistanceRace, distance_race
from simcore.mario.distance_simulation import DistanceSimulation, simulate_distance_race
from simcore.mario.plan_simulation import simulate_plan
from simcore.mario.planning import Plan, plan
from simcore.mario.shop import Shop
from simcore.mario.stars import StarRace, StarReplay, play_star_race, star_race

__all__ = [
    "PRESETS",
    "Comparison",
    "DistanceRace",
    "DistanceSimulation",
    "Plan",
    "Shop",
    "StarRace",
    "StarReplay",
    "advise",
    "compare",
    "distance_race",
    "plan",
    "play_star_race",
    "simulate_distance_race",
    "simulate_plan",
    "star_race",
]
