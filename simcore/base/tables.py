"""A result's data, from which both its DataFrame and its CSV are made."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import wraps
from itertools import islice
from numbers import Integral
from typing import TYPE_CHECKING, Any, ParamSpec

if TYPE_CHECKING:
    import pandas as pd

Arguments = ParamSpec("Arguments")
Row = Sequence[object]
Rows = Iterator[Row]

_MOST_ROWS_SHOWN = 20
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


@dataclass(frozen=True, repr=False)
class DataTable:
    """Named columns, and a function that makes the rows on request. None is an empty cell."""

    columns: tuple[str, ...]
    rows: Callable[[], Iterable[Row]]

    def to_csv(self) -> str:
        """With a header row. Text that a spreadsheet would run as a formula gets an apostrophe."""
        file = io.StringIO()
        writer = csv.writer(file)
        writer.writerow(map(_csv_cell, self.columns))
        writer.writerows(map(_csv_cell, row) for row in self.rows())
        return file.getvalue()

    def to_frame(self) -> "pd.DataFrame":
        """The same cells as a DataFrame. Fractions become floats, and whole numbers stay whole."""
        import pandas as pd  # the dashboard must never load it: see docs/architecture.md

        rows = [list(map(_plain_cell, row)) for row in self.rows()]
        columns = {name: [row[index] for row in rows] for index, name in enumerate(self.columns)}
        return pd.DataFrame(
            {name: pd.Series(cells, dtype=_dtype(cells)) for name, cells in columns.items()}
        )

    def __repr__(self) -> str:
        return repr(self.to_frame())

    def _repr_html_(self) -> str:
        return self.to_frame().to_html(max_rows=_MOST_ROWS_SHOWN)


def tabulated(write: Callable[Arguments, Rows]) -> Callable[Arguments, DataTable]:
    """Make a table of a generator that yields the names of the columns, and then each row.

    Whatever comes before the names runs at once, so that is where to refuse bad arguments.
    """

    @wraps(write)
    def table(*args: Arguments.args, **kwargs: Arguments.kwargs) -> DataTable:
        columns = next(write(*args, **kwargs))
        return DataTable(tuple(map(str, columns)), lambda: islice(write(*args, **kwargs), 1, None))

    return table


def fraction_cells(value: Fraction | float) -> tuple[float, int | None, int | None]:
    """Three cells: a decimal, then the whole numerator and denominator if there are any."""
    if isinstance(value, Fraction):
        return float(value), value.numerator, value.denominator
    return value, None, None


def _plain_cell(value: object) -> Any:
    return float(value) if isinstance(value, Fraction) else value


def _csv_cell(value: object) -> object:
    if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS):
        return f"'{value}"
    return _plain_cell(value)  # a spreadsheet would read 1/2 as a date


def _dtype(cells: list[Any]) -> str | None:
    """Left to itself, pandas would round whole numbers to floats wherever a cell is empty."""
    filled = [cell for cell in cells if cell is not None]
    if not filled:
        return "float64"
    if not all(isinstance(cell, Integral) and not isinstance(cell, bool) for cell in filled):
        return None
    if max(map(abs, filled)) >= 2**63:
        return "object"
    return "int64" if len(filled) == len(cells) else "Int64"
