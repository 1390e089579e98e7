"""A Markov chain, found by following a step function from a start.

The transition matrix M has the current state in its columns: M[i, j] is the chance to go from state
j to state i. So after n turns, the chances are the start's column of M to the power n.

Exact work uses integers: `ways` is M times one common denominator.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Set
from fractions import Fraction
from itertools import islice
from math import lcm
from numbers import Rational
from typing import Generic, TypeVar

import numpy as np

from simcore import checks, limits
from simcore.errors import InputError
from simcore.histogram import Array
from simcore.markov import long_run

State = TypeVar("State", bound=Hashable)
Step = Callable[[State], Iterable[State] | Mapping[State, int | Fraction]]


class Chain(Generic[State]):
    """The states that can be reached from `start`, and the moves between them.

    `step(state)` gives the equally likely next states, repeats included, or a mapping from next
    states to weights. A state that ends the game steps to itself.
    """

    def __init__(self, start: State, step: Step[State]) -> None:
        moves = _explore(start, step)
        self.start = start
        self.states: tuple[State, ...] = _in_order(moves)
        self.denominator = lcm(*(p.denominator for row in moves.values() for p in row.values()))
        self._place = {state: place for place, state in enumerate(self.states)}
        self._moves = [
            [(self._place[to], int(p * self.denominator)) for to, p in moves[state].items()]
            for state in self.states
        ]

    @property
    def ways(self) -> Array:
        """The matrix times `denominator`, in Python integers."""
        ways = np.zeros((len(self.states),) * 2, object)
        for source, moves in enumerate(self._moves):
            for target, count in moves:
                ways[target, source] = count
        return ways

    @property
    def matrix(self) -> Array:
        """The transition matrix in floating point."""
        matrix: Array = (self.ways / self.denominator).astype(float)
        return matrix

    def walk(self, turns: int) -> Iterator[list[int]]:
        """The ways to be in each state after 0, 1, ... `turns` turns, out of denominator**turn."""
        turns = checks.whole("turns", turns, 0, limits.CHAIN_TURNS)
        moves = sum(map(len, self._moves))
        checks.work(turns * moves * (1e-7 + 1e-10 * self._bits(turns)), "Take fewer turns.")
        return self._walk(turns)

    def _walk(self, turns: int) -> Iterator[list[int]]:
        ways = [int(state == self.start) for state in self.states]
        yield ways
        for _ in range(turns):
            before, ways = ways, [0] * len(ways)
            for ways_here, moves in zip(before, self._moves, strict=True):
                for target, count in moves:
                    ways[target] += ways_here * count
            yield ways

    def after(self, turns: int) -> dict[State, Fraction]:
        """The chance of each state after `turns` turns, found turn by turn."""
        ways = next(islice(self.walk(turns), turns, None))
        total = self.denominator**turns
        return {s: Fraction(count, total) for s, count in zip(self.states, ways, strict=True)}

    def power(self, turns: int) -> Array:
        """The matrix to the power `turns` as fractions, found by repeated squaring."""
        turns = checks.whole("turns", turns, 0, limits.CHAIN_TURNS)
        products = len(self.states) ** 3 * 2 * turns.bit_length()
        checks.work(products * (5e-8 + 1e-12 * self._bits(turns) ** 2), "Use `after` instead.")
        return self._as_fractions(np.linalg.matrix_power(self.ways, turns), turns)

    def long_run(self) -> dict[State, Fraction]:
        """The share of time spent in each state, in the long run from the start.

        That is the stationary distribution, or for a game that ends, the chance of each ending.
        """
        checks.work(long_run.exact_seconds(len(self.states)), "Use `long_run_floats` instead.")
        shares = long_run.in_fractions(self._as_fractions(self.ways, 1), self._place[self.start])
        return dict(zip(self.states, shares, strict=True))

    def long_run_floats(self) -> dict[State, float]:
        """The same in floating point, for chains too large for fractions."""
        shares = long_run.in_floats(self.matrix, self._place[self.start])
        return dict(zip(self.states, shares, strict=True))

    def _as_fractions(self, ways: Array, turns: int) -> Array:
        fractions: Array = ways * Fraction(1, self.denominator**turns)
        return fractions

    def _bits(self, turns: int) -> int:
        return turns * self.denominator.bit_length()


def _explore(start: State, step: Step[State]) -> dict[State, dict[State, Fraction]]:
    if not callable(step):
        raise InputError(f"step must be a function, not {checks.shown(step)}.")
    _check_state(start)
    moves: dict[State, dict[State, Fraction]] = {start: {}}
    waiting, listed = [start], 0
    for state in waiting:
        targets = step(state)
        if not isinstance(targets, Mapping):
            ordered = list(targets) if isinstance(targets, Set) else targets
            targets = checks.listed("What step returns", ordered, 1, limits.CHAIN_MOVES)
        if (listed := listed + len(targets)) > limits.CHAIN_MOVES:
            raise InputError(f"The chain passes the limit of {limits.CHAIN_MOVES:,} moves.")
        moves[state] = _chances(targets)
        for target in moves[state]:
            if target not in moves:
                moves[target] = {}
                waiting.append(target)
        if len(moves) > limits.CHAIN_STATES:
            raise InputError(f"The chain passes the limit of {limits.CHAIN_STATES:,} states.")
    return moves


def _chances(targets: Iterable[State] | Mapping[State, int | Fraction]) -> dict[State, Fraction]:
    weights: Mapping[State, int | Fraction] = (
        targets if isinstance(targets, Mapping) else Counter(map(_check_state, targets))
    )
    if not all(isinstance(w, Rational) and w >= 0 for w in weights.values()):
        raise InputError(f"Weights must be ints or Fractions from 0 up: {checks.shown(weights)}.")
    if not (total := sum(weights.values())):
        raise InputError("Every state needs a next state. One that ends the game steps to itself.")
    return {target: Fraction(weight, total) for target, weight in weights.items() if weight}


def _check_state(state: State) -> State:
    try:
        hash(state)
    except TypeError:
        raise InputError(f"A state must be hashable, and {checks.shown(state)} is not.") from None
    return state


def _in_order(states: Iterable[State]) -> tuple[State, ...]:
    """Sorted if the states compare, and otherwise as they were found."""
    try:
        return tuple(sorted(states))  # type: ignore[type-var]
    except TypeError:
        return tuple(states)
