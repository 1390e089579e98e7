"""Chains over numbered states, solved in exact fractions by taking out one state at a time.

The state that adds the fewest moves goes first. A state that is left with nowhere to go is the last
of a closed class, and stays as its root.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from heapq import heappop, heappush

from simcore.base import checks, limits, work
from simcore.errors import InputError
from simcore.markov.budget import Budget
from simcore.stats.batches import Progress

Row = Mapping[int, Fraction]
_END = -1  # stands for all the endings while states are taken out
_ZERO = Fraction(0)


@dataclass(frozen=True)
class ExactOutcome:
    """What becomes of a game from its start."""

    visits: list[Fraction]  # the expected turns begun in each state; 0 in a trapped one
    endings: dict[int, Fraction]  # the chance of each ending
    caught: dict[int, Fraction]  # the chance to be trapped in each closed class, by its root

    @property
    def never(self) -> Fraction:
        """The chance of never ending."""
        return sum(self.caught.values(), _ZERO)


@dataclass(frozen=True)
class _Step:
    state: int
    pivot: Fraction  # its chance to move on
    inward: Row  # the chance to come here, from each state that remained
    onward: Row  # where it goes when it moves on


class ExactFlow:
    """`arrays.Flow` in fractions: `moves[state]` and `exits[state]` map numbers to chances.

    It raises `TooLargeError` once its estimated work, solves included, passes `seconds`.
    """

    def __init__(
        self,
        moves: Sequence[Row],
        exits: Sequence[Row] | None = None,
        *,
        seconds: float = limits.SECONDS,
        progress: Progress | None = None,
    ) -> None:
        self.size = len(moves)
        self._exits = [{}] * self.size if exits is None else exits
        reason = (
            f"In fractions that would take more than the limit of {seconds:g} seconds. "
            "Use `long_run_floats`, or `solve` with exact=False."
        )
        self._budget = Budget(seconds, progress, reason)
        self._steps: list[_Step] = []
        roots = self._eliminate(moves)
        self.closed = {root: _reached(moves, root) for root in roots}
        self.trapped = {state for members in self.closed.values() for state in members}

    def forward(self, start: int) -> ExactOutcome:
        """Follow a game from a state."""
        arrivals = [_ZERO] * (self.size + 1)  # the last is for _END
        arrivals[checks.whole("start", start, 0, self.size - 1)] = Fraction(1)
        for step in self._steps:
            self._charge(len(step.onward), arrivals[step.state])
            for target, chance in step.onward.items():
                arrivals[target] += arrivals[step.state] * chance
        passing = [step for step in self._steps if step.state not in self.trapped]
        visits = self._visits(passing, arrivals, [_ZERO] * self.size)
        endings: dict[int, Fraction] = {}
        for turns, exits in zip(visits, self._exits, strict=True):
            for ending, chance in exits.items():
                endings[ending] = endings.get(ending, _ZERO) + turns * chance
        return ExactOutcome(visits, endings, {root: arrivals[root] for root in self.closed})

    def backward(self, rewards: Sequence[Fraction | int]) -> list[Fraction]:
        """The expected total reward from each state, given that of one turn begun in each."""
        if len(rewards) != self.size:
            raise InputError(f"rewards must have an entry for each of the {self.size:,} states.")
        totals = [*map(Fraction, rewards), _ZERO]  # the last is for _END
        for state in self.trapped:
            totals[state] = _ZERO
        for step in self._steps:
            totals[step.state] /= step.pivot
            self._charge(len(step.inward), totals[step.state])
            for source, chance in step.inward.items():
                totals[source] += chance * totals[step.state]
        for step in reversed(self._steps):
            totals[step.state] += _weighted_sum(step.onward, totals)
            self._charge(len(step.onward), totals[step.state])
        return totals[:-1]

    def long_run(self, start: int) -> list[Fraction]:
        """The share of time spent in each state, in the long run from `start`."""
        caught = self.forward(start).caught
        at_roots = [Fraction(state in self.closed) for state in range(self.size)]
        shares = self._visits(self._steps, [_ZERO] * self.size, at_roots)
        for root, members in self.closed.items():
            scale = caught[root] / sum(shares[state] for state in members)
            for state in members:
                shares[state] *= scale
                self._charge(2, shares[state])
        return shares

    def _visits(
        self, steps: list[_Step], arrivals: list[Fraction], visits: list[Fraction]
    ) -> list[Fraction]:
        """Fill in `visits` for the states of `steps`, putting them back in reverse."""
        for step in reversed(steps):
            inflow = arrivals[step.state] + _weighted_sum(step.inward, visits)
            visits[step.state] = inflow / step.pivot
            self._charge(len(step.inward), inflow)
        return visits

    def _eliminate(self, moves: Sequence[Row]) -> list[int]:
        """Take out every state but the roots, and return those."""
        outs = [{to: p for to, p in row.items() if p and to != at} for at, row in enumerate(moves)]
        ins: list[set[int]] = [set() for _ in range(self.size + 1)]  # the last is for _END
        for state, (row, exits) in enumerate(zip(outs, self._exits, strict=True)):
            if any(exits.values()):
                row[_END] = sum(exits.values(), _ZERO)
            for target in row:
                ins[target].add(state)

        roots = []
        queue = [(0, state) for state in range(self.size)]
        while queue:
            known_cost, state = heappop(queue)
            cost = len(ins[state]) * len(outs[state])
            if cost > known_cost:
                heappush(queue, (cost, state))
            elif outs[state]:
                self._take_out(state, outs, ins)
            else:
                roots.append(state)
        return roots

    def _take_out(self, state: int, outs: list[dict[int, Fraction]], ins: list[set[int]]) -> None:
        pivot = sum(outs[state].values(), _ZERO)
        onward = {target: chance / pivot for target, chance in outs[state].items()}
        inward = {source: outs[source].pop(state) for source in ins[state]}
        self._charge(len(onward), pivot)
        for target in onward:
            ins[target].remove(state)
        for source, chance in inward.items():
            self._charge(len(onward), pivot, chance)
            for target, share in onward.items():
                if target != source:
                    outs[source][target] = outs[source].get(target, _ZERO) + chance * share
                    ins[target].add(source)
        self._steps.append(_Step(state, pivot, inward, onward))

    def _charge(self, operations: int, *typical: Fraction) -> None:
        """Count work, which grows with the square of the numbers' length."""
        bits = max(max(x.numerator, x.denominator).bit_length() for x in typical)
        each = work.seconds(fraction=1, fraction_bit=bits, fraction_bit_pair=bits**2)
        self._budget.share = len(self._steps) / self.size
        self._budget.spend((operations + 1) * each)


def _weighted_sum(weights: Row, figures: list[Fraction]) -> Fraction:
    return sum((weight * figures[state] for state, weight in weights.items()), _ZERO)


def _reached(moves: Sequence[Row], start: int) -> Iterable[int]:
    found, waiting = {start}, [start]
    for state in waiting:
        new = {target for target, chance in moves[state].items() if chance} - found
        found |= new
        waiting += new
    return waiting
