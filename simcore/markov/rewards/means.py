"""The chances of a chain's exits and the means of its results, in floats with error bounds."""

from dataclasses import dataclass
from math import inf, nan

import numpy as np

from simcore.markov.arrays import Bounded
from simcore.markov.arrays.bounded import ROUNDING
from simcore.markov.rewards.moves import FIRST_ENDING, LEFT_OUT, START, UNEXPLORED, Moves
from simcore.stats.batches import Progress
from simcore.stats.histogram import Array


@dataclass(frozen=True, eq=False)
class Solved:
    """Where play goes. A game counts if it reaches an ending."""

    chain: Moves
    is_reached: Array  # for each state
    is_trapped: Array  # whether it is reached, and has no way out
    visits: Bounded
    exits: Bounded  # the chance of each
    never: Bounded  # the chance of reaching none
    counted: Bounded  # the chance that a game counts
    will_count: Bounded | None  # the same from each state, where rewards must be weighed by it


def solve(chain: Moves, progress: Progress) -> Solved:
    """Solve a chain in which every choice has been made."""
    flow = chain.flow(progress)
    outcome = flow.forward(START, progress)
    is_reached = chain.reached() if chain.is_choice.any() else np.ones(chain.size, bool)
    is_trapped = flow.trapped & is_reached
    will_count = None
    loses_games = is_trapped.any() or chain.leaves_by(LEFT_OUT).any()
    if loses_games and any(rewards is not None for rewards in chain.rewards):
        ends = chain.at_targets(np.zeros(chain.size), chain.is_ending)
        will_count = flow.backward(chain.by_state(chain.chances * ends), progress)
    exits = outcome.endings
    never, counted = outcome.caught[is_trapped].total(), exits[FIRST_ENDING:].total()
    return Solved(chain, is_reached, is_trapped, outcome.visits, exits, never, counted, will_count)


def mean(solved: Solved, result: int) -> Bounded:
    """What is paid at the end and on the way, on average over the games that count."""
    chain = solved.chain
    payouts, rewards = chain.payouts[result].astype(float), chain.rewards[result]
    total = solved.exits.dot(Bounded(payouts, 0.0))
    largest = float(np.abs(payouts).max())
    if rewards is not None:
        endless = rewards[solved.is_trapped.repeat(chain.counts)]
        if endless.any():
            return Bounded(_drift(endless), 0.0)
        total += solved.visits.dot(_paid_per_visit(solved, rewards))
        largest += chain.size * float(np.abs(rewards).max())
    average = total / solved.counted
    # No bound can be proved for unexplored states. They are taken to be like the rest.
    unexplored = solved.exits[UNEXPLORED : UNEXPLORED + 1].total()
    unseen = (unexplored / solved.counted).values * 2 * largest if unexplored.values else 0.0
    return Bounded(average.values, average.errors + unseen)


def _drift(rewards: Array) -> float:
    """The total of rewards that are paid for ever."""
    if rewards.min() < 0 < rewards.max():
        return nan
    return inf if rewards.max() > 0 else -inf


def _paid_per_visit(solved: Solved, rewards: Array) -> Bounded:
    """For each state, what its next move pays on average, in a game that will count."""
    chain, will_count = solved.chain, solved.will_count
    paid = chain.chances
    paid *= rewards  # in place, as there may be millions of moves
    errors = np.zeros(chain.size)
    if will_count is not None:
        doubts = chain.at_targets(will_count.errors, np.zeros(chain.exits))
        errors += chain.by_state(np.abs(paid) * doubts)
        paid *= chain.at_targets(will_count.values, chain.is_ending)
    values = chain.by_state(paid)
    errors += ROUNDING * (chain.counts + 4) * chain.by_state(np.abs(paid, out=paid))
    return Bounded(values, errors)
