"""Exact arithmetic on dice. A roll here is a plain mapping from each total to its ways."""

import threading
from collections import defaultdict
from collections.abc import Mapping

Ways = Mapping[int, int]

_ICEPOOL_LOCK = threading.Lock()


def add(first: Ways, second: Ways) -> Ways:
    total: dict[int, int] = defaultdict(int)
    for a, a_ways in first.items():
        for b, b_ways in second.items():
            total[a + b] += a_ways * b_ways
    return total


def scale(roll: Ways, factor: int) -> Ways:
    return {total * factor: ways for total, ways in roll.items()} if factor else {0: 1}


def is_plain(die: Ways) -> bool:
    """Whether the faces are consecutive numbers, once each."""
    return max(die) - min(die) + 1 == len(die) and set(die.values()) == {1}


def repeat(die: Ways, count: int) -> Ways:
    """The sum of `count` such dice."""
    if is_plain(die):
        return dict(enumerate(_plain_sum(count, len(die)), start=count * min(die)))
    total: Ways = {0: 1}
    for _ in range(count):
        total = add(total, die)
    return total


def _plain_sum(count: int, sides: int) -> list[int]:
    """The ways to roll each total, lowest first, in three multiplications per total.

    They are the coefficients of P = f**count, where f = (1 - x**sides) / (1 - x). Comparing
    coefficients in P'·f = count·P·f' gives each one from three earlier ones.
    """
    spread = count * (sides - 1)
    ways = [0] * sides + [1]  # padded, so that looking back before the lowest total finds 0
    for k in range(1, spread + 1):
        weighted = (
            (count + k - 1) * ways[-1]
            + (k - sides - count * sides) * ways[-sides]
            + (spread - k + sides + 1) * ways[-sides - 1]
        )
        ways.append(weighted // k)
    return ways[sides:]


def explode(die: Ways, depth: int) -> Ways:
    """Roll again and add whenever the highest face shows, at most `depth` times."""
    top, faces = max(die), sum(die.values())
    total: dict[int, int] = defaultdict(int)
    for explosions in range(depth + 1):
        ways_to_get_here = die[top] ** explosions * faces ** (depth - explosions)
        for face, ways in die.items():
            if face != top or explosions == depth:
                total[explosions * top + face] += ways_to_get_here * ways
    return total


def keep(die: Ways, count: int, kept: range) -> Ways:
    """The sum of those dice whose places, from lowest to highest, are in `kept`."""
    import icepool  # slow to load, and only keep and drop need it

    # icepool's caches are global, unbounded and not made for threads. A server must empty them.
    with _ICEPOOL_LOCK:
        try:
            pool = icepool.Die(dict(die)).pool(count)[kept.start : kept.stop]
            return dict(icepool.evaluator.SumEvaluator().evaluate(pool).items())
        finally:
            icepool.Pool.clear_cache()
            icepool.math.comb_row_cache.clear()
