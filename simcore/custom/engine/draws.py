"""What happens at a draw: every outcome at once for exploring, or one for each simulated game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from simcore.custom.engine import columns, grouping
from simcore.custom.engine.columns import WIDEST, Column, Numbers, Rows
from simcore.custom.errors import TooLargeError
from simcore.custom.ir import odds
from simcore.custom.ir.instructions import Constant, Law
from simcore.custom.ir.odds import Odds
from simcore.custom.ir.operations import perform
from simcore.custom.ir.values import FaultError, key
from simcore.markov.budget import Budget
from simcore.stats import sampling
from simcore.stats.histogram import Array

_SECONDS_PER_TABLE, _SECONDS_PER_OUTCOME = 3e-5, 2e-7
_SECONDS_PER_OPERAND = 1e-5
_MOST_CHANCES = 1_000_000  # in all of a game's tables
_MOST_SIDES = 2**16 - 1
_MOST_PICKERS = 16

Picker = Callable[[np.random.Generator, int], Array]
"""Draws the places of so many outcomes."""


@dataclass(frozen=True, eq=False)
class Table:
    """One set of odds. Its chances are numbered from `first`, among all that a game has."""

    odds: Odds
    chances: Array
    bound: int
    first: int


class Catalogue:
    """Every set of odds that a game has met."""

    def __init__(self) -> None:
        self._tables: dict[tuple[Law, str], Table] = {}
        self._size = 0

    def tables(
        self, law: Law, operand: Column, size: int, budget: Budget
    ) -> tuple[list[Table], Array | None]:
        """The odds in some games, and which each game has, unless all have the same."""
        return _for_each(law, operand, size, budget, lambda at: self._table(law, at, budget))

    def chances(self) -> Array:
        """All the chances by number. An option of a choice has a chance of 1."""
        return np.concatenate([table.chances for table in self._tables.values()])

    def fractions(self) -> list[Fraction]:
        """The same in fractions."""
        return [
            Fraction(weight, table.odds.total)
            for table in self._tables.values()
            for weight in table.odds.weights
        ]

    def _table(self, law: Law, operand: Any, budget: Budget) -> Table:
        if law in ("uniform", "choice"):
            operand = odds.count(law, operand)
        name = law, key(operand)
        if name not in self._tables:
            found = _odds(law, operand)
            outcomes = len(found.weights)
            budget.spend(found.seconds + _SECONDS_PER_TABLE + _SECONDS_PER_OUTCOME * outcomes)
            if self._size + outcomes > _MOST_CHANCES:
                raise TooLargeError(
                    f"This game's different rolls have more than {_MOST_CHANCES:,} outcomes in all."
                )
            bound = columns.magnitude(found.outcomes)
            self._tables[name] = Table(found, found.chances, bound, self._size)
            self._size += outcomes
        return self._tables[name]


class Roller:
    """Draws one outcome for each game."""

    def __init__(self, rng: np.random.Generator, budget: Budget) -> None:
        self._rng, self._budget = rng, budget
        self._catalogue = Catalogue()
        self._pickers: dict[Table, Picker] = {}

    def draw(self, law: Law, operand: Column, size: int) -> Numbers:
        """The outcomes of any law but "choice"."""
        if law == "uniform":
            return self._uniform(operand, size)
        tables, which = self._catalogue.tables(law, operand, size, self._budget)
        bound = max(table.bound for table in tables)
        table = tables[0]
        if which is None and (table in self._pickers or len(self._pickers) < _MOST_PICKERS):
            pick = self._pickers.get(table) or self._pickers.setdefault(
                table, picker(table.chances)
            )
            return Numbers(table.odds.outcomes.take(pick(self._rng, size)), bound)
        which = np.zeros(size, np.intp) if which is None else which
        firsts = np.cumsum([0, *(len(table.chances) for table in tables)])
        self._budget.spend(1e-8 * firsts[-1] + 5e-8 * size)
        places = firsts[which] + picks_from([table.chances for table in tables], which, self._rng)
        return Numbers(np.concatenate([table.odds.outcomes for table in tables])[places], bound)

    def _uniform(self, operand: Column, size: int) -> Numbers:
        if type(operand) is Numbers and operand.values.min() > 0:
            return Numbers(self._rng.integers(operand.values.astype(np.int64)), operand.bound)
        counts, which = _for_each(
            "uniform", operand, size, self._budget, lambda value: odds.count("uniform", value)
        )
        if which is None and 1 < counts[0] <= _MOST_SIDES:
            return Numbers(sampling.uniform(self._rng, size, counts[0]).astype(np.int64), counts[0])
        ends = counts[0] if which is None else np.array(counts)[which]
        return Numbers(self._rng.integers(ends, size=size), max(counts))


def picker(chances: Array) -> Picker:
    """The quickest way to draw many times from one set of chances."""
    sides = len(chances)
    if 1 < sides <= _MOST_SIDES and chances.min() == chances.max():
        return lambda rng, size: sampling.uniform(rng, size, sides)
    return sampling.Sampler(np.arange(sides, dtype=np.min_scalar_type(sides)), chances).draw


def picks_from(chances: Sequence[Array], which: Array, rng: np.random.Generator) -> Array:
    """The place of one outcome for each game, among the set of chances that it has."""
    # Each set takes up one unit of a line, and each game picks a point in its own unit.
    ends = np.concatenate([at + each.cumsum().clip(max=1) for at, each in enumerate(chances)])
    sides = np.array([len(each) for each in chances])
    places = np.searchsorted(ends, which + rng.random(len(which)), side="right")
    picks: Array = (places - (sides.cumsum() - sides)[which]).clip(0, sides[which] - 1)
    return picks


def _for_each(
    law: Law, operand: Column, size: int, budget: Budget, read: Callable[[Any], Any]
) -> tuple[list[Any], Array | None]:
    """What `read` makes of each distinct operand, and which of those each game has."""
    if isinstance(operand, Constant):
        return [read(perform("copy", (operand.value,)))], None
    # Only the number of options matters, and far fewer of those are distinct.
    telling = operand
    if law == "choice" and isinstance(operand, Rows):
        telling = Numbers(np.broadcast_to(operand.lengths, size), WIDEST)
    examples, which = grouping.distinct([telling], size)
    found = []
    for game, value in zip(examples.tolist(), columns.values_at(operand, examples), strict=True):
        budget.spend(_SECONDS_PER_OPERAND)
        try:
            found.append(read(perform("copy", (value,))))
        except FaultError as fault:
            fault.column = game
            raise
    return found, which if len(found) > 1 else None


def _odds(law: Law, operand: Any) -> Odds:
    if law not in ("uniform", "choice"):
        return odds.odds(law, operand)
    odds.check_outcomes(operand)
    return Odds(np.arange(operand), (1,) * operand, operand if law == "uniform" else 1)
