"""What happens at a draw: every outcome at once for exploring, or one for each simulated game."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from time import thread_time
from typing import Any

import numpy as np

from simcore import sampling
from simcore.custom.budget import Budget
from simcore.custom.language import odds
from simcore.custom.language.instructions import Constant, Law
from simcore.custom.language.odds import Odds
from simcore.custom.language.operations import perform
from simcore.custom.language.values import FaultError, key
from simcore.custom.running import columns, grouping
from simcore.custom.running.columns import WIDEST, Column, Numbers, Rows
from simcore.histogram import Array

_SECONDS_PER_TABLE, _SECONDS_PER_OUTCOME = 3e-5, 2e-7
_SECONDS_PER_WEIGHT = 1e-5
_SLOW_DICE = 0.05  # seconds; only dice that took this long are charged for
_MOST_SIDES = 2**16 - 1
_MOST_SAMPLERS = 16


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
            found = _odds(law, operand, budget)
            budget.spend(_SECONDS_PER_TABLE + _SECONDS_PER_OUTCOME * len(found.weights))
            bound = columns.magnitude(found.outcomes)
            self._tables[name] = Table(found, found.chances, bound, self._size)
            self._size += len(found.weights)
        return self._tables[name]


class Roller:
    """Draws one outcome for each game."""

    def __init__(self, rng: np.random.Generator, budget: Budget) -> None:
        self._rng, self._budget = rng, budget
        self._catalogue = Catalogue()
        self._samplers: dict[Table, Callable[[int], Array]] = {}

    def draw(self, law: Law, operand: Column, size: int) -> Numbers:
        """The outcomes of any law but "choice"."""
        if law == "uniform":
            return self._uniform(operand, size)
        tables, which = self._catalogue.tables(law, operand, size, self._budget)
        bound = max(table.bound for table in tables)
        if which is None and (tables[0] in self._samplers or len(self._samplers) < _MOST_SAMPLERS):
            if tables[0] not in self._samplers:
                self._samplers[tables[0]] = self._sampler(tables[0])
            return Numbers(self._samplers[tables[0]](size), bound)
        # Each table takes up one unit of a line, and each game picks a point in its own unit.
        which = np.zeros(size, np.intp) if which is None else which
        ends = np.concatenate(
            [at + each.chances.cumsum().clip(max=1) for at, each in enumerate(tables)]
        )
        self._budget.spend(1e-8 * len(ends) + 5e-8 * size)
        lasts = np.cumsum([len(table.chances) for table in tables]) - 1
        places = np.searchsorted(ends, which + self._rng.random(size), side="right")
        places = places.clip(np.concatenate([[0], lasts + 1])[which], lasts[which])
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

    def _sampler(self, table: Table) -> Callable[[int], Array]:
        outcomes, sides = table.odds.outcomes, len(table.chances)
        if 1 < sides == table.odds.total:
            return lambda size: outcomes.take(sampling.uniform(self._rng, size, sides), mode="wrap")
        sampler = sampling.Sampler(outcomes.astype(np.int32), table.chances)
        return lambda size: sampler.draw(self._rng, size).astype(outcomes.dtype)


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
        budget.spend(_SECONDS_PER_WEIGHT)
        try:
            found.append(read(perform("copy", (value,))))
        except FaultError as fault:
            fault.column = game
            raise
    return found, which if len(found) > 1 else None


def _odds(law: Law, operand: Any, budget: Budget) -> Odds:
    if law in ("uniform", "choice"):
        odds.check_outcomes(operand)
        return Odds(np.arange(operand), (1,) * operand, operand if law == "uniform" else 1)
    started = thread_time()
    found = odds.odds(law, operand)
    seconds = thread_time() - started
    if law == "weighted":
        budget.spend(_SECONDS_PER_WEIGHT * len(operand))
    elif law == "dice":
        budget.spend(seconds if seconds > _SLOW_DICE else 1e-3 + 2e-6 * len(found.weights))
    return found
