"""Play a chain at random, by looking each roll up in a table of its moves."""

from collections.abc import Iterator

import numpy as np

from simcore.base import work
from simcore.markov.budget import Budget
from simcore.markov.picking import MixedPicker, Picker, picker
from simcore.markov.rewards.moves import START, UNEXPLORED, Moves
from simcore.stats.histogram import Array

STRIDES_PER_LOOK = 3
_MOST_CELLS = 2**22
_CACHED_CELLS, _WIDEST_STRIDE = 2**16, 256
_LARGEST_REWARD, _LARGEST_PAYOUT = 2**24, 2**62


def can_total(chain: Moves) -> bool:
    """Whether the amounts are so small that no game's total can overflow."""
    return all(
        np.abs(rewards).max() <= _LARGEST_REWARD and np.abs(payouts).max() <= _LARGEST_PAYOUT
        for rewards, payouts in zip(chain.rewards, chain.payouts, strict=True)
        if rewards is not None
    )


class Walk:
    """The table has a row for each state and then for each exit, which leads only to itself.

    A row has a cell for each move, with the row that it leads to and what it pays. A game that
    comes to a state with no way out leaves as `UNEXPLORED`.
    """

    def __init__(self, chain: Moves, start: int = START) -> None:
        exits = chain.size + np.arange(chain.exits)
        rows = np.where(chain.ways_out() >= 0, np.arange(chain.size), exits[UNEXPLORED])
        self._start, self._states = rows[start], chain.size
        self._onward = np.append(chain.at_targets(rows, exits), exits)
        self._rewards = [
            np.append(each, np.zeros(chain.exits, np.int64))
            for each in chain.rewards
            if each is not None
        ]
        self._counts = np.append(chain.counts, np.ones(chain.exits, np.intp))
        self._firsts = self._counts.cumsum() - self._counts
        self._odds = np.append(chain.odds[chain.starts[:-1]], np.zeros(chain.exits, np.intp))
        self._mixed = MixedPicker(chain.table)
        self._pick: Picker | None = None  # for a chain that rolls the same die everywhere
        self._width = 1  # a game's position is its row times this
        die = _only_die(chain)
        if 0 < len(die) * len(self._counts) * (1 + len(self._rewards)) <= _MOST_CELLS:
            self._square_up(die)

    def play(self, rng: np.random.Generator, size: int, budget: Budget) -> Iterator[list[Array]]:
        """At each look, the games that have just ended: their exits, and then each total."""
        positions = np.full(size, self._start * self._width)
        totals = [np.zeros(size, np.int64) for _ in self._rewards]
        while going := len(positions):
            stride = work.seconds(
                walk_array=2 + len(totals),
                walk_move=going * (1 + len(totals)) if self._pick else 0,
                walk_search=0 if self._pick else going,
            )
            budget.spend(STRIDES_PER_LOOK * stride)
            for _ in range(STRIDES_PER_LOOK):
                cells = self._cells(rng, positions)
                for total, rewards in zip(totals, self._rewards, strict=True):
                    total += rewards.take(cells)
                positions = self._onward.take(cells)
            is_over = positions >= self._states * self._width
            over = is_over.nonzero()[0]
            exits = positions.take(over) // self._width - self._states
            yield [exits, *(total.take(over) for total in totals)]
            if len(over):
                left = (~is_over).nonzero()[0]
                positions, totals = positions.take(left), [total.take(left) for total in totals]
                budget.share = 1 - len(left) / size

    def _cells(self, rng: np.random.Generator, positions: Array) -> Array:
        """The cell that each game's roll picks."""
        if self._pick:
            positions += self._pick(rng, len(positions))
            return positions
        cells: Array = self._firsts.take(positions)
        cells += self._mixed.pick(rng, self._odds.take(positions), self._counts.take(positions))
        return cells

    def _square_up(self, die: Array) -> None:
        """Make the rows equally long, and let one cell stand for a run of several rolls."""
        cells = self._firsts[:, None] + np.minimum(np.arange(len(die)), self._counts[:, None] - 1)
        once, paid = self._onward[cells], [rewards[cells] for rewards in self._rewards]
        onward, rewards, runs = once, paid, die
        while 1 < len(runs) * len(die) <= min(_WIDEST_STRIDE, _CACHED_CELLS // len(once)):
            rewards = [
                (so_far[:, :, None] + more[onward]).reshape(len(once), -1)
                for so_far, more in zip(rewards, paid, strict=True)
            ]
            onward, runs = once[onward].reshape(len(once), -1), np.outer(runs, die).ravel()
        self._pick, self._width = picker(runs), len(runs)
        self._onward, self._rewards = onward * self._width, rewards


def _only_die(chain: Moves) -> Array:
    """The chances that every state with several moves has, or none if they differ."""
    counts, sides = chain.counts, chain.counts.max()
    rolls = counts > 1 if sides > 1 else counts > 0
    if np.all(counts[rolls] == sides):
        dice: Array = chain.chances[rolls.repeat(counts)].reshape(-1, sides)
        if np.all(dice == dice[0]):
            return np.array(dice[0])
    return np.empty(0)
