"""What dice notation means. docs/notation.md is the reference."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from lark import Token, Transformer_NonRecursive, Tree, v_args
from lark.exceptions import VisitError
from lark.tree import Meta

from simcore import checks, limits
from simcore.dice import arithmetic, plan
from simcore.dice.arithmetic import Ways
from simcore.dice.distribution import Distribution
from simcore.dice.grammar import NotationError, syntax_tree, tidy
from simcore.dice.plan import Plan
from simcore.errors import InputError


@dataclass(frozen=True)
class Expression:
    """Notation that has been read and found affordable, but not yet computed."""

    label: str
    explosion_depths: tuple[int, ...]  # the cut-off of each exploding pool
    plan: Plan

    def distribution(self) -> Distribution:
        return Distribution(self.plan.compute())


def parse(text: str) -> Distribution:
    """The exact distribution of dice such as "2d10", "4d6kh3" or "d{1,3,3,3,5,6} + 2"."""
    return read(text).distribution()


def read(text: str) -> Expression:
    """Check all of the text and its cost, which takes no time to speak of."""
    reader = _Reader(checks.instance("Dice notation", text, str))
    try:
        result = reader.transform(syntax_tree(text))
    except VisitError as error:
        raise error.orig_exc from None
    return Expression(tidy(text), tuple(reader.explosion_depths), result)


@v_args(inline=True, meta=True)
class _Reader(Transformer_NonRecursive[Token, Plan]):
    """One method for each rule of the grammar."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text
        self._faces = 0
        self.explosion_depths: list[int] = []

    @contextmanager
    def _at(self, place: Meta | Token) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise NotationError(self._text, place.start_pos or 0, str(error)) from None

    def _count_faces(self, faces: int) -> None:
        """Dice are laid out face by face as they are read, so that needs a limit of its own."""
        self._faces += faces
        if self._faces > limits.DICE_OUTCOMES:
            raise InputError(f"the dice pass the limit of {limits.DICE_OUTCOMES:,} faces in all")

    def number(self, place: Meta, digits: Token) -> Plan:
        with self._at(place):
            return plan.constant(int(digits))

    def add(self, place: Meta, first: Plan, second: Plan) -> Plan:
        with self._at(place):
            return first + second

    def subtract(self, place: Meta, first: Plan, second: Plan) -> Plan:
        with self._at(place):
            return first + second * -1

    def negate(self, place: Meta, roll: Plan) -> Plan:
        with self._at(place):
            return roll * -1

    def multiply(self, place: Meta, first: Plan, second: Plan) -> Plan:
        with self._at(place):
            for roll, factor in ((first, second), (second, first)):
                if factor.lowest == factor.highest:
                    return roll * factor.lowest
            raise InputError("dice can be multiplied by a number, but not by other dice")

    def sides(self, place: Meta, digits: Token) -> Ways:
        with self._at(place):
            if not 1 <= int(digits) <= limits.DICE_SIDES:
                raise InputError(f"a die has from 1 side to the limit of {limits.DICE_SIDES:,}")
            self._count_faces(int(digits))
            return dict.fromkeys(range(1, int(digits) + 1), 1)

    def percentile(self, _place: Meta) -> Ways:
        return dict.fromkeys(range(1, 101), 1)

    def fudge(self, _place: Meta) -> Ways:
        return dict.fromkeys((-1, 0, 1), 1)

    def listed(self, _place: Meta, *faces: int) -> Ways:
        return Counter(faces)

    def face(self, _place: Meta, sign: Token | None, digits: Token) -> int:
        return int(f"{sign or ''}{digits}")

    def pool(
        self,
        place: Meta,
        digits: Token | None,
        die: Ways,
        explodes: Token | None,
        *selections: Tree[Token],
    ) -> Plan:
        count = int(digits or 1)
        with self._at(place):
            if count > limits.DICE_COUNT:
                raise InputError(f"the limit is {limits.DICE_COUNT:,} dice at a time")
        if explodes:
            with self._at(explodes):
                self.explosion_depths.append(plan.explosion_depth(die))
                self._count_faces(self.explosion_depths[-1] * len(die))
                die = arithmetic.explode(die, self.explosion_depths[-1])
        kept = range(count)
        for selection in selections:
            with self._at(selection.meta):
                how, number = selection.children
                kept = _select(kept, str(how), int(str(number or 1)))
        with self._at(place):
            return plan.pool(die, count, kept)


def _select(dice: range, how: str, number: int) -> range:
    """The places that remain after one keep or drop, with the dice sorted from low to high."""
    if number > len(dice):
        verb = "keep" if how.startswith("k") else "drop"
        raise InputError(f"there are too few dice to {verb} {number:,} of {len(dice):,}")
    rest = len(dice) - number
    match how:
        case "k" | "kh":
            return dice[rest:]
        case "kl":
            return dice[:number]
        case "dh":
            return dice[:rest]
        case _:
            return dice[number:]
