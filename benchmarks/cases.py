"""The work that is timed, for the product and for each peer. See `measure.Work`."""

from collections.abc import Callable, Iterable
from itertools import product
from random import Random

from benchmarks import plain
from benchmarks.measure import Answer
from simcore import Estimate, dice, lcr, mario
from simcore.lcr.rules import UNITS

Timed = Callable[[], Answer]

_STAR_RACES = 200_000
_GRID = list(product(range(2, 11), range(1, 11)))


def exact(players: int = 6) -> Timed:
    def everything_the_page_shows() -> float:
        result = lcr.solve(lcr.Game(players), max_states=11_000_000)
        for unit in UNITS:
            result.length(unit).quantile(0.9), result.correlation(unit)
        result.mean_center, result.gains, result.fair_split  # noqa: B018
        return result.mean_turns

    return everything_the_page_shows


def exact_by_storm() -> Timed:
    from benchmarks import storm

    source = storm.model(lcr.Game(6))
    return lambda: storm.mean_turns(source)


def games(count: int = 1_000_000, players: int = 6, threads: int | None = None) -> Timed:
    return lambda: lcr.simulate(lcr.Game(players), count, threads=threads).mean_turns


def games_by_loop() -> Timed:
    rng = Random(1)
    return lambda: _mean(plain.lcr_turns(6, 3, rng) for _ in range(1_000_000))


def sweep() -> Timed:
    import pandas  # noqa: F401

    def mean_of_cells() -> Estimate:
        table = lcr.sweep()
        variance = (table.mean_turns_error**2).mean() * 1000
        return Estimate.of_mean(table.mean_turns.mean(), variance, 1000 * len(table))

    return mean_of_cells


def sweep_by_loop() -> Timed:
    rng = Random(1)

    def mean_of_cells() -> Estimate:
        rounds = ([plain.lcr_turns(*cell, rng) for cell in _GRID] for _ in range(1000))
        return _mean(sum(turns) / len(_GRID) for turns in rounds)

    return mean_of_cells


def stars() -> Timed:
    racers = ["1d10", "2d10", "3d10", "10"]
    return lambda: mario.star_race(racers, games=_STAR_RACES).mean_stars[2]


def stars_by_loop() -> Timed:
    rng, racers = Random(1), [(1, 0), (2, 0), (3, 0), (0, 10)]
    return lambda: _mean(plain.star_race(racers, 60, 80, rng)[2] for _ in range(_STAR_RACES))


def big_sum() -> Timed:
    return lambda: float(dice.parse("100d100").at_least(5500))


def big_sum_by_icepool() -> Timed:
    import icepool

    return lambda: float((100 @ icepool.d(100)).probability(">=", 5500))


def _mean(samples: Iterable[float]) -> Estimate:
    count, total, squares = 0, 0.0, 0.0
    for sample in samples:
        count, total, squares = count + 1, total + sample, squares + sample * sample
    return Estimate.of_sums(total, squares, count)
