"""A game as one Markov chain: explored, and with every choice made."""

from contextlib import suppress
from dataclasses import dataclass
from threading import Lock

import numpy as np
from cachetools import LRUCache

from simcore import limits
from simcore.batches import Progress
from simcore.custom.budget import Budget
from simcore.custom.errors import ProgramError
from simcore.custom.game import Game
from simcore.custom.language.instructions import Draw
from simcore.custom.solving import best_play, staging
from simcore.custom.solving.best_play import Policy
from simcore.custom.solving.graph import LEFT_OUT, Graph, Moves, exit_target

_REMEMBERED_BYTES = 24 * 10**6
_EXPLORING_SHARE = 0.7


@dataclass(frozen=True, eq=False)
class Model:
    """`chain` has the graph's states, and of their moves those that best play makes."""

    graph: Graph
    chain: Moves
    policy: Policy | None


# A solution keeps only its figures. Questions that need the chain again usually find it here.
_recent: LRUCache[tuple[Game, int], Model] = LRUCache(
    _REMEMBERED_BYTES, lambda model: model.graph.footprint + 10**5
)
_lock = Lock()


def model_of(game: Game, max_states: int, progress: Progress) -> Model:
    """Explore a game and find its best play, unless that was done a moment ago."""
    with _lock:
        model = _recent.get((game, max_states))
    if model is None:
        model = _built(game, max_states, progress)
        with _lock, suppress(ValueError):  # raised for one that is too large to keep
            _recent[game, max_states] = model
    return model


def _built(game: Game, max_states: int, progress: Progress) -> Model:
    graph = staging.explore(
        game.program,
        len(game.results),
        max_states,
        lambda share: progress(_EXPLORING_SHARE * share),
    )
    moves = graph.moves
    if game.goal is None or not graph.is_choice.any():
        return Model(graph, moves, None)
    line = next(s.line for s in game.program.steps if isinstance(s, Draw) and s.law == "choice")
    if np.any(moves.targets == exit_target(LEFT_OUT)):
        raise ProgramError("A game with choose() must always return a result, never None.", line)
    if any(isinstance(value, str) for value in graph.results(game.goal.result)[0]):
        raise ProgramError(f"Only a number, True or False can be {game.goal.direction}d.", line)

    gains = moves.at_targets(np.zeros(moves.size), graph.payouts(game.goal.result))
    if (rewards := moves.rewards[game.goal.result]) is not None:
        gains += rewards
    budget = Budget(limits.GAME_SECONDS * staging.scale_of(max_states), progress)
    budget.share = _EXPLORING_SHARE
    try:
        policy = best_play.solve(graph, game.goal.sign * gains, budget)
    except best_play.EndlessError as error:
        raise ProgramError(str(error), line) from None
    return Model(graph, best_play.followed(graph, policy.chosen), policy)
