"""Play one game, and keep a record of every roll and choice."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from simcore.base import checks, limits
from simcore.base.results import Result, Summary, first_few
from simcore.base.tables import Rows, tabulated
from simcore.custom.engine import columns
from simcore.custom.engine.batch import Batch
from simcore.custom.engine.executable import Executable
from simcore.custom.engine.machine import Machine
from simcore.custom.exploring.model import checked_max_states, model_of
from simcore.custom.game import Game
from simcore.custom.ir.instructions import Constant, Draw, End, Operand
from simcore.custom.ir.values import Unset, Value, cell, key
from simcore.custom.simulating.players import Player, Strategy
from simcore.markov.budget import Budget, OutOfTimeError
from simcore.stats import batches, formats
from simcore.stats.batches import Progress


@dataclass(frozen=True)
class Step:
    """One roll or choice, with the variables as they stand when the next is due."""

    line: int
    call: str  # such as "roll('d6')"
    outcome: Any
    is_choice: bool
    variables: dict[str, Any]


@dataclass(frozen=True)
class Replay(Result):
    """One game. It has no `results` if it was left out or cut off."""

    steps: tuple[Step, ...]
    results: dict[str, Value] | None
    is_cut_off: bool

    def summary(self) -> Summary:
        """What was rolled, and how the game ended."""
        ending = self.results or {"Result": "cut off" if self.is_cut_off else "left out"}
        outcomes = first_few(checks.shown(step.outcome) for step in self.steps)
        title = f"Your own game: one game of {formats.counted(len(self.steps), 'step')}"
        return Summary(title, {"Rolls and choices": outcomes, **ending})

    @tabulated
    def table(self) -> Rows:
        """A row for each step, with a column for each variable, headed like "score after"."""
        names = dict.fromkeys(name for step in self.steps for name in step.variables)
        headings = (f"{name} after" for name in names)
        yield "step", "line", "call", "outcome", *headings
        for number, step in enumerate(self.steps, start=1):
            after = (cell(step.variables.get(name)) for name in names)
            yield number, step.line, step.call, cell(step.outcome), *after


def play(
    game: Game,
    seed: int = 1,
    *,
    progress: Progress | None = None,
    max_states: int = limits.GAME_STATES,
) -> Replay:
    """Play one game. One with `choose` is solved first, and played as well as it can be."""
    executable, rng = checks.instance("game", game, Game).executable, batches.generator(seed)
    max_states, report = checked_max_states(max_states), batches.reporter(progress)
    strategy = Strategy(model_of(game, max_states, report)) if game.has_choices else None
    machine = Machine(executable, Budget(limits.GAME_SECONDS, progress), keeps_all=True)
    player = Player(machine, rng, strategy)
    steps: list[Step] = []
    characters = 0
    ((address, batch),) = machine.run([machine.begin(1)]).items()
    try:
        while isinstance(draw := executable.instructions[address], Draw):
            drawn = player.draw(address, draw, batch)
            is_full = (
                len(steps) == limits.GAME_REPLAY_ROLLS or characters > limits.GAME_REPLAY_CHARACTERS
            )
            if drawn is None or is_full:
                return Replay(tuple(steps), None, True)
            outcome = drawn.values.item()
            options = _value(batch, draw.operand)
            shown = executable.program.outcomes.get(draw.target, draw.target)
            batch.registers.pop(shown, None)
            batch.registers[draw.target] = Constant(outcome)
            ((address, batch),) = machine.run([(executable.onward[address][0], batch)]).items()
            # A call such as `sample` draws several times, and is shown once it has its value.
            if shown in batch.registers:
                is_choice = draw.law == "choice"
                outcome = options[outcome] if is_choice else _value(batch, shown)
                call = executable.program.name(draw.target)
                variables = _variables(executable, address, batch)
                steps.append(Step(draw.line, call, outcome, is_choice, variables))
                characters += sum(len(key(each)) for each in (call, outcome, *variables.values()))
    except OutOfTimeError:
        return Replay(tuple(steps), None, True)
    assert isinstance(draw, End)
    values = [_value(batch, register) for register in draw.results]
    return Replay(tuple(steps), dict(zip(game.results, values, strict=False)) or None, False)


def _value(batch: Batch, operand: Operand) -> Any:
    return columns.values_at(batch[operand], np.zeros(1, np.intp))[0]


def _variables(executable: Executable, address: int, batch: Batch) -> dict[str, Any]:
    """The game's own variables, and those of a helper that is still using them."""
    shown = executable.program.own_variables.union(executable.live[address])
    found = {
        name: _value(batch, register)
        for register, name in executable.program.variables.items()
        if register in shown and register in batch.registers and name != "_"
    }
    return {name: value for name, value in found.items() if not isinstance(value, Unset)}
