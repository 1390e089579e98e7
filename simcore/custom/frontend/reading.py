"""Read a program's text into syntax trees: the game, its helpers and its constants."""

import ast
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from threading import Lock
from typing import Literal

from simcore.base import limits
from simcore.custom.errors import ProgramError
from simcore.custom.frontend import pasting, script
from simcore.custom.ir.operations import CHANGING_METHODS
from simcore.stats import formats

_SCRIPT_ADVICE = "Put one game inside `def game():`, and return its result."
_SILENCING = Lock()  # the filters of warnings belong to the whole process


@dataclass(frozen=True)
class Goal:
    """The result that `choose` plays for, by its place among the results."""

    result: int
    direction: Literal["maximize", "minimize"]

    @property
    def sign(self) -> int:
        """What to multiply the result by, so that more is better."""
        return 1 if self.direction == "maximize" else -1


@dataclass(frozen=True)
class Source:
    """A program, sorted into its parts."""

    game: ast.FunctionDef
    preamble: tuple[ast.stmt, ...]  # the imports, functions and constants that the game needs
    results: tuple[str, ...]
    goal: Goal | None
    is_guess: bool  # whether another function might have been the game
    call: script.Call


def refusal(node: ast.AST, reason: str) -> ProgramError:
    """An error that points at a node."""
    return ProgramError(reason, getattr(node, "lineno", 1), getattr(node, "col_offset", 0) + 1)


def read(text: str) -> Source:
    """Parse the text, which is never run."""
    module = _parse(text)
    _check_nesting(module)
    functions = script.functions(module)
    for step in module.body:
        if isinstance(step, ast.ClassDef):
            raise refusal(step, "Classes are not supported. Keep the game in plain variables.")
    if not functions:
        raise ProgramError(f"There is no function here. {_SCRIPT_ADVICE}", 1)
    game = script.game_in(module)
    is_guess = game.name != "game" and len(functions) > 1
    preamble, call = _preamble(module, game), script.call_of(game, module)
    return Source(game, preamble, *_results(game), is_guess, call)


def means_to_leave_out(game: ast.FunctionDef) -> bool:
    """Whether a game returns `None` in so many words, and does not just run out of lines."""
    values = [node.value for node in own_nodes(game) if isinstance(node, ast.Return)]
    for value in values:
        if isinstance(value, ast.IfExp):
            values += [value.body, value.orelse]
    return any(map(is_none, values))


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Everything within a node, in reading order, but not the insides of functions."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, ast.FunctionDef | ast.Lambda):
            yield from own_nodes(child)


def is_none(node: ast.expr | None) -> bool:
    """Whether a returned expression is missing or `None`."""
    return node is None or (isinstance(node, ast.Constant) and node.value is None)


def _parse(text: str) -> ast.Module:
    if len(text) > limits.GAME_CHARACTERS:
        line = text.count("\n", 0, limits.GAME_CHARACTERS) + 1
        raise ProgramError(f"A program is limited to {limits.GAME_CHARACTERS:,} characters.", line)
    try:
        with _SILENCING, warnings.catch_warnings(action="ignore"):
            with suppress(SyntaxError):
                return ast.parse(text)
            return ast.parse(pasting.straightened(text))
    except SyntaxError as error:
        reason = f"Python cannot read this: {error.msg}{'' if error.msg.endswith('?') else '.'}"
        raise ProgramError(reason, error.lineno or 1, error.offset or None) from None
    except ValueError:
        raise ProgramError("The text holds a character that Python cannot read.", 1) from None
    except (MemoryError, RecursionError):
        raise ProgramError("This is nested too deeply for Python to read.", 1) from None


def _check_nesting(module: ast.Module) -> None:
    waiting: list[tuple[ast.AST, int]] = [(module, 0)]
    for node, depth in waiting:
        if depth > limits.GAME_NESTING and hasattr(node, "lineno"):
            reason = f"This is nested more than {limits.GAME_NESTING} deep. Break it into steps."
            raise refusal(node, reason)
        waiting += [(child, depth + 1) for child in ast.iter_child_nodes(node)]


def _preamble(module: ast.Module, game: ast.FunctionDef) -> tuple[ast.stmt, ...]:
    """What the game needs. The rest, such as a loop that prints an average, must not affect it."""
    needed = {game.name}
    while True:
        kept = [step for step in module.body if _defined(step) & needed]
        wanted = needed.union(*map(_mentioned, kept))
        if wanted == needed:
            break
        needed = wanted
    risky = {step.name for step in module.body if isinstance(step, ast.FunctionDef)} - {game.name}
    for step in kept:
        is_literal = isinstance(getattr(step, "value", None), ast.Constant)
        if isinstance(step, ast.Assign | ast.AnnAssign) and not is_literal:
            risky |= _defined(step)
    defined = set().union(*map(_defined, kept))
    for step in module.body:
        if step not in kept and not isinstance(step, ast.FunctionDef):
            _check_harmless(step, defined, risky)
    return tuple(step for step in module.body if step in kept or _is_import(step))


