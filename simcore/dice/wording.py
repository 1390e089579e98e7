"""Say in words how dice were read, since other tools read the same notation differently."""

from simcore.dice.terms import Negative, Operation, Pool, Selection, Term

_SELECTING = {"keep": "keeping", "drop": "dropping"}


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
            return f"{first} {term.operator} {_operand(term.second)}"


def _continues_a_sum(operation: Operation) -> bool:
    """A run of pluses and minuses reads from left to right, so it needs no brackets."""
    first = operation.first
    return isinstance(first, Operation) and "times" not in (first.operator, operation.operator)


def _operand(term: Term) -> str:
    if isinstance(term, int):
        return f"{term:,}"
    if isinstance(term, Pool) and _is_one_plain_die(term):
        return words(term)
    return f"({words(term)})"


def _is_one_plain_die(pool: Pool) -> bool:
    has_clauses = pool.explosion_depth or pool.selections
    return pool.count == 1 and _is_numbered(pool) and not has_clauses


def _is_numbered(pool: Pool) -> bool:
    return list(pool.faces) == list(range(1, len(pool.faces) + 1))


def _pool(pool: Pool) -> str:
    if pool.count == 0:
        return "no dice, so always 0"
    clauses = [_dice(pool)]
    if pool.explosion_depth:
        subject = "rolled" if pool.count == 1 else "each rolled"
        clauses.append(f"{subject} again and added to on every {_face(max(pool.faces))}")
    if pool.selections:
        clauses.append(", then ".join(map(_selection, pool.selections)))
    text = ", ".join(clauses)
    return f"the sum of {text}" if _dice_left(pool) > 1 else text


def _dice(pool: Pool) -> str:
    if not _is_numbered(pool):
        dice = "one die" if pool.count == 1 else f"{pool.count:,} dice"
        return f"{dice} with faces {', '.join(map(_face, pool.faces))}"
    sides = len(pool.faces)
    if pool.count == 1:
        return f"one {sides:,}-sided die"
    return f"{pool.count:,} dice of {sides:,} {'side' if sides == 1 else 'sides'}"


def _dice_left(pool: Pool) -> int:
    left = pool.count
    for selection in pool.selections:
        left = selection.number if selection.action == "keep" else left - selection.number
    return left


def _selection(selection: Selection) -> str:
    text = f"{_SELECTING[selection.action]} the {selection.end}"
    return text if selection.number == 1 else f"{text} {selection.number:,}"


def _face(face: int) -> str:
    return str(face).replace("-", "−")
