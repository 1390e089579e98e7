"""The chances of the endings and the means of the results, in floats with error bounds."""

from dataclasses import dataclass
from math import inf, nan

import numpy as np

from simcore.custom.exploring.graph import FIRST_ENDING, LEFT_OUT, START, UNEXPLORED, Moves
from simcore.custom.exploring.model import Model
from simcore.custom.results.answers import Kind, kind_of
from simcore.markov.arrays import Bounded
from simcore.markov.arrays.bounded import ROUNDING
from simcore.stats.batches import Progress
from simcore.stats.histogram import Array, Chances

_SUM_ROUNDINGS = 64  # NumPy adds in pairs, so even a long sum rounds no more often


@dataclass(frozen=True)
class Checked:
    """The true figure lies within `error` of `value`."""

    value: float
    error: float

    def __add__(self, other: "Checked") -> "Checked":
        total = self.value + other.value
        return Checked(total, self.error + other.error + ROUNDING * abs(total))

    def __truediv__(self, other: "Checked") -> "Checked":
        if not other.value > 0:
            return Checked(nan, inf)
        ratio, least = self.value / other.value, other.value - other.error
        error = (self.error + abs(ratio) * other.error) / least if least > 0 else inf
        return Checked(ratio, error + ROUNDING * abs(ratio))


@dataclass(frozen=True)
class Spread:
    """The chance of each value of a result, among the games that give one."""

    numbers: Chances
    labels: dict[str, float]
    error: float  # for any one chance, or any sum of them


@dataclass(frozen=True)
class Answer:
    """One result. A tally's `spread` takes more work, and is left for later."""

    kind: Kind
    mean: Checked
    spread: Spread | None
    labels: dict[str, float]


class Figures:
    """One solve of the chain, from which every result is read."""

    def __init__(self, model: Model, progress: Progress) -> None:
        self._model, chain = model, model.chain
        flow = chain.flow(progress)
        outcome = flow.forward(START, progress)
        self._visits, self._exits = outcome.visits, outcome.endings
        self._is_reached = chain.reached() if model.policy else np.ones(chain.size, bool)
        self._is_trapped = flow.trapped & self._is_reached
        self.never = _total(outcome.caught[self._is_trapped])
        self.left_out = _total(self._exits[LEFT_OUT : LEFT_OUT + 1])
        self.unexplored = _total(self._exits[UNEXPLORED : UNEXPLORED + 1])
        self.kept = _total(self._exits[FIRST_ENDING:])
        doubt = self.kept.error + self.unexplored.value + ROUNDING * chain.exits * self.kept.value
        self.chance_error = (Checked(self.kept.value, doubt) / self.kept).error
        # From each state, the chance that the game will count. It weighs what is paid on the way.
        self._will_count: Bounded | None = None
        loses_games = self._is_trapped.any() or np.any(chain.targets == -1 - LEFT_OUT)
        if loses_games and any(rewards is not None for rewards in chain.rewards):
            counts = chain.at_targets(np.zeros(chain.size), _counted_exits(chain))
            self._will_count = flow.backward(chain.by_state(chain.chances * counts), progress)

    def answer(self, result: int) -> Answer:
        """All that is cheap to say about a result."""
        values, which = self._model.graph.results(result)
        rewards = self._model.chain.rewards[result]
        kind = kind_of([*map(type, values), *([] if rewards is None else [int])])
        spread = self._spread(values, which)
        mean = Checked(nan, inf) if kind == "label" else self._mean(result)
        return Answer(kind, mean, spread if rewards is None else None, spread.labels)

    def _spread(self, values: list[bool | int | str], which: Array) -> Spread:
        """The distribution of what the endings themselves hold."""
        endings = self._exits[FIRST_ENDING:]
        chain = self._model.chain
        is_possible = np.zeros(chain.exits + chain.size, bool)
        is_possible[chain.targets[self._is_reached.repeat(chain.counts)]] = True
        possible = np.bincount(which, is_possible[::-1][FIRST_ENDING : chain.exits], len(values))
        chances = np.bincount(which, endings.values.clip(min=0), len(values)) / (
            self.kept.value or 1
        )
        found = [(v, p) for v, p, n in zip(values, chances.tolist(), possible, strict=True) if n]
        numbers = [pair for pair in found if not isinstance(pair[0], str)]
        histogram = Chances.gather(
            np.array([value for value, _ in numbers], np.int64),
            np.array([chance for _, chance in numbers], float),
        )
        labels = sorted((value, chance) for value, chance in found if isinstance(value, str))
        return Spread(histogram, dict(labels), self.chance_error)

    def _mean(self, result: int) -> Checked:
        chain, rewards = self._model.chain, self._model.chain.rewards[result]
        payouts = self._model.graph.payouts(result).astype(float)
        total = _weighted(self._exits, payouts, np.zeros(len(payouts)))
        reach = float(np.abs(payouts).max())
        if rewards is not None:
            endless = rewards[self._is_trapped.repeat(chain.counts)]
            if endless.any():
                is_one_way = endless.min() >= 0 or endless.max() <= 0
                return Checked(inf * np.sign(endless.sum(dtype=float)) if is_one_way else nan, 0.0)
            total += self._paid_on_the_way(chain, rewards)
            reach += chain.size * max(float(rewards.max()), -float(rewards.min()))
        mean = total / self.kept
        # No bound can be proved for unseen states. They are taken to be like the rest.
        unseen = (self.unexplored / self.kept).value * 2 * reach if self.unexplored.value else 0.0
        shortfall = self._model.policy.shortfall if self._model.policy else 0.0
        return Checked(mean.value, mean.error + unseen + shortfall)

    def _paid_on_the_way(self, chain: Moves, rewards: Array) -> Checked:
        paid = chain.chances
        paid *= rewards
        doubts = np.zeros(chain.size)
        if self._will_count is not None:
            unsure = chain.at_targets(self._will_count.errors, np.zeros(chain.exits))
            doubts += chain.by_state(np.abs(paid) * unsure)
            paid *= chain.at_targets(self._will_count.values, _counted_exits(chain))
        by_state = chain.by_state(paid)
        doubts += ROUNDING * (chain.counts + 4) * chain.by_state(np.abs(paid, out=paid))
        return _weighted(self._visits, by_state, doubts)


def _counted_exits(chain: Moves) -> Array:
    return (np.arange(chain.exits) >= FIRST_ENDING).astype(float)


def _total(figures: Bounded) -> Checked:
    return _weighted(figures, np.ones(len(figures.values)), np.zeros(len(figures.values)))


def _weighted(figures: Bounded, weights: Array, doubts: Array) -> Checked:
    """The sum of the figures times some weights, each of which has an error of its own."""
    terms = figures.values * weights
    errors = figures.errors * (np.abs(weights) + doubts) + np.abs(figures.values) * doubts
    rounding = _SUM_ROUNDINGS * ROUNDING * np.abs(terms).sum()
    return Checked(float(terms.sum()), float(errors.sum() + rounding))
