"""A game as one Markov chain: explored, and with every choice made."""

from contextlib import suppress
from dataclasses import dataclass
from math import inf
from threading import Lock

from cachetools import LRUCache

from simcore.base import checks, limits
from simcore.custom.errors import ProgramError
from simcore.custom.exploring import staging
from simcore.custom.exploring.graph import Graph
from simcore.custom.game import Game
from simcore.custom.ir.program import Goal
from simcore.markov.budget import Budget, OutOfTimeError, timed
from simcore.markov.rewards import best_play
from simcore.markov.rewards.best_play import Policy
from simcore.markov.rewards.moves import LEFT_OUT, Moves
from simcore.stats.batches import Progress

_REMEMBERED_BYTES = 24 * 10**6
_EXPLORING_SHARE = 0.7


@dataclass(frozen=True, eq=False)
class Model:
    """`chain` has the graph's states, and of their moves those that best play makes."""

    graph: Graph
    chain: Moves
    policy: Policy | None
    seconds: float  # the estimated work of exploring
    choosing_seconds: float = 0  # and that of finding best play


# A solution keeps only its figures. Questions that need the chain again usually find it here.
_recent: LRUCache[tuple[Game, int], Model] = LRUCache(
    _REMEMBERED_BYTES, lambda model: model.graph.footprint + 10**5
)
_lock = Lock()


def checked_max_states(max_states: object) -> int:
    """The caller's limit on states, as an int."""
    return checks.whole("max_states", max_states, 1, limits.CHAIN_MOST_STATES)


def on_the_clock(progress: Progress, max_states: int) -> Progress:
    """`progress`, with the limit on the real time of solving."""
    return timed(progress, limits.GAME_CLOCK_SECONDS * staging.scale_of(max_states))


def model_of(game: Game, max_states: int, progress: Progress, seconds: float = inf) -> Model:
    """Explore a game and find its best play, unless that was done a moment ago.

    `seconds` lowers the limit on exploring. It applies to a remembered model too, so that what a
    caller gets never depends on what was asked before.
    """
    with _lock:
        model = _recent.get((game, max_states))
    is_new = model is None
    model = model or _built(game, max_states, on_the_clock(progress, max_states), seconds)
    if model.seconds > seconds:
        raise OutOfTimeError.after(seconds)
    if is_new:
        with _lock, suppress(ValueError):  # raised for one that is too large to keep
            _recent[game, max_states] = model
    return model


def _built(game: Game, max_states: int, progress: Progress, seconds: float) -> Model:
    allowed = limits.GAME_SECONDS * staging.scale_of(max_states)
    exploring = Budget(min(allowed, seconds), lambda share: progress(_EXPLORING_SHARE * share))
    graph = staging.explore(game.executable, max_states, exploring)
    moves, goal, player = graph.moves, game.goal, game.program.player
    if not (goal and player and moves.is_choice.any()):
        return Model(graph, moves, None, exploring.spent)
    choosing = Budget(allowed, progress)
    choosing.share = _EXPLORING_SHARE
    policy = _best_policy(graph, goal, player.line, choosing)
    chain = best_play.followed(moves, policy.chosen)
    return Model(graph, chain, policy, exploring.spent, choosing.spent)


def _best_policy(graph: Graph, goal: Goal, line: int, budget: Budget) -> Policy:
    if graph.moves.leaves_by(LEFT_OUT).any():
        raise ProgramError("A game with choose() must always return a result, never None.", line)
    if any(isinstance(value, str) for value in graph.endings[goal.result].values):
        raise ProgramError(f"Only a number, True or False can be {goal.direction}d.", line)
    gains = float(goal.sign) * graph.moves.amounts(goal.result)
    try:
        return best_play.solve(graph.moves, gains, budget)
    except best_play.EndlessError as error:
        raise ProgramError(str(error), line) from None
