"""A tab's data as CSV."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from simcore.estimate import Estimate

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


@dataclass(frozen=True)
class Download:
    """Rows are made only when someone asks for the file. Released columns must never change."""

    name: str
    columns: str  # the header line
    rows: Callable[[], Iterable[Sequence[object]]]

    def csv(self) -> bytes:
        file = io.StringIO()
        writer = csv.writer(file)
        writer.writerow(self.columns.split(","))
        writer.writerows(map(_cell, row) for row in self.rows())
        return file.getvalue().encode()


def estimate(value: Estimate | None) -> tuple[float | None, float | None]:
    """Two cells: the value and its standard error."""
    return (value.value, value.error) if value else (None, None)


def fraction(value: Fraction | float) -> tuple[float, int | None, int | None]:
    """Three cells: a decimal, then the whole numerator and denominator if there are any."""
    if isinstance(value, Fraction):
        return float(value), value.numerator, value.denominator
    return value, None, None


def _cell(value: object) -> object:
    if isinstance(value, Fraction):
        return float(value)  # a spreadsheet would read 1/2 as a date
    if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value
