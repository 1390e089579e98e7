"""Find a chain's states by following a step function from a start."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from decimal import Decimal
from fractions import Fraction
from itertools import compress
from typing import Any, TypeVar

from simcore.base import checks, limits
from simcore.dice import Distribution
from simcore.errors import InputError
from simcore.markov.table import Table
from simcore.markov.weights import whole_weights
from simcore.stats.batches import Progress

State = TypeVar("State", bound=Hashable)
Weight = int | Fraction | float | Decimal
Step = Callable[[State], Iterable[State] | Mapping[State, Weight] | Distribution]

_MOVES_PER_REPORT = 1_000


def explore(
    start: State, step: Step[State], max_states: int, report: Progress
) -> tuple[tuple[State, ...], Table]:
    """The states, sorted if they compare and otherwise as they were found, and their moves."""
    if not callable(step):
        raise InputError(f"step must be a function, not {checks.shown(step)}.")
    max_moves = max(limits.CHAIN_MOVES, limits.CHAIN_MOVES * max_states // limits.CHAIN_STATES)
    states, numbers, table = [start], {check_state(start): 0}, Table()
    listed = next_report = 0
    for state in states:
        returned = step(state)
        try:
            targets, weights, entries = _read_step(returned)
        except InputError as error:
            raise InputError(f"From state {checks.shown(state)}: {error}") from None
        for target in targets:
            if target not in numbers:
                numbers[target] = len(states)
                states.append(target)
        table.add([numbers[target] for target in targets], weights)
        listed += entries
        if len(states) > max_states or listed > max_moves:
            limit = f"{max_moves:,} moves" if listed > max_moves else f"{max_states:,} states"
            raise InputError(
                f"The chain passes the limit of {limit}. If it is finite, raise max_states."
            )
        if listed >= next_report:  # the total is unknown, so the share is that of the limit
            report(max(len(states) / max_states, listed / max_moves))
            next_report = listed + _MOVES_PER_REPORT
    report(1.0)
    return _in_order(states, table)


def check_state(state: State) -> State:
    """`state`, if it can be one."""
    try:
        hash(state)
    except TypeError:
        raise InputError(f"A state must be hashable, and {checks.shown(state)} is not.") from None
    return state


def _read_step(returned: Any) -> tuple[Iterable[Any], Sequence[int], int]:
    """The distinct next states, their weights, and how many entries were listed."""
    if type(returned) is list and returned:  # the commonest case needs no further check
        return _count(returned)
    if isinstance(returned, Distribution):
        return returned.outcomes, returned.weights, len(returned.outcomes)
    if isinstance(returned, Mapping):
        weights = whole_weights(list(returned.values()))
        return list(compress(returned, weights)), [w for w in weights if w], len(returned)
    ordered = list(returned) if isinstance(returned, Set) else returned
    return _count(checks.listed("What step returns", ordered, 1, limits.CHAIN_MOVES))


def _count(targets: Sequence[Any]) -> tuple[Iterable[Any], Sequence[int], int]:
    counts: dict[Any, int] = {}
    for target in targets:
        counts[target] = counts.get(check_state(target), 0) + 1
    if len(counts) == len(targets):
        return counts, list(counts.values()), len(targets)
    return counts, whole_weights(list(counts.values())), len(targets)


def _in_order(states: list[Any], table: Table) -> tuple[tuple[Any, ...], Table]:
    try:
        order = sorted(range(len(states)), key=lambda number: states[number])
    except TypeError:
        return tuple(states), table
    return tuple(states[number] for number in order), table.reordered(order)
