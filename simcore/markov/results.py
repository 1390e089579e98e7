"""What a chain's questions are answered with. An ending is a state that steps only to itself."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Generic

from simcore.estimate import Estimate
from simcore.histogram import Counts
from simcore.markov.exploring import State


@dataclass(frozen=True)
class StateClass(Generic[State]):
    """States that can all reach each other. Play never leaves a closed class."""

    states: tuple[State, ...]
    closed: bool


@dataclass(frozen=True)
class Solution(Generic[State]):
    """How a chain ends: in fractions, or in floats with bounds on their errors."""

    endings: dict[State, Fraction] | dict[State, float]
    never: Fraction | float  # the chance of reaching no ending
    mean_turns: Fraction | float  # infinite if play may never end
    chance_error: float = 0.0  # holds for `never` and for each ending
    mean_error: float = 0.0

    @property
    def is_exact(self) -> bool:
        """Whether the figures are fractions."""
        return isinstance(self.never, Fraction)


@dataclass(frozen=True)
class Simulation(Generic[State]):
    """How some games of a chain ended."""

    games: int
    endings: dict[State, Estimate]
    never: Estimate  # the share that reached a closed class with no ending
    mean_turns: Estimate  # infinite if play may never end
    length: Counts  # the turns of the games that ended
