"""What the notation for one pool means: how many dice, which, and what is done with them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import NamedTuple

from lark import Token, Transformer_NonRecursive, v_args

from simcore.base import limits
from simcore.dice import arithmetic, plan
from simcore.dice.arithmetic import Ways
from simcore.dice.grammar import NotationError, usual_spelling
from simcore.dice.modifiers import Modifier, faults, of_kind
from simcore.dice.plan import Plan
from simcore.dice.terms import Condition, Die, Explosion, Pool, Reroll, Selection, Term
from simcore.errors import InputError


class Part(NamedTuple):
    """Some of an expression: what it says, and how to compute it."""

    term: Term
    plan: Plan


@v_args(inline=True)
class PoolReader(Transformer_NonRecursive[Token, Part]):
    """One method for each of the grammar's rules within a pool."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text
        self._faces = 0
        self._cases = 0
        self.explosion_depths: list[int] = []

    def sides(self, digits: Token) -> Sequence[int]:
        """The faces of `d6`."""
        _check_sides(int(digits))
        self._count_faces(int(digits))
        return range(1, int(digits) + 1)

    def percentile(self) -> Sequence[int]:
        """The faces of `d%`."""
        return range(1, 101)

    def fudge(self, _letter: Token) -> Sequence[int]:
        """The faces of `dF`."""
        return (-1, 0, 1)

    def listed(self, *runs: Sequence[int]) -> Sequence[int]:
        """The faces of `d{1,3,5..8}`."""
        _check_sides(sum(map(len, runs)))
        return tuple(chain(*runs))

    def run(self, first: int, last: int | None) -> Sequence[int]:
        """One listed face, or a range of them."""
        if last is None:
            return (first,)
        if last < first:
            raise InputError("a range of faces must run from low to high")
        _check_sides(last - first + 1)
        self._count_faces(last - first + 1)
        return range(first, last + 1)

    def integer(self, sign: Token | None, digits: Token) -> int:
        """A face, or a number to compare one with."""
        return -int(digits) if sign == "-" else int(digits)

    def reroll(self, how: Token, relation: Token | None, number: int) -> Modifier:
        """`r1` or `ro<3`."""
        return Modifier(how, Condition(usual_spelling(relation) if relation else "=", number))

    def explode(self, mark: Token, face: Token | None = None) -> Modifier:
        """`!`, `!!`, `xo` or `xo8`."""
        return Modifier(mark, number=int(face) if face else None)

    def bound(self, how: Token, number: int) -> Modifier:
        """`min2` or `max5`."""
        return Modifier(how, number=number)

    def selection(self, how: Token, digits: Token | None) -> Modifier:
        """`kh3`, `dl` and the like."""
        return Modifier(how, number=int(digits) if digits else None)

    def success(self, relation: Token, number: int) -> Modifier:
        """The `>=4` of `4d6>=4`."""
        return Modifier(relation, Condition(usual_spelling(relation), number))

    def pool(
        self,
        how_many: Part | Token | None,
        faces: Sequence[int],
        *written: Modifier | None,
    ) -> Part:
        """The dice and their modifiers, of which the last is the comparison to count by or None."""
        modifiers, counting = list(filter(None, written)), written[-1]
        self._check_order(modifiers)
        count = _count(how_many)
        die, ways = self._die(faces, modifiers)
        selecting = of_kind("selection", modifiers)
        if count.plan.highest > 0:
            plan.check_size(max(map(abs, [*faces, die.floor or 0, die.ceiling or 0])))
        self._count_cases(len(count.plan.totals) * max(1, len(selecting)))
        kept = {dice: self._kept(dice, selecting) for dice in count.plan.totals}
        success = counting.condition if counting else None
        pool = Pool(count.term, count.plan.highest, die, tuple(map(_selection, selecting)), success)
        return Part(pool, plan.pools(ways, count.plan, kept, success))

    @contextmanager
    def _at(self, token: Token) -> Iterator[None]:
        """Blame a fault on one modifier, and not on all of its rule."""
        try:
            yield
        except InputError as error:
            raise NotationError(self._text, token.start_pos or 0, str(error)) from None

    def _count_faces(self, faces: int) -> None:
        """Dice are laid out face by face as they are read, so that needs a limit of its own."""
        self._faces += faces
        if self._faces > limits.DICE_OUTCOMES:
            raise InputError(f"the dice pass the limit of {limits.DICE_OUTCOMES:,} faces in all")

    def _count_cases(self, cases: int) -> None:
        """Each number of dice that a pool may have is planned as it is read, step by step."""
        self._cases += cases
        if self._cases > limits.DICE_CASES:
            raise InputError(
                f"the rolled numbers of dice pass the limit of {limits.DICE_CASES:,} cases in all"
            )

    def _check_order(self, modifiers: Sequence[Modifier]) -> None:
        for token, cause in faults(modifiers):
            raise NotationError(self._text, token.start_pos or 0, cause)

    def _die(self, faces: Sequence[int], modifiers: Sequence[Modifier]) -> tuple[Die, Ways]:
        """One die after all that happens to it alone, and the ways for it to give each total."""
        ways: Ways = Counter(faces)
        reroll = explosion = None
        if rerolls := of_kind("reroll", modifiers):
            reroll, ways = self._rerolled(ways, rerolls)
        for modifier in of_kind("explosion", modifiers):
            with self._at(modifier.token):
                explosion = _explosion(faces, ways, modifier)
                self._count_faces(explosion.depth * len(ways))
            if not explosion.once:
                self.explosion_depths.append(explosion.depth)
            ways = arithmetic.explode(ways, explosion.face, explosion.depth)
        bounds = of_kind("bound", modifiers)
        numbers = {str(bound.token): bound.number for bound in bounds}
        die = Die(faces, reroll, explosion, numbers.get("min"), numbers.get("max"))
        if bounds:
            with self._at(bounds[-1].token):
                ways = _bounded(ways, die.floor, die.ceiling)
        return die, ways

    def _rerolled(self, roll: Ways, rerolls: Sequence[Modifier]) -> tuple[Reroll, Ways]:
        """The rule that some rerolls make together, and what it does to a die or a sum."""
        conditions = tuple(each.condition for each in rerolls if each.condition)
        reroll = Reroll(conditions, once=rerolls[0].token == "ro")
        with self._at(rerolls[0].token):
            self._count_faces(len(conditions) * len(roll))
            unwanted = reroll.unwanted(roll)
            if reroll.once:
                return reroll, arithmetic.reroll_once(roll, unwanted)
            if len(unwanted) == len(roll):
                raise InputError("every result is rerolled, so the dice would be thrown for ever")
        return reroll, {total: ways for total, ways in roll.items() if total not in unwanted}

    def _kept(self, count: int, selections: Sequence[Modifier]) -> range:
        """The ranks of the dice that are left, with all of them sorted from low to high."""
        kept = range(count)
        for modifier in selections:
            with self._at(modifier.token):
                kept = _select(kept, _selection(modifier))
        return kept


