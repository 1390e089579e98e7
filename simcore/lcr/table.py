"""The probability of every position still in play, and the moves that the solver makes on it."""

from bisect import bisect
from functools import cache, partial
from math import log

import numpy as np

from simcore.histogram import Array
from simcore.lcr.positions import MOVER, Layout, count_hands
from simcore.lcr.rules import Game
from simcore.lcr.throws import leading_part, throw_matrix

TURNS, ROLLS = 0, 1  # the two copies of the probability, in the order of UNITS
_NEGLIGIBLE = 1e-12  # all the probability that a solution may leave out
_WORTH_DROPPING = 0.15  # a smaller share of the positions does not repay renumbering the rest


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
        self._skips = _skips(self._turned_from, positions[MOVER] == 0, game)
        # Row by row, the positions where that row holds 0, 1, 2... bills and nobody else has any.
        lone = np.kron(np.eye(game.players, dtype=int), np.arange(game.in_play + 1))
        self._lone = layout.index(lone).reshape(game.players, -1)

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
        totals = range(layout.most + 1)
        to_keep = (1 - _WORTH_DROPPING) * layout.size
        next_most = bisect(totals, to_keep, key=partial(count_hands, layout.players)) - 1
        self._fullest = np.flatnonzero(self._in_play > next_most)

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
        rolls, (broke, next_holder) = self._chance[:, ROLLS], self._skips
        skipping = rolls[broke]
        rolls[broke] = 0
        np.add.at(rolls, next_holder, skipping)

    def shrink(self) -> float:
        """Drop the totals that have drained away, and return a rough share of the work done."""
        floor = _NEGLIGIBLE / (self.game.in_play + 1)
        fullest = self._chance.take(self._fullest, axis=0, mode="wrap").sum()
        if fullest <= floor:
            by_total = np.bincount(self._in_play, self._chance[:, TURNS] + self._chance[:, ROLLS])
            alive = np.flatnonzero(by_total > floor)
            if not len(alive):
                self.is_empty = True
                return 1.0
            self._keep_up_to(int(alive[-1]))
        # Most of the time goes by while the full table drains, which it does geometrically.
        dropped = 1 - self._layout.size / self.game.states
        drained = 1 if dropped else log(min(fullest, 1)) / log(floor)
        return 0.7 * drained + 0.3 * dropped

    def _keep_up_to(self, most: int) -> None:
        """A smaller layout has the same order, so dropping positions only renumbers the rest."""
        stays = self._in_play <= most
        kept = np.flatnonzero(stays)
        renumbered = np.empty(self._layout.size, np.intp)
        renumbered[kept] = np.arange(len(kept))
        self._skips = renumbered.take(self._skips.compress(stays.take(self._skips[0]), axis=1))
        self._turned_from = renumbered.take(self._turned_from.take(kept))
        self._lone = renumbered[self._lone[:, : most + 1]]
        self._in_play = self._in_play.take(kept)
        spare = self._thrown[: len(kept)]
        self._chance.take(kept, axis=0, out=spare, mode="wrap")
        self._chance, self._thrown = spare, self._chance[: len(kept)]
        self._arrange(Layout(self.game.players, most))


def _skips(turned_from: Array, mover_is_broke: Array, game: Game) -> Array:
    """The positions with a broke mover, and each one turned on until the mover holds bills."""
    turned_to = np.empty_like(turned_from)
    turned_to[turned_from] = np.arange(len(turned_from))
    broke = np.flatnonzero(mover_is_broke)
    next_holder, waiting = broke.copy(), np.arange(len(broke))
    for _ in range(game.players - 1):
        turned = turned_to.take(next_holder.take(waiting))
        next_holder[waiting] = turned
        waiting = waiting.compress(mover_is_broke.take(turned))
    return np.stack([broke, next_holder])
