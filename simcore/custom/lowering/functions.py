"""Write each function out where it is called."""

import ast
from abc import abstractmethod
from collections import Counter
from dataclasses import dataclass, field

from simcore.custom.frontend.reading import is_none, local_names
from simcore.custom.ir.instructions import Clear, Constant, Jump, Label, Operand
from simcore.custom.ir.values import mutable_depths
from simcore.custom.lowering.builder import Helper
from simcore.custom.lowering.calls import Calls
from simcore.custom.lowering.expressions import NONE


@dataclass
class Frame:
    """A function that is being lowered."""

    definition: ast.FunctionDef
    results: list[str]
    unpacks: bool  # whether what it returns is spread over the results
    done: Label
    left_out: Label | None = None  # where the game goes when it returns None
    bindings: Counter[str] = field(default_factory=Counter)
    loops: list[tuple[Label, Label]] = field(default_factory=list)  # for continue and break


class Functions(Calls):
    """Entering a function, and returning from it."""

    def __init__(self) -> None:
        super().__init__()
        self._frames: list[Frame] = []

    def helper(self, definition: ast.FunctionDef) -> Helper:
        """A function as it is defined in the current scope."""
        signature = definition.args
        if definition.decorator_list or signature.vararg or signature.kwarg:
            raise self.refuse("Decorators, *args and **kwargs are not supported. Leave them out.")
        positional = [*signature.posonlyargs, *signature.args]
        pairs = [
            *zip(reversed(positional), reversed(signature.defaults), strict=False),
            *zip(signature.kwonlyargs, signature.kw_defaults, strict=True),
        ]
        defaults: dict[str, Operand] = {}
        for parameter, node in pairs:
            if node is not None:
                default = self.value(node)
                if not isinstance(default, Constant):
                    raise self.refuse(f"The default of `{parameter.arg}` must be a constant.")
                defaults[parameter.arg] = Constant(default.value, lasting=True)
        return Helper(definition, self.scope, defaults)

    def inline(self, helper: Helper, given: dict[str, Operand], count: int | None) -> list[Operand]:
        """Write a helper out here, and give the registers that hold what it returns."""
        results = [self.temporary() for _ in range(1 if count is None else count)]
        self.enter(
            helper, given, Frame(helper.definition, results, count is not None, self.label())
        )
        return list(results)

    def enter(self, helper: Helper, given: dict[str, Operand], frame: Frame) -> None:
        """Lower a function's body, given the operand for each of its parameters."""
        definition = helper.definition
        if any(outer.definition is definition for outer in self._frames):
            raise self.refuse(f"`{definition.name}` calls itself. Write it with a `while` loop.")
        frame.bindings.update(local_names(definition))
        self._frames.append(frame)
        with self.within(helper.scope.inner()):
            for name in frame.bindings:
                if name not in given:
                    self.emit(Clear(self.line, self.variable(name)))
                elif self._is_fixed(name) and self._may_stand_in(given[name]):
                    self.scope.names[name] = given[name]
                else:
                    self.set(self.variable(name), "copy", given[name])
            if frame.left_out:
                self.own_variables = [at for at in self.scope.names.values() if isinstance(at, str)]
            self.block(definition.body)
            if not (self.instructions and isinstance(self.instructions[-1], Jump)):
                self._return(None)
        self.emit(frame.done)
        self._frames.pop()

    @abstractmethod
    def block(self, statements: list[ast.stmt]) -> None:
        """Lower some statements."""

    def several(self, node: ast.expr, count: int) -> list[Operand]:
        """An expression that is unpacked at once, without building its tuple if that can be."""
        with self.at(node):
            if isinstance(node, ast.Tuple | ast.List) and are_plain(node.elts, count):
                return self.values(node.elts)
            if self.is_lazy(node):
                return self.unpacked(self.collected(node), count)
            if isinstance(node, ast.Call):
                return self.results_of(node, count)
            return self.unpacked(self.value(node), count)

    def _is_fixed(self, name: str) -> bool:
        """Whether a variable of the current function is only ever bound once."""
        return self._frames[-1].bindings[name] == 1 and name not in self.nonlocal_names

    def _may_stand_in(self, operand: Operand) -> bool:
        """Whether a parameter can be another name for its argument, and so see the same list."""
        if isinstance(operand, Constant):
            is_only_read = (
                self.scope.is_built_in and "shuffle" not in self._frames[-1].definition.name
            )
            return operand.lasting or is_only_read or not mutable_depths(operand.value)
        return self.variables.get(operand) not in self.nonlocal_names

    def _return(self, node: ast.expr | None) -> None:
        frame = self._frames[-1]
        if isinstance(node, ast.IfExp):
            then, other = node.body, node.orelse
            self.either(node.test, lambda: self._return(then), lambda: self._return(other))
        elif frame.left_out and is_none(node):
            self.jump(frame.left_out)
        else:
            node = node or ast.Constant(None)
            operands = (
                self.several(node, len(frame.results)) if frame.unpacks else [self.value(node)]
            )
            if frame.left_out and not frame.unpacks:
                self.branch(self.compute("is", operands[0], NONE), True, frame.left_out)
            for register, operand in zip(frame.results, operands, strict=True):
                self.set(register, "result" if frame.left_out else "copy", operand)
            self.jump(frame.done)


def are_plain(parts: list[ast.expr], count: int) -> bool:
    """Whether there are this many parts, and none has a *."""
    return len(parts) == count and not any(isinstance(part, ast.Starred) for part in parts)
