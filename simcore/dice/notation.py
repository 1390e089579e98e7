"""What dice notation means. docs/notation.md is the reference."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce

from lark import Token, Tree, v_args
from lark.exceptions import VisitError
from lark.tree import Meta

from simcore.base import checks, limits
from simcore.dice import arithmetic, plan, throwing
from simcore.dice.arithmetic import Ways
from simcore.dice.distribution import Distribution
from simcore.dice.grammar import NotationError, syntax, usual_spelling
from simcore.dice.modifiers import Modifier
from simcore.dice.plan import Plan
from simcore.dice.pool_reader import Part, PoolReader
from simcore.dice.presets import PRESETS
from simcore.dice.terms import (
    Compared,
    Condition,
    Extreme,
    Negative,
    Operation,
    Reroll,
    Rerolled,
    Term,
)
from simcore.errors import InputError


@dataclass(frozen=True)
class Expression:
    """Notation that has been read and found affordable, but not yet computed."""

    label: str  # the notation in its usual spelling, without the user's labels and comments
    explosion_depths: tuple[int, ...]  # the cut-off of each exploding pool
    plan: Plan
    term: Term
    presets: tuple[str, ...]  # those that it names, outside any sum that is rerolled

    def distribution(self) -> Distribution:
        """Work out the exact chances, in about `plan.seconds`."""
        return Distribution(self.plan.compute())


def parse(text: str) -> Distribution:
    """The exact distribution of dice such as "2d10", "4d6r1kh3", "d{1,3,5}+2" or "Mario+2d2"."""
    return read(text).distribution()


def read(text: str) -> Expression:
    """Check all of the text and its cost, which takes a tenth of a second at most."""
    return _read(checks.instance("Dice notation", text, str))


@lru_cache(maxsize=16)  # a race's dice are read to check it, to cost it and to run it
def _read(text: str) -> Expression:
    tree, label = syntax(text)
    reader = _Reader(text)
    try:
        result = reader.transform(tree)
    except VisitError as error:
        fault, rule = error.orig_exc, error.obj
        if type(fault) is InputError and isinstance(rule, Tree):  # it has no position yet
            fault = NotationError(text, rule.meta.start_pos, str(fault))
        raise fault from None
    depths, presets = tuple(reader.explosion_depths), tuple(reader.presets.values())
    return Expression(label, depths, result.plan, result.term, presets)


@v_args(inline=True)
class _Reader(PoolReader):
    """One method for each of the grammar's rules outside a pool."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.presets: dict[int, str] = {}  # by position
        self._seconds_spent = 0.0

    def number(self, digits: Token) -> Part:
        return Part(int(digits), plan.constant(int(digits)))

    def preset(self, typed: Token) -> Part:
        name = self.presets[typed.start_pos or 0] = usual_spelling(typed)
        expression = read(PRESETS[name].notation)
        return Part(expression.term, expression.plan)

    def add(self, first: Part, second: Part) -> Part:
        return Part(Operation(first.term, "plus", second.term), first.plan + second.plan)

    def subtract(self, first: Part, second: Part) -> Part:
        return Part(Operation(first.term, "minus", second.term), first.plan + second.plan * -1)

    def negate(self, roll: Part) -> Part:
        return Part(Negative(roll.term), roll.plan * -1)

    def multiply(self, first: Part, second: Part) -> Part:
        for roll, factor in ((first.plan, second.plan), (second.plan, first.plan)):
            if factor.is_constant:
                return Part(Operation(first.term, "times", second.term), roll * factor.lowest)
        raise InputError("dice can be multiplied by a number, but not by other dice")

    def divide(self, roll: Part, divisor: Part) -> Part:
        if not divisor.plan.is_constant:
            raise InputError("a roll can be divided by a number, but not by dice")
        if divisor.plan.lowest == 0:
            raise InputError("nothing can be divided by 0")
        quotient = roll.plan // divisor.plan.lowest
        return Part(Operation(roll.term, "divided by", divisor.term), quotient)

    def extreme(self, function: Token, *rolls: Part) -> Part:
        terms, plans = zip(*rolls, strict=True)
        if len(rolls) == 1:
            raise InputError(
                f"{function} needs two or more rolls with commas between; "
                "for one die of a pool, write 2d6kh or 2d6kl"
            )
        if function == "max":
            return Part(Extreme("highest", terms), reduce(plan.higher, plans))
        return Part(Extreme("lowest", terms), reduce(plan.lower, plans))

    @v_args(inline=True, meta=True)
    def rerolled(self, meta: Meta, roll: Part, *rerolls: Modifier) -> Part:
        self._check_order(rerolls)
        # Nothing says whether a face that is thrown again pays its coins.
        self.presets = {at: name for at, name in self.presets.items() if at < meta.start_pos}
        before = self._work_out(roll.plan)
        reroll, after = self._rerolled(before, rerolls)
        term = Rerolled(roll.term, reroll, _mean_throws(before, reroll))
        if throwing.effort(term) > limits.DICE_REROLLED:
            raise InputError(
                f"rerolling this would pass the limit of {limits.DICE_REROLLED:,} dice "
                "thrown for one result"
            )
        return Part(term, plan.known(after))

    def compare(self, roll: Part, relation: Token, number: int) -> Part:
        condition = Condition(usual_spelling(relation), number)
        term = Compared(roll.term, condition)
        if condition.relation != "=":
            return Part(term, plan.compared(roll.plan, condition))
        hits = arithmetic.mapped(self._work_out(roll.plan), lambda total: int(total == number))
        return Part(term, plan.known(hits))

    def _work_out(self, roll: Plan) -> Ways:
        """For a part whose bounds depend on just which totals can come up."""
        self._seconds_spent += roll.seconds
        if self._seconds_spent * 1000 > limits.DICE_READING_MILLISECONDS:
            raise InputError(
                "sums that are rerolled or compared with = would pass the limit of "
                f"{limits.DICE_READING_MILLISECONDS} milliseconds to work out"
            )
        return roll.compute()


def _mean_throws(roll: Ways, reroll: Reroll) -> float:
    """Cut off at a number that is refused anyway, since a float cannot hold every one."""
    again = Fraction(sum(roll[total] for total in reroll.unwanted(roll)), sum(roll.values()))
    return float(1 + again if reroll.once else min(1 / (1 - again), Fraction(limits.DICE_REROLLED)))
