"""The parts of a dice expression, as they were read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Selection:
    """One step such as "keep the highest 3"."""

    action: Literal["keep", "drop"]
    end: Literal["highest", "lowest"]
    number: int


@dataclass(frozen=True)
class Pool:
    """Like dice, thrown together. Those that the selections leave are added up."""

    count: int
    faces: Sequence[int]
    explosion_depth: int  # 0 if the dice do not explode
    selections: tuple[Selection, ...]


@dataclass(frozen=True)
class Negative:
    """A term with its sign changed."""

    term: "Term"


@dataclass(frozen=True)
class Operation:
    """A sum, a difference or a product."""

    first: "Term"
    operator: Literal["plus", "minus", "times"]
    second: "Term"


Term = int | Pool | Negative | Operation
"""A whole expression, or any part of one that has a value."""