def _count(written: Part | Token | None) -> Part:
    """The number of dice, which may be rolled, written out, or left to mean 1."""
    if isinstance(written, Part):
        _check_count(written.plan.lowest, written.plan.highest)
        return written
    number = int(written or 1)
    _check_count(number, number)
    return Part(number, plan.constant(number))


def _check_count(fewest: int, most: int) -> None:
    if fewest < 0:
        raise InputError(f"the number of dice could be {fewest:,}, and it must be 0 or more")
    if most > limits.DICE_COUNT:
        raise InputError(f"the limit is {limits.DICE_COUNT:,} dice at a time")


def _check_sides(sides: int) -> None:
    if not 1 <= sides <= limits.DICE_SIDES:
        raise InputError(f"a die has from 1 side to the limit of {limits.DICE_SIDES:,}")


def _explosion(faces: Sequence[int], die: Ways, modifier: Modifier) -> Explosion:
    face = max(faces) if modifier.number is None else modifier.number
    if face not in faces:
        raise InputError(f"this die has no {face:,} to explode on")
    if face not in die:
        raise InputError(f"a {face:,} is always rerolled, so it cannot explode")
    once = modifier.token == "xo"
    return Explosion(face, 1 if once else plan.explosion_depth(die), once)


def _bounded(die: Ways, floor: int | None, ceiling: int | None) -> Ways:
    if floor is not None and ceiling is not None and floor > ceiling:
        raise InputError(f"the min of {floor:,} is above the max of {ceiling:,}")
    if floor is not None:
        die = arithmetic.mapped(die, partial(max, floor))
    if ceiling is not None:
        die = arithmetic.mapped(die, partial(min, ceiling))
    return die


def _selection(modifier: Modifier) -> Selection:
    number = 1 if modifier.number is None else modifier.number
    match str(modifier.token):
        case "k" | "kh":
            return Selection("keep", "highest", number)
        case "kl":
            return Selection("keep", "lowest", number)
        case "dh":
            return Selection("drop", "highest", number)
        case _:
            return Selection("drop", "lowest", number)


def _select(dice: range, selection: Selection) -> range:
    """The ranks that remain after one keep or drop."""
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
