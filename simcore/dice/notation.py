"""What dice notation means. docs/notation.md is the reference."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from lark import Token, Transformer_NonRecursive, Tree, v_args
from lark.exceptions import VisitError
from lark.tree import Meta

from simcore import checks, limits
from simcore.dice import arithmetic, plan, wording
from simcore.dice.arithmetic import Ways
from simcore.dice.distribution import Distribution
from simcore.dice.grammar import NotationError, syntax_tree, tidy
from simcore.dice.plan import Plan
from simcore.dice.terms import Negative, Operation, Pool, Selection, Term
from simcore.errors import InputError


@dataclass(frozen=True)
class Expression:
    """Notation that has been read and found affordable, but not yet computed."""

    label: str
    explosion_depths: tuple[int, ...]  # the cut-off of each exploding pool
    plan: Plan
    term: Term

    @property
    def words(self) -> str:
        """How the notation was read, as a sentence fragment."""
        return wording.words(self.term)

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
    return Expression(tidy(text), tuple(reader.explosion_depths), result.plan, result.term)


class _Part(NamedTuple):
    """Some of an expression: what it says, and how to compute it."""

    term: Term
    plan: Plan


@v_args(inline=True, meta=True)
class _Reader(Transformer_NonRecursive[Token, _Part]):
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

    def number(self, place: Meta, digits: Token) -> _Part:
        with self._at(place):
            return _Part(int(digits), plan.constant(int(digits)))

    def add(self, place: Meta, first: _Part, second: _Part) -> _Part:
        with self._at(place):
            return _Part(Operation(first.term, "plus", second.term), first.plan + second.plan)

    def subtract(self, place: Meta, first: _Part, second: _Part) -> _Part:
        with self._at(place):
            return _Part(Operation(first.term, "minus", second.term), first.plan + second.plan * -1)

    def negate(self, place: Meta, roll: _Part) -> _Part:
        with self._at(place):
            return _Part(Negative(roll.term), roll.plan * -1)

    def multiply(self, place: Meta, first: _Part, second: _Part) -> _Part:
        with self._at(place):
            for roll, factor in ((first.plan, second.plan), (second.plan, first.plan)):
                if factor.lowest == factor.highest:
                    return _Part(Operation(first.term, "times", second.term), roll * factor.lowest)
            raise InputError("dice can be multiplied by a number, but not by other dice")

    def sides(self, place: Meta, digits: Token) -> Sequence[int]:
        with self._at(place):
            if not 1 <= int(digits) <= limits.DICE_SIDES:
                raise InputError(f"a die has from 1 side to the limit of {limits.DICE_SIDES:,}")
            self._count_faces(int(digits))
            return range(1, int(digits) + 1)

    def percentile(self, _place: Meta) -> Sequence[int]:
        return range(1, 101)

    def fudge(self, _place: Meta) -> Sequence[int]:
        return (-1, 0, 1)

    def listed(self, _place: Meta, *faces: int) -> Sequence[int]:
        return faces

    def face(self, _place: Meta, sign: Token | None, digits: Token) -> int:
        return int(f"{sign or ''}{digits}")

    def pool(
        self,
        place: Meta,
        digits: Token | None,
        faces: Sequence[int],
        explodes: Token | None,
        *steps: Tree[Token],
    ) -> _Part:
        count = int(digits or 1)
        with self._at(place):
            if count > limits.DICE_COUNT:
                raise InputError(f"the limit is {limits.DICE_COUNT:,} dice at a time")
        die: Ways = Counter(faces)
        depth = 0
        if explodes:
            with self._at(explodes):
                depth = plan.explosion_depth(die)
                self.explosion_depths.append(depth)
                self._count_faces(depth * len(die))
                die = arithmetic.explode(die, depth)
        selections = tuple(map(_selection, steps))
        kept = range(count)
        for step, selection in zip(steps, selections, strict=True):
            with self._at(step.meta):
                kept = _select(kept, selection)
        with self._at(place):
            return _Part(Pool(count, faces, depth, selections), plan.pool(die, count, kept))


def _selection(step: Tree[Token]) -> Selection:
    how, digits = step.children
    number = int(str(digits or 1))
    match str(how):
        case "k" | "kh":
            return Selection("keep", "highest", number)
        case "kl":
            return Selection("keep", "lowest", number)
        case "dh":
            return Selection("drop", "highest", number)
        case _:
            return Selection("drop", "lowest", number)


def _select(dice: range, selection: Selection) -> range:
    """The places that remain after one keep or drop, with the dice sorted from low to high."""
    action, number = selection.action, selection.number
    if number > len(dice):
        raise InputError(f"there are too few dice to {action} {number:,} of {len(dice):,}")
    if selection.end == "lowest":
        chosen, others = dice[:number], dice[number:]
    else:
        others, chosen = dice[: len(dice) - number], dice[len(dice) - number :]
    left = chosen if action == "keep" else others
    if dice and not left:
        raise InputError(f"no die is left if you {action} {number:,} of {len(dice):,}")
    return left
