"""The three things to do with a race: solve, simulate and play."""

from typing import Any

from simcore.base import checks, limits
from simcore.base.operations import Cost, operation
from simcore.errors import InputError
from simcore.mario import distance
from simcore.mario.distance import DistanceRace
from simcore.mario.distance_simulation import Race
from simcore.mario.race_rules import Played, RaceRules, Simulated
from simcore.mario.racers import reading_seconds
from simcore.mario.stars import StarChase
from simcore.stats import batches
from simcore.stats.batches import Progress


def _solving_cost(race: Race) -> Cost:
    if isinstance(race, StarChase):
        raise InputError("A StarChase has no exact solver. Simulate it.")
    field, remedy = checks.instance("race", race, Race).field, "Reduce the turns or the dice."
    spread = distance.spread(field, race.turns)
    if spread > limits.RACE_SPREAD:
        raise InputError(
            f"The racers' totals would spread over {spread:,} spaces between them, and the limit "
            f"is {limits.RACE_SPREAD:,}. {remedy}"
        )
    seconds = distance.solving_seconds(field, race.turns)
    return Cost(seconds, "Adding up the dice", remedy, bulky=spread > limits.HEAVY_SPREAD)


@operation(_solving_cost)
def solve(race: Race, *, progress: Progress | None = None) -> DistanceRace:
    """Each racer's exact chance to be furthest, after every turn."""
    _solving_cost(race).check()
    return distance.add_up(race.field, race.turns, progress)


def _simulating_cost(race: RaceRules[Any, Any], games: int) -> Cost:
    seconds = _playing_cost(race).seconds + race.seconds(batches.check_games(games))
    return Cost(seconds, f"Running {games:,} races", "Reduce the games or the turns.")


@operation(_simulating_cost)
def simulate(
    race: RaceRules[Simulated, Any],
    games: int = 10_000,
    seed: int = 1,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Simulated:
    """Run a `Race` or a `StarChase` many times. The seed alone decides the result."""
    games = batches.check(games, seed, threads, progress)
    _simulating_cost(race, games).check()
    return race.play_many(games, seed, threads, progress)


def _playing_cost(race: RaceRules[Any, Any]) -> Cost:
    if not isinstance(race, RaceRules):
        raise InputError(f"race must be a Race or a StarChase, not {checks.shown(race)}.")
    return Cost(reading_seconds(race.field), "Rolling the dice", "Use smaller dice.")


@operation(_playing_cost)
def play(
    race: RaceRules[Any, Played], seed: int = 1, *, progress: Progress | None = None
) -> Played:
    """Every move of one seeded `Race` or `StarChase`."""
    _playing_cost(race).check()
    return race.play_one(seed, progress)
