"""Lower statements."""

import ast

from simcore.custom.frontend import advice, imports, library
from simcore.custom.ir.instructions import Constant, Operand
from simcore.custom.ir.values import mutable_depths
from simcore.custom.lowering.builder import Helper, Imported
from simcore.custom.lowering.expressions import NONE, SIGNS, slice_ends
from simcore.custom.lowering.functions import Functions, are_plain


class Statements(Functions):
    """Everything that stands on a line of its own."""

    def block(self, statements: list[ast.stmt]) -> None:
        """Lower some statements."""
        for statement in statements:
            with self.at(statement):
                self._statement(statement)

    def assign(self, target: ast.expr, operand: Operand) -> None:
        """Lower an assignment of a value that is already computed."""
        match target:
            case ast.Name():
                self.set(self._register(target.id), "copy", operand)
            case ast.Tuple() | ast.List():
                self._spread(target.elts, operand)
            case ast.Subscript(slice=ast.Slice() as ends):
                self.check_steady(target.value, slice_ends(ends))
                path = self.place(target.value)
                self.change(path, "store slice", *self.values(slice_ends(ends)), operand)
            case ast.Subscript():
                self.check_steady(target.value, [target.slice])
                self.change(self.place(target.value), "store", self.value(target.slice), operand)
            case _:
                raise self.refuse(advice.for_syntax(target))

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Pass() | ast.Nonlocal() | ast.AnnAssign(value=None):
                pass
            case ast.Expr():
                if not isinstance(node.value, ast.Constant):
                    self.value(node.value)
            case ast.Assign():
                self._assignment(node.targets, node.value)
            case ast.AnnAssign(value=ast.expr() as value):
                self._assignment([node.target], value)
            case ast.AugAssign() if type(node.op) in SIGNS:
                self._augmented(node.target, f"{SIGNS[type(node.op)]}=", node.value)
            case ast.Delete(targets=[ast.Subscript() as entry]):
                self.check_steady(entry.value, [entry.slice])
                self.change(self.place(entry.value), "delete", self.value(entry.slice))
            case ast.If():
                self.either(
                    node.test, lambda: self.block(node.body), lambda: self.block(node.orelse)
                )
            case ast.While() | ast.For():
                self._loop(node)
            case ast.Break() | ast.Continue() if self._frames and self._frames[-1].loops:
                again, done = self._frames[-1].loops[-1]
                self.jump(done if isinstance(node, ast.Break) else again)
            case ast.Break() | ast.Continue():
                raise self.refuse("`break` and `continue` belong inside a loop.")
            case ast.Return():
                self._return(node.value)
            case ast.Assert():
                self.compute("require", self.value(node.test), Constant("This assertion fails."))
            case ast.Raise():
                self.compute("require", NONE, Constant("Play reaches this `raise`."))
            case ast.FunctionDef():
                self._define(node.name, self.helper(node))
            case ast.Import() | ast.ImportFrom():
                self._import(node)
            case _:
                raise self.refuse(advice.for_syntax(node))

    def _runs_once(self) -> bool:
        """Whether the current statement is outside every branch and loop of its function."""
        return not self._frames or self.node in self._frames[-1].definition.body

    def _register(self, name: str) -> str:
        register = self.scope.find(name)
        if not isinstance(register, str):
            raise self.refuse(f"`{name}` cannot be assigned here. Give this another name.")
        return register

    def _define(self, name: str, meaning: Helper | Imported) -> None:
        if not self._runs_once():
            raise self.refuse("Define and import things outside any `if` or loop.")
        self.scope.names[name] = meaning

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        """Imports load nothing. What is not supported is refused where it is used."""
        for each in node.names:
            if isinstance(node, ast.Import):
                first = each.name.partition(".")[0]
                self._define(each.asname or first, Imported(each.name if each.asname else first))
            elif each.name != "*":
                self._define(each.asname or each.name, Imported(f"{node.module}.{each.name}"))
            elif self._frames:
                raise self.refuse("Python allows `import *` only at the top. Move it there.")
            elif imports.is_known(str(node.module)):
                for name, path in imports.starred(str(node.module)).items():
                    self._define(name, Imported(path))
            else:
                self.unknown_modules.append(str(node.module))

    def _assignment(self, targets: list[ast.expr], node: ast.expr) -> None:
        first, since = targets[0], len(self.instructions)
        if isinstance(first, ast.Name) and self.called(node) in library.GENERATORS:
            self._define(first.id, Imported(library.GENERATORS[str(self.called(node))]))
        elif not self._frames:
            self._constants(targets, self.value(node))
        elif len(targets) > 1:
            shared = self.copy(self.value(node))
            for target in targets:
                self.assign(target, shared)
        elif isinstance(first, ast.Name):
            operand = self.value(node)
            is_constant = isinstance(operand, Constant) and not mutable_depths(operand.value)
            if is_constant and self._is_fixed(first.id) and self._runs_once():
                self.scope.names[first.id] = operand
            else:
                self.move(self._register(first.id), operand, since)
        elif isinstance(first, ast.Tuple | ast.List) and are_plain(first.elts, len(first.elts)):
            operands = [self.held(each, [first]) for each in self.several(node, len(first.elts))]
            for target, operand in zip(first.elts, operands, strict=True):
                self.assign(target, operand)
        else:
            self.assign(first, self.held(self.value(node), [first]))

    def _constants(self, targets: list[ast.expr], operand: Operand) -> None:
        for target in targets:
            if isinstance(target, ast.Tuple | ast.List):
                parts = self.unpacked(operand, len(target.elts))
                for name, part in zip(target.elts, parts, strict=True):
                    self._constants([name], part)
            elif not isinstance(target, ast.Name):
                raise self.refuse("A constant cannot be changed. Write it out in one go.")
            elif isinstance(operand, Constant):
                self.scope.names[target.id] = operand
            else:
                self.set(self.variable(target.id), "lasting", operand)

    def _spread(self, targets: list[ast.expr], operand: Operand) -> None:
        stars = [at for at, target in enumerate(targets) if isinstance(target, ast.Starred)]
        if len(stars) > 1:
            raise self.refuse("Only one name can have a *.")
        count = len(targets)
        items = self.compute("unpack", operand, Constant(count - len(stars)), Constant(bool(stars)))
        for place, target in enumerate(targets):
            if isinstance(target, ast.Starred):
                ends = Constant(place), Constant(place + 1 - count or None), NONE
                self.assign(target.value, self.compute("slice", items, *ends))
            else:
                index = place - count if stars and place > stars[0] else place
                self.assign(target, self.compute("item", items, Constant(index)))

    def _augmented(self, target: ast.expr, operation: str, node: ast.expr) -> None:
        if isinstance(target, ast.Name):
            register = self._register(target.id)
            before = str(self.held(register, [node]))
            self.set(before, operation, before, self.value(node))
            if before != register:
                self.set(register, "copy", before)
        elif isinstance(target, ast.Subscript):
            self.check_steady(target.value, [target.slice, node])
            path, index = self.place(target.value), self.held(self.value(target.slice), [node])
            entry = str(self.compute("item", self.fetch(path), index))
            self.set(entry, operation, entry, self.value(node))
            self.change(path, "store", index, entry)
        else:
            raise self.refuse(advice.for_syntax(target))

    def _loop(self, node: ast.While | ast.For) -> None:
        again, exhausted, done = self.label(), self.label(), self.label()
        if isinstance(node, ast.For):
            advance = self.cursor(node.iter, [node.target, *node.body])
            self.emit(again)
            self.bind(node.target, advance(exhausted))
        else:
            self.emit(again)
            self.test(node.test, False, exhausted)
        self._frames[-1].loops.append((again, done))
        self.block(node.body)
        self._frames[-1].loops.pop()
        self.jump(again)
        self.emit(exhausted)
        self.block(node.orelse)
        self.emit(done)
