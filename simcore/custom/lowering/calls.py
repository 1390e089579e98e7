"""Lower calls: to helpers, to built-in functions, and to methods."""

import ast
from collections.abc import Callable

from simcore.custom.frontend import advice, library
from simcore.custom.frontend.library import OURS
from simcore.custom.ir.instructions import Constant, Label, Operand
from simcore.custom.ir.operations import CHANGING_METHODS, OPERATIONS
from simcore.custom.lowering import generators, sums
from simcore.custom.lowering.builder import Helper, Imported, Scope
from simcore.custom.lowering.expressions import NONE
from simcore.custom.lowering.loops import COMPREHENSIONS, Item, Loops

_ORDER_FREE_DRAWS = ("random.choice", "random.sample", "numpy.random.choice")
_TAKE_EVERY_ITEM = ("difference", "extend", "issubset", "join", "union", "update")
_STOP_EARLY = ("intersection", "isdisjoint", "issuperset")
_CONTAINERS: dict[str, object] = {
    "list": [],
    "tuple": (),
    "set": set(),
    "dict": {},
    "collections.Counter": {},
}
_FALSE = Constant(False)


class Calls(Loops):
    """Everything that is written with brackets after it."""

    def call(self, node: ast.Call) -> Operand:
        """Lower a call whose result is kept whole."""
        return self.results_of(node, None)[0]

    def results_of(self, node: ast.Call, count: int | None) -> list[Operand]:
        """A call's result, unpacked into `count` values unless that is None."""
        if any(keyword.arg is None for keyword in node.keywords):
            raise self.refuse("A ** is not supported here. Write the arguments out.")
        meaning = self.meaning(node.func)
        if isinstance(node.func, ast.Lambda):
            body: list[ast.stmt] = [ast.Return(node.func.body)]
            meaning = self.helper(ast.FunctionDef("lambda", node.func.args, body, [], None))
        if isinstance(meaning, Helper):
            given = self.values([*node.args, *(keyword.value for keyword in node.keywords)])
            return self.inline(meaning, self._matched(meaning, node, given), count)
        if isinstance(meaning, Imported):
            result = self._built_in(meaning.path, node)
        elif isinstance(node.func, ast.Attribute):
            result = self._method(node.func.value, node.func.attr, node)
        else:
            self.value(node.func)
            raise self.refuse("Only a function can be called. Is a * missing before the bracket?")
        return [result] if count is None else self.unpacked(result, count)

    def place(self, node: ast.expr) -> list[Operand]:
        """Where a list lives: its register, and then the indices that lead to it."""
        if isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice):
            path = self.place(node.value)
            return [*path, self.value(node.slice)]
        operand = self.value(node)
        return [self.copy(operand, node) if isinstance(operand, Constant) else operand]

    def fetch(self, path: list[Operand]) -> Operand:
        """What is at a place."""
        found = path[0]
        for index in path[1:]:
            found = self.compute("item", found, index)
        return found

    def change(self, path: list[Operand], operation: str, *operands: Operand) -> None:
        """Change what is at a place."""
        owner = str(path[0])
        if len(path) == 1:
            self.set(owner, operation, owner, *operands)
        else:
            part = self.compute("peek", owner, path[1])
            self.change([part, *path[2:]], operation, *operands)
            self.set(owner, "poke", owner, path[1], part)

    def check_steady(self, owner: ast.expr, later: list[ast.expr]) -> None:
        """Refuse a change whose list might be moved or renamed before the change is made."""
        root = owner
        while isinstance(root, ast.Subscript):
            root = root.value
        register = self.meaning(root)
        is_renamed = isinstance(register, str) and self.held(register, later) != register
        is_moved = root is not owner and any(map(self.has_effects, later))
        if is_renamed or is_moved:
            raise self.refuse("This makes two changes at once. Put each on a line of its own.")

    def _matched(self, helper: Helper, node: ast.Call, given: list[Operand]) -> dict[str, Operand]:
        """The operand for each of a helper's parameters."""
        signature = helper.definition.args
        positional = [each.arg for each in (*signature.posonlyargs, *signature.args)]
        names = positional + [each.arg for each in signature.kwonlyargs]
        used = positional[: len(node.args)] + [str(keyword.arg) for keyword in node.keywords]
        matched = helper.defaults | dict(zip(used, given, strict=False))
        if len(set(used)) != len(given) or set(matched) != set(names):
            wanted = f"{ast.unparse(node.func)}({ast.unparse(signature)})"
            raise self.refuse(advice.for_arguments(wanted, self.called(node)))
        return matched

    def _arguments(self, node: ast.Call, fewest: int, most: int, *keywords: str) -> None:
        name = ast.unparse(node.func)
        for keyword in node.keywords:
            if keyword.arg not in keywords:
                raise self.refuse(f"`{keyword.arg}=` is not supported in {name}(). Leave it out.")
        if not fewest <= len(node.args) <= most:
            raise self.refuse(f"{name}() cannot take {len(node.args)} arguments here.")

    def _built_in(self, path: str, node: ast.Call) -> Operand:
        path = library.SYNONYMS.get(path, path)
        if path.replace(".", "_") in library.DEFINITIONS:
            return self.from_library(path, node)
        if path in library.OPERATIONS:
            operation, fewest, most = library.OPERATIONS[path]
            self._arguments(node, fewest, most)
            if path == "len":
                return self.compute("len", self._in_any_order(node.args[0]))
            return self.compute(operation, *self.values(node.args))
        if path in library.IGNORED:
            if self.has_effects(node):
                raise self.refuse("This is ignored, so it cannot change anything. Leave it out.")
            return NONE
        if path in _CONTAINERS:
            return self._container(path, node)
        if path in ("sum", "any", "all"):
            return self._summed(node) if path == "sum" else self._searched(path, node)
        if path in ("min", "max", "sorted"):
            return self._sorted(node) if path == "sorted" else self._extreme(path, node)
        return self._of_play(path, node)

    def _of_play(self, path: str, node: ast.Call) -> Operand:
        name = path.removeprefix(f"{OURS}.")
        if name not in ("roll", "choose", "maximize", "minimize", "uniform", "weighted"):
            raise self.refuse(advice.for_function(path))
        self._arguments(node, 1, 1)
        if name == "choose":
            options = self._in_any_order(node.args[0])
            return self.compute("item", options, self.draw("choice", options))
        operand = self.value(node.args[0])
        if name == "roll":
            return self.draw("dice", operand)
        if name == "uniform" or name == "weighted":
            return self.draw("uniform" if name == "uniform" else "weighted", operand)
        return operand

    def from_library(self, path: str, node: ast.Call) -> Operand:
        """Lower a call to one of the library's definitions."""
        scope = Scope(names={name: Imported(name) for name in library.PRIMITIVES}, is_built_in=True)
        with self.within(scope):
            helper = self.helper(library.DEFINITIONS[path.replace(".", "_")])
        nodes = [*node.args, *(keyword.value for keyword in node.keywords)]
        if path in _ORDER_FREE_DRAWS and node.args:
            given = [self.held(self._in_any_order(nodes[0]), nodes[1:]), *self.values(nodes[1:])]
        else:
            given = self.values(nodes)
        since = len(self.instructions)
        return self.outcome(self.inline(helper, self._matched(helper, node, given), None)[0], since)

    def _in_any_order(self, node: ast.expr) -> Operand:
        """A value for which `list(some_set)` may come in any order."""
        if isinstance(node, ast.Call) and self.called(node) == "list" and len(node.args) == 1:
            return self.collected(node.args[0], any_order=True)
        if isinstance(node, ast.ListComp):
            return self.collected(node, any_order=True)
        return self.value(node)

    def _items(self, node: ast.expr, any_order: bool = False) -> Operand:
        """An argument that will be looped over."""
        if self.is_lazy(node):
            return self.collected(node, any_order=any_order)
        return self._in_any_order(node) if any_order else self.value(node)

    def _is_loop(self, node: ast.expr) -> bool:
        """Whether the items can be used as they come, so that no list of them is in the state."""
        return isinstance(node, ast.ListComp) or self.is_lazy(node)

    def _container(self, path: str, node: ast.Call) -> Operand:
        self._arguments(node, 0, 1)
        kind = path.rpartition(".")[2]
        if not node.args:
            return self.compute(kind, Constant(_CONTAINERS[path]))
        if kind in ("list", "set", "dict") and self._is_loop(node.args[0]):
            return self.collected(node.args[0], kind)
        return self.compute(kind, self._items(node.args[0]))

    def _summed(self, node: ast.Call) -> Operand:
        self._arguments(node, 1, 2 - len(node.keywords), "start")
        items, *start = *node.args, *(keyword.value for keyword in node.keywords)
        if start or self._is_loop(items):
            return sums.running_sum(self, items, start[0] if start else ast.Constant(0))
        return self.compute("sum", self._in_any_order(items))

    def _searched(self, name: str, node: ast.Call) -> Operand:
        self._arguments(node, 1, 1)
        items, decisive = node.args[0], name == "any"
        if not self._is_loop(items):
            return self.compute(name, self.value(items))
        result, done = self.copy(Constant(not decisive)), self.label()

        def look(item: Item) -> None:
            onward = self.label()
            self.branch(self.whole(item), not decisive, onward)
            self.set(result, "copy", Constant(decisive))
            if self.is_lazy(items):
                self.jump(done)
            self.emit(onward)

        self.each(items, look, any_order=True)
        self.emit(done)
        return result

    def _extreme(self, name: str, node: ast.Call) -> Operand:
        self._arguments(node, 1, 64, "key", "default")
        options = {keyword.arg: keyword.value for keyword in node.keywords}
        if len(node.args) > 1 and "default" in options:
            raise self.refuse(f"{name}() takes `default=` only with one list. Leave it out.")
        if (
            len(node.args) == 1
            and options
            and self.is_lazy(node.args[0])
            and self.has_effects(node)
        ):
            return generators.extreme(self, name, node)
        if len(node.args) > 1 and not options:
            return self.compute(f"{name} of", *self.values(node.args))
        source = node.args[0] if len(node.args) == 1 else ast.List(node.args)
        if "key" not in options and self._is_loop(source):
            items = self._kept(source, lambda so_far: self._alone(name, so_far))
        else:
            items = self._items(source, any_order="key" not in options)
        items = self.held(items, list(options.values()))
        result, done = self.temporary(), self.label()
        if "default" in options:
            self.set(result, "copy", self.value(options["default"]))
            self.branch(items, False, done)
        if "key" in options:
            self.set(result, f"{name} by", items, self._keys(items, options["key"]))
        else:
            self.set(result, name, items)
        self.emit(done)
        return result

    def _alone(self, name: str, items: Operand) -> Operand:
        return self.compute("make list", self.compute(name, items))

    def _kept(self, source: ast.expr, tidy: Callable[[Operand], Operand]) -> Operand:
        """A list that is tidied as it grows, so that fewer states differ."""
        items = self.set(self.temporary(), "make list")

        def add(item: Item) -> None:
            self.set(items, ".append", items, self.whole(item))
            self.set(items, "copy", tidy(items))

        self.each(source, add, any_order=True)
        return items

    def _sorted(self, node: ast.Call) -> Operand:
        self._arguments(node, 1, 1, "key", "reverse")
        source, has_key = node.args[0], any(keyword.arg == "key" for keyword in node.keywords)
        if not has_key and isinstance(source, COMPREHENSIONS) and self._is_loop(source):
            items = self._kept(source, lambda so_far: self.compute("sorted", so_far, _FALSE))
        else:
            items = self._items(source, any_order=not has_key)
        return self._in_order(self.held(items, node.keywords), node)

    def _in_order(self, items: Operand, node: ast.Call) -> Operand:
        options = {keyword.arg: keyword.value for keyword in node.keywords}
        reverse = self.value(options["reverse"]) if "reverse" in options else _FALSE
        if "key" in options:
            return self.compute("sorted by", items, self._keys(items, options["key"]), reverse)
        return self.compute("sorted", items, reverse)

    def _keys(self, items: Operand, key: ast.expr) -> Operand:
        with self.within(self.scope.inner()):
            self.scope.names |= {"<items>": items, "<map>": Imported("map")}
            function, source = (ast.Name(name, ast.Load()) for name in ("<map>", "<items>"))
            return self.collected(ast.Call(function, [key, source], []))

    def _method(self, owner: ast.expr, name: str, node: ast.Call) -> Operand:
        if f".{name}" not in OPERATIONS:
            self.value(owner)
            raise self.refuse(f"The method .{name}() is not supported. Write it out with a loop.")
        self._arguments(node, 0, 3, *(("key", "reverse") if name == "sort" else ()))
        if name not in CHANGING_METHODS:
            owned = self.held(self.value(owner), node.args)
            return self.compute(f".{name}", owned, *self._given_to(name, node))
        self.check_steady(owner, [*node.args, *(keyword.value for keyword in node.keywords)])
        path = self.place(owner)
        if name in ("extend", "update") and node.args and all(map(self.is_lazy, node.args)):
            self._add_lazily(path, name, node)
            return NONE
        operands = [self._sorted_in_place(path, node)] if name == "sort" else []
        operands += self._given_to(name, node)
        result = self.compute("popped", self.fetch(path), *operands) if name == "pop" else NONE
        self.change(path, f".{name}", *operands)
        return result

    def _add_lazily(self, path: list[Operand], method: str, node: ast.Call) -> None:
        """Each item is added before the next is worked out, so a generator can see it."""

        def add(item: Item, _again: Label) -> None:
            self.change(path, f".{method}", self.compute("make list", self.whole(item)))

        for advance in [self.cursor(items, [node]) for items in node.args]:
            self.repeat(advance, add)

    def _sorted_in_place(self, path: list[Operand], node: ast.Call) -> Operand:
        """CPython empties a list while it sorts it, so that is what a `key=` sees."""
        options = {keyword.arg: keyword.value for keyword in node.keywords}
        if "key" not in options:
            return self._in_order(self.fetch(path), node)
        reverse = self.copy(self.value(options["reverse"])) if "reverse" in options else _FALSE
        items = self.compute("list", self.fetch(path))
        self.change(path, ".clear")
        return self.compute("sorted by", items, self._keys(items, options["key"]), reverse)

    def _given_to(self, method: str, node: ast.Call) -> list[Operand]:
        """A method's arguments. A generator among them is run to its end first."""
        given = node.args
        may_stop_early = method in _STOP_EARLY and self.has_effects(node)
        if may_stop_early or method not in (*_STOP_EARLY, *_TAKE_EVERY_ITEM):
            return self.values(given)
        return [self.held(self._items(each), given[at + 1 :]) for at, each in enumerate(given)]
