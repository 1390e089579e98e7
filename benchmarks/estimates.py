"""Set each estimate of work beside the time that the work really takes."""

import time
from collections.abc import Callable
from statistics import median
from typing import Any

from benchmarks.gauges import header, row, spread
from simcore import baron, lcr, mario
from simcore.base.operations import cost_of
from simcore.lcr.grid import simulate_grid
from simcore.lcr.score import quick_odds
from simcore.mario.advisor import Situation
from simcore.mario.plan_rules import RestOfGame
from simcore.mario.planning import solve_plans
from simcore.mario.shop_simulation import simulate_item

_RUNS = 3
_SLOW_DIE = lcr.Die(1, 1, 1, 50)
_STAR_DICE = ("1d10", "2d10", "3d10", "10")
_HUGE_DICE = tuple(f"5d{10_000 - less}" for less in range(6))


def calls() -> dict[str, tuple[Any, ...]]:
    """Each operation that a page uses, on usual input and on the worst that is known."""
    long_plan = RestOfGame(40, 5, 300)
    return {
        "Solve 6 × 3": (lcr.solve, lcr.Game()),
        "Solve 7 × 3": (lcr.solve, lcr.Game(7)),
        "Solve 2 × 60, a slow die": (lcr.solve, lcr.Game(2, 60, _SLOW_DIE, 1)),
        "1,000,000 games of 6 × 3": (lcr.simulate, lcr.Game(), 10**6),
        "1,000 games of 30 × 5, a slow die": (lcr.simulate, lcr.Game(30, 5, _SLOW_DIE, 1), 1000),
        "Every size of table": (lcr.table_sizes, lcr.Game(2)),
        "The 9 × 10 sweep": (simulate_grid, lcr.Game(), range(2, 11), range(1, 11), 10_000, 1),
        "Quick odds for 12 × 6": (quick_odds, lcr.Game(12, 6, lcr.BOXED), 1),
        "Compare six exploding d10000": (mario.compare, [f"d{10_000 - n}!" for n in range(6)]),
        "Compare 220d100 and 219d100": (mario.compare, ["220d100", "219d100"]),
        "10,000,000 throws of 3d10": (mario.simulate_rolls, ["3d10"], 10**7),
        "Solve a race of d1000 and d999": (mario.solve, mario.Race(["d1000", "d999"], 100)),
        "1,000,000 distance races": (mario.simulate, mario.Race(["2d10", "10"]), 10**6),
        "200,000 star races": (mario.simulate, mario.StarChase(_STAR_DICE), 200_000),
        "20,000 star races of six 5d10000": (
            mario.simulate,
            mario.StarChase(_HUGE_DICE, 100, 500),
            20_000,
        ),
        "One star race of six 5d10000": (mario.play, mario.StarChase(_HUGE_DICE, 100, 500)),
        "10,000,000 visits to the shop": (simulate_item, "double", Situation(14, 28), 10**7, 1),
        "Plan 40 turns on 300 spaces": (solve_plans, long_plan),
        "100,000 games on a plan": (mario.simulate_plan, mario.plan(14, 28, 10, 5, 80), 10**5),
        "10,000,000 of the Baron's games": (baron.simulate, baron.Wager(), 10**7),
    }


def table() -> bool:
    lcr.solve(lcr.Game(2, 1))  # so that loading SciPy is not timed
    header("Work", "Estimate, s", "Real, s", "Real over estimate")
    for name, (function, *arguments) in calls().items():
        cost = cost_of(function, *arguments)
        assert cost, f"{function.__name__} has no estimate"
        real = [_seconds(function, *arguments) for _ in range(_RUNS)]
        ratios = [seconds / cost.seconds for seconds in real]
        row(name, f"{cost.seconds:.2f}", f"{median(real):.2f}", spread(ratios, 1))
    return True


def _seconds(function: Callable[..., object], *arguments: object) -> float:
    """As the supervisor counts them: neither a wait for a core nor a second thread adds any."""
    wall, cpu = time.perf_counter(), time.process_time()
    function(*arguments)
    return min(time.perf_counter() - wall, time.process_time() - cpu)


if __name__ == "__main__":
    table()
