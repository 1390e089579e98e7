"""What a chain's questions are answered with. An ending is a state that steps only to itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from typing import Any, Generic

from simcore.base.results import Result, Summary
from simcore.base.tables import Rows, tabulated
from simcore.markov.exploring import State
from simcore.stats import formats
from simcore.stats.estimate import Estimate, Measure, estimate_cells
from simcore.stats.histogram import CHANCE_COLUMNS, Counts


@dataclass(frozen=True)
class StateClass(Generic[State]):
    """States that can all reach each other. Play never leaves a closed class."""

    states: tuple[State, ...]
    closed: bool


@dataclass(frozen=True)
class Solution(Result, Generic[State]):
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

    def summary(self) -> Summary:
        """The mean turns, and the chance of each ending."""
        kind = "in fractions" if self.is_exact else "in floats"
        figures = _figures(self.mean_turns, self.never, self.endings)
        return Summary(f"How the chain ends: exact, {kind}", figures)

    def is_simulated_by(self, other: object) -> bool:
        """Whether `other` is a simulation with the same endings."""
        return isinstance(other, Simulation) and other.endings.keys() == self.endings.keys()

    @tabulated
    def table(self, simulated: "Simulation[State] | None" = None) -> Rows:
        """A row for each ending, and a last one, with no ending, for games that reach none."""
        self.check_pair(simulated)
        yield "ending", *CHANCE_COLUMNS
        for ending, chance in self.endings.items():
            share = simulated.endings[ending] if simulated else None
            yield ending, chance, *estimate_cells(share)
        if self.never:
            yield None, self.never, *estimate_cells(simulated.never if simulated else None)


@dataclass(frozen=True)
class Simulation(Result, Generic[State]):
    """How some games of a chain ended."""

    games: int
    endings: dict[State, Estimate]
    never: Estimate  # the share that reached a closed class with no ending
    mean_turns: Estimate  # infinite if play may never end
    length: Counts  # the turns of the games that ended

    def summary(self) -> Summary:
        """The mean turns, and the share of each ending."""
        title = f"How the chain ends: simulated from {formats.counted(self.games, 'game')}"
        return Summary(title, _figures(self.mean_turns, self.never, self.endings))

    @tabulated
    def table(self) -> Rows:
        """The rows and columns that a solution has."""
        yield "ending", *CHANCE_COLUMNS
        for ending, share in self.endings.items():
            yield ending, None, *estimate_cells(share)
        if self.never > 0:
            yield None, None, *estimate_cells(self.never)


def _figures(mean_turns: Measure, never: Measure, endings: Mapping[Any, Measure]) -> dict[str, str]:
    figures = {"Mean turns": formats.with_margin(mean_turns, 4) if mean_turns < inf else "infinite"}
    if never > 0:
        figures["Never ends"] = formats.chance(never)
    for ending, chance in endings.items():
        figures[f"Ends at {ending!r}"] = formats.chance(chance)
    return figures
