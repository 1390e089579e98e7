"""Lower expressions and conditions, in CPython's order of evaluation."""

import ast
from collections.abc import Callable, Sequence

from simcore.custom.frontend import advice
from simcore.custom.frontend.library import BUILT_IN, CONSTANTS, UNIT_RANDOM
from simcore.custom.frontend.reading import changes_something
from simcore.custom.ir import values
from simcore.custom.ir.instructions import Constant, Label, Operand
from simcore.custom.ir.values import FaultError
from simcore.custom.lowering.builder import Builder, Helper, Imported, Meaning

SIGNS: dict[type[ast.AST], str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.Pow: "**", ast.LShift: "<<", ast.RShift: ">>"},
    **{ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^"},
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
    **{ast.In: "in", ast.NotIn: "in", ast.Is: "is", ast.IsNot: "is"},
    **{ast.Not: "not", ast.USub: "negative", ast.UAdd: "positive", ast.Invert: "invert"},
}
_COLLECTIONS: dict[type[ast.AST], str] = {
    **{ast.List: "list", ast.Tuple: "tuple", ast.Set: "set"},
    **{ast.ListComp: "list", ast.SetComp: "set", ast.DictComp: "dict"},
}
NONE = Constant(None)


class Expressions(Builder):
    """Everything that has a value, apart from calls and comprehensions."""

    def value(self, node: ast.expr) -> Operand:
        """Lower an expression, and give the operand that holds its value."""
        with self.at(node):
            match node:
                case ast.Constant(value=None | int() | float() | str()):
                    return self._literal(node.value)
                case ast.Name():
                    return self._named(node.id)
                case ast.Attribute() if isinstance(meaning := self.meaning(node), Imported):
                    return self._imported(ast.unparse(node), meaning.path)
                case ast.BinOp() if type(node.op) in SIGNS:
                    return self.compute(SIGNS[type(node.op)], *self.values([node.left, node.right]))
                case ast.UnaryOp():
                    return self.compute(SIGNS[type(node.op)], self.value(node.operand))
                case ast.BoolOp():
                    return self._short_circuit(node)
                case ast.Compare():
                    return self._comparison(node)
                case ast.IfExp():
                    return self._conditional(node)
                case ast.NamedExpr():
                    operand = self.value(node.value)
                    self.assign(node.target, operand)
                    return self.copy(self._named(node.target.id))
                case ast.Subscript(slice=ast.Slice() as ends):
                    return self.compute("slice", *self.values([node.value, *slice_ends(ends)]))
                case ast.Subscript(ast.Call() as call, ast.Constant(int(0))) if self._picks_one(
                    call
                ):
                    return self.from_library("first_of_choices", call)
                case ast.Subscript():
                    return self.compute("item", *self.values([node.value, node.slice]))
                case ast.List() | ast.Tuple() | ast.Set():
                    return self._display(_COLLECTIONS[type(node)], node.elts)
                case ast.Dict() if all(node.keys):
                    pairs = zip(node.keys, node.values, strict=True)
                    flat = [each for pair in pairs for each in pair if each]
                    return self.compute("make dict", *self.values(flat))
                case ast.ListComp() | ast.SetComp() | ast.DictComp():
                    return self.collected(node, _COLLECTIONS[type(node)])
                case ast.JoinedStr():
                    return self._formatted(node)
                case ast.Call():
                    return self.call(node)
            raise self.refuse(advice.for_syntax(node))

    def values(self, nodes: Sequence[ast.expr]) -> list[Operand]:
        """Several expressions, from left to right."""
        return [self.held(self.value(node), nodes[at + 1 :]) for at, node in enumerate(nodes)]

    def held(self, operand: Operand, later: Sequence[ast.AST]) -> Operand:
        """The operand, or a copy if its variable may be assigned while `later` is evaluated."""
        if isinstance(operand, Constant) or operand not in self.variables:
            return operand
        name = self.variables[operand]
        for node in (each for part in later for each in ast.walk(part)):
            is_stored = isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load)
            if is_stored and getattr(node, "id", None) == name:
                return self.copy(operand, name)
            if isinstance(node, ast.Call) and name in self.nonlocal_names:
                return self.copy(operand, name)
        return operand

    def test(self, node: ast.expr, when: bool, label: Label) -> None:
        """Jump to the label if the truth of a condition is `when`."""
        with self.at(node):
            if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
                self.test(node.operand, not when, label)
            elif isinstance(node, ast.BoolOp):
                decisive, passed = isinstance(node.op, ast.Or), self.label()
                for part in node.values[:-1]:
                    self.test(part, decisive, label if when == decisive else passed)
                self.test(node.values[-1], when, label)
                self.emit(passed)
            else:
                self.branch(self.value(node), when, label)

    def either(self, test: ast.expr, then: Callable[[], None], other: Callable[[], None]) -> None:
        """Lower both sides of a condition, or just one if the settings decide it."""
        otherwise, done = self.label(), self.label()
        if isinstance(test, ast.BoolOp):
            self.test(test, False, otherwise)
        elif isinstance(operand := self.value(test), Constant):
            (then if operand.value else other)()
            return
        else:
            self.branch(operand, False, otherwise)
        then()
        self.jump(done)
        self.emit(otherwise)
        other()
        self.emit(done)

    def meaning(self, node: ast.expr) -> Meaning | None:
        """What a name or a dotted name stands for, if it is known."""
        if isinstance(node, ast.Name):
            found = self.scope.find(node.id)
            return Imported(BUILT_IN[node.id]) if found is None and node.id in BUILT_IN else found
        if isinstance(node, ast.Attribute):
            owner = self.meaning(node.value)
            if isinstance(owner, Imported):
                # Without an import, `random` is both the module and the function in it.
                module = "random" if owner.path == "random.random" else owner.path
                return Imported(f"{module}.{node.attr}")
        return None

    def known_names(self) -> list[str]:
        """Every name that has a meaning here."""
        return [*self.scope.visible(), *BUILT_IN]

    def called(self, node: ast.expr) -> str | None:
        """The full name of the built-in function that a node calls, if it does."""
        meaning = self.meaning(node.func) if isinstance(node, ast.Call) else None
        return meaning.path if isinstance(meaning, Imported) else None

    def has_effects(self, node: ast.AST) -> bool:
        """Whether evaluating a node might change a variable, or make a choice."""
        waiting, seen = [node], set()
        for each in (inner for part in waiting for inner in ast.walk(part)):
            if changes_something(each) or self._shuffles_or_chooses(each):
                return True
            name = getattr(each, "id", None) or getattr(each, "attr", None)
            if name in self.functions and name not in seen:
                seen.add(name)
                waiting += self.functions[name]
        return False

    def _shuffles_or_chooses(self, node: ast.AST) -> bool:
        if not isinstance(node, ast.Name | ast.Attribute):
            return False
        meaning = self.meaning(node)
        name = meaning.path if isinstance(meaning, Imported) else ast.unparse(node)
        return name.rpartition(".")[2] in ("choose", "shuffle")

    def _picks_one(self, call: ast.Call) -> bool:
        """Whether this is `choices` of one item, which need not be put in a list to be read."""
        is_plain = all(keyword.arg == "weights" for keyword in call.keywords)
        return is_plain and self.called(call) == "random.choices"

    def _literal(self, value: object) -> Constant:
        try:
            return Constant(values.checked(value))
        except FaultError as fault:
            raise self.refuse(str(fault)) from None

    def _named(self, name: str) -> Operand:
        meaning = self.meaning(ast.Name(name))
        if meaning is None:
            raise self.refuse(advice.for_name(name, self.known_names()))
        if isinstance(meaning, Helper):
            raise self.refuse(advice.for_value(name, name))
        return self._imported(name, meaning.path) if isinstance(meaning, Imported) else meaning

    def _imported(self, name: str, path: str) -> Constant:
        if path not in CONSTANTS:
            raise self.refuse(advice.for_value(name, path))
        return Constant(CONSTANTS[path])

    def _short_circuit(self, node: ast.BoolOp) -> Operand:
        result, done = self.temporary(), self.label()
        for part in node.values[:-1]:
            self.set(result, "copy", self.value(part))
            self.branch(result, isinstance(node.op, ast.Or), done)
        self.set(result, "copy", self.value(node.values[-1]))
        self.emit(done)
        return result

    def _conditional(self, node: ast.IfExp) -> Operand:
        result = self.temporary()

        def side(chosen: ast.expr) -> Callable[[], None]:
            since = len(self.instructions)
            return lambda: self.move(result, self.value(chosen), since)

        self.either(node.test, side(node.body), side(node.orelse))
        return result

    def _comparison(self, node: ast.Compare) -> Operand:
        if len(node.ops) == 1:
            left, sign, right = node.left, node.ops[0], node.comparators[0]
            chance = self._chance(left, sign, right)
            return chance or self._compared(sign, *self.values([left, right]))
        result, done = self.temporary(), self.label()
        before = self.held(self.value(node.left), node.comparators)
        for place, sign in enumerate(node.ops):
            if place:
                self.branch(result, False, done)
            after = self.held(self.value(node.comparators[place]), node.comparators[place + 1 :])
            self.set(result, "copy", self._compared(sign, before, after))
            before = after
        self.emit(done)
        return result

    def _compared(self, sign: ast.cmpop, left: Operand, right: Operand) -> Operand:
        is_singleton = isinstance(right, Constant) and isinstance(right.value, bool | None)
        if isinstance(sign, ast.Is | ast.IsNot) and not is_singleton:
            raise self.refuse("`is` works only with None, True and False. Compare with ==.")
        result = self.compute(SIGNS[type(sign)], left, right)
        return self.compute("not", result) if isinstance(sign, ast.NotIn | ast.IsNot) else result

    def _chance(self, left: ast.expr, sign: ast.cmpop, right: ast.expr) -> Operand | None:
        """`random() < p` and its like, as one draw with two outcomes."""
        if not isinstance(sign, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
            return None
        is_less = isinstance(sign, ast.Lt | ast.LtE)
        for drawn, bound, wants_below in ((left, right, is_less), (right, left, not is_less)):
            is_bare = isinstance(drawn, ast.Call) and not drawn.args and not drawn.keywords
            if is_bare and self.called(drawn) in UNIT_RANDOM:
                below = self.draw("below", self.value(bound))
                since = len(self.instructions) - 1
                return self.outcome(below if wants_below else self.compute("not", below), since)
        return None

    def _display(self, kind: str, parts: list[ast.expr]) -> Operand:
        if not any(isinstance(part, ast.Starred) for part in parts):
            return self.compute(f"make {kind}", *self.values(parts))
        items: Operand = Constant([])
        for part in parts:
            more = part.value if isinstance(part, ast.Starred) else ast.List([part])
            items = self.compute("+", items, self.collected(more))
        return self.compute(kind, items)

    def _formatted(self, node: ast.JoinedStr) -> Operand:
        text: Operand = Constant("")
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                if part.format_spec or part.conversion != -1:
                    raise self.refuse("An f-string can hold only plain values, as in f'{n}d6'.")
                part = part.value
            text = self.compute("+", text, self.compute("str", self.value(part)))
        return text


def slice_ends(ends: ast.Slice) -> list[ast.expr]:
    """A slice's start, stop and step, with None for those left out."""
    return [end or ast.Constant(None) for end in (ends.lower, ends.upper, ends.step)]
