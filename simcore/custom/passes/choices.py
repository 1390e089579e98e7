"""Check that a game's choices have a goal, and find what whoever makes them is taken to know."""

from collections.abc import Iterable
from dataclasses import replace

from simcore.custom.errors import ProgramError
from simcore.custom.ir.instructions import Compute, Draw, registers_read
from simcore.custom.ir.program import Player, Program


def run(program: Program) -> Program:
    """The same program, with its `player` if it has any choice."""
    choices = _draws(program, are_choices=True)
    if not choices:
        return program
    line = program.instructions[choices[0]].line
    if program.goal is None:
        raise ProgramError(
            "choose() needs to know what is best. Write `return maximize(score)` or "
            "`return minimize(turns)` in the game.",
            line,
        )
    chooses_again = len(choices) > 1 or not _after(program, choices).isdisjoint(choices)
    return replace(program, player=Player(line, chooses_again, _seen(program, choices)))


def _seen(program: Program, choices: list[int]) -> tuple[str, ...]:
    """What may hang on chance, and still matters when a choice is made. Some may be secret."""
    rolls = _draws(program, are_choices=False)
    rolled, named = _from_rolls(program), program.variables
    set_later = {
        step.target
        for address in _after(program, rolls)
        if isinstance(step := program.instructions[address], Compute)
    }
    # A variable may hang on chance through an `if` too. Other registers only pass values on.
    candidates = [each for each in named if each in set_later] + sorted(rolled - set(named))
    live: set[str] = set()
    for address in choices:
        options = set(registers_read(program.instructions[address])) - set(named)
        live |= program.needs[address].read - options
    return tuple(dict.fromkeys(program.name(each) for each in candidates if each in live))


def _draws(program: Program, are_choices: bool) -> list[int]:
    return [
        address
        for address, step in enumerate(program.instructions)
        if isinstance(step, Draw) and (step.law == "choice") == are_choices
    ]


def _after(program: Program, starts: Iterable[int]) -> set[int]:
    """The instructions that play can come to after any of these."""
    successors, waiting = program.successors(), list(starts)
    found: set[int] = set()
    for address in waiting:
        fresh = set(successors[address]) - found
        found |= fresh
        waiting += fresh
    return found


def _from_rolls(program: Program) -> set[str]:
    """The registers that a roll is worked into."""
    targets: dict[str, list[str]] = {}
    waiting = []
    for step in program.instructions:
        if isinstance(step, Compute):
            for register in registers_read(step):
                targets.setdefault(register, []).append(step.target)
        elif isinstance(step, Draw) and step.law != "choice":
            waiting.append(step.target)
    for register in waiting:
        waiting += targets.pop(register, [])
    return set(waiting)
