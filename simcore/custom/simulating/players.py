"""Play games on the machine, making each draw by chance or by the best policy."""

import numpy as np

from simcore.base import work
from simcore.custom.engine import columns, faults, grouping
from simcore.custom.engine.batch import Batch
from simcore.custom.engine.columns import Numbers, numbers
from simcore.custom.engine.draws import Roller
from simcore.custom.engine.executable import Executable
from simcore.custom.engine.machine import Machine
from simcore.custom.exploring.explorer import state_and_rewards
from simcore.custom.exploring.model import Model
from simcore.custom.ir.instructions import Draw, End
from simcore.custom.simulating.played import Played
from simcore.markov.budget import Budget

_UNKNOWN = -1


class Strategy:
    """The best option in each state that was solved."""

    def __init__(self, model: Model) -> None:
        self._states_at = model.graph.states_at
        found = sum(states.count for states in self._states_at.values()) + 1
        self._options = np.full(found, _UNKNOWN)
        if policy := model.policy:
            self._options[policy.states] = policy.chosen - model.graph.moves.starts[policy.states]

    def options(self, machine: Machine, address: int, batch: Batch) -> Numbers | None:
        """The index of each game's best option, or None if a game has left the known states."""
        state, _ = state_and_rewards(machine.executable, address, batch, machine.budget)
        states = self._states_at.get(address)
        indices = states.find(state, batch.size, machine.budget) if states else None
        if states is None or indices is None:
            return None
        options = self._options.take(states.numbers.take(indices))
        return None if options.min() == _UNKNOWN else numbers(options)


class Player:
    """Rolls and chooses for the games on one machine."""

    def __init__(
        self, machine: Machine, rng: np.random.Generator, strategy: Strategy | None
    ) -> None:
        self._machine, self._strategy = machine, strategy
        self._roller = Roller(rng, machine.budget)

    def draw(self, address: int, step: Draw, batch: Batch) -> Numbers | None:
        """Each game's outcome, or None if they cannot go on."""
        self._machine.budget.spend(work.seconds(draw=1, draw_game=batch.size))
        with faults.explaining(self._machine.executable.program, address, batch):
            if step.law == "choice" and self._strategy:
                return self._strategy.options(self._machine, address, batch)
            return self._roller.draw(step.law, batch[step.operand], batch.size)


def play(
    executable: Executable,
    strategy: Strategy | None,
    rng: np.random.Generator,
    size: int,
    budget: Budget,
    played: Played,
) -> None:
    """Play some games, and count those that end, even if the budget runs out."""
    machine = Machine(executable, budget)
    player = Player(machine, rng, strategy)
    entries = [machine.begin(size)]
    ended: dict[int, list[Batch]] = {}
    try:
        while entries:
            stopped, entries = machine.run(entries), []
            for address, batch in stopped.items():
                step = executable.instructions[address]
                if not isinstance(step, Draw):
                    ended.setdefault(address, []).append(batch)
                    budget.share += batch.size / size
                elif (outcomes := player.draw(address, step, batch)) is not None:
                    batch.registers[step.target] = outcomes
                    entries.append((executable.onward[address][0], batch))
    finally:
        for address, pieces in ended.items():
            step = executable.instructions[address]
            assert isinstance(step, End)
            _count(played, step, Batch.joined(pieces, step.results))


def _count(played: Played, step: End, batch: Batch) -> None:
    if step.results:
        played.ended += batch.size
    else:
        played.left_out += batch.size
    for result, register in enumerate(step.results):
        examples, which = grouping.distinct([batch[register]], batch.size)
        values = columns.values_at(batch[register], examples)
        played.count(result, values, np.bincount(which).tolist())
