"""Say in words how dice were read, since other tools read the same notation differently."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from simcore.dice.terms import (
    Compared,
    Condition,
    Die,
    Explosion,
    Extreme,
    Negative,
    Operation,
    Pool,
    Reroll,
    Rerolled,
    Selection,
    Term,
)

_SELECTING = {"keep": "keeping", "drop": "dropping"}
_OF_TWO = {"highest": "higher", "lowest": "lower"}
_SHOWING = {
    "<": "less than {}",
    "<=": "{} or less",
    "=": "{}",
    ">=": "{} or more",
    ">": "more than {}",
}
_LONGEST_LISTED_RUN = 5


def words(term: Term) -> str:
    """A sentence fragment, such as "(the sum of 5 dice of 10 sides) times 10"."""
    match term:
        case int():
            return f"always {term:,}"
        case Pool():
            return _pool(term)
        case Negative():
            return f"minus {_operand(term.term)}"
        case Operation():
            first = words(term.first) if _continues_a_sum(term) else _operand(term.first)
            text = f"{first} {term.operator} {_operand(term.second)}"
            return f"{text}, rounded down" if term.operator == "divided by" else text
        case Extreme():
            *others, last = map(_operand, term.terms)
            end = _OF_TWO[term.end] if len(others) == 1 else term.end
            return f"the {end} of {', '.join(others)} and {last}"
        case Rerolled():
            return f"{_operand(term.term)}, all {_reroll(term.reroll, 'comes to')}"
        case Compared():
            total, condition = _operand(term.term), _condition(term.condition)
            return f"1 if {total} comes to {condition}, and otherwise 0"


def _continues_a_sum(operation: Operation) -> bool:
    """A run of pluses and minuses reads from left to right, so it needs no brackets."""
    first, signs = operation.first, ("plus", "minus")
    return operation.operator in signs and isinstance(first, Operation) and first.operator in signs


def _operand(term: Term) -> str:
    if isinstance(term, int):
        return f"{term:,}"
    if isinstance(term, Pool) and _is_one_plain_die(term):
        return words(term)
    return f"({words(term)})"


def _is_one_plain_die(pool: Pool) -> bool:
    return pool.count == 1 and _is_numbered(pool.die) and not (_clauses(pool) or pool.success)


def _is_numbered(die: Die) -> bool:
    return list(die.faces) == list(range(1, len(die.faces) + 1))


def _pool(pool: Pool) -> str:
    if pool.count == 0:
        return "no dice, so always 0"
    clauses = _clauses(pool)
    text = ", ".join([_dice(pool), *clauses])
    if pool.success:
        subject = f"{text}," if clauses else text
        text = _counting(subject, pool, _condition(pool.success))
    elif _most_dice_left(pool) > 1:
        text = f"the sum of {text}"
    return text if isinstance(pool.count, int) else f"{text}, where N is {_operand(pool.count)}"


def _counting(subject: str, pool: Pool, success: str) -> str:
    is_altered = pool.die.explosion or _bounds(pool.die)
    if pool.count == 1:
        verb = "comes to" if is_altered else "shows"
        return f"1 if {subject} {verb} {success}, and otherwise 0"
    verb = "come to" if is_altered else "show"
    return f"how many of {subject} {verb} {success}"


def _clauses(pool: Pool) -> list[str]:
    each, clauses = "" if pool.count == 1 else "each ", []
    if pool.die.reroll:
        clauses.append(each + _reroll(pool.die.reroll, "shows"))
    if pool.die.explosion:
        clauses.append(each + _explosion(pool.die.explosion))
    if bounds := _bounds(pool.die):
        clauses.append(f"{each}counting as {bounds}")
    if pool.selections:
        clauses.append(", then ".join(map(_selection, pool.selections)))
    return clauses


def _dice(pool: Pool) -> str:
    count = f"{pool.count:,}" if isinstance(pool.count, int) else "N"
    if not _is_numbered(pool.die):
        dice = "one die" if pool.count == 1 else f"{count} dice"
        return f"{dice} with faces {', '.join(_faces(pool.die.faces))}"
    sides = len(pool.die.faces)
    if pool.count == 1:
        return f"one {sides:,}-sided die"
    return f"{count} dice of {sides:,} {'side' if sides == 1 else 'sides'}"


def _faces(faces: Sequence[int]) -> Iterator[str]:
    """Each face, but a long run of them by its ends."""
    for _, numbered in groupby(enumerate(faces), lambda pair: pair[1] - pair[0]):
        run = [face for _, face in numbered]
        if len(run) > _LONGEST_LISTED_RUN:
            yield f"{_face(run[0])} to {_face(run[-1])}"
        else:
            yield from map(_face, run)


def _most_dice_left(pool: Pool) -> int:
    left = pool.most
    for selection in pool.selections:
        left = selection.number if selection.action == "keep" else left - selection.number
    return left


def _reroll(reroll: Reroll, verb: str) -> str:
    when = "once if" if reroll.once else "for as long as"
    return f"rerolled {when} it {verb} {' or '.join(map(_condition, reroll.conditions))}"


def _explosion(explosion: Explosion) -> str:
    if explosion.once:
        return f"rolled again and added to, once only, if it shows {_face(explosion.face)}"
    return f"rolled again and added to on every {_face(explosion.face)}"


def _bounds(die: Die) -> str:
    bounds = {"at least": die.floor, "at most": die.ceiling}
    return " and ".join(f"{word} {_face(end)}" for word, end in bounds.items() if end is not None)


def _condition(condition: Condition) -> str:
    return _SHOWING[condition.relation].format(_face(condition.number))


def _selection(selection: Selection) -> str:
    text = f"{_SELECTING[selection.action]} the {selection.end}"
    return text if selection.number == 1 else f"{text} {selection.number:,}"


def _face(face: int) -> str:
    return str(face).replace("-", "−")
