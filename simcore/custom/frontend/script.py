"""Find which function of a script plays one game, and what the script calls it with."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from simcore.base import limits
from simcore.custom.ir.operations import perform
from simcore.custom.ir.values import FaultError

_MANY_GAMES = 1_000  # a function that counts this far is taken to repeat the game
_SIGNS: dict[type[ast.AST], str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//"},
    **{ast.Pow: "**", ast.USub: "negative"},
}

Caller = ast.FunctionDef | ast.Module


@dataclass(frozen=True)
class Call:
    """How the script calls the game, where that differs from the game's own defaults."""

    arguments: dict[str, bool | int | float | str] = field(default_factory=dict)
    unread: tuple[str, ...] = ()  # the parameters that are given something other than a constant
    has_rivals: bool = False  # whether other calls give other arguments


def functions(module: ast.Module) -> list[ast.FunctionDef]:
    """Those at the top of the script."""
    return [step for step in module.body if isinstance(step, ast.FunctionDef)]


def game_in(module: ast.Module) -> ast.FunctionDef:
    """The function named `game`. Or else the last, or the one that it is a helper of."""
    defined = functions(module)
    if named := [each for each in defined if each.name == "game"]:
        return named[-1]
    game = defined[-1]
    while not _uses(module, game.name):
        defined = [each for each in defined if each.name != game.name]
        callers = [each for each in defined if _uses(each, game.name) and _plays_once(each)]
        if not callers:
            break
        game = callers[-1]
    return game


def call_of(game: ast.FunctionDef, module: ast.Module) -> Call:
    """The call that gives the game its own defaults if there is one, or else the first."""
    reader = _Reader(module)
    defaults = {name: reader.value(node, module) for name, node in _defaults(game).items()}
    calls = [
        {name: reader.value(node, caller) for name, node in given.items()}
        for caller, given in _calls(game, module)
    ]
    if not calls:
        return Call()
    rows = [defaults | call for call in calls]
    chosen = calls[rows.index(defaults)] if defaults in rows else calls[0]
    unread = tuple(name for name, value in chosen.items() if value is None)
    varying = {name for row in rows for name in row if row[name] != rows[0].get(name)}
    arguments = {
        name: value
        for name, value in (defaults | chosen).items()
        if value is not None and (name in varying or value != defaults.get(name))
    }
    return Call(arguments, unread, bool(varying))


def _nodes(caller: Caller) -> Iterator[ast.AST]:
    """All of a function, or all of the script that is outside its functions."""
    if isinstance(caller, ast.FunctionDef):
        return ast.walk(caller)
    outside = (step for step in caller.body if not isinstance(step, ast.FunctionDef))
    return (node for step in outside for node in ast.walk(step))


def _uses(caller: Caller, name: str) -> list[ast.Name]:
    """The places that mention a function, unless the caller has a variable of that name."""
    found = [node for node in _nodes(caller) if isinstance(node, ast.Name) and node.id == name]
    return [] if _bindings(caller, name) else found


def _bindings(caller: Caller, name: str) -> list[ast.AST]:
    return [
        node
        for node in _nodes(caller)
        if (isinstance(node, ast.arg) and node.arg == name)
        or (isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store))
    ]


def _plays_once(function: ast.FunctionDef) -> bool:
    """Whether it returns a result, and does not average or count many games."""
    nodes = list(ast.walk(function))
    returned = [node.value for node in nodes if isinstance(node, ast.Return) and node.value]
    numbers = (node.value for node in nodes if isinstance(node, ast.Constant))
    counts_far = any(isinstance(number, int) and number >= _MANY_GAMES for number in numbers)
    has_range = any(isinstance(node, ast.Name) and node.id == "range" for node in nodes)
    averages = any(
        isinstance(value, ast.BinOp) and isinstance(value.op, ast.Div) for value in returned
    )
    return bool(returned) and not averages and not (counts_far and has_range)


def _positional(function: ast.FunctionDef) -> list[str]:
    return [each.arg for each in (*function.args.posonlyargs, *function.args.args)]


def _defaults(function: ast.FunctionDef) -> dict[str, ast.expr]:
    signature = function.args
    positional = zip(_positional(function)[::-1], signature.defaults[::-1], strict=False)
    keywords = zip(signature.kwonlyargs, signature.kw_defaults, strict=True)
    return dict([*positional][::-1]) | {each.arg: node for each, node in keywords if node}


def _calls(
    function: ast.FunctionDef, module: ast.Module
) -> Iterator[tuple[Caller, dict[str, ast.expr | None]]]:
    """Each use of a function, with what it gives each parameter: None if that cannot be told."""
    positional = _positional(function)
    names = positional + [each.arg for each in function.args.kwonlyargs]
    callers: list[Caller] = [module, *(each for each in functions(module) if each is not function)]
    for caller in callers:
        calls = {node.func: node for node in _nodes(caller) if isinstance(node, ast.Call)}
        uses = _uses(caller, function.name)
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
            case ast.BinOp() | ast.UnaryOp() if type(node.op) in _SIGNS:
                parts = [node.left, node.right] if isinstance(node, ast.BinOp) else [node.operand]
                operation = _SIGNS[type(node.op)]
                operands = [self.value(part, caller, depth + 1) for part in parts]
        with suppress(FaultError):
            return perform(operation, tuple(operands))
        return None

    def _named(self, name: str, caller: Caller, depth: int) -> Any:
        bindings = _bindings(caller, name)
        if not bindings and caller is not self._module:
            return self.value(ast.Name(name), self._module, depth)
        if len(bindings) != 1:
            return None
        if isinstance(bindings[0], ast.arg) and isinstance(caller, ast.FunctionDef):
            values = {
                self.value(given[name], outer, depth)
                if name in given
                else self.value(_defaults(caller).get(name), self._module, depth)
                for outer, given in [*_calls(caller, self._module)] or [(self._module, {})]
            }
            return values.pop() if len(values) == 1 else None
        for node in _nodes(caller):
            is_assigned = isinstance(node, ast.Assign) and bindings[0] in node.targets
            if is_assigned or (isinstance(node, ast.AnnAssign) and bindings[0] is node.target):
                return self.value(getattr(node, "value", None), caller, depth)
        return None
