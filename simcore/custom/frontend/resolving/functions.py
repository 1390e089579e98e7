"""Resolve a function's body afresh for each call, so that each call has its own variables."""

import ast
from collections import ChainMap, Counter
from dataclasses import replace
from functools import cache

from simcore.custom.frontend import advice, library, syntax, tree
from simcore.custom.frontend.position import Position
from simcore.custom.frontend.resolving import expressions, statements
from simcore.custom.frontend.resolving.scopes import Helper, Imported, Scope

_NODES_PER_CALL = 20  # each takes a few instructions, however short its body is


def helper(scope: Scope, definition: ast.FunctionDef) -> Helper:
    """A function as it is defined in a scope."""
    if definition.decorator_list or definition.args.vararg or definition.args.kwarg:
        raise scope.refusal("Decorators, *args and **kwargs are not supported. Leave them out.")
    defaults: dict[str, tree.Node] = {
        name: tree.Default(name, expressions.value(scope, node))
        for name, node in syntax.defaults(definition).items()
    }
    return Helper(definition, scope.names, defaults, _variables(definition))


def body_of(scope: Scope, helper: Helper) -> tree.Function:
    """A helper's body, for a call from a scope."""
    definition, is_library = helper.definition, scope.is_library
    if definition in scope.callers:
        raise scope.refusal(f"`{definition.name}` calls itself. Write it with a `while` loop.")
    scope.position.nodes += _NODES_PER_CALL
    variables = {
        name: tree.Variable(name, is_fixed=is_fixed, is_hidden=is_library)
        for name, is_fixed in helper.is_fixed.items()
    }
    callers = (*scope.callers, definition)
    outer = replace(scope, names=helper.names, callers=callers, is_nested=False)
    body = statements.block(outer.inner(variables), definition.body)
    is_pure = is_library and not definition.name.endswith("shuffle")
    return tree.Function(variables, body, is_library, is_pure)


@cache
def from_library(name: str) -> tuple[Helper, tree.Function]:
    """One of the library's definitions. No code of the author's runs within it, so one will do."""
    primitives = {name: Imported(path) for name, path in library.PRIMITIVES.items()}
    scope = Scope(ChainMap({**primitives}), Position(), is_library=True)
    found = helper(scope, library.DEFINITIONS[name])
    return found, body_of(scope, found)


def matched(
    scope: Scope, helper: Helper, node: ast.Call, given: tree.Nodes
) -> tuple[tuple[str, ...], tree.Nodes]:
    """A helper's parameters, with the argument or default for each."""
    definition = helper.definition
    names = syntax.positional(definition)[: len(node.args)]
    names += [str(keyword.arg) for keyword in node.keywords]
    left_out = [name for name in helper.defaults if name not in names]
    has_each_once = sorted(names + left_out) == sorted(syntax.parameters(definition))
    if len(names) != len(given) or not has_each_once:
        wanted = f"{ast.unparse(node.func)}({ast.unparse(definition.args)})"
        raise scope.refusal(advice.for_arguments(wanted, scope.called(node)))
    return (*names, *left_out), (*given, *(helper.defaults[name] for name in left_out))


def _variables(definition: ast.FunctionDef) -> dict[str, bool]:
    """Whether each of a function's variables is fixed."""
    declarations = (node for node in ast.walk(definition) if isinstance(node, ast.Nonlocal))
    shared = {name for node in declarations for name in node.names}
    bindings = Counter(syntax.local_names(definition))
    return {name: count == 1 and name not in shared for name, count in bindings.items()}
