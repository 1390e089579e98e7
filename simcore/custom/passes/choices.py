"""What the player who makes a game's choices is taken to know."""

from collections.abc import Iterable, Sequence

from simcore.custom.ir.instructions import Code, Compute, Draw, registers_read
from simcore.custom.passes.liveness import Needs


def seen(code: Code, needs: Sequence[Needs]) -> tuple[str, ...]:
    """What may hang on chance, and still matters when a choice is made. Some may be secret."""
    choices, rolls = _draws(code, are_choices=True), _draws(code, are_choices=False)
    if not choices:
        return ()
    rolled, named = _from_rolls(code), code.variables
    set_later = {
        step.target
        for index in _after(code, rolls)
        if isinstance(step := code.instructions[index], Compute)
    }
    # A variable may hang on chance through an `if` too. Other registers only pass values on.
    candidates = [each for each in named if each in set_later] + sorted(rolled - set(named))
    live: set[str] = set()
    for index in choices:
        options = set(registers_read(code.instructions[index])) - set(named)
        live |= needs[index].read - options
    return tuple(dict.fromkeys(code.name(each) for each in candidates if each in live))


def chooses_again(code: Code) -> bool:
    """Whether there are several choices, which the author may have meant for several players."""
    choices = _draws(code, are_choices=True)
    return len(choices) > 1 or not _after(code, choices).isdisjoint(choices)


def _draws(code: Code, are_choices: bool) -> list[int]:
    return [
        index
        for index, step in enumerate(code.instructions)
        if isinstance(step, Draw) and (step.law == "choice") == are_choices
    ]


def _after(code: Code, starts: Iterable[int]) -> set[int]:
    """The instructions that play can come to after any of these."""
    successors, waiting = code.successors(), list(starts)
    found: set[int] = set()
    for index in waiting:
        fresh = set(successors[index]) - found
        found |= fresh
        waiting += fresh
    return found


def _from_rolls(code: Code) -> set[str]:
    """The registers that a roll is worked into."""
    targets: dict[str, list[str]] = {}
    waiting = []
    for step in code.instructions:
        if isinstance(step, Compute):
            for register in registers_read(step):
                targets.setdefault(register, []).append(step.target)
        elif isinstance(step, Draw) and step.law != "choice":
            waiting.append(step.target)
    for register in waiting:
        waiting += targets.pop(register, [])
    return set(waiting)
