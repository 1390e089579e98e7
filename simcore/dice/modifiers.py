"""What is written after dice, such as `r1`, `!` or `kh3`, and the order that it may come in."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from lark import Token

from simcore.dice.terms import Condition

_KINDS = {
    "REROLL": "reroll",
    "EXPLODE": "explosion",
    "EXPLODE_ONCE": "explosion",
    "EXTREME": "bound",
    "SELECT": "selection",
    "DROP": "selection",
    "RELATION": "count",
}
_ORDER = ("reroll", "explosion", "bound", "selection", "count")


class Modifier(NamedTuple):
    """Its token says which one it is, and where."""

    token: Token
    condition: Condition | None = None
    number: int | None = None

    @property
    def kind(self) -> str:
        """What it does, however it is spelt."""
        return _KINDS[self.token.type]


def of_kind(kind: str, modifiers: Sequence[Modifier]) -> list[Modifier]:
    """In the order that they were written."""
    return [modifier for modifier in modifiers if modifier.kind == kind]


def faults(modifiers: Sequence[Modifier]) -> Iterator[tuple[Token, str]]:
    """The token and cause of each slip, and of whatever dice tools read in different ways."""
    for earlier, later in combinations(modifiers, 2):
        if cause := _clash(earlier, later):
            yield later.token, cause
    for before, after in pairwise(modifiers):
        if cause := _clash_of_neighbours(before, after):
            yield after.token, cause


def _clash(earlier: Modifier, later: Modifier) -> str | None:
    match earlier.kind, later.kind:
        case "selection", "explosion":  # 4d8k2! is a common way to write 4d8!k2
            return None
        case "explosion", "explosion":
            return "these dice already explode"
        case "reroll", "reroll" if earlier.token != later.token:
            return "the same dice cannot take both r and ro"
        case "bound", "bound" if earlier.token == later.token:
            return f"these dice already have a {later.token}"
    if _ORDER.index(later.kind) < _ORDER.index(earlier.kind):
        return "rerolls come first, then ! or xo, then min and max, and then keeps and drops"
    return None


def _clash_of_neighbours(before: Modifier, after: Modifier) -> str | None:
    if before.number is not None:
        return None
    if before.token.startswith("k") and after.token.startswith("k"):
        return "only one die is left to keep, so this looks like a slip"
    if before.token == "!" and after.kind == "count":
        return "only the highest face explodes; to count dice by their exploded totals, write !!"
    if before.token == "xo" and after.kind == "count":
        return "only one face explodes; to count dice by their totals, name it, as in 3d8xo8>=9"
    return None
