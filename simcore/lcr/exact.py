"""Solve Left, Center, Right by pushing probability through every position, step by step.

The probability is followed twice. Passing the dice to the next seat counts turns, and passing them
to the next player with bills counts rolls. Whatever reaches a finished position is recorded and
removed. With turns, the step number tells who the winner is.
"""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from simcore.base import checks, limits
from simcore.base.operations import operation
from simcore.lcr import cost
from simcore.lcr.draining import drain
from simcore.lcr.moves import Moves
from simcore.lcr.positions import MOVER
from simcore.lcr.results import Solution, ending_code
from simcore.lcr.rules import UNITS, Game, Unit
from simcore.stats.batches import Progress, part_of, reporter
from simcore.stats.histogram import Array, Chances, Histogram

_STEPS_AT_ONCE = 256  # tallied together, which is faster than singly and leaner than all at the end


@operation(cost.of_solving)
def solve(
    game: Game, *, max_states: int = limits.STATES, progress: Progress | None = None
) -> Solution:
    """The exact distribution of a game's length, center and winner.

    A game that is too large is refused at once. Raising `max_states` raises the limits on time and
    memory in proportion.
    """
    cost.check_solvable(checks.instance("game", game, Game), max_states)
    return _solve(game, UNITS, reporter(progress))


@operation(cost.of_solving_turns)
def solve_turns(game: Game, *, progress: Progress | None = None) -> Solution:
    """The same without the length in rolls, which is about half the work."""
    cost.check_solvable(checks.instance("game", game, Game), limits.STATES)
    return _solve(game, ["turns"], reporter(progress))


def _solve(game: Game, units: Sequence[Unit], report: Progress) -> Solution:
    moves = Moves(game)
    followed = {
        unit: _follow(moves, unit, part_of(report, done, len(units)))
        for done, unit in enumerate(units)
    }
    endings = {unit: histogram for unit, (histogram, _) in followed.items()}
    winners = followed["turns"][1]
    return Solution(game, endings, Chances(np.arange(len(winners)), winners))


def _follow(moves: Moves, unit: Unit, report: Progress) -> tuple[Histogram[float], Array]:
    """The chances of length and center, and of each winner if a step is a turn."""
    game, steps = moves.game, drain(moves, unit, report)
    by_held: list[Array] = []
    winners = np.zeros(game.players + 1)
    while some := list(islice(steps, _STEPS_AT_ONCE)):
        ended = np.reshape(some, (-1, *moves.endings.shape))
        winners += _winners(ended, game.first + len(by_held) * _STEPS_AT_ONCE)
        by_held.append(ended.sum(axis=1))
    by_center = np.concatenate(by_held)[:, ::-1]
    length, center = by_center.nonzero()
    return Chances(ending_code(game, length, center), by_center[length, center]), winners


def _winners(ended: Array, first_mover: int) -> Array:
    """From chances by [step, winner's row, bills held]: each seat's, and then nobody's."""
    won = ended[:, :, 1:].sum(axis=2)
    step, row = np.indices(won.shape)
    seats = (first_mover + step + row - MOVER) % won.shape[1]
    return np.append(np.bincount(seats.ravel(), won.ravel()), ended[:, :, 0].sum())
