"""A lowered program: a flat list of instructions over named registers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True, eq=False)
class Constant:
    """A value that is known before play. A `lasting` one stands at the top, outside the game."""

    value: Any
    lasting: bool = False


Operand = str | Constant
"""A register's name, or a constant."""

Law = Literal["dice", "uniform", "weighted", "below", "choice"]
"""How a `Draw` reads its operand: as notation, a count, weights, a chance, or options."""


@dataclass(frozen=True, eq=False)
class Label:
    """A place to jump to. It does nothing itself."""

    line: int


@dataclass(frozen=True)
class Compute:
    """Set a register to the result of one of the `operations`."""

    line: int
    target: str
    operation: str
    operands: tuple[Operand, ...]


@dataclass(frozen=True)
class Clear:
    """Take away a variable's value, as at the start of its function."""

    line: int
    target: str


@dataclass(frozen=True)
class Draw:
    """Set a register by chance, or under the law "choice" to the place of the best option."""

    line: int
    target: str
    law: Law
    operand: Operand


@dataclass(frozen=True)
class Jump:
    """Go on at a label."""

    line: int
    label: Label


@dataclass(frozen=True)
class Branch:
    """Go on at a label if the truth of `test` is `when`."""

    line: int
    test: Operand
    when: bool
    label: Label


@dataclass(frozen=True)
class End:
    """Finish the game with the results in these registers. With none, it is left out."""

    line: int
    results: tuple[str, ...]


Instruction = Label | Compute | Clear | Draw | Jump | Branch | End


@dataclass(frozen=True, eq=False)
class Code:
    """Instructions, and how to speak of their registers."""

    instructions: tuple[Instruction, ...]
    variables: Mapping[str, str]  # the name in the source of each register that has one
    descriptions: Mapping[str, str]  # and a few words for some of the others
    own_variables: frozenset[str]  # the game function's, and not a helper's
    outcomes: Mapping[str, str]  # for a draw's target, the value as the author's call gives it

    def name(self, register: str) -> str:
        """What to call a register in a message or a label."""
        return self.variables.get(register) or self.descriptions.get(register, "a partial result")

    def successors(self) -> list[tuple[int, ...]]:
        """Where play may go from each instruction. A branch's label comes last."""
        places = {step: at for at, step in enumerate(self.instructions) if isinstance(step, Label)}
        found: list[tuple[int, ...]] = []
        for place, step in enumerate(self.instructions):
            onward = () if isinstance(step, Jump | End) else (place + 1,)
            found.append(
                (*onward, places[step.label]) if isinstance(step, Jump | Branch) else onward
            )
        return found


def registers_read(step: Instruction) -> list[str]:
    """The registers among an instruction's operands."""
    operands: tuple[Operand, ...] = ()
    match step:
        case Compute():
            operands = step.operands
        case Draw():
            operands = (step.operand,)
        case Branch():
            operands = (step.test,)
        case End():
            operands = step.results
    return [operand for operand in operands if isinstance(operand, str)]