def _check_harmless(step: ast.stmt, defined: set[str], risky: set[str]) -> None:
    for node in ast.walk(step):
        if not isinstance(node, ast.Name):
            continue
        is_set = node.id in defined and not isinstance(node.ctx, ast.Load)
        if is_set or node.id in risky:
            raise refusal(
                node,
                f"Outside a function, `{node.id}` can only be defined. {_SCRIPT_ADVICE}",
            )


def _is_import(step: ast.stmt) -> bool:
    return isinstance(step, ast.Import | ast.ImportFrom)


def _defined(step: ast.stmt) -> set[str]:
    if isinstance(step, ast.FunctionDef):
        return {step.name}
    if isinstance(step, ast.Assign):
        return set().union(*map(_names, step.targets))
    return _names(step.target) if isinstance(step, ast.AnnAssign) else set()


def _names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _mentioned(step: ast.stmt) -> set[str]:
    """The names at the top that a definition may read."""
    if not isinstance(step, ast.FunctionDef):
        return _names(step)
    defaults = [each for each in (*step.args.defaults, *step.args.kw_defaults) if each]
    return (_names(step) - set(local_names(step))).union(*map(_names, defaults))


def local_names(function: ast.FunctionDef) -> list[str]:
    """A function's own variables, each as often as it is bound."""
    arguments = function.args
    names = [each.arg for each in (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs)]
    outer = {
        name
        for node in own_nodes(function)
        if isinstance(node, ast.Nonlocal | ast.Global)
        for name in node.names
    }
    return [name for name in names + bound_names(function) if name not in outer]


def bound_names(node: ast.AST) -> list[str]:
    """The names that are assigned within a node. A comprehension's own are not among them."""
    nodes = list(own_nodes(node))
    private = {
        id(name)
        for each in nodes
        if isinstance(each, ast.comprehension)
        for name in ast.walk(each.target)
    }
    return [
        each.id
        for each in nodes
        if isinstance(each, ast.Name)
        and not isinstance(each.ctx, ast.Load)
        and id(each) not in private
    ]


def changes_something(node: ast.AST) -> bool:
    """Whether a node by itself assigns a name or changes a list."""
    is_method = isinstance(node, ast.Attribute) and node.attr in CHANGING_METHODS
    is_store = isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load)
    return is_method or is_store or isinstance(node, ast.NamedExpr | ast.Nonlocal)


def _results(game: ast.FunctionDef) -> tuple[tuple[str, ...], Goal | None]:
    """Each result's name, from the first `return` that does not give it as a literal."""
    returns = [node for node in own_nodes(game) if isinstance(node, ast.Return)]
    rows = [row for node in returns for row in _returned(node.value)]
    if not rows:
        raise refusal(game, f"`{game.name}` returns nothing. End it with `return` and a result.")
    width = max(map(len, rows))
    if width > limits.GAME_RESULTS:
        raise refusal(returns[0], f"A game is limited to {limits.GAME_RESULTS} results.")
    goals: dict[Goal, ast.expr] = {}
    names: list[str] = []
    for place in range(width):
        written = []
        for node in (row[place] for row in rows if len(row) == width):
            if isinstance(node, ast.Call) and len(node.args) == 1:
                called = ast.unparse(node.func).rpartition(".")[2]
                if called == "maximize" or called == "minimize":
                    goals[Goal(place, "maximize" if called == "maximize" else "minimize")] = node
                    node = node.args[0]
            if any(isinstance(each, ast.Name) for each in ast.walk(node)):
                written.append(ast.unparse(node))
        names.append(written[0] if written else "result")
    if len(goals) > 1:
        raise refusal(list(goals.values())[1], "A game can maximize or minimize only one result.")
    return tuple(formats.distinct(names, by_place=True)), next(iter(goals), None)


def _returned(node: ast.expr | None) -> list[list[ast.expr]]:
    if node is None or is_none(node):
        return []
    if isinstance(node, ast.IfExp):
        sides = _returned(node.body) + _returned(node.orelse)
        is_whole = len(sides) == 2 and all(len(row) == 1 for row in sides)
        is_marked = any(word in ast.unparse(node) for word in ("maximize(", "minimize("))
        return [[node]] if is_whole and not is_marked else sides
    return [node.elts if isinstance(node, ast.Tuple) and node.elts else [node]]
