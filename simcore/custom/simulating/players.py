"""Play games on the machine, making each draw by chance or by the best policy."""

import numpy as np

from simcore.custom.engine import columns, grouping
from simcore.custom.engine.columns import Numbers, numbers
from simcore.custom.engine.draws import Roller
from simcore.custom.engine.executable import Executable
from simcore.custom.engine.machine import Batch, Machine
from simcore.custom.exploring.explorer import settled
from simcore.custom.exploring.model import Model
from simcore.custom.ir.instructions import Draw, End
from simcore.custom.simulating.played import Played
from simcore.markov.budget import Budget

_UNKNOWN = -1
_SECONDS_PER_DRAW, _SECONDS_PER_GAME = 1e-5, 3e-9


class Strategy:
    """The best option in each state that was solved."""

    def __init__(self, model: Model) -> None:
        self._places = model.graph.places
        found = sum(states.count for states in self._places.values()) + 1
        self._options = np.full(found, _UNKNOWN)
        if policy := model.policy:
            self._options[policy.states] = policy.chosen - model.graph.moves.starts[policy.states]

    def options(self, machine: Machine, place: int, batch: Batch) -> Numbers | None:
        """The place of each game's best option, or None if a game has left the known states."""
        state, _ = settled(machine.executable, place, batch, machine.budget)
        states = self._places.get(place)
        places = states.find(state, batch.size, machine.budget) if states else None
        if states is None or places is None:
            return None
        options = self._options.take(states.numbers.take(places))
        return None if options.min() == _UNKNOWN else numbers(options)


class Player:
    """Rolls and chooses for the games on one machine."""

    def __init__(
        self, machine: Machine, rng: np.random.Generator, strategy: Strategy | None
    ) -> None:
        self._machine, self._strategy = machine, strategy
        self._roller = Roller(rng, machine.budget)

    def draw(self, place: int, step: Draw, batch: Batch) -> Numbers | None:
        """Each game's outcome, or None if they cannot go on."""
        self._machine.budget.spend(_SECONDS_PER_DRAW + _SECONDS_PER_GAME * batch.size)
        with self._machine.blaming(place, batch):
            if step.law == "choice" and self._strategy:
                return self._strategy.options(self._machine, place, batch)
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
            for place, batch in stopped.items():
                step = executable.instructions[place]
                if not isinstance(step, Draw):
                    ended.setdefault(place, []).append(batch)
                    budget.share += batch.size / size
                elif (outcomes := player.draw(place, step, batch)) is not None:
                    batch.registers[step.target] = outcomes
                    entries.append((executable.onward[place][0], batch))
    finally:
        for place, pieces in ended.items():
            step = executable.instructions[place]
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
