"""Play a game whose states are known, by looking each roll up in a table of its moves.

The program runs once for each move, and not once for each game that makes it. Every roll of every
game is still drawn, and nothing that solving finds is used but the best choices.
"""

from typing import Self

import numpy as np

from simcore.custom.engine import columns, grouping
from simcore.custom.engine.columns import Numbers
from simcore.custom.engine.draws import picker, picks_from
from simcore.custom.exploring.graph import FIRST_ENDING, LEFT_OUT, START, UNEXPLORED
from simcore.custom.exploring.model import Model
from simcore.custom.simulating.played import Played
from simcore.markov.budget import Budget
from simcore.stats.histogram import Array

_MOST_CELLS = 2**22
_LARGEST_REWARD, _LARGEST_PAYOUT = 2**24, 2**62  # so that no game's total can overflow
_CACHED_CELLS, _WIDEST_STRIDE = 2**16, 256
_STRIDES_PER_LOOK = 3
_CALL, _STRIDE, _MIXED_STRIDE = 5e-6, 2e-9, 3e-8  # estimated seconds


class Walk:
    """Tables by [row, outcome]. The rows are the states and then the exits, which play stays in."""

    @classmethod
    def of(cls, model: Model) -> Self | None:
        """The walk, or None if its tables would be too large."""
        chain = model.chain
        tallies = [(at, each) for at, each in enumerate(chain.rewards) if each is not None]
        cells = (chain.size + chain.exits) * int(chain.counts.max()) * (1 + len(tallies))
        is_small = cells <= _MOST_CELLS and all(
            columns.magnitude(rewards) <= _LARGEST_REWARD
            and columns.magnitude(model.graph.payouts(result)) <= _LARGEST_PAYOUT
            for result, rewards in tallies
        )
        return cls(model) if is_small else None

    def __init__(self, model: Model) -> None:
        chain, self._graph = model.chain, model.graph
        self._states, self._results = chain.size, len(chain.rewards)
        counts, firsts = chain.counts, chain.starts[:-1]
        # A short row repeats its last move, so a state with one move suits any odds.
        moves = firsts[:, None] + np.minimum(np.arange(counts.max()), counts[:, None] - 1)
        exits = chain.size + np.arange(chain.exits)
        rows = np.where(chain.ways_out() >= 0, np.arange(chain.size), exits[UNEXPLORED])
        self._onward = _with_exits(chain.at_targets(rows, exits)[moves], exits)
        self._rewards = {
            result: _with_exits(rewards[moves], np.zeros(chain.exits, np.int64))
            for result, rewards in enumerate(chain.rewards)
            if rewards is not None
        }
        rolling = (counts > 1).nonzero()[0] if counts.max() > 1 else np.array([START])
        _, examples, which = np.unique(chain.odds[firsts[rolling]], True, True)
        self._odds = [chain.table[chain.odds[moves[at, : counts[at]]]] for at in rolling[examples]]
        self._odds_of = np.zeros(len(self._onward), np.intp)
        self._odds_of[rolling] = which
        self._pick = picker(self._lengthened(self._odds[0])) if len(self._odds) == 1 else None
        self._width = self._onward.shape[1]
        self._onward *= self._width  # a game is known by the first cell of its row

    def play(self, rng: np.random.Generator, size: int, budget: Budget, played: Played) -> None:
        """Play some games, and count those that end, even if the budget runs out."""
        cells = np.zeros(size, np.intp)
        totals = {result: np.zeros(size, np.int64) for result in self._rewards}
        ended: list[list[Array]] = []
        seconds = _STRIDE * (1 + len(totals)) if self._pick else _MIXED_STRIDE
        try:
            while len(cells):
                budget.spend(_STRIDES_PER_LOOK * (_CALL * (2 + len(totals)) + seconds * len(cells)))
                for _ in range(_STRIDES_PER_LOOK):
                    cells += self._outcomes(rng, cells)
                    for result, rewards in self._rewards.items():
                        totals[result] += rewards.take(cells)
                    cells = self._onward.take(cells)
                is_over = cells >= self._states * self._width
                if len(over := is_over.nonzero()[0]):
                    ended.append([each.take(over) for each in (cells, *totals.values())])
                    going = (~is_over).nonzero()[0]
                    cells = cells.take(going)
                    totals = {result: each.take(going) for result, each in totals.items()}
                    budget.share = 1 - len(cells) / size
        finally:
            if ended:
                self._count(played, *map(np.concatenate, zip(*ended, strict=True)))

    def _lengthened(self, chances: Array) -> Array:
        """Make one look-up stand for several rolls, and give the chance of each run of them."""
        once, paid, runs = self._onward, dict(self._rewards), chances
        while 1 < len(runs) * len(chances) <= min(_WIDEST_STRIDE, _CACHED_CELLS // len(once)):
            for result, rewards in self._rewards.items():
                longer = rewards[:, :, None] + paid[result][self._onward]
                self._rewards[result] = longer.reshape(len(once), -1)
            self._onward = once[self._onward].reshape(len(once), -1)
            runs = np.outer(runs, chances).ravel()
        return runs

    def _outcomes(self, rng: np.random.Generator, cells: Array) -> Array:
        if self._pick:
            return self._pick(rng, len(cells))
        return picks_from(self._odds, self._odds_of.take(cells // self._width), rng)

    def _count(self, played: Played, cells: Array, *totals: Array) -> None:
        ways = cells // self._width - self._states
        counted = (ways >= FIRST_ENDING).nonzero()[0]
        played.left_out += int(np.count_nonzero(ways == LEFT_OUT))
        played.ended += len(counted)
        endings = ways.take(counted) - FIRST_ENDING
        tallies = dict(zip(self._rewards, totals, strict=True))
        for result in range(self._results if len(counted) else 0):
            values, which = self._graph.results(result)
            lasts = which.take(endings)
            paid = tallies[result].take(counted) if result in tallies else np.zeros_like(lasts)
            examples, groups = grouping.distinct([Numbers(lasts, 0), Numbers(paid, 0)], len(lasts))
            pairs = zip(lasts[examples].tolist(), paid[examples].tolist(), strict=True)
            wholes = (values[last] + more if more else values[last] for last, more in pairs)
            played.count(result, wholes, np.bincount(groups).tolist())


def _with_exits(table: Array, exits: Array) -> Array:
    """The table, and below it a row that is filled with each of these figures."""
    return np.vstack([table, exits[:, None].repeat(table.shape[1], axis=1)])
