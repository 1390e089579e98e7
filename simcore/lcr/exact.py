"""Solve Left, Center, Right by pushing probability through every position, step by step.

A step is a throw, and then a turn of the table that brings the next mover to the front. Two copies
of the probability travel together. One passes the dice to the next seat, and so counts turns; the
other passes them to the next player with bills, and so counts rolls. Whatever reaches a finished
position is recorded and removed. In the first copy, the step number tells who the winner is.

Bills in play never grow, so positions with many bills drain first and are then dropped.
"""

from itertools import count

import numpy as np

from simcore import checks, limits
from simcore.batches import Progress, reporter
from simcore.histogram import Array, Chances, Histogram
from simcore.lcr import cost
from simcore.lcr.positions import MOVER
from simcore.lcr.results import Solution, ending_code
from simcore.lcr.rules import UNITS, Game, Unit
from simcore.lcr.table import TURNS, Table
from simcore.operations import operation

_STEPS_BETWEEN_SHRINKS = 6


@operation(cost.of_solving)
def solve(
    game: Game, *, max_states: int = limits.STATES, progress: Progress | None = None
) -> Solution:
    """The exact distribution of a game's length, center and winner.

    A game that is too large is refused at once. Raising `max_states` raises the limits on time and
    memory in proportion.
    """
    cost.check_solvable(checks.instance("game", game, Game), max_states)
    report = reporter(progress)
    table, record = Table(game), _Record(game)
    for step in count():
        record.add(step, table.remove_finished())
        if step % _STEPS_BETWEEN_SHRINKS == 0:
            report(table.shrink())
            if table.is_empty:
                break
        table.throw()
        if game.final_roll:
            record.add_final_rolls(step, table.remove_final_rolls())
        table.pass_dice()
    return record.solution()


class _Record:
    """The probability that has reached an ending so far."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._endings: list[tuple[int, Array]] = []  # a length, and chances by [bills held, copy]
        self._winners = np.zeros(game.players + 1)

    def add(self, step: int, finished: Array) -> None:
        self._endings.append((step, finished.sum(axis=0)))
        if self.game.final_roll:
            self._winners[-1] += finished[0, 0, TURNS]
        else:
            seats = (np.arange(self.game.players) - MOVER + self._mover(step)) % self.game.players
            self._winners[seats] += finished[:, :, TURNS].sum(axis=1)

    def add_final_rolls(self, step: int, won: Array) -> None:
        self._endings.append((step + 1, won))
        self._winners[self._mover(step)] += won[:, TURNS].sum()

    def _mover(self, step: int) -> int:
        return (self.game.first + step) % self.game.players

    def solution(self) -> Solution:
        steps, tables = zip(*self._endings, strict=True)
        lengths = np.repeat(steps, [len(table) for table in tables])
        held = np.concatenate([np.arange(len(table)) for table in tables])
        codes = ending_code(self.game, lengths, self.game.in_play - held)
        endings: dict[Unit, Histogram[float]] = {
            unit: Chances.gather(codes[chances > 0], chances[chances > 0])
            for unit, chances in zip(UNITS, np.concatenate(tables).T, strict=True)
        }
        return Solution(self.game, endings, Chances(np.arange(len(self._winners)), self._winners))
