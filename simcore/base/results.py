"""What every result can do: print itself, show itself in a notebook, and give its data."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from itertools import islice
from typing import TYPE_CHECKING, Any

from simcore.base.tables import DataTable
from simcore.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

_MOST_LINES = 10
_MOST_ENTRIES = 6


@dataclass(frozen=True)
class Summary:
    """A title and a few labelled figures, all of them plain text."""

    title: str
    figures: Mapping[str, object]

    def text(self) -> str:
        """The title, then a line for each figure."""
        lines = self._lines()
        width = max((len(label) for label, _ in lines), default=0)
        figures = (f"  {label:<{width}}  {value}" for label, value in lines)
        return "\n".join([self.title, *figures])

    def html(self) -> str:
        """The same as a table."""
        rows = "".join(
            f'<tr><th style="text-align: left">{escape(label)}</th>'
            f'<td style="text-align: left">{escape(value)}</td></tr>'
            for label, value in self._lines()
        )
        caption = f'<caption style="caption-side: top">{escape(self.title)}</caption>'
        return f"<table>{caption}{rows}</table>"

    def _lines(self) -> list[tuple[str, str]]:
        lines = [(label, str(value)) for label, value in islice(self.figures.items(), _MOST_LINES)]
        if left_out := len(self.figures) - len(lines):
            lines.append(("…", f"and {left_out:,} more"))
        return lines


class Result(ABC):
    """Write `summary` and `table`, and printing, notebook display and `to_frame` follow."""

    def __init_subclass__(cls, **settings: Any) -> None:
        super().__init_subclass__(**settings)
        # A dataclass writes a repr of its own, unless the class itself already has one.
        if "__repr__" not in vars(cls):
            cls.__repr__ = Result.__repr__  # type: ignore[method-assign]

    @abstractmethod
    def summary(self) -> Summary:
        """The few figures that are printed."""

    @abstractmethod
    def table(self) -> DataTable:
        """The data, most easily `tabulated`. If it has columns for a simulation, it takes one."""

    def to_frame(self, simulated: "Result | None" = None) -> "pd.DataFrame":
        """The data as a tidy DataFrame, with a simulation's figures beside it if one is given."""
        if simulated is None:
            return self.table().to_frame()
        self.check_pair(simulated)
        table: DataTable = self.table(simulated)  # type: ignore[call-arg]
        return table.to_frame()

    def is_simulated_by(self, other: object) -> bool:
        """Whether `other` is a simulation that can be set beside this. Few results take one."""
        return False

    def check_pair(self, simulated: object) -> None:
        """Refuse anything but None or a simulation that belongs beside this result."""
        if simulated is not None and not self.is_simulated_by(simulated):
            raise InputError(
                f"This {type(simulated).__name__} cannot be set beside this {type(self).__name__}. "
                "Give an exact result first, and then a simulation of the same game."
            )

    def __repr__(self) -> str:
        return self.summary().text()

    def _repr_html_(self) -> str:
        return self.summary().html()


def first_few(entries: Iterable[object]) -> str:
    """The start of a list, short enough for one line of a summary."""
    shown = list(map(str, islice(entries, _MOST_ENTRIES + 1)))
    if len(shown) > _MOST_ENTRIES:
        shown[-1] = "…"
    return ", ".join(shown) or "none"
