"""A Markov chain, found by following a step function from a start, or read from a matrix.

The transition matrix M has the current state in its columns: M[i, j] is the chance to go from state
j to state i. So after n turns, the chances are the start's column of M to the power n.

Exact work uses integers: `ways` is M times one common denominator. The modules that work in floats
are imported where they are used, since SciPy takes longer to load than a small chain to solve.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice, pairwise
from math import lcm
from typing import Any, Generic, Literal

import numpy as np

from simcore.base import checks, limits, work
from simcore.base.results import Result, Summary, first_few
from simcore.base.tables import Rows, tabulated
from simcore.errors import InputError, TooLargeError
from simcore.markov import exact as in_fractions
from simcore.markov.exploring import State, Step, check_state, explore
from simcore.markov.matrices import read_matrix
from simcore.markov.results import Simulation, Solution, StateClass
from simcore.markov.table import Table
from simcore.stats import batches, formats
from simcore.stats.batches import Progress
from simcore.stats.histogram import Array, Chances


class Chain(Result, Generic[State]):
    """The states that can be reached from `start`, and the moves between them.

    `step(state)` gives the equally likely next states, repeats included; or a mapping from next
    states to weights, or to decimals that add to 1; or a `Distribution`. A state that ends the game
    steps to itself.
    """

    def __init__(
        self,
        start: State,
        step: Step[State],
        *,
        max_states: int = limits.CHAIN_STATES,
        progress: Progress | None = None,
    ) -> None:
        max_states = checks.whole("max_states", max_states, 1, limits.CHAIN_MOST_STATES)
        self._adopt(start, *explore(start, step, max_states, batches.reporter(progress)))

    @staticmethod
    def from_matrix(
        matrix: object,
        *,
        current: Literal["rows", "columns"],
        states: Iterable[Any] | None = None,
        start: Any = ...,
    ) -> "Chain[Any]":
        """A chain whose `current` state is in the rows or the columns, each of which adds to 1.

        The states keep their order. Unless given, they count from 0 and the first is the start.
        """
        table = read_matrix(matrix, current)
        size = len(table)
        names = checks.listed("states", range(size) if states is None else states, size, size)
        if len(set(map(check_state, names))) < size:
            raise InputError(f"states must all differ, and {checks.shown(names)} do not.")
        if start is ...:
            start = names[0]
        if check_state(start) not in names:
            raise InputError(f"start must be one of the states, not {checks.shown(start)}.")
        chain: Chain[Any] = Chain.__new__(Chain)
        chain._adopt(start, names, table)
        return chain

    def _adopt(self, start: State, states: tuple[State, ...], table: Table) -> None:
        self.start = start
        self.states = states
        self._table = table
        self._first = states.index(start)
        self._denominator: int | None = None

    @property
    def denominator(self) -> int:
        """The least common denominator of all the chances."""
        if self._denominator is None:  # a large chain's may be huge, and is seldom wanted
            self._denominator = lcm(*set(self._table.totals))
        return self._denominator

    @property
    def ways(self) -> Array:
        """The matrix times `denominator`, in Python integers."""
        ways = self._square(object)
        for source, moves in enumerate(in_fractions.ways(self._table, self.denominator)):
            for target, count in moves:
                ways[target, source] = count
        return ways

    @property
    def matrix(self) -> Array:
        """The transition matrix in floating point."""
        matrix = self._square(float)
        matrix[self._table.targets, self._table.sources()] = self._table.chances()
        return matrix

    def walk(self, turns: int) -> Iterator[list[int]]:
        """The ways to be in each state after 0, 1, ... `turns` turns, out of denominator**turn."""
        turns = checks.whole("turns", turns, 0, limits.CHAIN_TURNS)
        in_fractions.check_size(self._table)
        moves = len(self._table.targets)
        each_move = work.seconds(ways_move=1, ways_bit=self._bits(turns))
        checks.work(turns * moves * each_move, "Take fewer turns.")
        return in_fractions.walk(self._table, self.denominator, self._first, turns)

    def after(self, turns: int) -> dict[State, Fraction]:
        """The chance of each state after `turns` turns, found turn by turn."""
        ways = next(islice(self.walk(turns), turns, None))
        total = self.denominator ** int(turns)
        return {s: Fraction(count, total) for s, count in zip(self.states, ways, strict=True)}

    def power(self, turns: int) -> Array:
        """The matrix to the power `turns` as fractions, found by repeated squaring."""
        turns = checks.whole("turns", turns, 0, limits.CHAIN_TURNS)
        ways = self.ways
        products = len(self.states) ** 3 * 2 * turns.bit_length()
        each_product = work.seconds(ways_product=1, ways_bit_pair=self._bits(turns) ** 2)
        checks.work(products * each_product, "Use `after` instead.")
        power: Array = np.linalg.matrix_power(ways, turns) * Fraction(1, self.denominator**turns)
        return power

    def ends_on(self, turns: int) -> list[Fraction]:
        """The chance that the game ends on turn 0, 1, ... `turns`, in fractions."""
        ends = np.flatnonzero(self._table.endings())
        ended = [
            Fraction(sum(ways[end] for end in ends), self.denominator**turn)
            for turn, ways in enumerate(self.walk(turns))
        ]
        return [now - before for before, now in pairwise([Fraction(0), *ended])]

    def long_run(self, *, progress: Progress | None = None) -> dict[State, Fraction]:
        """The share of time spent in each state, in the long run from the start.

        That is the stationary distribution, or for a game that ends, the chance of each ending.
        """
        shares = in_fractions.long_run(self._table, self._first, batches.reporter(progress))
        return dict(zip(self.states, shares, strict=True))

    def long_run_floats(self, *, progress: Progress | None = None) -> dict[State, float]:
        """The same in floating point, for chains too large for fractions."""
        from simcore.markov import floats

        shares = floats.long_run(self._table, self._first, batches.reporter(progress))
        return dict(zip(self.states, shares.tolist(), strict=True))

    def classes(self) -> list[StateClass[State]]:
        """The states in classes, ordered so that play never goes back to an earlier one."""
        from simcore.markov import floats

        return floats.classes(self.states, self._table)

    def solve(
        self, *, exact: bool | None = None, progress: Progress | None = None
    ) -> Solution[State]:
        """The chance of each ending and the mean turns to one.

        They are fractions if those are quick and floats otherwise, unless `exact` says which.
        """
        report = batches.reporter(progress)
        if exact is None or checks.instance("exact", exact, bool):
            seconds = limits.SECONDS if exact else limits.CHAIN_FRACTION_SECONDS
            try:
                return in_fractions.solve(self.states, self._table, self._first, seconds, report)
            except TooLargeError:
                if exact:
                    raise
        from simcore.markov import floats

        return floats.solve(self.states, self._table, self._first, report)

    def length(self, *, progress: Progress | None = None) -> Chances:
        """The distribution of the turns to an ending, among the games that end, in floats."""
        from simcore.markov import floats

        return floats.length(self._table, self._first, batches.reporter(progress))

    def simulate(
        self,
        games: int = 10_000,
        seed: int = 1,
        *,
        max_turns: int = limits.CHAIN_TURNS,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Simulation[State]:
        """Play `games` games, each to an ending or until it can reach none."""
        from simcore.markov.simulation import simulate

        games = batches.check(games, seed, threads, progress)
        max_turns = checks.whole("max_turns", max_turns, 1, limits.CHAIN_MOST_TURNS)
        chain = self.states, self._table, self._first
        return simulate(*chain, games, seed, max_turns, threads, progress)

    def summary(self) -> Summary:
        """The states, without solving anything."""
        endings = (self.states[number] for number in np.flatnonzero(self._table.endings()))
        figures = {
            "Start": checks.shown(self.start),
            "States": first_few(map(checks.shown, self.states)),
            "Endings": first_few(map(checks.shown, endings)),
        }
        states = formats.counted(len(self.states), "state")
        moves = formats.counted(len(self._table.targets), "move")
        return Summary(f"A Markov chain of {states} and {moves}", figures)

    @tabulated
    def table(self) -> Rows:
        """A row for each move."""
        yield "from_state", "to_state", "chance"
        for source, total in enumerate(self._table.totals):
            for target, weight in sorted(self._table.row(source)):
                yield self.states[source], self.states[target], weight / total

    def _square(self, kind: type) -> Array:
        size = len(self.states)
        if size > limits.CHAIN_DENSE_STATES:
            raise InputError(
                f"This chain has {size:,} states, and the limit for a dense matrix is "
                f"{limits.CHAIN_DENSE_STATES:,}."
            )
        return np.zeros((size, size), kind)

    def _bits(self, turns: int) -> int:
        return turns * self.denominator.bit_length()
