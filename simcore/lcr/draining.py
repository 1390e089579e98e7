"""Push a game's probability forward, step by step, until nearly all of it has reached an ending.

Bills in play never grow, so the fullest positions drain first and are then dropped. While many
positions remain, a step is made block by block, which needs little memory. Once few remain, it is
one product with their whole transition matrix, which has little fixed cost.
"""

from collections.abc import Iterator
from functools import cache, partial
from itertools import zip_longest
from math import log
from typing import TYPE_CHECKING

import numpy as np

from simcore.lcr.moves import Moves
from simcore.lcr.positions import count_hands
from simcore.lcr.rules import Game, Unit
from simcore.lcr.throws import leading_part
from simcore.stats.batches import Progress
from simcore.stats.histogram import Array

if TYPE_CHECKING:
    from scipy.sparse import csc_array

NEGLIGIBLE = 1e-12  # all the probability that a solution may leave out
_FEW_POSITIONS = 15_000
_FEW_HANDS = 56  # up to here, a dense matrix of throws is the faster
_STEPS_BETWEEN_CHECKS = 2


def drain(moves: Moves, unit: Unit, report: Progress) -> Iterator[Array]:
    """The chance of each of `moves.endings`, flattened, after 0, 1, 2... steps."""
    game = moves.game
    states_at = moves.states_at(unit)
    chances = np.zeros(moves.states)
    chances[states_at[moves.opening]] = 1
    yield chances[moves.layout.size :].copy()
    stepper: _Blocks | _Matrix = _Blocks(moves, states_at, chances)
    for most in reversed(range(game.in_play + 1)):
        positions = count_hands(game.players, most)
        if isinstance(stepper, _Blocks) and positions <= _FEW_POSITIONS:
            stepper = _Matrix(moves, states_at, stepper.chances, most)
        stepper.keep_up_to(most)
        cutoff = _cutoff(game, most)
        while (fullest := stepper.fullest()) > cutoff:
            # Most of the time goes by while the full table drains, which it does geometrically.
            drained = log(min(fullest, 1)) / log(cutoff) if most == game.in_play else 1
            report(0.7 * drained + 0.3 * (1 - positions / game.states))
            for _ in range(_STEPS_BETWEEN_CHECKS):
                yield stepper.step()
    report(1.0)


def _cutoff(game: Game, bills: int) -> float:
    """A total's part of NEGLIGIBLE. Half is shared evenly, and half by the work that it saves."""
    share_of_positions = count_hands(game.players - 1, bills) / game.states
    return NEGLIGIBLE * (1 / (game.in_play + 1) + share_of_positions) / 2


def _throws_among(moves: Moves, hands: int) -> "csc_array | Array":
    throws = leading_part(moves.throws, hands)
    return throws.toarray() if hands <= _FEW_HANDS else throws


class _Blocks:
    """Steps by multiplying the throws into each block. Its top rows hold the fewest bills."""

    def __init__(self, moves: Moves, states_at: Array, chances: Array) -> None:
        self._moves, self._states_at = moves, states_at
        self.chances: Array = chances
        self._thrown = np.empty(moves.layout.size)
        # The positions where no game stays, because it has ended or its mover is skipped.
        self._passed = np.flatnonzero(states_at != np.arange(len(states_at)))
        self._throws = cache(partial(_throws_among, moves))

    def keep_up_to(self, most: int) -> None:
        """Drop the positions with more bills in play. The rest keep their indices."""
        moves, self._most = self._moves, most
        blocks, emptier = moves.layout.blocks_up_to(most), moves.layout.blocks_up_to(most - 1)
        self._throwing = [
            (self._throws(block.height), block.of(self.chances), block.of(self._thrown))
            for block in blocks
        ]
        self._turning = [(block.of(moves.turned_from), block.of(self.chances)) for block in blocks]
        self._fullest = [
            block.of(self.chances)[fewer.height if fewer else 0 :]
            for block, fewer in zip_longest(blocks, emptier)
        ]
        self._passed = self._passed[moves.in_play.take(self._passed) <= most]
        self._passed_to = self._states_at.take(self._passed)

    def fullest(self) -> float:
        """The chance of the most bills that are still kept."""
        return float(sum(rows.sum() for rows in self._fullest))

    def step(self) -> Array:
        """Make a step, and give the chance of each ending."""
        chances, thrown, moves = self.chances, self._thrown, self._moves
        for throws, before, after in self._throwing:
            after[:] = throws @ before
        chances[moves.layout.size :] = 0
        if moves.game.final_roll:
            self._remove_final_rolls()
        for turned_from, after in self._turning:
            thrown.take(turned_from, out=after, mode="clip")  # "clip" lets NumPy skip a buffer
        passing = chances.take(self._passed, mode="clip")
        chances[self._passed] = 0
        np.add.at(chances, self._passed_to, passing)
        return chances[moves.layout.size :].copy()

    def _remove_final_rolls(self) -> None:
        """Sole holders who have just kept every die have won, and do not play on."""
        game = self._moves.game
        alone, endings = self._moves.final_rolls(self._most)
        dice = np.minimum(np.arange(1, len(alone) + 1), game.max_dice)
        won = self.chances[alone] * (game.die.keep / game.die.faces) ** dice
        self.chances[endings] = won
        self._thrown[alone] = (self._thrown[alone] - won).clip(min=0)


class _Matrix:
    """Does the same with the whole transition matrix, in which the endings come first."""

    def __init__(self, moves: Moves, states_at: Array, chances: Array, most: int) -> None:
        states, self._whole = moves.matrix(states_at, most)
        self._chances: Array = chances[states]
        self._players, self._endings = moves.game.players, moves.endings.size

    def keep_up_to(self, most: int) -> None:
        size = self._endings + count_hands(self._players, most)
        self._matrix, self._chances = leading_part(self._whole, size), self._chances[:size]
        self._first_fullest = self._endings + count_hands(self._players, most - 1)

    def fullest(self) -> float:
        return float(self._chances[self._first_fullest :].sum())

    def step(self) -> Array:
        self._chances = self._matrix @ self._chances
        ended: Array = self._chances[: self._endings].copy()
        return ended
