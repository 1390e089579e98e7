"""Play a chain many times, a batch of games at once."""

from collections.abc import Sequence
from math import inf

import numpy as np

from simcore.base import checks
from simcore.errors import InputError
from simcore.markov.arrays.classes import classify, reached
from simcore.markov.exploring import State
from simcore.markov.floats import sparse_moves
from simcore.markov.results import Simulation
from simcore.markov.table import Table
from simcore.stats import batches
from simcore.stats.batches import Progress, Tallies
from simcore.stats.estimate import Estimate
from simcore.stats.histogram import Array, Counts

_BATCH = 5_000
_SECONDS_PER_MOVE = 5e-8
_SECONDS_PER_TURN = 1e-5  # however few games are still going


class Player:
    """Plays games from `start` until they reach a closed class."""

    def __init__(self, table: Table, start: int, games: int, max_turns: int) -> None:
        self._start, self._games, self._max_turns = start, games, max_turns
        self._moves = sparse_moves(table)
        labels, closed = classify(self._moves)
        self._stops, self._ends = closed[labels], table.endings()
        # All the chances are laid end to end, so one search finds every game's move.
        self._marks = np.concatenate([[0], self._moves.data.cumsum()])

    def simulate(
        self, states: Sequence[State], seed: int, threads: int | None, progress: Progress | None
    ) -> Simulation[State]:
        """Play all the games, and name their endings from `states`."""
        games = self._games
        finals, length = batches.tally(self._play, games, _BATCH, seed, threads, progress)
        hits = dict(zip(finals.values.tolist(), finals.weights.tolist(), strict=True))
        endless = self._stops & ~self._ends & reached(self._moves, np.array([self._start]))
        return Simulation(
            games,
            endings={
                states[number]: Estimate.of_share(hits.get(number, 0), games)
                for number in np.flatnonzero(self._ends).tolist()
            },
            never=Estimate.of_share(games - length.games, games),
            mean_turns=Estimate(inf, 0.0, inf, inf) if endless.any() else length.mean(),
            length=length,
        )

    def _play(self, rng: np.random.Generator, batch: range) -> Tallies:
        places, turns = np.full(len(batch), self._start), np.zeros(len(batch), int)
        going = np.flatnonzero(~self._stops[places])
        turn, seconds = 0, 0.0
        while len(going):
            turn += 1
            if turn > self._max_turns:  # to leave it out would bias every figure
                raise InputError(
                    f"A game passed the limit of {self._max_turns:,} turns. Raise max_turns."
                )
            seconds += _SECONDS_PER_TURN + _SECONDS_PER_MOVE * len(going)
            checks.work(seconds * max(1, self._games / _BATCH), "Play fewer games.")
            after = self._step(rng, places[going])
            places[going], turns[going] = after, turn
            going = going[~self._stops[after]]
        return Counts.of(places), Counts.of(turns[self._ends[places]])

    def _step(self, rng: np.random.Generator, places: Array) -> Array:
        first, last = self._moves.indptr[places], self._moves.indptr[places + 1] - 1
        points = self._marks[first] + rng.random(len(places))
        entries = np.searchsorted(self._marks, points, side="right") - 1
        after: Array = self._moves.indices[np.minimum(entries, last)]
        return after
