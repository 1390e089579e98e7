"""Find the best option in every state, by policy iteration among the ways that surely end.

The first policy takes a shortest way out. Switching only for a gain that exceeds the error bounds
keeps a policy sure to end, unless some loop gains for ever, and then there is no best.

The first few switches look many moves ahead, which saves most of the rounds. They are only guesses,
which are dropped if they would not end, and the last round is always a plain one.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import diags_array

from simcore.base import work
from simcore.errors import InputError
from simcore.markov.arrays import Bounded, Flow
from simcore.markov.arrays.bounded import ROUNDING
from simcore.markov.budget import Budget
from simcore.markov.rewards.moves import START, Moves
from simcore.stats.histogram import Array

_GUESSES, _STEPS_AHEAD, _GUESSED_GAIN = 2, 200, 1e-9
_STEPS_PER_LOOK = 8


class EndlessError(InputError):
    """There is no best way to play."""


@dataclass(frozen=True, eq=False)
class Policy:
    """The best options, with the expected gain from each state when they are taken."""

    allowed: Array  # for each move, whether play can still be sure to end
    states: Array  # those with a choice that sure play can reach
    chosen: Array  # the move that is taken in each of them
    margins: Array  # how much better it is than the next best; 0 for a tie
    values: Bounded
    shortfall: float  # what switches too small to be sure of could gain in a game


def followed(moves: Moves, chosen: Array) -> Moves:
    """The chain in which these moves are taken, and in any other state with a choice its first."""
    firsts = moves.starts[:-1].copy()
    firsts[np.searchsorted(moves.starts, chosen, side="right") - 1] = chosen
    is_taken = ~moves.is_choice.repeat(moves.counts)
    is_taken[firsts] = True
    return moves.only(is_taken)


def solve(moves: Moves, gains: Array, budget: Budget) -> Policy:
    """The policy with the most expected gain, given that of each move."""
    allowed, is_safe, ways_out = _sure_to_end(moves, budget)
    options = _Options(moves, allowed & (moves.is_choice & is_safe)[moves.sources])
    onward = options.onward
    picks = options.best((onward == ways_out[options.states].repeat(options.counts)) * 1.0)
    load = np.where(moves.is_choice, 0, moves.by_state(moves.chances * gains))
    option_gains = gains[options.moves]
    guesses = _GUESSES
    flow = _flow(moves, options.moves[picks], budget)
    while True:
        if np.any(flow.trapped & is_safe):
            raise EndlessError(
                "There is no best play: the longer the game is kept going, the better it gets. "
                "Put a limit on it."
            )
        load[options.states] = option_gains[picks]
        values = flow.backward(load, budget.tick)
        worths = option_gains + np.append(values.values, 0)[onward]
        doubts = np.append(values.errors, 0)[onward] + 4 * ROUNDING * np.abs(worths)
        rivals = options.best(worths - doubts)
        is_better = (worths - doubts)[rivals] > (worths + doubts)[picks]
        if not is_better.any():
            break
        picks = np.where(is_better, rivals, picks)
        if guesses:
            guesses -= 1
            guess = _guessed(moves, options, gains, values.values, picks, budget)
            flow = _flow(moves, options.moves[guess], budget)
            if not np.any(flow.trapped & is_safe):
                picks = guess
                continue
            guesses = 0
        flow = _flow(moves, options.moves[picks], budget)

    ceilings = worths + doubts
    ceilings[picks] = -np.inf
    runners_up = options.best(ceilings)
    gaps = ceilings[runners_up] - (worths - doubts)[picks]
    unsure = np.zeros(moves.size)
    unsure[options.states] = gaps.clip(min=0)
    shortfall = 0.0
    if unsure.any():
        choices = flow.backward((moves.is_choice & is_safe) * 1.0, budget.tick)
        shortfall = float(unsure.max() * choices.values.max())
    margins = np.where(gaps >= 0, 0, worths[picks] - worths[runners_up])
    margins[options.counts == 1] = np.inf
    return Policy(allowed, options.states, options.moves[picks], margins, values, shortfall)


class _Options:
    """The moves that can be chosen, grouped by state."""

    def __init__(self, moves: Moves, is_option: Array) -> None:
        self.moves = is_option.nonzero()[0]
        targets = moves.targets[self.moves]
        self.onward = np.where(targets < 0, np.intp(moves.size), targets)  # the exits are one state
        self.owners = moves.sources[self.moves].astype(np.intp)
        self.states, self._starts, self.counts = np.unique(
            self.owners, return_index=True, return_counts=True
        )

    def best(self, worths: Array) -> Array:
        """The index among the options of each state's first with the greatest worth."""
        if not len(worths):
            return np.empty(0, np.intp)
        is_best = worths == np.maximum.reduceat(worths, self._starts).repeat(self.counts)
        indices = is_best.nonzero()[0]
        firsts: Array = indices[np.searchsorted(indices, self._starts)]
        return firsts


def _flow(moves: Moves, chosen: Array, budget: Budget) -> Flow:
    budget.spend(work.seconds(policy_round=1, policy_solved_move=len(moves.targets)))
    return followed(moves, chosen).flow(budget.tick)


def _guessed(
    moves: Moves, options: _Options, gains: Array, values: Array, picks: Array, budget: Budget
) -> Array:
    """The options that are best after some steps of value iteration, where they clearly differ.

    A step is a roll and then a choice, so that neither waits a step for the other's news. It
    stops once the best options no longer change.
    """
    chances = np.where(moves.is_choice[moves.sources], 0, moves.chances)
    links = moves.links(chances) + diags_array(np.append(moves.is_choice, 0.0))
    load = np.append(moves.by_state(chances * gains), 0)
    ahead = np.append(values, 0)
    option_gains = gains[options.moves]
    guess = picks
    for step in range(1, _STEPS_AHEAD + 1):
        budget.spend(work.seconds(policy_guessed_move=len(gains)))
        ahead = load + links @ ahead
        worths = option_gains + ahead.take(options.onward)
        ahead[options.states] = -np.inf  # so that any option is better
        np.maximum.at(ahead, options.owners, worths)
        if step % _STEPS_PER_LOOK == 0:
            rivals = options.best(worths)
            is_better = worths[rivals] - worths[guess] > _GUESSED_GAIN * np.abs(worths[guess])
            if not is_better.any():
                break
            guess = np.where(is_better, rivals, guess)
    return guess


def _sure_to_end(moves: Moves, budget: Budget) -> tuple[Array, Array, Array]:
    """The moves that keep an end certain, the states that they reach, and the ways out."""
    sources, exits = moves.sources, np.ones(moves.exits, bool)
    allowed = np.ones(len(sources), bool)
    while True:
        budget.spend(work.seconds(policy_round=1, policy_checked_move=len(sources)))
        remaining = moves.only(allowed)
        ways_out = remaining.ways_out()
        if ways_out[START] < 0:
            raise EndlessError("No way of playing is sure to end this game, so none is the best.")
        is_fine = allowed & moves.at_targets(ways_out >= 0, exits)
        if np.array_equal(is_fine, allowed):
            return allowed, remaining.reached(), ways_out
        is_risky = np.logical_or.reduceat(~is_fine, moves.starts[:-1]) & ~moves.is_choice
        allowed = is_fine & ~is_risky[sources]
