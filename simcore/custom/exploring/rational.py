"""A result's mean as a fraction. Best play is checked again here, with no rounding."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from simcore.base import limits
from simcore.custom.exploring import best_play
from simcore.custom.exploring.graph import FIRST_ENDING, START, Graph, Moves, exit_target
from simcore.custom.exploring.model import Model
from simcore.custom.ir.program import Goal
from simcore.markov.rational import ExactFlow, TooLargeError
from simcore.stats.batches import Progress
from simcore.stats.histogram import Array

_MOVES_PER_STATE = 6
_MOST_ROUNDS = 3
_ZERO = Fraction(0)


def mean(model: Model, result: int, goal: Goal | None, progress: Progress) -> Fraction | None:
    """The mean among the games that count, or None if it is too much work."""
    graph, most = model.graph, limits.GAME_FRACTION_STATES
    is_small = graph.moves.size <= most and len(graph.moves.targets) <= _MOVES_PER_STATE * most
    if not (is_small and graph.is_whole):
        return None
    try:
        chain = _Chain(graph, model.chain, progress)
        if model.policy and goal:
            chosen = model.policy.chosen
            for _ in range(_MOST_ROUNDS):
                totals = chain.totals(goal.result)
                better = _improved(model, chosen, goal, totals)
                if np.array_equal(better, chosen):
                    return (totals if result == goal.result else chain.totals(result))[START]
                chosen, chain = better, _Chain(graph, best_play.followed(graph, better), progress)
            return None
        return chain.totals(result)[START] / chain.will_count[START]
    except TooLargeError:
        return None


class _Chain:
    """A chain in fractions, with the chance from each state that the game will count."""

    def __init__(self, graph: Graph, moves: Moves, progress: Progress) -> None:
        self._graph, self._moves = graph, moves
        table = graph.catalogue.fractions()
        chances = [table[odds] for odds in moves.odds.tolist()]
        self._listed = list(
            zip(moves.sources.tolist(), moves.targets.tolist(), chances, strict=True)
        )
        rows: list[dict[int, Fraction]] = [{} for _ in range(moves.size)]
        exits: list[dict[int, Fraction]] = [{} for _ in range(moves.size)]
        for source, target, chance in self._listed:
            row, place = rows[source], target
            if target < 0:
                row, place = exits[source], int(exit_target(target) >= FIRST_ENDING)
            row[place] = row[place] + chance if place in row else chance
        progress(0.0)
        self._flow = ExactFlow(rows, exits, seconds=limits.GAME_FRACTION_SECONDS, progress=progress)
        self.will_count: Sequence[Fraction | int] = [1] * moves.size
        if self._flow.trapped or any(0 in row for row in exits):
            self.will_count = self._flow.backward([row.get(1, 0) for row in exits])

    def totals(self, result: int) -> list[Fraction]:
        """From each state, the expected result, with 0 for a game that does not count."""
        gains = [_ZERO] * self._moves.size
        amounts = _amounts(self._graph, self._moves, result)
        for (source, target, chance), amount in zip(self._listed, amounts, strict=True):
            if amount:
                gains[source] += chance * (amount * (1 if target < 0 else self.will_count[target]))
        return self._flow.backward(gains)


def _amounts(graph: Graph, moves: Moves, result: int) -> list[int]:
    """What each move adds to a result."""
    amounts = moves.at_targets(np.zeros(moves.size, np.int64), graph.payouts(result))
    rewards = moves.rewards[result]
    return list((amounts if rewards is None else amounts + rewards).tolist())


def _improved(model: Model, chosen: Array, goal: Goal, totals: list[Fraction]) -> Array:
    """The chosen moves, each changed to a strictly better one if there is any."""
    assert model.policy is not None
    moves, allowed = model.graph.moves, model.policy.allowed
    amounts, targets = _amounts(model.graph, moves, goal.result), moves.targets.tolist()

    def worth(move: int) -> Fraction:
        return goal.sign * (amounts[move] + (_ZERO if targets[move] < 0 else totals[targets[move]]))

    better = chosen.copy()
    for place in (model.policy.margins == 0).nonzero()[0]:  # floats have settled the others
        state = model.policy.states[place]
        options = [at for at in range(moves.starts[state], moves.starts[state + 1]) if allowed[at]]
        better[place] = max([chosen[place], *options], key=worth)
    return better
