"""Lower generators and `map`, which work out each item only when it is asked for."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING

from simcore.custom.ir.instructions import Clear, Constant, Label, Operand

if TYPE_CHECKING:
    from simcore.custom.lowering.builder import Scope
    from simcore.custom.lowering.loops import Advance, Item, Loops


def generator(code: Loops, node: ast.GeneratorExp, body: Sequence[ast.AST]) -> Advance:
    """Emit the start of a generator. `body` is all that runs between its items."""
    around, clauses = [node, *body], node.generators
    outermost = code.cursor(clauses[0].iter, around)
    scope = scope_of(code, clauses)
    is_nested, start = len(clauses) > 1, code.label()
    has_begun = code.copy(Constant(False)) if is_nested else Constant(False)
    code.emit(start)

    def advance(done: Label) -> Item:
        heads = [code.label() for _ in clauses]
        with code.within(scope), code.at(node):
            if is_nested:
                code.branch(has_begun, True, heads[-1])
                code.set(str(has_begun), "copy", Constant(True))
            inner_registers = [str(register) for register in scope.names.values()]
            for clause, head, exhausted in zip(clauses, heads, [done, *heads], strict=False):
                known = len(code.descriptions)
                step = outermost if clause is clauses[0] else code.cursor(clause.iter, around)
                inner_registers += list(code.descriptions)[known:]
                code.emit(head)
                code.bind(clause.target, step(exhausted))
                for condition in clause.ifs:
                    code.test(condition, False, head)
            if is_nested:  # or what an earlier run left in them would seem to be needed
                index = code.instructions.index(start)
                code.instructions[index:index] = [Clear(code.line, at) for at in inner_registers]
            return code.held(code.value(node.elt), body)

    return advance


def mapped(code: Loops, node: ast.Call, body: Sequence[ast.AST]) -> Advance:
    """Emit the start of a `map`, over any number of iterables."""
    function, *iterables = node.args
    around, scope = [node, *body], code.scope.inner()
    if isinstance(function, ast.Attribute) and code.meaning(function) is None:
        # A method stays with its owner, even if the owner's name is given to something else.
        scope.names["<owner>"] = code.held(code.value(function.value), around)
        function = ast.Attribute(ast.Name("<owner>", ast.Load()), function.attr, ast.Load())
    cursors = [code.cursor(each, around) for each in iterables]

    def advance(done: Label) -> Item:
        items = [step(done) for step in cursors]
        with code.at(node):
            return code.held(applied(code, scope, function, items), body)

    return advance


def applied(code: Loops, scope: Scope, function: ast.expr, items: Sequence[Item]) -> Operand:
    """Call a function, which was written in `scope`, with some items."""
    arguments = {f"<item {index}>": code.whole(item) for index, item in enumerate(items)}
    with code.within(scope.inner()):
        code.scope.names |= arguments
        return code.call(ast.Call(function, [ast.Name(name, ast.Load()) for name in arguments], []))


def scope_of(code: Loops, clauses: Sequence[ast.comprehension]) -> Scope:
    """A comprehension's own scope, with a register for each of its variables."""
    with code.within(code.scope.inner()):
        for name in (each for clause in clauses for each in ast.walk(clause.target)):
            if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store):
                code.variable(name.id)
        return code.scope


def extreme(code: Loops, name: str, node: ast.Call) -> Operand:
    """`min` or `max` of a generator, in CPython's order: the default, then each item and key."""
    options = {keyword.arg: keyword.value for keyword in node.keywords}
    advance, scope = code.cursor(node.args[0], [node]), code.scope
    result, done = code.temporary(), code.label()
    if "default" in options:
        code.set(result, "copy", code.value(options["default"]))
    items, keys = (code.set(code.temporary(), "make list") for _ in range(2))

    def add(item: Item, _again: Label) -> None:
        whole = code.whole(item)
        code.set(items, ".append", items, whole)
        key = applied(code, scope, options["key"], [whole]) if "key" in options else whole
        code.set(keys, ".append", keys, key)

    code.repeat(advance, add)
    if "default" in options:
        code.branch(items, False, done)
    code.set(result, f"{name} by", items, keys)
    code.emit(done)
    return result
