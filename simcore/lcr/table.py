"""The probability of every position still in play, and the moves that the solver makes on it."""

from functools import cache, partial
from math import log

import numpy as np

from simcore.histogram import Array
from simcore.lcr.positions import MOVER, Layout
from simcore.lcr.rules import Game
from simcore.lcr.throws import leading_part, throw_matrix

TURNS, ROLLS = 0, 1  # the two copies of the probability, in the order of UNITS
_NEGLIGIBLE = 1e-12  # all the probability that a solution may leave out


class Table:
    """The chance of every position of a game, as play goes on."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.is_empty = False
        layout = Layout(game.players, game.in_play)
        positions = layout.positions()
        self._throws = cache(partial(leading_part, throw_matrix(game, layout.near)))
        self._in_play = positions.sum(axis=0, dtype=positions.dtype)
        self._turned_from = layout.index(np.roll(positions, 1, axis=0))
        self._broke, self._next_holder = _skips(self._turned_from, positions[MOVER] == 0, game)

        start = layout.index(np.roll(game.hands, MOVER - game.first)[:, np.newaxis])
        self._chance: Array = np.zeros((layout.size, 2))
        self._chance[start] = 1
        self._thrown = np.empty_like(self._chance)
        self._skip_broke_movers()
        self._arrange(layout)

    def _arrange(self, layout: Layout) -> None:
        self._layout = layout
        self._blocks = [
            (
                self._throws(block.height),
                self._chance[block.span].reshape(block.height, -1),
                self._thrown[block.span].reshape(block.height, -1),
            )
            for block in layout.blocks
        ]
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
        """Let the mover throw, in every position at once."""
        for matrix, before, after in self._blocks:
            after[:] = matrix @ before

    def remove_final_rolls(self) -> Array:
        """Take out sole holders who have just kept every die: chance by [bills held, copy]."""
        alone = self._lone[MOVER]
        dice = np.minimum(np.arange(len(alone)), self.game.max_dice)
        all_kept = (self.game.die.keep / self.game.die.faces) ** dice
        won: Array = self._chance[alone] * all_kept[:, np.newaxis]
        self._thrown[alone] = (self._thrown[alone] - won).clip(min=0)
        return won

    def pass_dice(self) -> None:
        """Bring the next mover to the front."""
        # "wrap" lets NumPy skip a bounds check and a buffer.
        self._thrown.take(self._turned_from, axis=0, out=self._chance, mode="wrap")
        self._skip_broke_movers()

    def _skip_broke_movers(self) -> None:
        rolls = self._chance[:, ROLLS]
        skipping = rolls[self._broke]
        rolls[self._broke] = 0
        np.add.at(rolls, self._next_holder, skipping)

    def shrink(self) -> float:
        """Drop the totals that have drained away, and return a rough share of the work done."""
        floor = _NEGLIGIBLE / (self.game.in_play + 1)
        by_total = np.bincount(self._in_play, self._chance[:, TURNS] + self._chance[:, ROLLS])
        alive = np.flatnonzero(by_total > floor)
        if not len(alive):
            self.is_empty = True
            return 1.0
        if alive[-1] < self._layout.most:
            self._keep_up_to(int(alive[-1]))
        # Most of the time goes by while the full table drains, which it does geometrically.
        fullest = by_total[-1] if self._layout.most == self.game.in_play else floor
        drained = log(min(fullest, 1)) / log(floor)
        return 0.7 * drained + 0.3 * (1 - self._layout.size / self.game.states)

    def _keep_up_to(self, most: int) -> None:
        """A smaller layout has the same order, so dropping positions only renumbers the rest."""
        kept = np.flatnonzero(self._in_play <= most)
        renumbered = np.empty(self._layout.size, np.intp)
        renumbered[kept] = np.arange(len(kept))
        skips = np.flatnonzero(self._in_play[self._broke] <= most)
        self._broke = renumbered[self._broke[skips]]
        self._next_holder = renumbered[self._next_holder[skips]]
        self._turned_from = renumbered.take(self._turned_from.take(kept))
        self._in_play = self._in_play[kept]
        spare = self._thrown[: len(kept)]
        self._chance.take(kept, axis=0, out=spare, mode="wrap")
        self._chance, self._thrown = spare, self._chance[: len(kept)]
        self._arrange(Layout(self.game.players, most))


def _skips(turned_from: Array, mover_is_broke: Array, game: Game) -> tuple[Array, Array]:
    """The positions with a broke mover, and each one turned on until the mover holds bills."""
    turned_to = np.empty_like(turned_from)
    turned_to[turned_from] = np.arange(len(turned_from))
    broke = np.flatnonzero(mover_is_broke)
    next_holder, waiting = broke.copy(), np.arange(len(broke))
    for _ in range(game.players - 1):
        next_holder[waiting] = turned_to[next_holder[waiting]]
        waiting = waiting[mover_is_broke[next_holder[waiting]]]
    return broke, next_holder
