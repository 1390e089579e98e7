"""Throw an expression's dice one by one. It shares no arithmetic with the exact distributions."""

from functools import reduce

import numpy as np

from simcore.dice.terms import (
    Compared,
    Die,
    Extreme,
    Negative,
    Operation,
    Pool,
    Reroll,
    Rerolled,
    Selection,
    Term,
)
from simcore.stats.histogram import Array

_OPERATORS: dict[str, np.ufunc] = {
    "plus": np.add,
    "minus": np.subtract,
    "times": np.multiply,
    "divided by": np.floor_divide,
}
_MOST_REROLLS = 20
_ABOVE_ANY_DIE = np.iinfo(np.int64).max


def throw(term: Term, games: int, rng: np.random.Generator) -> Array:
    """The total in each of `games` throws."""
    match term:
        case int():
            return np.full(games, term)
        case Pool():
            return _throw_pool(term, games, rng)
        case Negative():
            return -throw(term.term, games, rng)
        case Operation():
            first, second = throw(term.first, games, rng), throw(term.second, games, rng)
            totals: Array = _OPERATORS[term.operator](first, second)
            return totals
        case Extreme():
            pick = np.maximum if term.end == "highest" else np.minimum
            return reduce(pick, (throw(each, games, rng) for each in term.terms))
        case Rerolled():
            return _throw_rerolled(term, games, rng)
        case Compared():
            hits: Array = term.condition.holds(throw(term.term, games, rng))
            return hits.astype(int)


def effort(term: Term) -> float:
    """The work in one throw, counted in plain dice."""
    match term:
        case int():
            return 1
        case Pool():
            sorting = 2 if term.selections else 0
            return effort(term.count) + term.most * (_effort_of_die(term.die) + sorting)
        case Negative():
            return 1 + effort(term.term)
        case Operation():
            return effort(term.first) + effort(term.second)
        case Extreme():
            return sum(map(effort, term.terms))
        case Rerolled():
            return term.mean_throws * (1 + effort(term.term))
        case Compared():
            return 1 + effort(term.term)


def _effort_of_die(die: Die) -> float:
    faces, throws = np.array(die.faces), 1.0
    if die.reroll:
        unwanted = _is_unwanted(faces, die.reroll)
        rounds = 1 if die.reroll.once else _MOST_REROLLS
        looks = sum(unwanted.mean() ** rerolls for rerolls in range(rounds + 1))
        throws = float(looks) * (1 + len(die.reroll.conditions) / 10)
        faces = faces if die.reroll.once else faces[~unwanted]
    if not die.explosion:
        return throws
    chance_to_explode = float(np.mean(faces == die.explosion.face))
    rolls = 1 + chance_to_explode if die.explosion.once else 1 / (1 - chance_to_explode)
    return 2 * throws * rolls


def _throw_rerolled(roll: Rerolled, games: int, rng: np.random.Generator) -> Array:
    totals = throw(roll.term, games, rng)
    unwanted = np.flatnonzero(_is_unwanted(totals, roll.reroll))
    while len(unwanted):
        totals[unwanted] = throw(roll.term, len(unwanted), rng)
        if roll.reroll.once:
            break
        unwanted = unwanted[_is_unwanted(totals[unwanted], roll.reroll)]
    return totals


def _throw_pool(pool: Pool, games: int, rng: np.random.Generator) -> Array:
    """Every game throws the most dice that it could need, and looks at as many as it has."""
    if pool.most == 0:
        return np.zeros(games, int)
    dice = _throw_dice(pool.die, games * pool.most, rng).reshape(games, pool.most)
    ranks = np.arange(pool.most)
    first = np.zeros((1, 1), int)
    stop = throw(pool.count, 1 if isinstance(pool.count, int) else games, rng)[:, None]
    if pool.selections:
        np.copyto(dice, _ABOVE_ANY_DIE, where=ranks >= stop)
        dice.sort(axis=1)
    for selection in pool.selections:
        first, stop = _select(first, stop, selection)
    scores = pool.success.holds(dice) if pool.success else dice
    totals: Array = scores.sum(axis=1, where=(first <= ranks) & (ranks < stop))
    return totals


def _select(first: Array, stop: Array, selection: Selection) -> tuple[Array, Array]:
    """What a selection leaves of the ranks from `first` up to `stop`, which rise in value."""
    if selection.end == "lowest":
        cut = first + selection.number
        return (first, cut) if selection.action == "keep" else (cut, stop)
    cut = stop - selection.number
    return (cut, stop) if selection.action == "keep" else (first, cut)


def _throw_dice(die: Die, count: int, rng: np.random.Generator) -> Array:
    """What each die counts as, after its rerolls, explosions and bounds."""
    faces = np.array(die.faces)
    dice = _roll(faces, die.reroll, count, rng)
    if die.explosion:
        exploding = np.flatnonzero(dice == die.explosion.face)
        for _ in range(die.explosion.depth):
            if len(exploding) == 0:
                break
            again = _roll(faces, die.reroll, len(exploding), rng)
            dice[exploding] += again
            exploding = exploding[again == die.explosion.face]
    if die.floor is not None:
        dice = np.maximum(dice, die.floor)
    if die.ceiling is not None:
        dice = np.minimum(dice, die.ceiling)
    return dice


def _roll(faces: Array, reroll: Reroll | None, count: int, rng: np.random.Generator) -> Array:
    """What `count` dice show when their rerolls are over."""
    dice: Array = rng.choice(faces, count)
    if not reroll:
        return dice
    unwanted = np.flatnonzero(_is_unwanted(dice, reroll))
    for _ in range(_MOST_REROLLS):
        dice[unwanted] = rng.choice(faces, len(unwanted))
        unwanted = unwanted[_is_unwanted(dice[unwanted], reroll)]
        if reroll.once or len(unwanted) == 0:
            return dice
    # With few faces to stop on, this could go on for long, and end on each of them equally often.
    dice[unwanted] = rng.choice(faces[~_is_unwanted(faces, reroll)], len(unwanted))
    return dice


def _is_unwanted(dice: Array, reroll: Reroll) -> Array:
    unwanted: Array = np.any([each.holds(dice) for each in reroll.conditions], axis=0)
    return unwanted
