"""A ready-made result for a puzzle that asks about one whole number, such as a score."""

from dataclasses import dataclass
from typing import Any, Generic

from simcore.base.results import Result, Summary
from simcore.base.tables import DataTable
from simcore.stats.histogram import Histogram, M


@dataclass(frozen=True)
class Quantity(Result, Generic[M]):
    """A named histogram: `Chances` from a solver, or `Counts` from a simulation."""

    title: str  # "Rolls to see every face"
    unit: str  # "Rolls"
    histogram: Histogram[M]
    rules: object = None  # of the game, so that no other game's simulation is set beside it

    @property
    def mean(self) -> M:
        """The average value."""
        return self.histogram.mean()

    def summary(self) -> Summary:
        """The histogram's figures, under this title."""
        plain = self.histogram.summary()
        return Summary(f"{self.title}: {plain.title.lower()}", plain.figures)

    def is_simulated_by(self, other: object) -> bool:
        """Whether `other` counts the same thing."""
        return (
            isinstance(other, Quantity)
            and (other.title, other.rules) == (self.title, self.rules)
            and self.histogram.is_simulated_by(other.histogram)
        )

    def table(self, simulated: "Quantity[Any] | None" = None) -> DataTable:
        """A row for each value."""
        self.check_pair(simulated)
        return self.histogram.table(simulated.histogram if simulated else None)
