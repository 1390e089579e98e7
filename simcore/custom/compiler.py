"""A game's whole way from its text to its results.

    frontend    `parse`, `find_game`, `resolve`: one plain game, as a typed tree
    lowering    `lower`: a program, which is a flat list of instructions
    passes      `PASSES`: the same program, rewritten and annotated
    engine      `Executable`: ready to run many games side by side
    exploring   `model_of`: every state and move, as a Markov chain with rewards
    results     `solve` reads the chain; `simulate` plays games, through `simulating`

`compiled` goes as far as the engine, and a `Game` keeps what it gives.
"""

from collections.abc import Mapping

from simcore.custom.engine.executable import Executable
from simcore.custom.frontend.parsing import parse
from simcore.custom.frontend.resolving import resolve
from simcore.custom.frontend.script import Script, find_game
from simcore.custom.ir.settings import Setting
from simcore.custom.lowering import lower
from simcore.custom.passes import aliasing, choices, histories, liveness, numpy_values

PASSES = (liveness, aliasing, histories, numpy_values, liveness, choices)
"""Changing the instructions drops their `needs`, so `liveness` runs again before those are read."""


def compiled(text: str, settings: Mapping[str, Setting] | None) -> tuple[Script, Executable]:
    """What was taken from a text, and its game with these settings."""
    script = find_game(parse(text))
    game = resolve(script)
    program = lower(game, settings)
    for each in PASSES:
        program = each.run(program)
    return script, Executable(program)
