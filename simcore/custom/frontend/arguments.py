"""Find what a script calls its game with."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from simcore.base import limits
from simcore.custom.frontend import syntax
from simcore.custom.frontend.syntax import SIGNS, Caller, caller_nodes
from simcore.custom.ir.operations import perform
from simcore.custom.ir.settings import Setting
from simcore.custom.ir.values import FaultError


@dataclass(frozen=True)
class Arguments:
    """How the script calls the game, where that differs from the game's own defaults."""

    given: dict[str, Setting] = field(default_factory=dict)
    unread: tuple[str, ...] = ()  # the parameters that are given something other than a constant
    has_others: bool = False  # whether other calls give other arguments


def arguments_of(game: ast.FunctionDef, module: ast.Module) -> Arguments:
    """The call that gives the game its own defaults if there is one, or else the first."""
    reader = _Reader(module)
    defaults = {name: reader.value(node, module) for name, node in syntax.defaults(game).items()}
    calls = [
        {name: reader.value(node, caller) for name, node in given.items()}
        for caller, given in _calls(game, module)
    ]
    if not calls:
        return Arguments()
    rows = [defaults | call for call in calls]
    chosen = calls[rows.index(defaults)] if defaults in rows else calls[0]
    unread = tuple(name for name, value in chosen.items() if value is None)
    varying = {name for row in rows for name in row if row[name] != rows[0].get(name)}
    arguments = {
        name: value
        for name, value in (defaults | chosen).items()
        if value is not None and (name in varying or value != defaults.get(name))
    }
    return Arguments(arguments, unread, bool(varying))


def _calls(
    function: ast.FunctionDef, module: ast.Module
) -> Iterator[tuple[Caller, dict[str, ast.expr | None]]]:
    """Each use of a function, with what it gives each parameter: None if that cannot be told."""
    positional, names = syntax.positional(function), syntax.parameters(function)
    callers: list[Caller] = [
        module,
        *(each for each in syntax.functions(module) if each is not function),
    ]
    for caller in callers:
        calls = {node.func: node for node in caller_nodes(caller) if isinstance(node, ast.Call)}
        uses = syntax.uses(caller, function.name)
        for use in sorted(uses, key=lambda name: (name.lineno, name.col_offset)):
            call = calls.get(use)
            if call is None or not _is_spelled_out(call):  # as in map(game, sizes), or game(*sizes)
                yield caller, dict.fromkeys(names)
            else:
                given: dict[str, ast.expr | None] = dict(zip(positional, call.args, strict=False))
                keywords = {str(each.arg): each.value for each in call.keywords}
                yield caller, given | {name: keywords[name] for name in names if name in keywords}


def _is_spelled_out(call: ast.Call) -> bool:
    has_star = any(isinstance(each, ast.Starred) for each in call.args)
    return not has_star and all(keyword.arg for keyword in call.keywords)


class _Reader:
    """Works out arithmetic on literals, and on names that the script gives one value."""

    def __init__(self, module: ast.Module) -> None:
        self._module = module
        self._known: dict[tuple[Caller, str], Any] = {}
        declared = (node for node in ast.walk(module) if isinstance(node, ast.Global))
        self._global = {name for node in declared for name in node.names}

    def value(self, node: ast.expr | None, caller: Caller, depth: int = 0) -> Any:
        """A number, a truth or a string, or None if it cannot be told."""
        if depth > limits.GAME_NESTING:
            return None
        operation, operands = "copy", []
        match node:
            case ast.Constant(value=int() | float() | str()):
                operands = [node.value]
            case ast.Name() if node.id not in self._global:
                if (caller, node.id) not in self._known:
                    self._known[caller, node.id] = None  # in case it is defined by itself
                    self._known[caller, node.id] = self._named(node.id, caller, depth + 1)
                operands = [self._known[caller, node.id]]
            case ast.BinOp() | ast.UnaryOp() if type(node.op) in SIGNS:
                parts = [node.left, node.right] if isinstance(node, ast.BinOp) else [node.operand]
                operation = SIGNS[type(node.op)]
                operands = [self.value(part, caller, depth + 1) for part in parts]
        with suppress(FaultError):
            return perform(operation, tuple(operands))
        return None

    def _named(self, name: str, caller: Caller, depth: int) -> Any:
        bindings = syntax.bindings(caller, name)
        if not bindings and caller is not self._module:
            return self.value(ast.Name(name), self._module, depth)
        if len(bindings) != 1:
            return None
        if isinstance(bindings[0], ast.arg) and isinstance(caller, ast.FunctionDef):
            values = {
                self.value(given[name], outer, depth)
                if name in given
                else self.value(syntax.defaults(caller).get(name), self._module, depth)
                for outer, given in [*_calls(caller, self._module)] or [(self._module, {})]
            }
            return values.pop() if len(values) == 1 else None
        for node in caller_nodes(caller):
            is_assigned = isinstance(node, ast.Assign) and bindings[0] in node.targets
            if is_assigned or (isinstance(node, ast.AnnAssign) and bindings[0] is node.target):
                return self.value(getattr(node, "value", None), caller, depth)
        return None
