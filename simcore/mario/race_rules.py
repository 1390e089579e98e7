"""What the two races share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from simcore.base import checks, limits
from simcore.mario.racers import Dice, Racer, line_up
from simcore.stats.batches import Progress

Simulated = TypeVar("Simulated")
Played = TypeVar("Played")


@dataclass(frozen=True)
class RaceRules(ABC, Generic[Simulated, Played]):
    """Racers and turns. `races.py` checks the arguments of these methods, and their cost."""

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
    def seconds(self, games: int) -> float:
        """About how long so many games take, once the dice are worked out."""

    @abstractmethod
    def play_many(
        self, games: int, seed: int, threads: int | None, progress: Progress | None
    ) -> Simulated:
        """Tally so many games."""

    @abstractmethod
    def play_one(self, seed: int, progress: Progress | None) -> Played:
        """Every move of one game."""
