"""Tally who came first, for either race."""

from collections.abc import Sequence

import numpy as np

from simcore.stats import formats
from simcore.stats.estimate import Estimate, Measure
from simcore.stats.histogram import Array


def count_firsts(scores: Array) -> Array:
    """From scores by [racer, game]: each racer's outright wins, and shared first places."""
    first = scores == scores.max(axis=0)
    alone = first.sum(axis=0, dtype=np.uint8) == 1
    return np.array([[np.count_nonzero(row & kind) for row in first] for kind in (alone, ~alone)])


def shares(counts: Array, games: int) -> tuple[Estimate, ...]:
    """Each count as a share of the games."""
    return tuple(Estimate.of_share(count, games) for count in counts.tolist())


def tie_share(outright: Array, games: int) -> Estimate:
    """The share of games that nobody won outright."""
    return Estimate.of_share(games - int(outright.sum()), games)


def written(labels: Sequence[str], wins: Sequence[Measure], tie: Measure) -> dict[str, str]:
    """Each racer's chance to win outright and the chance of a tie, for a summary."""
    chances = {f"{label} wins": win for label, win in zip(labels, wins, strict=True)} | {"Tie": tie}
    return {label: formats.chance(chance) for label, chance in chances.items()}
