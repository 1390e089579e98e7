"""Lower loops and comprehensions. Generators are as lazy as they are in CPython."""

import ast
from collections.abc import Callable, Sequence
from functools import partial

from simcore.custom.ir.instructions import Constant, Label, Operand
from simcore.custom.lowering import generators
from simcore.custom.lowering.expressions import Expressions

Item = Operand | tuple["Item", ...]
"""What a loop meets. The pairs of `zip` and `enumerate` are built only if they are needed."""

Advance = Callable[[Label], Item]
"""Emits the step to the next item, with a jump to the label when there is none."""

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_LAZY_CALLS = ("enumerate", "zip", "reversed", "map")
_ZERO, _ONE = Constant(0), Constant(1)


class Loops(Expressions):
    """Everything that takes items one by one."""

    def is_lazy(self, node: ast.expr) -> bool:
        """Whether a node gives its items one by one, and has no value of its own."""
        return isinstance(node, ast.GeneratorExp) or self.called(node) in _LAZY_CALLS

    def cursor(self, node: ast.expr, body: Sequence[ast.AST], any_order: bool = False) -> Advance:
        """Emit the start of a loop. `body` is all that runs between its items."""
        with self.at(node):
            if isinstance(node, ast.Call):
                name, given = self.called(node), node.args
                start = [each.value for each in node.keywords if each.arg == "start"]
                is_plain = given and len(start) == len(node.keywords)
                if name == "enumerate" and is_plain and len(given + start) <= 2:
                    return self._enumerated(body, *given, *start)
                if name == "zip" and given and not node.keywords:
                    cursors = [self.cursor(each, [*body, *given]) for each in given]
                    return lambda done: tuple(advance(done) for advance in cursors)
                if name == "range" and 1 <= len(given) <= 3 and not node.keywords:
                    return self._counted(self.values(given), body)
                if name == "reversed" and len(given) == 1 and not node.keywords:
                    return self._reversed(self.held(self.value(given[0]), body), body)
                if name == "map" and len(given) > 1 and not node.keywords:
                    return generators.mapped(self, node, body)
            if isinstance(node, ast.GeneratorExp):
                return generators.generator(self, node, body)
            items = self.held(self.value(node), body)
            return self._indexed(self.compute("any order", items) if any_order else items, body)

    def bind(self, target: ast.expr, item: Item) -> None:
        """Assign an item to a loop's variables."""
        parts = target.elts if isinstance(target, ast.Tuple | ast.List) else []
        is_plain = not any(isinstance(part, ast.Starred) for part in parts)
        if isinstance(item, tuple) and len(parts) == len(item) and is_plain:
            for part, each in zip(parts, item, strict=True):
                self.bind(part, each)
        else:
            if item in self.counters and isinstance(target, ast.Name) and target.id != "_":
                self.descriptions[str(item)] = target.id
            self.assign(target, self.whole(item))

    def whole(self, item: Item) -> Operand:
        """An item as one value."""
        if isinstance(item, tuple):
            return self.compute("make tuple", *map(self.whole, item))
        return item

    def each(self, node: ast.expr, use: Callable[[Item], object], any_order: bool = False) -> None:
        """Emit a loop that passes each item to `use`."""
        any_order = any_order and not self.has_effects(node)
        is_map = self.called(node) == "map" and not self.has_effects(node)
        if isinstance(node, ast.Call) and is_map and len(node.args) == 2 and not node.keywords:
            # With nothing to change, even a list may be made as it is used, and in any order.
            apply = partial(generators.applied, self, self.scope, node.args[0])
            self.each(node.args[1], lambda item: use(apply([item])), any_order)
        elif isinstance(node, COMPREHENSIONS):
            # The first iterable is evaluated outside the comprehension's scope.
            first = self.cursor(node.generators[0].iter, [node], any_order)
            with self.within(generators.scope_of(self, node.generators)):
                self._clauses(node, 0, first, use, any_order)
        else:
            self.repeat(self.cursor(node, [], any_order), lambda item, _again: use(item))

    def collected(self, node: ast.expr, kind: str = "list", any_order: bool = False) -> Operand:
        """Lower whatever can be looped over into a new list, set or dict."""
        if not (isinstance(node, COMPREHENSIONS) or self.is_lazy(node)):
            items = self.value(node)
            return self.compute(kind, self.compute("any order", items) if any_order else items)
        result = self.set(self.temporary(), f"make {kind}")

        def add(item: Item) -> None:
            if kind != "dict":
                self.set(result, ".add" if kind == "set" else ".append", result, self.whole(item))
            else:
                pair = item if isinstance(item, tuple) else self.unpacked(item, 2)
                if len(pair) != 2:
                    raise self.refuse("A dict is made from pairs of a key and a value.")
                self.set(result, "store", result, *map(self.whole, pair))

        self.each(node, add, any_order or kind == "set")
        return result

    def unpacked(self, operand: Operand, count: int) -> list[Operand]:
        """The values in a sequence that must have this many."""
        items = self.compute("unpack", operand, Constant(count), Constant(False))
        return [self.compute("item", items, Constant(place)) for place in range(count)]

    def repeat(self, advance: Advance, body: Callable[[Item, Label], object]) -> None:
        """Emit a loop. Its `body` is given each item, and the label that starts the next pass."""
        again, done = self.label(), self.label()
        self.emit(again)
        body(advance(done), again)
        self.jump(again)
        self.emit(done)

    def _clauses(
        self,
        node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp,
        place: int,
        advance: Advance,
        use: Callable[[Item], object],
        any_order: bool,
    ) -> None:
        clause = node.generators[place]

        def body(item: Item, again: Label) -> None:
            self.bind(clause.target, item)
            for condition in clause.ifs:
                self.test(condition, False, again)
            if place + 1 < len(node.generators):
                inner = self.cursor(node.generators[place + 1].iter, [node], any_order)
                self._clauses(node, place + 1, inner, use, any_order)
            elif isinstance(node, ast.DictComp):
                use(tuple(self.values([node.key, node.value])))
            else:
                use(self.value(node.elt))

        with self.at(clause):
            self.repeat(advance, body)

    def _counter(self, start: Operand, description: str = "count") -> str:
        """A register that follows a loop, and in its body holds what the author would count."""
        counter = self.copy(start, f"{description} on line {self.line}")
        self.counters.add(counter)
        return counter

    def _counted(self, ends: list[Operand], body: Sequence[ast.AST]) -> Advance:
        step = ends[2] if len(ends) == 3 else _ONE
        if not (isinstance(step, Constant) and type(step.value) is int and step.value):
            return self._indexed(self.compute("range", *ends), [])
        start, stop = (_ZERO, ends[0]) if len(ends) == 1 else ends[:2]
        counter = self._counter(self.compute("-", self.compute("whole", start), step))
        stop = self.held(stop, body)
        self.compute("whole", stop)
        sign = "<" if step.value > 0 else ">"

        def advance(done: Label) -> Item:
            self.set(counter, "+", counter, step)
            self.branch(self.compute(sign, counter, stop), False, done)
            return counter

        return advance

    def _indexed(self, items: Operand, body: Sequence[ast.AST]) -> Advance:
        """Like CPython, this sees the changes that the loop makes to its own list."""
        passes, check_keys = self._counter(_ZERO, "pass"), self._guard(items, body)

        def advance(done: Label) -> Item:
            check_keys()
            self.branch(self.compute("<", passes, self.compute("len", items)), False, done)
            item = self.compute("nth", items, passes)
            self.set(passes, "+", passes, _ONE)
            return item

        return advance

    def _reversed(self, items: Operand, body: Sequence[ast.AST]) -> Advance:
        left = self._counter(self.compute("len", items), "passes left")
        check_keys = self._guard(items, body)

        def advance(done: Label) -> Item:
            check_keys()
            self.branch(left, False, done)
            self.set(left, "-", left, _ONE)
            self.branch(self.compute("<", left, self.compute("len", items)), False, done)
            return self.compute("nth", items, left)

        return advance

    def _guard(self, items: Operand, body: Sequence[ast.AST]) -> Callable[[], object]:
        """Emits the check that a loop has left the keys of its dict or set alone."""
        if isinstance(items, Constant) or not any(map(self.has_effects, body)):
            return lambda: None
        return partial(self.compute, "same keys", items, self.compute("keys", items))

    def _enumerated(self, body: Sequence[ast.AST], items: ast.expr, *start: ast.expr) -> Advance:
        inner = self.cursor(items, [*body, *start])
        first = self.compute("whole", self.value(start[0])) if start else _ZERO
        counter = self._counter(self.compute("-", first, _ONE))

        def advance(done: Label) -> Item:
            item = inner(done)
            return self.set(counter, "+", counter, _ONE), item

        return advance
