"""Throw an expression's dice one by one. It shares no arithmetic with the exact distributions."""

import numpy as np

from simcore.dice.terms import Negative, Operation, Pool, Selection, Term
from simcore.histogram import Array

_OPERATORS: dict[str, np.ufunc] = {"plus": np.add, "minus": np.subtract, "times": np.multiply}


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


def effort(term: Term) -> float:
    """The work in one throw, counted in plain dice."""
    match term:
        case int():
            return 1
        case Pool():
            return 1 + term.count * _effort_per_die(term)
        case Negative():
            return 1 + effort(term.term)
        case Operation():
            return effort(term.first) + effort(term.second)


def _effort_per_die(pool: Pool) -> float:
    sorting = 2 if pool.selections else 0
    if not pool.explosion_depth:
        return 1 + sorting
    chance_to_explode = pool.faces.count(max(pool.faces)) / len(pool.faces)
    return 2 / (1 - chance_to_explode) + sorting


def _throw_pool(pool: Pool, games: int, rng: np.random.Generator) -> Array:
    if pool.count == 0:
        return np.zeros(games, int)
    faces = np.array(pool.faces)
    dice = rng.choice(faces, games * pool.count)
    if pool.explosion_depth:
        _explode(dice, faces, pool.explosion_depth, rng)
    dice = dice.reshape(games, pool.count)
    if pool.selections:
        dice.sort(axis=1)
    for selection in pool.selections:
        dice = _select(dice, selection)
    totals: Array = dice.sum(axis=1)
    return totals


def _explode(dice: Array, faces: Array, depth: int, rng: np.random.Generator) -> None:
    """Add further rolls to each die, in place, for as long as it shows its highest face."""
    top = faces.max()
    exploding = np.flatnonzero(dice == top)
    for _ in range(depth):
        if len(exploding) == 0:
            return
        again = rng.choice(faces, len(exploding))
        dice[exploding] += again
        exploding = exploding[again == top]


def _select(dice: Array, selection: Selection) -> Array:
    """What a selection leaves of each row of dice. Rows are sorted from low to high."""
    if selection.end == "lowest":
        chosen, others = np.hsplit(dice, [selection.number])
    else:
        others, chosen = np.hsplit(dice, [dice.shape[1] - selection.number])
    return chosen if selection.action == "keep" else others
