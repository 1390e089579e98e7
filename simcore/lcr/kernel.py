"""Play a batch of games side by side, with one array column per game.

Every game in a batch has the same mover, so a turn is a few whole-row operations on small integers.
A finished game throws no dice, and stands still until enough have finished to be worth removing.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from simcore.histogram import Array
from simcore.lcr.rules import Game
from simcore.sampling import uniform

_TURNS_BETWEEN_CHECKS = 4
_NONE = np.uint8(0)  # comparing with a Python int costs a range check every time
_SMALL_BATCH = 1024  # below this, array size hardly affects the time a turn takes


class Finished(NamedTuple):
    """Games that have ended, with an entry for each in every array."""

    column: Array  # where the game stood in the batch
    turns: Array
    rolls: Array
    held: Array  # the bills that the winner holds
    winner: Array  # a seat, or one past the last seat for nobody
    comeback: Array  # whether the winner was ever broke


def play_batch(rules: Game, bills: Array, rng: np.random.Generator) -> Finished:
    """Play one game from each column of `bills`, which takes the place of the rules' own hands."""
    return Finished(*map(np.concatenate, zip(*_play(_Batch(rules, bills), rng), strict=True)))


def _play(batch: "_Batch", rng: np.random.Generator) -> Iterator[Finished]:
    for turn in count():
        batch.play_turn((batch.rules.first + turn) % batch.rules.players, rng)
        if (turn + 1) % _TURNS_BETWEEN_CHECKS == 0:
            batch.bank_counts()
            playing, size = np.count_nonzero(batch.playing), len(batch.playing)
            if not playing or (playing < 0.7 * size and size > _SMALL_BATCH):
                yield batch.remove_finished()
            if not playing:
                return


def _count(flags: Array) -> Array:
    """How many flags are set in each column. Viewing them as bytes avoids a slow cast."""
    counts: Array = np.add.reduce(flags.view(np.uint8), axis=-2, dtype=np.uint8)
    return counts


class _Batch:
    def __init__(self, rules: Game, bills: Array) -> None:
        self.rules = rules
        self.bills = bills.astype(np.min_scalar_type(rules.in_play), order="C")
        self.column = np.arange(bills.shape[1], dtype=np.int32)
        self.ever_broke = self.bills == 0
        self.holders = _count(~self.ever_broke)
        self.playing = self.holders > rules.holders_at_end
        # Turns and rolls are counted in bytes, which add fastest, and banked every few turns.
        self.lengths = np.zeros((2, bills.shape[1]), np.int32)
        self.recent = np.zeros_like(self.lengths, np.uint8)
        die = rules.die.in_lowest_terms()  # fewer faces waste fewer random bytes
        self._faces, self._holders_at_end = die.faces, np.uint8(rules.holders_at_end)
        # Faces run left, right, center, keep, so each count under a cut includes the one before.
        self._cuts = np.cumsum([die.left, die.right, die.center], dtype=np.uint8).reshape(3, 1, 1)
        self._dice = np.arange(rules.max_dice, dtype=np.uint8)[:, np.newaxis]

    def play_turn(self, seat: int, rng: np.random.Generator) -> None:
        mover, playing = self.bills[seat], self.playing.view(np.uint8)
        thrown = self._dice < mover * playing
        faces = uniform(rng, thrown.size, self._faces).reshape(thrown.shape)
        under = faces < self._cuts
        under &= thrown
        left, passed, lost = _count(under)

        self.recent[0] += playing
        self.recent[1] += thrown[0].view(np.uint8)
        if self.rules.final_roll:
            self.playing &= ~(thrown[0] & (self.holders == 1) & (lost == 0))

        mover -= lost
        went_broke = (mover == _NONE) & thrown[0]
        self.ever_broke[seat] |= went_broke
        self.holders -= went_broke.view(np.uint8)
        self._give(seat - 1, left)
        self._give((seat + 1) % self.rules.players, passed - left)
        self.playing &= self.holders > self._holders_at_end

    def _give(self, seat: int, bills: Array) -> None:
        hand = self.bills[seat]
        self.holders += ((hand == _NONE) & (bills > _NONE)).view(np.uint8)
        hand += bills

    def bank_counts(self) -> None:
        self.lengths += self.recent
        self.recent[:] = 0

    def remove_finished(self) -> Finished:
        # Whole rows are cheap to reduce and dear to pick from, so reduce first.
        holding = self.bills > 0
        seats_from_end = np.arange(self.rules.players, 0, -1, dtype=np.uint8)[:, np.newaxis]
        winner = self.rules.players - (holding.view(np.uint8) * seats_from_end).max(axis=0)
        comeback = (holding & self.ever_broke).any(axis=0)
        everything = (self.column, *self.lengths, self.bills.max(axis=0), winner, comeback)
        done = np.flatnonzero(~self.playing)
        finished = Finished(*(row.take(done) for row in everything))

        rest = np.flatnonzero(self.playing)
        for name in ("bills", "column", "ever_broke", "holders", "playing", "lengths"):
            setattr(self, name, getattr(self, name).take(rest, axis=-1))
        self.recent = np.zeros_like(self.lengths, np.uint8)
        return finished
