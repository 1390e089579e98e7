"""What exact and simulated answers have in common."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeVar

from simcore import checks
from simcore.custom.errors import ProgramError
from simcore.errors import InputError
from simcore.histogram import Histogram

Value = bool | int | str
Weight = TypeVar("Weight", int, float)
Kind = Literal["number", "truth", "label"]
"""Whole numbers; True and False alone; or strings, perhaps with numbers among them."""


def kind_of(types: Iterable[type]) -> Kind:
    """The kind of a result whose values have these types."""
    seen = set(types)
    if str in seen:
        return "label"
    return "truth" if seen == {bool} else "number"


def check_numeric(kind: Kind, name: str) -> None:
    """Refuse to treat strings as numbers."""
    if kind == "label":
        raise InputError(f"`{name}` can be a string, so it has only `chance` and `chances`.")


def checked_value(value: object) -> Value:
    """`value`, if a result could have it."""
    if isinstance(value, bool | str):
        return value
    return checks.whole("value", value, -(2**63), 2**63)


def listed(
    kind: Kind, numbers: Histogram[Any], labels: Mapping[str, Weight]
) -> dict[Value, Weight]:
    """Numbers and strings in one table."""
    values = (numbers.values.astype(bool) if kind == "truth" else numbers.values).tolist()
    return dict([*zip(values, numbers.weights.tolist(), strict=True), *labels.items()])


def all_left_out(line: int) -> ProgramError:
    """The error for a game that gives no result."""
    return ProgramError("Every game returns None, and so is left out. Return a result.", line)
