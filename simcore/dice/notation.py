"""What dice notation means. docs/notation.md is the reference."""

from dataclasses import dataclass
from functools import lru_cache, reduce

from lark import Token, v_args
from lark.exceptions import VisitError
from lark.tree import Meta

from simcore import checks
from simcore.dice import plan, wording
from simcore.dice.distribution import Distribution
from simcore.dice.grammar import syntax, usual_spelling
from simcore.dice.plan import Plan
from simcore.dice.pool_reader import Part, PoolReader
from simcore.dice.presets import PRESETS
from simcore.dice.terms import Extreme, Negative, Operation, Term
from simcore.errors import InputError


@dataclass(frozen=True)
class Expression:
    """Notation that has been read and found affordable, but not yet computed."""

    label: str  # the notation in its usual spelling, without the user's labels and comments
    explosion_depths: tuple[int, ...]  # the cut-off of each exploding pool
    plan: Plan
    term: Term
    presets: tuple[str, ...]  # those that it names

    @property
    def words(self) -> str:
        """How the notation was read, as a sentence fragment."""
        return wording.words(self.term)

    def distribution(self) -> Distribution:
        """Work out the exact chances, in about `plan.seconds`."""
        return Distribution(self.plan.compute())


def parse(text: str) -> Distribution:
    """The exact distribution of dice such as "2d10", "4d6r1kh3", "d{1,3,5}+2" or "Mario+2d2"."""
    return read(text).distribution()


def read(text: str) -> Expression:
    """Check all of the text and its cost, which takes no time to speak of."""
    return _read(checks.instance("Dice notation", text, str))


@lru_cache(maxsize=16)  # a race's dice are read to check it, to cost it and to run it
def _read(text: str) -> Expression:
    tree, label = syntax(text)
    reader = _Reader(text)
    try:
        result = reader.transform(tree)
    except VisitError as error:
        raise error.orig_exc from None
    depths, presets = tuple(reader.explosion_depths), tuple(reader.presets)
    return Expression(label, depths, result.plan, result.term, presets)


@v_args(inline=True, meta=True)
class _Reader(PoolReader):
    """One method for each of the grammar's rules outside a pool."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.presets: list[str] = []

    def number(self, place: Meta, digits: Token) -> Part:
        with self._at(place):
            return Part(int(digits), plan.constant(int(digits)))

    def preset(self, _place: Meta, typed: Token) -> Part:
        name = usual_spelling(typed)
        self.presets.append(name)
        expression = read(PRESETS[name].notation)
        return Part(expression.term, expression.plan)

    def add(self, place: Meta, first: Part, second: Part) -> Part:
        with self._at(place):
            return Part(Operation(first.term, "plus", second.term), first.plan + second.plan)

    def subtract(self, place: Meta, first: Part, second: Part) -> Part:
        with self._at(place):
            return Part(Operation(first.term, "minus", second.term), first.plan + second.plan * -1)

    def negate(self, place: Meta, roll: Part) -> Part:
        with self._at(place):
            return Part(Negative(roll.term), roll.plan * -1)

    def multiply(self, place: Meta, first: Part, second: Part) -> Part:
        with self._at(place):
            for roll, factor in ((first.plan, second.plan), (second.plan, first.plan)):
                if factor.is_constant:
                    return Part(Operation(first.term, "times", second.term), roll * factor.lowest)
            raise InputError("dice can be multiplied by a number, but not by other dice")

    def divide(self, place: Meta, roll: Part, divisor: Part) -> Part:
        with self._at(place):
            if not divisor.plan.is_constant:
                raise InputError("a roll can be divided by a number, but not by dice")
            if divisor.plan.lowest == 0:
                raise InputError("nothing can be divided by 0")
            quotient = roll.plan // divisor.plan.lowest
            return Part(Operation(roll.term, "divided by", divisor.term), quotient)

    def extreme(self, place: Meta, function: Token, *rolls: Part) -> Part:
        terms, plans = zip(*rolls, strict=True)
        with self._at(place):
            if len(rolls) == 1:
                raise InputError(
                    f"{function} needs two or more rolls with commas between; "
                    "for one die of a pool, write 2d6kh or 2d6kl"
                )
            if function == "max":
                return Part(Extreme("highest", terms), reduce(plan.higher, plans))
            return Part(Extreme("lowest", terms), reduce(plan.lower, plans))
