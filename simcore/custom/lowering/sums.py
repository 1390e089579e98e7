"""Lower `sum`, with a running total where it can, so that no list of the items is in the state."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from simcore.custom.ir.instructions import Constant, Operand

if TYPE_CHECKING:
    from simcore.custom.lowering.loops import Item, Loops


def running_sum(code: Loops, items: ast.expr, start: ast.expr) -> Operand:
    """`sum(items, start)`, one item at a time."""
    total = code.temporary()

    def add(item: Item) -> None:
        code.set(total, "sum step", total, code.whole(item))

    if code.has_effects(start) or (code.has_effects(items) and not isinstance(start, ast.Constant)):
        advance = code.cursor(items, [items, start])  # CPython takes the iterable first
        code.set(total, "copy", code.value(start))
        code.repeat(advance, lambda item, _again: add(item))
        return code.compute("sum end", total)

    first = code.value(start)
    is_whole = isinstance(first, Constant) and type(first.value) is int
    if is_whole and isinstance(items, ast.Name):  # in one step, so that a history may be shortened
        return code.compute("sum", code.value(items), first)
    code.set(total, "copy", first)
    # Numbers may be added in any order, but lists may not.
    with code.within(code.scope.inner()):
        code.scope.names["<is number>"] = code.compute("is number", first)
        code.either(
            ast.Name("<is number>", ast.Load()),
            lambda: code.each(items, add, any_order=True),
            lambda: code.each(items, add),
        )
    return code.compute("sum end", total)
