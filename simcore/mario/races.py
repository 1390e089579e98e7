"""The rules of the two races, and the three things to do with them: solve, simulate and play."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from simcore.base import checks, limits
from simcore.base.operations import Cost, operation
from simcore.errors import InputError
from simcore.mario import distance, distance_simulation, stars
from simcore.mario.distance import DistanceRace
from simcore.mario.distance_simulation import DistanceReplay, DistanceSimulation
from simcore.mario.racers import Dice, Racer, line_up, reading_seconds
from simcore.mario.stars import StarRace, StarReplay
from simcore.stats import batches
from simcore.stats.batches import Progress

Simulated = TypeVar("Simulated")
Played = TypeVar("Played")


@dataclass(frozen=True)
class _Rules(ABC, Generic[Simulated, Played]):
    """What the races share. The type's parameters are what `simulate` and `play` give."""

    racers: Iterable[Dice]  # kept as a tuple
    turns: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "racers", checks.listed("racers", self.racers, 2, limits.RACERS))
        line_up(self.racers)
        checks.whole_fields(self, turns=(1, limits.RACE_TURNS))

    @property
    def field(self) -> tuple[Racer, ...]:
        """The racers, read and labelled."""
        return line_up(self.racers)

    @abstractmethod
    def _seconds(self, games: int) -> float: ...

    @abstractmethod
    def _simulate(
        self, games: int, seed: int, threads: int | None, progress: Progress | None
    ) -> Simulated: ...

    @abstractmethod
    def _play(self, seed: int, progress: Progress | None) -> Played: ...


@dataclass(frozen=True)
class Race(_Rules[DistanceSimulation, DistanceReplay]):
    """Two to six racers throw their own dice for some turns, and the furthest wins."""

    turns: int = 20

    def _seconds(self, games: int) -> float:
        return distance_simulation.simulating_seconds(self.field, self.turns, games)

    def _simulate(
        self, games: int, seed: int, threads: int | None, progress: Progress | None
    ) -> DistanceSimulation:
        return distance_simulation.play_many(self.field, self.turns, games, seed, threads, progress)

    def _play(self, seed: int, progress: Progress | None) -> DistanceReplay:
        return distance_simulation.play_one(self.field, self.turns, seed, progress)


@dataclass(frozen=True)
class StarChase(_Rules[StarRace, StarReplay]):
    """Two to six racers lap a board after a star that moves when taken. Most stars wins."""

    turns: int = 60
    spaces: int = 80

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.whole_fields(self, spaces=(4, limits.SPACES))
        for racer in self.field:
            if racer.bounds[0] < 0:
                raise InputError(
                    f"{racer.label} can roll {racer.bounds[0]}, and nobody may move backwards in "
                    "the star race. Use dice whose lowest roll is 0 or more."
                )

    def _seconds(self, games: int) -> float:
        return stars.simulating_seconds(self.field, self.turns, games)

    def _simulate(
        self, games: int, seed: int, threads: int | None, progress: Progress | None
    ) -> StarRace:
        return stars.play_many(self.field, self.turns, self.spaces, games, seed, threads, progress)

    def _play(self, seed: int, progress: Progress | None) -> StarReplay:
        return stars.play_one(self.field, self.turns, self.spaces, seed, progress)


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


def _simulating_cost(race: _Rules[Any, Any], games: int) -> Cost:
    seconds = _checked(race)._seconds(batches.check_games(games))
    return Cost(seconds, f"Running {games:,} races", "Reduce the games or the turns.")


@operation(_simulating_cost)
def simulate(
    race: _Rules[Simulated, Any],
    games: int = 10_000,
    seed: int = 1,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Simulated:
    """Run a `Race` or a `StarChase` many times. The seed alone decides the result."""
    games = batches.check(games, seed, threads, progress)
    _simulating_cost(race, games).check()
    return race._simulate(games, seed, threads, progress)


def _playing_cost(race: _Rules[Any, Any]) -> Cost:
    return Cost(reading_seconds(_checked(race).field), "Rolling the dice", "Use smaller dice.")


@operation(_playing_cost)
def play(race: _Rules[Any, Played], seed: int = 1, *, progress: Progress | None = None) -> Played:
    """Every move of one seeded `Race` or `StarChase`."""
    _playing_cost(race).check()
    return race._play(seed, progress)


def _checked(race: object) -> _Rules[Any, Any]:
    if isinstance(race, _Rules):
        return race
    raise InputError(f"race must be a Race or a StarChase, not {checks.shown(race)}.")
