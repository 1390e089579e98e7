"""A chain's questions, answered in whole numbers and fractions."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import inf

import numpy as np

from simcore.base import limits
from simcore.errors import TooLargeError
from simcore.markov.exploring import State
from simcore.markov.rational import ExactFlow
from simcore.markov.results import Solution
from simcore.markov.table import Table
from simcore.stats.batches import Progress


def check_size(table: Table) -> None:
    """Refuse a chain with too many states for fractions."""
    if len(table) > limits.CHAIN_FRACTION_STATES:
        raise TooLargeError(
            f"This chain has {len(table):,} states, and the limit for fractions is "
            f"{limits.CHAIN_FRACTION_STATES:,}. Use `long_run_floats`, `length`, or `solve` with "
            "exact=False."
        )


def ways(table: Table, denominator: int) -> list[list[tuple[int, int]]]:
    """Each state's next states, with their chances times `denominator`."""
    return [
        [(target, weight * (denominator // total)) for target, weight in table.row(state)]
        for state, total in enumerate(table.totals)
    ]


def walk(table: Table, denominator: int, start: int, turns: int) -> Iterator[list[int]]:
    """The ways to be in each state after 0, 1, ... `turns` turns."""
    moves = [
        (target, source, count)
        for source, row in enumerate(ways(table, denominator))
        for target, count in row
    ]
    # Arrays of Python's integers keep the loops out of the interpreter.
    columns = np.array(sorted(moves), object).T
    targets, firsts = np.unique(columns[0].astype(int), return_index=True)
    sources, several = columns[1].astype(int), np.flatnonzero(columns[2] > 1)
    counts = columns[2, several]
    now = np.zeros(len(table), object)
    now[start] = 1
    yield now.tolist()
    for _ in range(turns):
        arriving, now = now[sources], np.zeros(len(table), object)
        arriving[several] *= counts
        now[targets] = np.add.reduceat(arriving, firsts)
        yield now.tolist()


def long_run(table: Table, start: int, report: Progress) -> list[Fraction]:
    """The share of time spent in each state."""
    shares = _flow(table, limits.SECONDS, report).long_run(start)
    report(1.0)
    return shares


def solve(
    states: Sequence[State], table: Table, start: int, seconds: float, report: Progress
) -> Solution[State]:
    """The chance of each ending and the mean turns to one, within `seconds` of estimated work."""
    outcome = _flow(table, seconds, report).forward(start)
    ends = table.endings().nonzero()[0].tolist()
    endings = {states[end]: outcome.caught[end] for end in ends}
    never = Fraction(1) - sum(endings.values())
    report(1.0)
    return Solution(endings, never, inf if never else sum(outcome.visits, Fraction(0)))


def _flow(table: Table, seconds: float, report: Progress) -> ExactFlow:
    check_size(table)
    return ExactFlow(table.fractions(), seconds=seconds, progress=report)
