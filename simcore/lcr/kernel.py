"""Play a batch of games side by side, with one array column per game.

Every game in a batch has its mover in the same row, so a turn is a few whole-row operations on
small integers. A finished game throws no dice, and stands still until enough have finished to be
worth removing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from simcore.lcr.rules import Game
from simcore.lcr.throws import thrower
from simcore.stats.histogram import Array

_TURNS_BETWEEN_CHECKS = 4
_STILL_PLAYING = 0.6  # finished games are removed once the others fall below this share
_SMALL_BATCH = 2048  # below this, array size hardly affects the time a turn takes
_NONE = np.uint8(0)  # comparing with a Python int costs a range check every time


class Finished(NamedTuple):
    """Games that have ended, with an entry for each in every array."""

    turns: Array
    rolls: Array
    held: Array  # the bills that the winner holds
    winner: Array  # a seat, or one past the last seat for nobody
    comeback: Array  # whether somebody won who was once broke


class Tables(NamedTuple):
    """Some games with the same number of players, who all start with the same bills."""

    players: int
    bills: int
    games: int


def play_batch(game: Game, games: int, rng: np.random.Generator) -> Finished:
    """Play one game many times."""
    turns, rolls, *others = _OneTable(game, games).play(rng)
    return Finished(turns.astype(np.int32), rolls.astype(np.int32), *others)


def play_tables(rules: Game, tables: Sequence[Tables], rng: np.random.Generator) -> Array:
    """The turns, rolls and center of each game in order, with the die and house rules given."""
    column, turns, rolls, held = _ManyTables(rules, tables).play(rng)
    players, bills, games = np.transpose(tables)
    figures = np.empty((3, len(column)), np.int32)
    for row, ended in zip(figures, (turns, rolls, held), strict=True):
        row[column] = ended
    figures[2] = np.repeat(players * bills, games) - figures[2]
    return figures


class _Batch:
    """The rules of a turn. A subclass says what to record."""

    _carried: tuple[str, ...] = ("bills", "holders", "lengths")  # arrays with a column per game

    def __init__(self, rules: Game, bills: Array) -> None:
        self.rules, self.bills = rules, bills
        self.holders = (bills > _NONE).view(np.uint8).sum(axis=0, dtype=np.uint8)
        self.lengths = np.zeros((2, bills.shape[1]), np.uint8)  # turns and rolls
        self._thrower = thrower(rules.die, rules.max_dice)
        self._max_dice = np.uint8(rules.max_dice)
        self._holders_at_end = np.uint8(rules.holders_at_end)

    def play(self, rng: np.random.Generator) -> list[Array]:
        """Each of `_figures` for every game, in the order that they were removed."""
        return [np.concatenate(parts) for parts in zip(*self._play(rng), strict=True)]

    def _play(self, rng: np.random.Generator) -> Iterator[list[Array]]:
        turn = 0
        while size := len(self.holders):
            # Bytes add fastest, so the counts widen only when they must.
            kind = np.min_scalar_type(turn + _TURNS_BETWEEN_CHECKS)
            self.lengths = self.lengths.astype(kind, copy=False)
            for _ in range(_TURNS_BETWEEN_CHECKS):
                self._play_turn((self.rules.first + turn) % self.rules.players, rng)
                turn += 1
            playing = np.count_nonzero(self._playing())
            if not playing or (playing < _STILL_PLAYING * size and size > _SMALL_BATCH):
                yield self._remove_finished()

    def _playing(self) -> Array:
        playing: Array = self.holders > self._holders_at_end
        return playing

    def _play_turn(self, row: int, rng: np.random.Generator) -> None:
        mover, playing = self.bills[row], self._playing().view(np.uint8)
        dice = np.minimum(mover, playing * self._max_dice)
        left, right, lost = self._thrower.throw(rng, dice)
        rolled = (dice > _NONE).view(np.uint8)
        turns, rolls = self.lengths[0], self.lengths[1]
        turns += playing
        rolls += rolled
        if self.rules.final_roll:  # a sole holder who keeps every die has won, and stops counting
            self.holders -= ((self.holders == rolled) & (rolled > lost)).view(np.uint8)

        mover -= lost
        went_broke = rolled > mover
        self.holders -= went_broke.view(np.uint8)
        self._give(row - 1, left)
        self._before_passing_right(row, went_broke)
        self._give((row + 1) % self.rules.players, right)

    def _give(self, row: int, bills: Array) -> None:
        hand = self.bills[row]
        self.holders += (np.sign(bills) > hand).view(np.uint8)  # some bills, to an empty hand
        hand += bills

    def _remove_finished(self) -> list[Array]:
        playing = self._playing()
        done, rest = np.flatnonzero(~playing), np.flatnonzero(playing)
        # Whole rows are cheap to reduce and dear to pick from, so reduce first.
        finished = [row.take(done) for row in self._figures()]
        for name in self._carried:
            setattr(self, name, getattr(self, name).take(rest, axis=-1))
        return finished

    def _before_passing_right(self, row: int, went_broke: Array) -> None:
        raise NotImplementedError

    def _figures(self) -> tuple[Array, ...]:
        raise NotImplementedError


class _OneTable(_Batch):
    """Copies of one game. A row is a seat."""

    _carried = (*_Batch._carried, "ever_broke")

    def __init__(self, game: Game, games: int) -> None:
        hands = np.array(game.hands, np.min_scalar_type(game.in_play))
        super().__init__(game, hands[:, np.newaxis].repeat(games, axis=1))
        self.ever_broke = self.bills == _NONE

    def _before_passing_right(self, row: int, went_broke: Array) -> None:
        self.ever_broke[row] |= went_broke

    def _figures(self) -> tuple[Array, ...]:
        players, held = self.rules.players, self.bills.max(axis=0)
        seats_from_end = np.arange(players, 0, -1, dtype=np.uint8)[:, np.newaxis]
        winner = players - ((self.bills > _NONE).view(np.uint8) * seats_from_end).max(axis=0)
        comeback = self.ever_broke.all(axis=0) & (held > _NONE)  # the losers are all broke
        return *self.lengths, held, winner, comeback


class _ManyTables(_Batch):
    """Tables of several sizes, which then share the fixed cost of a turn.

    The rows are a circular queue, as long as the largest table. A smaller table fills the rows from
    the mover's left neighbour on, and on each turn that neighbour goes to the back of its queue.
    """

    _carried = (*_Batch._carried, "column")

    def __init__(self, rules: Game, tables: Sequence[Tables]) -> None:
        players, stakes, games = np.transpose(tables)
        rules = replace(rules, players=players.max(), bills=stakes.max(), first=0)
        seated = np.roll(np.arange(rules.players)[:, np.newaxis] < players, -1, axis=0)
        hands = (seated * stakes).astype(np.min_scalar_type(rules.in_play))
        super().__init__(rules, hands.repeat(games, axis=1))
        self.column = np.arange(games.sum(), dtype=np.int32)
        runs = [list(run) for _, run in groupby(tables, lambda each: each.players)]
        self._sizes = [run[0].players for run in runs]
        self._edges = np.cumsum([0, *(sum(each.games for each in run) for run in runs)])
        self._find_smaller_tables()

    def _find_smaller_tables(self) -> None:
        edges = np.searchsorted(self.column, self._edges.astype(np.int32)).tolist()
        self._smaller = [
            (players, self.bills[:, start:stop])
            for players, start, stop in zip(self._sizes, edges, edges[1:], strict=False)
            if start < stop and players < self.rules.players
        ]

    def _before_passing_right(self, row: int, went_broke: Array) -> None:
        # With two players, the back of the queue is also the right neighbour.
        for players, bills in self._smaller:
            bills[(row - 1 + players) % len(bills)] = bills[row - 1]
            bills[row - 1] = 0

    def _remove_finished(self) -> list[Array]:
        finished = super()._remove_finished()
        self._find_smaller_tables()
        return finished

    def _figures(self) -> tuple[Array, ...]:
        return self.column, *self.lengths, self.bills.max(axis=0)
