"""The moves of a chain over numbered states, stored sparsely and exactly."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

import numpy as np

from simcore.stats.histogram import Array


class Table:
    """Each state's next states, with whole weights. It is filled a state at a time."""

    def __init__(self) -> None:
        self.starts = array("i", [0])  # where each state's entries begin, and then their number
        self.targets = array("i")
        self.weights: list[int] = []
        self.totals: list[int] = []

    def __len__(self) -> int:
        return len(self.totals)

    def add(self, targets: Iterable[int], weights: Sequence[int]) -> None:
        """Give the next state its moves, which are distinct and have weights above 0."""
        self.targets.extend(targets)
        self.weights.extend(weights)
        self.totals.append(sum(weights))
        self.starts.append(len(self.weights))

    def row(self, state: int) -> Iterator[tuple[int, int]]:
        """Each next state with its weight."""
        span = slice(self.starts[state], self.starts[state + 1])
        return zip(self.targets[span], self.weights[span], strict=True)

    def reordered(self, order: Sequence[int]) -> "Table":
        """The same moves, with state `order[n]` numbered n."""
        table = Table()
        ranks = np.argsort(order).astype(np.intc)
        targets = array("i", ranks[self.targets].tobytes())
        for state in order:
            span = slice(self.starts[state], self.starts[state + 1])
            table.add(targets[span], self.weights[span])
        return table

    def endings(self) -> Array:
        """Whether each state steps only to itself."""
        starts = np.asarray(self.starts)
        stays = np.asarray(self.targets)[starts[:-1]] == np.arange(len(self))
        ends: Array = stays & (np.diff(starts) == 1)
        return ends

    def fractions(self) -> list[dict[int, Fraction]]:
        """Each state's next states with their chances."""
        return [
            {target: Fraction(weight, total) for target, weight in self.row(state)}
            for state, total in enumerate(self.totals)
        ]

    def sources(self) -> Array:
        """The state that each entry belongs to."""
        return np.arange(len(self)).repeat(np.diff(self.starts))

    def chances(self) -> Array:
        """The chance of each entry, correctly rounded."""
        kind = float if max(self.totals) < 2**53 else object
        totals = np.array(self.totals, kind).repeat(np.diff(self.starts))
        chances: Array = (np.array(self.weights, kind) / totals).astype(float)
        return chances
