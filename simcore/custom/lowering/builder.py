"""Scopes, registers and the growing list of instructions, which every part of lowering shares."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import count

from simcore.base import limits
from simcore.custom.errors import ProgramError
from simcore.custom.ir import operations
from simcore.custom.ir.instructions import (
    Branch,
    Compute,
    Constant,
    Draw,
    Instruction,
    Jump,
    Label,
    Law,
    Operand,
)
from simcore.custom.ir.values import FaultError, mutable_depths

_MOST_NODES = 10 * limits.GAME_INSTRUCTIONS  # helpers that call helpers multiply, even if they fold
_DEEPEST = 2 * limits.GAME_NESTING


@dataclass(frozen=True)
class Helper:
    """A function, which is written out in full wherever it is called."""

    definition: ast.FunctionDef
    scope: "Scope"
    defaults: dict[str, Operand]


@dataclass(frozen=True)
class Imported:
    """A module, or something built in, by its full name."""

    path: str


Meaning = Operand | Helper | Imported


@dataclass
class Scope:
    """What names mean in the module, a function or a comprehension."""

    outer: "Scope | None" = None
    names: dict[str, Meaning] = field(default_factory=dict)
    is_built_in: bool = False  # its lines are not the author's, so errors point at the call

    def find(self, name: str) -> Meaning | None:
        """The meaning in the nearest scope that has one."""
        if name in self.names:
            return self.names[name]
        return self.outer.find(name) if self.outer else None

    def visible(self) -> list[str]:
        """The names in this scope and those around it."""
        return [*self.names, *(self.outer.visible() if self.outer else ())]

    def inner(self) -> "Scope":
        """A new scope within this one."""
        return Scope(self, is_built_in=self.is_built_in)


class Builder(ABC):
    """Emits instructions. The abstract methods are the ways in which its parts call each other."""

    def __init__(self) -> None:
        self.instructions: list[Instruction] = []
        self.variables: dict[str, str] = {}
        self.descriptions: dict[str, ast.AST | str] = {}
        self.own_variables: list[str] = []
        self.outcomes: dict[str, str] = {}
        self.counters: set[str] = set()
        self.unknown_modules: list[str] = []  # those imported with *, whose names are not known
        self.scope = Scope()
        self.is_at_top = True
        self.nonlocal_names: set[str] = set()
        self.functions: dict[str, list[ast.FunctionDef]] = {}
        self.node: ast.AST = ast.Pass(lineno=1, col_offset=0)
        self._numbers = count()
        self._nodes = self._depth = 0

    @abstractmethod
    def value(self, node: ast.expr) -> Operand:
        """Lower an expression."""

    @abstractmethod
    def call(self, node: ast.Call) -> Operand:
        """Lower a call."""

    @abstractmethod
    def from_library(self, path: str, node: ast.Call) -> Operand:
        """Lower a call to one of the library's definitions."""

    @abstractmethod
    def collected(self, node: ast.expr, kind: str = "list", any_order: bool = False) -> Operand:
        """Lower whatever can be looped over into a new list, set or dict."""

    @abstractmethod
    def assign(self, target: ast.expr, operand: Operand) -> None:
        """Lower an assignment of a value that is already computed."""

    @abstractmethod
    def inline(self, helper: Helper, given: dict[str, Operand], count: int | None) -> list[Operand]:
        """Lower a helper's body. Its result is unpacked into `count` values, unless None."""

    @abstractmethod
    def helper(self, definition: ast.FunctionDef) -> Helper:
        """A function as it is defined in the current scope."""

    @property
    def line(self) -> int:
        """The line that is being lowered."""
        return getattr(self.node, "lineno", 1)

    def refuse(self, reason: str) -> ProgramError:
        """An error at the place that is being lowered."""
        return ProgramError(reason, self.line, getattr(self.node, "col_offset", 0) + 1)

    @contextmanager
    def at(self, node: ast.AST) -> Iterator[None]:
        """Note the place for instructions and errors, and keep the work within its limits."""
        before = self.node
        if not self.scope.is_built_in and hasattr(node, "lineno"):
            self.node = node
        self._nodes += 1
        self._depth += 1
        if self._depth > _DEEPEST:
            raise self.refuse("Helpers and brackets are nested too deeply here.")
        if self._nodes > _MOST_NODES or len(self.instructions) > limits.GAME_INSTRUCTIONS:
            raise self.refuse(
                "With each helper written out wherever it is called, this program passes the limit "
                f"of {limits.GAME_INSTRUCTIONS:,} instructions. Call helpers from loops instead."
            )
        yield
        self.node = before
        self._depth -= 1

    @contextmanager
    def within(self, scope: Scope) -> Iterator[None]:
        """Look names up in another scope for a while."""
        before, self.scope = self.scope, scope
        yield
        self.scope = before

    def temporary(self, description: ast.AST | str | None = None) -> str:
        """A new register."""
        register = f"#{next(self._numbers)}"
        self.descriptions[register] = description or self.node
        return register

    def variable(self, name: str) -> str:
        """A new register for a name in the current scope."""
        register = self.scope.names[name] = self.temporary()
        if not self.scope.is_built_in:
            self.variables[register] = name
        return register

    def label(self) -> Label:
        """A label that is yet to be placed."""
        return Label(self.line)

    def emit(self, instruction: Instruction) -> None:
        """Add an instruction, or place a label."""
        self.instructions.append(instruction)

    def jump(self, label: Label) -> None:
        """Emit a jump."""
        self.emit(Jump(self.line, label))

    def branch(self, test: Operand, when: bool, label: Label) -> None:
        """Emit a jump that is taken if the truth of `test` is `when`."""
        if not isinstance(test, Constant):
            self.emit(Branch(self.line, test, when, label))
        elif bool(test.value) == when:
            self.jump(label)

    def set(self, target: str, operation: str, *operands: Operand) -> str:
        """Emit an operation into a given register."""
        self.emit(Compute(self.line, target, operation, operands))
        return target

    def compute(self, operation: str, *operands: Operand) -> Operand:
        """An operation's result: a constant if it can be known now, or else a new register."""
        return self._folded(operation, operands) or self.set(self.temporary(), operation, *operands)

    def copy(self, operand: Operand, description: ast.AST | str | None = None) -> str:
        """A new register with this value."""
        return self.set(self.temporary(description), "copy", operand)

    def move(self, target: str, operand: Operand, since: int) -> None:
        """Set a register from an expression whose instructions began at `since`."""
        last = self.instructions[-1] if len(self.instructions) > since else None
        needed = self.variables, self.counters, self.outcomes.values()
        is_needed = any(operand in registers for registers in needed)
        if isinstance(last, Compute) and last.target == operand and not is_needed:
            self.instructions[-1] = replace(last, target=target)
        else:
            self.set(target, "copy", operand)

    def outcome(self, operand: Operand, since: int) -> Operand:
        """Note that the draws from `since` on are what a replay should show as this value."""
        for step in self.instructions[since:]:
            if isinstance(step, Draw):
                self.outcomes[step.target] = str(operand)
        return operand

    def draw(self, law: Law, operand: Operand) -> str:
        """Emit a roll or a choice."""
        if self.is_at_top:
            raise self.refuse("A constant cannot be rolled or chosen. Move this into the game.")
        target = self.temporary()
        self.emit(Draw(self.line, target, law, operand))
        return target

    def _folded(self, operation: str, operands: Sequence[Operand]) -> Constant | None:
        constants = [operand for operand in operands if isinstance(operand, Constant)]
        if len(constants) == len(operands):
            # A fault is left for play, which may never reach it.
            with suppress(FaultError):
                value = operations.perform(operation, tuple(each.value for each in constants))
                self._nodes += sum(len(c.value) for c in constants if type(c.value) is range) // 50
                depths = mutable_depths(value)
                is_new = operations.OPERATIONS[operation].creates is not False and depths == {0}
                if self.is_at_top or is_new or not depths:
                    return Constant(value, lasting=self.is_at_top)
        return None
