"""Solve Left, Center, Right by pushing probability through every position, step by step.

A step is a throw, and then a turn of the table that brings the next mover to the front. Two copies
of the probability travel together. One passes the dice to the next seat, and so counts turns; the
other passes them to the next player with bills, and so counts rolls. Whatever reaches a finished
position is recorded and removed. In the first copy, the step number tells who the winner is.

Bills in play never grow, so positions with many bills drain first and are then dropped.
"""

from functools import cache, partial
from itertools import count
from math import log

import numpy as np
from scipy.sparse import csc_array

from simcore import checks, limits
from simcore.batches import Progress, reporter
from simcore.histogram import Array, Chances, Histogram
from simcore.lcr import cost
from simcore.lcr.positions import MOVER, Layout
from simcore.lcr.results import Solution, ending_code
from simcore.lcr.rules import UNITS, Game, Unit
from simcore.lcr.throws import leading_part, throw_matrix

_TURNS, _ROLLS = 0, 1  # the two copies, in the order of UNITS
_NEGLIGIBLE = 1e-12  # all the probability that a solution may leave out
_STEPS_BETWEEN_SHRINKS = 4


def solve(
    game: Game, *, max_states: int = limits.STATES, progress: Progress | None = None
) -> Solution:
    """The exact distribution of a game's length, center and winner.

    A game that is too large is refused at once. Raising `max_states` raises the limits on time and
    memory in proportion.
    """
    cost.check_solvable(checks.instance("game", game, Game), max_states)
    report = reporter(progress)
    table, record = _Table(game), _Record(game)
    for step in count():
        record.add(step, table.remove_finished())
        if step % _STEPS_BETWEEN_SHRINKS == 0:
            report(table.shrink())
            if table.is_empty:
                break
        if game.final_roll:
            record.add_final_rolls(step, table.throw_for_the_win())
        else:
            table.throw()
        table.pass_dice()
    return record.solution()


class _Table:
    """The probability of every position that is still in play, in both copies."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.is_empty = False
        layout = Layout(game.players, game.in_play)
        positions = layout.positions()
        self._throws = cache(partial(leading_part, throw_matrix(game, layout.near)))
        self._in_play = positions.sum(axis=0, dtype=positions.dtype)
        next_seat = layout.index(np.roll(positions, -1, axis=0))
        to_holder = _skip_broke_movers(next_seat, positions[MOVER] == 0, game.players)
        self._next = np.column_stack([next_seat, to_holder[next_seat]])

        start = layout.index(np.roll(game.hands, MOVER - game.first)[:, np.newaxis])[0]
        self._chance: Array = np.zeros((layout.size, 2))
        self._chance[start, _TURNS] = self._chance[to_holder[start], _ROLLS] = 1
        self._arrange(layout)

    def _arrange(self, layout: Layout) -> None:
        self._layout = layout
        entries = 2 * layout.size
        targets = (2 * self._next + [_TURNS, _ROLLS]).ravel()
        self._passing = csc_array(
            (np.ones(entries), targets, np.arange(entries + 1)), shape=(entries, entries)
        )
        # Row by row, the positions where that row holds 0, 1, 2... bills and nobody else has any.
        lone = np.kron(np.eye(layout.players, dtype=int), np.arange(layout.most + 1))
        self._lone = layout.index(lone).reshape(layout.players, -1)

    def remove_finished(self) -> Array:
        """Take out the games that have ended: their chance by [holder's row, bills held, copy]."""
        finished = self._lone[:1, :1] if self.game.final_roll else self._lone
        chances: Array = self._chance[finished]
        self._chance[finished] = 0
        return chances

    def throw(self) -> None:
        for block in self._layout.blocks:
            chances = self._chance[block.span].reshape(block.height, -1)
            chances[:] = self._throws(block.height) @ chances

    def throw_for_the_win(self) -> Array:
        """Throw, and take out sole holders who kept every die: chance by [bills held, copy]."""
        alone = self._lone[MOVER]
        dice = np.minimum(np.arange(len(alone)), self.game.max_dice)
        all_kept = (self.game.die.keep / self.game.die.faces) ** dice
        won: Array = self._chance[alone] * all_kept[:, np.newaxis]
        self.throw()
        self._chance[alone] = (self._chance[alone] - won).clip(min=0)
        return won

    def pass_dice(self) -> None:
        self._chance = (self._passing @ self._chance.ravel()).reshape((-1, 2))

    def shrink(self) -> float:
        """Drop the totals that have drained away, and return a rough share of the work done."""
        floor = _NEGLIGIBLE / (self.game.in_play + 1)
        by_total = np.bincount(self._in_play, self._chance[:, _TURNS] + self._chance[:, _ROLLS])
        alive = np.flatnonzero(by_total > floor)
        if not len(alive):
            self.is_empty = True
            return 1.0
        if alive[-1] < self._layout.most:
            kept = self._in_play <= alive[-1]
            renumbered = kept.cumsum() - 1
            self._in_play = self._in_play[kept]
            self._chance = self._chance.compress(kept, axis=0)
            self._next = renumbered[self._next.compress(kept, axis=0)]
            self._arrange(Layout(self.game.players, int(alive[-1])))
        # Most of the time goes by while the full table drains, which it does geometrically.
        fullest = by_total[-1] if self._layout.most == self.game.in_play else floor
        drained = log(min(fullest, 1)) / log(floor)
        return 0.7 * drained + 0.3 * (1 - self._layout.size / self.game.states)


def _skip_broke_movers(next_seat: Array, mover_is_broke: Array, players: int) -> Array:
    """For each position, the same table turned on until the mover holds bills."""
    turned = np.arange(len(next_seat))
    waiting = np.flatnonzero(mover_is_broke)
    for _ in range(players - 1):
        turned[waiting] = next_seat[turned[waiting]]
        waiting = waiting[mover_is_broke[turned[waiting]]]
    return turned


class _Record:
    """The probability that has reached an ending so far."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._endings: list[tuple[int, Array]] = []  # a length, and chances by [bills held, copy]
        self._winners = np.zeros(game.players + 1)

    def add(self, step: int, finished: Array) -> None:
        self._endings.append((step, finished.sum(axis=0)))
        if self.game.final_roll:
            self._winners[-1] += finished[0, 0, _TURNS]
        else:
            seats = (np.arange(self.game.players) - MOVER + self._mover(step)) % self.game.players
            self._winners[seats] += finished[:, :, _TURNS].sum(axis=1)

    def add_final_rolls(self, step: int, won: Array) -> None:
        self._endings.append((step + 1, won))
        self._winners[self._mover(step)] += won[:, _TURNS].sum()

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
