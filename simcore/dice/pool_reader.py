"""What the notation for one pool means: how many dice, which, and what is done with them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, pairwise
from typing import NamedTuple

from lark import Token, Transformer_NonRecursive, v_args
from lark.tree import Meta

from simcore import limits
from simcore.dice import arithmetic, plan
from simcore.dice.arithmetic import Ways
from simcore.dice.grammar import NotationError, usual_spelling
from simcore.dice.plan import Plan
from simcore.dice.terms import Condition, Die, Pool, Reroll, Selection, Term
from simcore.errors import InputError


class Part(NamedTuple):
    """Some of an expression: what it says, and how to compute it."""

    term: Term
    plan: Plan


class _Step(NamedTuple):
    """Something written after a pool's dice. Its token says which kind, and where."""

    token: Token
    condition: Condition | None = None
    number: int = 1


_ORDER = {"REROLL": 0, "EXPLODE": 1, "SELECT": 2, "DROP": 2}


@v_args(inline=True, meta=True)
class PoolReader(Transformer_NonRecursive[Token, Part]):
    """One method for each of the grammar's rules within a pool."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text
        self._faces = 0
        self._cases = 0
        self.explosion_depths: list[int] = []

    def sides(self, place: Meta, digits: Token) -> Sequence[int]:
        """The faces of `d6`."""
        with self._at(place):
            _check_sides(int(digits))
            self._count_faces(int(digits))
        return range(1, int(digits) + 1)

    def percentile(self, _place: Meta) -> Sequence[int]:
        """The faces of `d%`."""
        return range(1, 101)

    def fudge(self, _place: Meta, _letter: Token) -> Sequence[int]:
        """The faces of `dF`."""
        return (-1, 0, 1)

    def listed(self, place: Meta, *runs: Sequence[int]) -> Sequence[int]:
        """The faces of `d{1,3,5..8}`."""
        with self._at(place):
            _check_sides(sum(map(len, runs)))
        return tuple(chain(*runs))

    def run(self, place: Meta, first: int, last: int | None) -> Sequence[int]:
        """One listed face, or a range of them."""
        if last is None:
            return (first,)
        with self._at(place):
            if last < first:
                raise InputError("a range of faces must run from low to high")
            _check_sides(last - first + 1)
            self._count_faces(last - first + 1)
        return range(first, last + 1)

    def integer(self, _place: Meta, sign: Token | None, digits: Token) -> int:
        """A face, or a number to compare one with."""
        return -int(digits) if sign == "-" else int(digits)

    def reroll(self, _place: Meta, how: Token, relation: Token | None, number: int) -> _Step:
        """`r1` or `ro<3`."""
        return _Step(how, Condition(usual_spelling(relation) if relation else "=", number))

    def explode(self, _place: Meta, mark: Token) -> _Step:
        """`!` or `!!`."""
        return _Step(mark)

    def selection(self, _place: Meta, how: Token, digits: Token | None) -> _Step:
        """`kh3`, `dl` and the like."""
        return _Step(how, number=int(digits or 1))

    def success(self, _place: Meta, relation: Token, number: int) -> _Step:
        """The `>=4` of `4d6>=4`."""
        return _Step(relation, Condition(usual_spelling(relation), number))

    def pool(
        self,
        place: Meta,
        how_many: Part | Token | None,
        faces: Sequence[int],
        *written: _Step | None,
    ) -> Part:
        """The dice and their steps, of which the last is the comparison to count by, or None."""
        steps, counting = list(filter(None, written[:-1])), written[-1]
        self._check_order(steps, counting)
        with self._at(place):
            count = _count(how_many)
            if count.plan.highest > 0:
                plan.check_size(max(map(abs, faces)))
        die, ways = self._die(faces, steps)
        selecting = [step for step in steps if step.token.type in ("SELECT", "DROP")]
        with self._at(place):
            self._count_cases(len(count.plan.totals) * max(1, len(selecting)))
        kept = {dice: self._kept(dice, selecting) for dice in count.plan.totals}
        success = counting.condition if counting else None
        pool = Pool(count.term, count.plan.highest, die, tuple(map(_selection, selecting)), success)
        with self._at(place):
            return Part(pool, plan.pools(ways, count.plan, kept, success))

    @contextmanager
    def _at(self, place: Meta | Token) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self._error(place, str(error)) from None

    def _error(self, place: Meta | Token, reason: str) -> NotationError:
        return NotationError(self._text, place.start_pos or 0, reason)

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

    def _check_order(self, steps: Sequence[_Step], counting: _Step | None) -> None:
        """Refuse the arrangements that dice tools read in different ways."""
        for before, after in pairwise(step.token for step in steps):
            if _ORDER[after.type] < _ORDER[before.type]:
                raise self._error(after, "rerolls come first, then !, and then keeps and drops")
            if before.type == after.type == "EXPLODE":
                raise self._error(after, "these dice already explode")
            if before.type == after.type == "REROLL" and before != after:
                raise self._error(after, "the same dice cannot take both r and ro")
        if counting and steps and steps[-1].token == "!":
            raise self._error(
                counting.token,
                "only the highest face explodes; to count dice by their exploded totals, write !!",
            )

    def _die(self, faces: Sequence[int], steps: Sequence[_Step]) -> tuple[Die, Ways]:
        """One die after its rerolls and explosions, and the ways for it to give each total."""
        ways: Ways = Counter(faces)
        reroll, depth = None, 0
        if conditions := tuple(step.condition for step in steps if step.condition):
            reroll = Reroll(conditions, once=steps[0].token == "ro")
            with self._at(steps[0].token):
                self._count_faces(len(conditions) * len(ways))
                ways = _rerolled(ways, reroll)
        if explosion := next((step for step in steps if step.token.type == "EXPLODE"), None):
            with self._at(explosion.token):
                if max(faces) not in ways:
                    raise InputError("the highest face is always rerolled, so it cannot explode")
                depth = plan.explosion_depth(ways)
                self.explosion_depths.append(depth)
                self._count_faces(depth * len(ways))
                ways = arithmetic.explode(ways, depth)
        return Die(faces, reroll, depth), ways

    def _kept(self, count: int, steps: Sequence[_Step]) -> range:
        """The places of the dice that are left, with all of them sorted from low to high."""
        kept = range(count)
        for step in steps:
            with self._at(step.token):
                kept = _select(kept, _selection(step))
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


def _rerolled(die: Ways, reroll: Reroll) -> Ways:
    unwanted = {face for face in die for each in reroll.conditions if each.holds(face)}
    if reroll.once:
        return arithmetic.reroll_once(die, unwanted)
    if len(unwanted) == len(die):
        raise InputError("every face is rerolled, so the die would be thrown for ever")
    return {face: ways for face, ways in die.items() if face not in unwanted}


def _selection(step: _Step) -> Selection:
    match str(step.token):
        case "k" | "kh":
            return Selection("keep", "highest", step.number)
        case "kl":
            return Selection("keep", "lowest", step.number)
        case "dh":
            return Selection("drop", "highest", step.number)
        case _:
            return Selection("drop", "lowest", step.number)


def _select(dice: range, selection: Selection) -> range:
    """The places that remain after one keep or drop."""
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
