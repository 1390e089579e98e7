"""Make the draw that some games are waiting at: by chance, or by the best policy."""

import numpy as np

from simcore import checks, limits
from simcore.batches import Progress
from simcore.custom.game import Game
from simcore.custom.language.instructions import Draw
from simcore.custom.running.columns import Numbers, numbers
from simcore.custom.running.draws import Roller
from simcore.custom.running.machine import Batch, Machine
from simcore.custom.solving.exploring import settled
from simcore.custom.solving.model import Model, model_of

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
        state, _ = settled(machine.program, place, batch, machine.budget)
        states = self._places.get(place)
        places = states.find(state, batch.size, machine.budget) if states else None
        if states is None or places is None:
            return None
        options = self._options.take(states.numbers.take(places))
        return None if options.min() == _UNKNOWN else numbers(options)


def strategy_for(game: Game, max_states: int, progress: Progress) -> Strategy | None:
    """Solve a game, if it has choices to make."""
    checks.whole("max_states", max_states, 1, limits.CHAIN_MOST_STATES)
    return Strategy(model_of(game, max_states, progress)) if game.has_choices else None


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
