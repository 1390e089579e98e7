"""Lower a plain game's tree to a flat list of instructions, in CPython's order of evaluation.

Each function takes a `Builder` and a node. Expressions, loops and statements hold one another, so
their modules do too.
"""

from collections.abc import Mapping

from simcore.custom.frontend.tree import PlainGame
from simcore.custom.ir.instructions import Constant, End
from simcore.custom.ir.program import Program
from simcore.custom.ir.settings import Setting, checked_settings
from simcore.custom.lowering import expressions, functions, statements
from simcore.custom.lowering.builder import Builder, Frame


def lower(game: PlainGame, changes: Mapping[str, Setting] | None = None) -> Program:
    """The constants, and then the game with some of its settings changed from their defaults."""
    code = Builder()
    statements.block(code, game.constants)
    code.is_at_top = False
    with code.at(game.function):
        defaults = {name: _default(code, game, name) for name in game.defaults}
        settings = defaults | checked_settings(changes, defaults)
        results = [code.temporary(name) for name in game.results]
        left_out = code.label()
        frame = Frame(results, len(results) > 1, code.label(), left_out)
        given = {name: Constant(value, lasting=True) for name, value in settings.items()}
        functions.enter(code, game.function, given, frame)
        for step in (End(code.line, tuple(results)), left_out, End(code.line, ())):
            code.emit(step)
    own = (code.operands[variable] for variable in game.function.variables.values())
    return Program(
        tuple(code.instructions),
        game.results,
        game.goal,
        defaults,
        settings,
        code.variables,
        code.described(),
        frozenset(operand for operand in own if isinstance(operand, str)),
        code.outcomes,
    )


def _default(code: Builder, game: PlainGame, name: str) -> Setting:
    operand = expressions.value(code, game.defaults[name])
    if isinstance(operand, Constant) and isinstance(operand.value, Setting):
        return operand.value
    raise code.refusal(
        f"The setting `{name}` must be a number, True, False or a string. "
        "Put a list inside the function, or above it."
    )
