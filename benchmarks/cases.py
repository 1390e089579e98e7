"""The work that is timed, for the product and for each peer. See `measure.Work`."""

from collections.abc import Iterable
from functools import partial
from itertools import product
from random import Random

from benchmarks import plain
from benchmarks.measure import Race, Timed
from simcore import Estimate, dice, lcr, mario
from simcore.lcr.rules import UNITS

_GAMES = 1_000_000
_GAMES_PER_CELL = 1000
_STAR_RACES = 200_000
_LOOP_SHARE = 0.1  # of the games; all of them would take a plain loop minutes
_GRID = list(product(range(2, 11), range(1, 11)))


def exact(players: int = 6) -> Timed:
    import scipy.sparse  # noqa: F401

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


def games(count: int = _GAMES, players: int = 6, threads: int | None = None) -> Timed:
    return lambda: lcr.simulate(lcr.Game(players), count, threads=threads).mean_turns


def games_by_loop() -> Timed:
    rng = Random(1)
    return lambda: _mean(plain.lcr_turns(6, 3, rng) for _ in _loop(_GAMES))


def sweep() -> Timed:
    import pandas  # noqa: F401

    def mean_of_cells() -> Estimate:
        table = lcr.sweep(games=_GAMES_PER_CELL)
        variance = (table.mean_turns_error**2).mean() * _GAMES_PER_CELL
        return Estimate.of_mean(table.mean_turns.mean(), variance, _GAMES_PER_CELL * len(table))

    return mean_of_cells


def sweep_by_loop() -> Timed:
    rng = Random(1)

    def mean_of_cells() -> Estimate:
        rounds = ([plain.lcr_turns(*cell, rng) for cell in _GRID] for _ in _loop(_GAMES_PER_CELL))
        return _mean(sum(turns) / len(_GRID) for turns in rounds)

    return mean_of_cells


def stars() -> Timed:
    _build_grammar()
    racers = ["1d10", "2d10", "3d10", "10"]
    return lambda: mario.star_race(racers, games=_STAR_RACES).mean_stars[2]


def stars_by_loop() -> Timed:
    rng, racers = Random(1), [(1, 0), (2, 0), (3, 0), (0, 10)]
    return lambda: _mean(plain.star_race(racers, 60, 80, rng)[2] for _ in _loop(_STAR_RACES))


def big_sum() -> Timed:
    _build_grammar()
    return lambda: float(dice.parse("100d100").at_least(5500))


def big_sum_by_icepool() -> Timed:
    import icepool

    return lambda: float((100 @ icepool.d(100)).probability(">=", 5500))


def races() -> list[Race]:
    loop = partial(Race, peer_name="A plain loop", peer_share=_LOOP_SHARE)
    return [
        Race(
            "Exact 6 × 3, all that the page shows", exact, "Storm, the mean alone", exact_by_storm
        ),
        loop(f"{_GAMES:,} games of 6 × 3", games, peer=games_by_loop),
        loop(f"The 9 × 10 sweep, {_GAMES_PER_CELL:,} games a cell", sweep, peer=sweep_by_loop),
        loop(f"{_STAR_RACES:,} star races", stars, peer=stars_by_loop),
        Race("`100d100`, exact", big_sum, "icepool", big_sum_by_icepool, runs=3),
    ]


def _build_grammar() -> None:
    """The first dice that are read build the notation's parser. Like an import, it is not timed."""
    dice.parse("d2")


def _loop(games: int) -> range:
    return range(round(games * _LOOP_SHARE))


def _mean(samples: Iterable[float]) -> Estimate:
    count, total, squares = 0, 0.0, 0.0
    for sample in samples:
        count, total, squares = count + 1, total + sample, squares + sample * sample
    return Estimate.of_sums(total, squares, count)
