"""Read from a game's `return`s what its results are called, and which it plays for."""

import ast

from simcore.base import limits
from simcore.custom.frontend.syntax import names_in, own_nodes, refusal
from simcore.custom.ir.program import Goal
from simcore.stats import formats


def results(game: ast.FunctionDef) -> tuple[tuple[str, ...], Goal | None]:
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
    for index in range(width):
        written = []
        for node in (row[index] for row in rows if len(row) == width):
            if isinstance(node, ast.Call) and len(node.args) == 1:
                called = ast.unparse(node.func).rpartition(".")[2]
                if called == "maximize" or called == "minimize":
                    goals[Goal(index, "maximize" if called == "maximize" else "minimize")] = node
                    node = node.args[0]
            if names_in(node):
                written.append(ast.unparse(node))
        names.append(written[0] if written else "result")
    if len(goals) > 1:
        raise refusal(list(goals.values())[1], "A game can maximize or minimize only one result.")
    return tuple(formats.distinct(names, by_position=True)), next(iter(goals), None)


def means_to_leave_out(game: ast.FunctionDef) -> bool:
    """Whether a game returns `None` in so many words, and does not just run out of lines."""
    values = [node.value for node in own_nodes(game) if isinstance(node, ast.Return)]
    for value in values:
        if isinstance(value, ast.IfExp):
            values += [value.body, value.orelse]
    return any(map(_is_none, values))


def _returned(node: ast.expr | None) -> list[list[ast.expr]]:
    if node is None or _is_none(node):
        return []
    if isinstance(node, ast.IfExp):
        sides = _returned(node.body) + _returned(node.orelse)
        is_whole = len(sides) == 2 and all(len(row) == 1 for row in sides)
        is_marked = any(word in ast.unparse(node) for word in ("maximize(", "minimize("))
        return [[node]] if is_whole and not is_marked else sides
    return [node.elts if isinstance(node, ast.Tuple) and node.elts else [node]]


def _is_none(node: ast.expr | None) -> bool:
    return node is None or (isinstance(node, ast.Constant) and node.value is None)
