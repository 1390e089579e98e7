"""The parts of a dice expression, as they were read."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

_RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


@dataclass(frozen=True)
class Condition:
    """Something that a die may show, such as "4 or more"."""

    relation: str  # <, <=, =, >= or >
    number: int

    def holds(self, shown: Any) -> Any:
        """Whether a die meets it, or which of an array of dice do."""
        return _RELATIONS[self.relation](shown, self.number)


@dataclass(frozen=True)
class Reroll:
    """A die that meets any of the conditions is thrown again: once, or until it meets none."""

    conditions: tuple[Condition, ...]
    once: bool

    def unwanted(self, totals: Iterable[int]) -> set[int]:
        """Those of the totals that are thrown again."""
        return {total for total in totals for each in self.conditions if each.holds(total)}


@dataclass(frozen=True)
class Explosion:
    """A die that shows `face` is rolled again and added to, at most `depth` times."""

    face: int
    depth: int
    once: bool  # if not, the depth is only where the chances become negligible


@dataclass(frozen=True)
class Die:
    """One die, with all that happens to it before it is compared with others."""

    faces: Sequence[int]
    reroll: Reroll | None = None
    explosion: Explosion | None = None
    floor: int | None = None  # the least that it counts as, explosions included
    ceiling: int | None = None


@dataclass(frozen=True)
class Selection:
    """One step such as "keep the highest 3"."""

    action: Literal["keep", "drop"]
    end: Literal["highest", "lowest"]
    number: int


@dataclass(frozen=True)
class Pool:
    """Like dice, thrown together. Those that the selections leave are added up, or counted."""

    count: "Term"
    most: int  # the highest that `count` can be
    die: Die
    selections: tuple[Selection, ...]
    success: Condition | None  # if given, the result is how many dice meet it


@dataclass(frozen=True)
class Negative:
    """A term with its sign changed."""

    term: "Term"


@dataclass(frozen=True)
class Operation:
    """A sum, a difference, a product, or a quotient rounded down."""

    first: "Term"
    operator: Literal["plus", "minus", "times", "divided by"]
    second: "Term"


@dataclass(frozen=True)
class Extreme:
    """The highest or the lowest of several rolls."""

    end: Literal["highest", "lowest"]
    terms: tuple["Term", ...]


@dataclass(frozen=True)
class Rerolled:
    """A roll that is thrown again as a whole."""

    term: "Term"
    reroll: Reroll
    mean_throws: float


@dataclass(frozen=True)
class Compared:
    """1 if a whole roll meets the condition, and otherwise 0."""

    term: "Term"
    condition: Condition


Term = int | Pool | Negative | Operation | Extreme | Rerolled | Compared
"""A whole expression, or any part of one that has a value."""
