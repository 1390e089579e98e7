"""Lower a whole program: first what stands at the top, and then the game with its settings."""

import ast
from collections.abc import Mapping

from simcore.custom.frontend.reading import Source, refusal
from simcore.custom.ir.instructions import Code, Constant, End, Operand
from simcore.custom.lowering.builder import Helper
from simcore.custom.lowering.functions import Frame
from simcore.custom.lowering.statements import Statements

_LONGEST_DESCRIPTION = 40


class Lowering(Statements):
    """Reads the constants and the game's `defaults` at once, and the rest in `finish`."""

    def __init__(self, source: Source) -> None:
        super().__init__()
        self._source = source
        for node in (each for step in source.preamble for each in ast.walk(step)):
            if isinstance(node, ast.Nonlocal):
                self.nonlocal_names.update(node.names)
            elif isinstance(node, ast.FunctionDef):
                self.functions.setdefault(node.name, []).append(node)
        self.block(list(source.preamble))
        game = self.scope.names[source.game.name]
        if not isinstance(game, Helper):
            raise refusal(source.game, f"`{source.game.name}` is defined twice. Rename one.")
        self._game = game
        self.defaults = self._defaults()

    def finish(self, settings: Mapping[str, object]) -> Code:
        """The instructions of the game with these values for all of its parameters."""
        self.is_at_top = False
        given: dict[str, Operand] = {
            name: Constant(value, True) for name, value in settings.items()
        }
        with self.at(self._source.game):
            results = [self.temporary(name) for name in self._source.results]
            left_out = self.label()
            frame = Frame(self._source.game, results, len(results) > 1, self.label(), left_out)
            self.enter(self._game, given, frame)
            for step in (End(self.line, tuple(results)), left_out, End(self.line, ())):
                self.emit(step)
        texts = {part: _described(part) for part in set(self.descriptions.values())}
        descriptions = {register: texts[part] for register, part in self.descriptions.items()}
        return Code(
            tuple(self.instructions),
            self.variables,
            descriptions,
            frozenset(self.own_variables),
            self.outcomes,
        )

    def _defaults(self) -> dict[str, object]:
        signature = self._source.game.args
        defaults = {}
        for parameter in (*signature.posonlyargs, *signature.args, *signature.kwonlyargs):
            default = self._game.defaults.get(parameter.arg)
            if parameter.arg in self._source.call.arguments:
                default = Constant(self._source.call.arguments[parameter.arg])
            if not isinstance(default, Constant):
                name = parameter.arg
                raise refusal(parameter, f"The setting `{name}` needs a default, as in {name}=6.")
            defaults[parameter.arg] = default.value
        return defaults


def _described(part: ast.AST | str) -> str:
    if isinstance(part, str):
        return part
    text = ast.unparse(part) if isinstance(part, ast.expr) else "a partial result"
    return text if len(text) <= _LONGEST_DESCRIPTION else text[: _LONGEST_DESCRIPTION - 1] + "…"
