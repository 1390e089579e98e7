"""Mario Party's dice: which to buy, and how they fare in a race."""

from simcore.dice.presets import PRESETS
from simcore.mario.advisor import advise
from simcore.mario.comparison import Comparison, compare
from simcore.mario.distance import DistanceRace
from simcore.mario.distance_simulation import DistanceReplay, DistanceSimulation, Race
from simcore.mario.older_spellings import (
    distance_race,
    play_star_race,
    simulate_distance_race,
    star_race,
)
from simcore.mario.plan_simulation import simulate_plan
from simcore.mario.planning import Plan, plan
from simcore.mario.races import play, simulate, solve
from simcore.mario.roll_simulation import RollSimulation, simulate_rolls
from simcore.mario.shop import Shop
from simcore.mario.stars import StarChase, StarRace, StarReplay

__all__ = [
    "PRESETS",
    "Comparison",
    "DistanceRace",
    "DistanceReplay",
    "DistanceSimulation",
    "Plan",
    "Race",
    "RollSimulation",
    "Shop",
    "StarChase",
    "StarRace",
    "StarReplay",
    "advise",
    "compare",
    "distance_race",
    "plan",
    "play",
    "play_star_race",
    "simulate",
    "simulate_distance_race",
    "simulate_plan",
    "simulate_rolls",
    "solve",
    "star_race",
]
