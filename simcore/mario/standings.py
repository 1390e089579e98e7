"""Tally who came first, for either race."""

import numpy as np

from simcore.estimate import Estimate
from simcore.histogram import Array


def count_firsts(scores: Array) -> Array:
    """From scores by [racer, game]: each racer's outright wins, and shared first places."""
    first = scores == scores.max(axis=0)
    alone = first.sum(axis=0, dtype=np.uint8) == 1
    return np.array([[np.count_nonzero(row & kind) for row in first] for kind in (alone, ~alone)])


def shares(counts: Array, games: int) -> tuple[Estimate, ...]:
    return tuple(Estimate.of_share(count, games) for count in counts.tolist())


def tie_share(outright: Array, games: int) -> Estimate:
    return Estimate.of_share(games - int(outright.sum()), games)
