"""Solve Left, Center, Right by pushing probability through every position, step by step.

The probability is followed twice. Passing the dice to the next seat counts turns, and passing them
to the next player with bills counts rolls. Whatever reaches a finished position is recorded and
removed. With turns, the step number tells who the winner is.
"""

from collections.abc import Sequence

import numpy as np

from simcore import checks, limits
from simcore.batches import Progress, part_of, reporter
from simcore.histogram import Array, Chances, Histogram
from simcore.lcr import cost
from simcore.lcr.draining import drain
from simcore.lcr.moves import Moves
from simcore.lcr.positions import MOVER
from simcore.lcr.results import Solution, ending_code
from simcore.lcr.rules import UNITS, Game, Unit
from simcore.operations import operation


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
    ended = {
        unit: drain(moves, unit, part_of(report, done, len(units)))
        for done, unit in enumerate(units)
    }
    endings = {unit: _endings(game, ended[unit]) for unit in units}
    return Solution(game, endings, _winners(game, ended["turns"]))


def _endings(game: Game, ended: Array) -> Histogram[float]:
    """From the chances by [step, winner's row, bills held]."""
    by_center = ended.sum(axis=1)[:, ::-1]
    length, center = by_center.nonzero()
    return Chances(ending_code(game, length, center), by_center[length, center])


def _winners(game: Game, ended: Array) -> Chances:
    won = ended[:, :, 1:].sum(axis=2)
    step, row = np.indices(won.shape)
    seats = (game.first + step + row - MOVER) % game.players
    chances = np.append(np.bincount(seats.ravel(), won.ravel()), ended[:, :, 0].sum())
    return Chances(np.arange(game.players + 1), chances)
