"""Estimate the work in a game before doing any, and refuse what is too large."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from simcore.base import checks, limits, work
from simcore.base.operations import Cost
from simcore.errors import InputError
from simcore.lcr.positions import count_hands
from simcore.lcr.rules import Game
from simcore.lcr.throws import throws
from simcore.stats import batches

_DRAIN = 30  # the fullest positions drain by about e**30 before the solver drops them
_SHARE_FOR_TURNS = 0.55  # of the steps, since a game has more turns than rolls


def of_solving(game: Game) -> Cost:
    """What `solve` would take."""
    return Cost(
        solving_seconds(checks.instance("game", game, Game)),
        f"Solving {game.states:,} positions",
        "Reduce the players or bills, or give the die more center faces.",
        bulky=not is_quick(game),
    )


def of_solving_turns(game: Game) -> Cost:
    """What `solve_turns` would take."""
    both = of_solving(game)
    return replace(both, seconds=_SHARE_FOR_TURNS * both.seconds)


def of_simulating(game: Game, games: int) -> Cost:
    """What `simulate` would take."""
    return Cost(
        simulating_seconds([checks.instance("game", game, Game)], batches.check_games(games)),
        f"Playing {games:,} games",
        "Reduce the games, players or bills, or give the die more center faces.",
    )


def solving_seconds(game: Game) -> float:
    """About how long `solve` takes."""
    dice_per_turn = min(game.max_dice, game.in_play / game.players)
    turns_per_bill = game.die.faces / game.die.center / dice_per_turn
    full_steps = turns_per_bill * (_DRAIN + 1.5 * game.in_play / game.players)
    positions = full_steps * game.states
    falls = positions * _ways_per_throw(game, ceil(dice_per_turn))
    return work.seconds(lcr_step=_steps(game), lcr_position=positions, lcr_throw=falls)


def batch_size(game: Game) -> int:
    """As many games as keep a batch to a few megabytes and a fraction of a second."""
    return int(max(1000, min(250_000, 1.5e6 / game.players, 6e7 / game.rough_turns)))


def simulating_seconds(tables: Sequence[Game], games: int) -> float:
    """About how long `games` games of each take, where a batch may hold several tables."""
    longest = max(game.rough_turns for game in tables)
    return work.seconds(
        lcr_batch_turn=longest
        + games * sum(game.rough_turns / batch_size(game) for game in tables),
        lcr_turn=games * sum(game.rough_turns for game in tables),
        lcr_seat=games * sum(game.players for game in tables),
    )


def states_needed(game: Game) -> int:
    """The least `max_states` that admits a game: its states, or more if it is slow or bulky."""
    throw_entries = count_hands(min(game.players, 3), game.in_play) * _ways_per_throw(
        game, game.in_play
    )
    strain = max(
        throw_entries / (limits.THROWS_PER_STATE * limits.STATES),
        _steps(game) * game.in_play / limits.STATES,  # the table of length by center
        solving_seconds(game) / limits.SECONDS,
    )
    return max(game.states, ceil(strain * limits.STATES)) if strain > 1 else game.states


def is_quick(game: Game) -> bool:
    """Whether the exact answer comes fast enough to follow a slider."""
    return states_needed(game) <= limits.STATES_UNASKED and (
        solving_seconds(game) <= limits.HEAVY_SECONDS
    )


def check_solvable(game: Game, max_states: int) -> None:
    """Refuse a game that needs more than `max_states`."""
    max_states = checks.whole("max_states", max_states, 1, 10**12)
    needed = states_needed(game)
    if needed > max_states:
        also = "" if needed == game.states else f" but takes the work of {needed:,}"
        raise InputError(
            f"This game has {game.states:,} states{also}, and the limit is {max_states:,}. "
            "Simulate it, or raise max_states."
        )


def _steps(game: Game) -> float:
    return game.rough_turns + _DRAIN * game.players * game.die.faces / game.die.center / 3


def _ways_per_throw(game: Game, bills: int) -> int:
    return sum(1 for _ in throws(game.die, min(game.max_dice, bills)))
