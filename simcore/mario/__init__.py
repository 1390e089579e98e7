"""Mario Party's dice: which to buy, and how they fare in a race."""

from simcore.mario.advisor import advise
from simcore.mario.comparison import Comparison, compare
from simcore.mario.distance import DistanceRace, distance_race
from simcore.mario.distance_simulation import DistanceSimulation, simulate_distance_race
from simcore.mario.racers import PRESETS
from simcore.mario.shop import Shop
from simcore.mario.stars import StarRace, StarReplay, play_star_race, star_race

__all__ = [
    "PRESETS",
    "Comparison",
    "DistanceRace",
    "DistanceSimulation",
    "Shop",
    "StarRace",
    "StarReplay",
    "advise",
    "compare",
    "distance_race",
    "play_star_race",
    "simulate_distance_race",
    "star_race",
]
