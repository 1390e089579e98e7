"""Where a step leads from each position. A step is a throw, and then a turn of the table.

A game's state is the index of its position in the layout, or else an ending. The endings are
numbered after the last index, by [winner's row, bills held].
"""

from typing import TYPE_CHECKING

import numpy as np

from simcore.lcr.positions import LEFT, MOVER, Layout
from simcore.lcr.rules import Game, Unit
from simcore.lcr.throws import throw_matrix
from simcore.stats.histogram import Array

if TYPE_CHECKING:
    from scipy.sparse import csc_array


class Moves:
    """The moves of a game, among the positions with at most its bills in play."""

    def __init__(self, game: Game) -> None:
        self.game, self.layout = game, Layout(game.players, game.in_play)
        positions = self.layout.positions()
        self.throws = throw_matrix(game, self.layout.near)
        self.in_play = positions.sum(axis=0, dtype=positions.dtype)
        self._mover_is_broke = positions[MOVER] == 0
        self._turned_to = self.layout.index(np.roll(positions, -1, axis=0))
        self.turned_from = np.empty_like(self._turned_to)
        self.turned_from[self._turned_to] = np.arange(self.layout.size)
        opening = np.roll(game.hands, MOVER - game.first)[:, np.newaxis]
        self.opening = int(self.layout.index(opening)[0])
        # By [row, bills held], the position where nobody else has any bills.
        lone = np.kron(np.eye(game.players, dtype=int), np.arange(game.in_play + 1))
        self._lone = self.layout.index(lone).reshape(game.players, -1)
        self.endings = self.layout.size + np.arange(self._lone.size).reshape(self._lone.shape)
        self.states = self.layout.size + self.endings.size

    def states_at(self, unit: Unit) -> Array:
        """For each index, the state of a game that arrives there.

        A finished game goes to its ending. In rolls, the table turns on until the mover has bills.
        """
        states = np.arange(self.layout.size)
        if unit == "rolls":
            waiting = np.flatnonzero(self._mover_is_broke)
            for _ in range(self.game.players - 1):
                states[waiting] = turned = self._turned_to[states[waiting]]
                waiting = waiting[self._mover_is_broke[turned]]
        if not self.game.final_roll:
            states[self._lone] = self.endings
        states[self._lone[0, 0]] = self.endings[0, 0]  # nobody holds a bill
        return states

    def final_rolls(self, most: int) -> tuple[Array, Array]:
        """Where the mover alone holds 1, 2... bills, and the endings for keeping every die."""
        return self._lone[MOVER, 1 : most + 1], self.endings[LEFT, 1 : most + 1]

    def matrix(self, states_at: Array, most: int) -> tuple[Array, "csc_array"]:
        """The endings and the positions with up to `most` bills, and their transition matrix.

        The current state is in the columns, and an ending's column is empty. Fewer bills come
        first, so a leading part of the matrix is a game with fewer in play.
        """
        indices = np.flatnonzero(self.in_play <= most)
        indices = indices[np.argsort(self.in_play[indices], kind="stable")]
        states = np.concatenate([self.endings.ravel(), indices])
        numbers = np.zeros(self.states, np.int32)
        numbers[states] = np.arange(len(states))
        after_throw = np.empty(self.layout.size, np.int32)
        after_throw[indices] = numbers[states_at[self._turned_to[indices]]]

        near_hand, width, top = self.layout.coordinates(indices)
        throws = self.throws[:, near_hand]
        ways = np.diff(throws.indptr)
        # A throw moves up or down one column of a block.
        targets = after_throw.take(throws.indices * width.repeat(ways) + top.repeat(ways))
        starts = np.concatenate([np.zeros(self.endings.size, np.int32), throws.indptr])
        if self.game.final_roll and self.game.die.keep:
            alone, won = (numbers[each] for each in self.final_rolls(most))
            targets[starts[alone]] = won  # a column's first entry keeps every die
        return states, type(throws)((throws.data, targets, starts), shape=(len(states),) * 2)
