"""Exact arithmetic on dice. A roll here is a plain mapping from each total to its ways."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from math import comb, gcd, lcm
from typing import NamedTuple

Ways = Mapping[int, int]
"""In how many equally likely ways each total comes up."""

_ICEPOOL_LOCK = threading.Lock()


class Split(NamedTuple):
    """A die's ways to fall below the faces that count as a success, among them, and above them."""

    below: int
    among: int
    above: int


def add(first: Ways, second: Ways) -> Ways:
    """The sum of two independent rolls."""
    total: dict[int, int] = defaultdict(int)
    for a, a_ways in first.items():
        for b, b_ways in second.items():
            total[a + b] += a_ways * b_ways
    return total


def scale(roll: Ways, factor: int) -> Ways:
    """One roll times a number."""
    return {total * factor: ways for total, ways in roll.items()} if factor else {0: 1}


def mapped(roll: Ways, function: Callable[[int], int]) -> Ways:
    """One roll with each total replaced by a function of it."""
    result: dict[int, int] = defaultdict(int)
    for total, ways in roll.items():
        result[function(total)] += ways
    return result


def higher(first: Ways, second: Ways) -> Ways:
    """The higher of two independent rolls."""
    highest, first_below, second_below = {}, 0, 0
    for total in sorted({*first, *second}):
        first_at, second_at = first.get(total, 0), second.get(total, 0)
        if ways := first_at * (second_below + second_at) + first_below * second_at:
            highest[total] = ways
        first_below += first_at
        second_below += second_at
    return highest


def mix(rolls: Sequence[tuple[int, Ways]]) -> Ways:
    """One of several rolls, each given with the ways for it to be the one."""
    common = lcm(*(sum(roll.values()) for _, roll in rolls))
    mixed: dict[int, int] = defaultdict(int)
    for ways_to_choose, roll in rolls:
        weight = ways_to_choose * (common // sum(roll.values()))
        for total, ways in roll.items():
            mixed[total] += weight * ways
    return mixed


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


def reroll_once(die: Ways, unwanted: Set[int]) -> Ways:
    """Throw again if an unwanted face shows, and keep the second throw whatever it is."""
    faces, second_throws = sum(die.values()), sum(die[face] for face in unwanted)
    return {
        face: ways * (second_throws if face in unwanted else second_throws + faces)
        for face, ways in die.items()
    }


def explode(die: Ways, trigger: int, depth: int) -> Ways:
    """Roll again and add whenever the face `trigger` shows, at most `depth` times."""
    faces = sum(die.values())
    total: dict[int, int] = defaultdict(int)
    for explosions in range(depth + 1):
        ways_to_get_here = die[trigger] ** explosions * faces ** (depth - explosions)
        for face, ways in die.items():
            if face != trigger or explosions == depth:
                total[explosions * trigger + face] += ways_to_get_here * ways
    return total


def split(die: Ways, successes: Set[int]) -> Split:
    """In lowest terms. No other face may lie between two of the `successes`."""
    least = min(successes, default=min(die))
    below = sum(ways for face, ways in die.items() if face < least)
    among = sum(die[face] for face in successes)
    above = sum(die.values()) - below - among
    common = gcd(below, among, above)
    return Split(below // common, among // common, above // common)


def count_successes(die: Split, count: int, kept: range) -> Ways:
    """How many successes there are among the dice whose ranks, from the lowest, are in `kept`."""
    successes: dict[int, int] = defaultdict(int)
    for below in range(count + 1 if die.below else 1):
        ways_below = comb(count, below) * die.below**below
        for among, ways in _binomial(count - below, die.among, die.above):
            kept_successes = range(max(below, kept.start), min(below + among, kept.stop))
            successes[len(kept_successes)] += ways_below * ways
    return successes


def _binomial(count: int, hit: int, miss: int) -> Iterator[tuple[int, int]]:
    """Each possible number of hits with its ways, if one die can hit and miss in so many ways."""
    for hits in range(0 if miss else count, (count if hit else 0) + 1):
        yield hits, comb(count, hits) * hit**hits * miss ** (count - hits)


def keep(die: Ways, count: int, kept: range) -> Ways:
    """The sum of those dice whose ranks, from lowest to highest, are in `kept`."""
    import icepool  # slow to load, and only keep and drop need it

    # icepool's caches are global, unbounded and not made for threads. A server must empty them.
    with _ICEPOOL_LOCK:
        try:
            pool = icepool.Die(dict(die)).pool(count)[kept.start : kept.stop]
            return dict(icepool.evaluator.SumEvaluator().evaluate(pool).items())
        finally:
            icepool.Pool.clear_cache()
            icepool.math.comb_row_cache.clear()
