"""Every kind of 95% interval holds the truth at least 93% of the time, and is not needlessly wide.

Where a figure has two values, coverage is summed exactly over the binomial. Elsewhere it is
counted over seeded runs, against the exact solvers.
"""

from itertools import product
from math import inf

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from simcore import baron, dice, lcr, mario
from simcore.lcr.grid import simulate_grid
from simcore.lcr.results import Simulation
from simcore.stats import batches
from simcore.stats.estimate import Z95, Estimate
from simcore.stats.histogram import Chances, Counts

pytestmark = pytest.mark.slow

REQUIRED = 0.93
RUNS = 400
GAMES = {
    "riddler": lcr.Game(4),
    "final roll": lcr.Game(3, die=lcr.BOXED, final_roll=True),
    "rare winner": lcr.Game(3, (12, 0, 1), die=lcr.BOXED),
    "rarely long": lcr.Game(3, (1, 0, 6), die=lcr.Die(0, 1, 50)),
}


def assert_covers(held):
    """`held` says, by [run, figure], whether each interval held its truth."""
    assert np.mean(held, axis=0).min() >= REQUIRED


def holds(estimate, truth):
    """A missing interval is a miss. The slack is the solvers' rounding."""
    return estimate is not None and estimate.low - 1e-9 <= truth <= estimate.high + 1e-9


def worst_binomial_coverage(estimate_from_hits, games):
    """Over every true chance. Coverage is at its lowest just outside some interval's end."""
    estimates = [estimate_from_hits(hits) for hits in range(games + 1)]
    lows, highs = np.array([(each.low, each.high) for each in estimates]).T
    chances = np.concatenate([lows - 1e-12, highs + 1e-12]).clip(0, 1)
    fewest, most = np.searchsorted(highs, chances), np.searchsorted(lows, chances, "right") - 1
    return (
        stats.binom.cdf(most, games, chances) - stats.binom.cdf(fewest - 1, games, chances)
    ).min()


def tally_like(exact, games, rng):
    """What a simulation would tally, drawn far faster than by playing."""
    counts = rng.multinomial(games, exact.chances)
    return Counts(exact.values[counts > 0], counts[counts > 0])


def simulations_like(exact, games, runs=RUNS):
    rng = batches.generator(1)
    for _ in range(runs):
        endings = {unit: tally_like(table, games, rng) for unit, table in exact.endings.items()}
        yield Simulation(exact.game, endings, tally_like(exact.winners, games, rng), games, None)


@pytest.mark.parametrize("games", [1, 7, 30, 100, 1000, 10_000])
def test_shares(games):
    """Wins, ties, comebacks and the whiskers of histograms are all shares."""
    assert worst_binomial_coverage(lambda hits: Estimate.of_share(hits, games), games) >= REQUIRED


@pytest.mark.parametrize("games", [30, 100, 1000])
def test_the_mean_of_a_bounded_figure_with_a_rare_value(games):
    def mean(hits):
        return Estimate.of_sums(hits, hits, games, (0, 1))

    assert worst_binomial_coverage(mean, games) >= REQUIRED


def test_equal_samples_do_not_prove_a_constant():
    assert Estimate.of_sums(300, 900, 100).margin == inf
    assert Counts.of(np.full(100, 3)).mean().margin > 0
    assert Estimate.of_sums(300, 900, 100, (3, 3)).margin == 0


def test_a_winner_who_was_never_seen_still_has_a_stake():
    result = lcr.simulate(lcr.Game(8, (30, 0, 0, 0, 1, 0, 0, 0)), games=100)
    unseen = [due for due in result.fair_split if due.value == 0]
    assert unseen
    assert all(due.low == approx(0) and due.high > 1 for due in unseen)


@pytest.mark.parametrize("games", [100, 367, 368, 10_000])
@pytest.mark.parametrize("level", [0.001, 0.01, 0.1, 0.5, 0.9, 0.99])
def test_quantiles(level, games):
    ranks = Counts.of(np.arange(1, games + 1)).quantile(level)
    under = stats.binom(games, level)
    assert under.cdf(ranks.high - 1) - under.cdf(ranks.low - 1) >= REQUIRED


def test_a_quantile_is_open_only_where_the_games_cannot_bound_it():
    hundred = Counts.of(np.arange(1, 101))
    assert (hundred.quantile(0.5).low, hundred.quantile(0.5).high) == (40, 61)
    assert (hundred.quantile(0.99).low, hundred.quantile(0.99).high) == (97, inf)
    assert hundred.quantile(0.01).low == -inf


@pytest.mark.parametrize("games", [100, 1000])
@pytest.mark.parametrize("name", GAMES)
def test_the_figures_of_a_table(name, games):
    def figures(result):
        means = (result.mean_turns, result.mean_rolls, result.mean_center)
        shares = [result.fair_share] if result.game.final_roll else []
        return (*means, *shares, *result.gains, *result.fair_split)

    exact = lcr.solve(GAMES[name])
    truths = figures(exact)
    runs = simulations_like(exact, games, 3 * RUNS)  # these lie nearest to 95%, so need the most
    assert_covers([list(map(holds, figures(run), truths)) for run in runs])


def shape(result):
    turns = result.length("turns")
    correlation = result.measured_correlation("turns")
    return turns.measured_deviation(), turns.measured_skewness(), correlation


@pytest.mark.parametrize(
    ("name", "games"),
    [case for case in product(GAMES, [1000, 10_000]) if case != ("rarely long", 1000)],
)
def test_the_shape_of_a_game(name, games):
    exact = lcr.solve(GAMES[name])
    truths, turns = shape(exact), exact.length("turns")
    assert truths == (turns.deviation(), turns.skewness(), exact.correlation("turns"))
    assert_covers([list(map(holds, shape(run), truths)) for run in simulations_like(exact, games)])


def test_a_shape_that_rests_on_few_games_is_mostly_withheld():
    """The runs that give one saw unusually many long games, so they may well miss."""
    exact, misses = lcr.solve(GAMES["rarely long"]), []
    for run in simulations_like(exact, 1000):
        figures = shape(run)
        unusual = 1000 - run.length("turns").weights.max()
        assert [figure is not None for figure in figures[:2]] == [unusual >= 30] * 2
        given = zip(figures, shape(exact), strict=True)
        misses.append([figure is not None and truth not in figure for figure, truth in given])
    assert np.mean(misses, axis=0).max() <= 1 - REQUIRED


def test_a_shape_is_given_only_from_enough_games():
    few, many = (lcr.simulate(lcr.Game(), games).length("turns") for games in (100, 10_000))
    assert (few.measured_deviation(), few.measured_skewness()) == (None, None)
    assert many.measured_deviation().margin < 0.2
    assert many.measured_skewness().margin < 0.3  # it widens with the longest game that was seen


@pytest.mark.parametrize("games", [100, 10_000])
@pytest.mark.parametrize("name", GAMES)
def test_the_likeliest_length(name, games):
    exact = lcr.solve(GAMES[name])
    mode = exact.length("turns").mode()
    assert exact.length("turns").likeliest() == (mode, mode)
    ranges = (run.length("turns").likeliest() for run in simulations_like(exact, games))
    assert_covers([low <= mode <= high for low, high in ranges])


def test_a_clear_mode_is_named_alone():
    assert Counts(np.arange(3), np.array([100, 800, 100])).likeliest() == (1, 1)
    assert Counts(np.arange(4), np.array([5, 400, 410, 185])).likeliest() == (1, 2)


def test_the_cells_of_a_sweep():
    players, bills = (2, 3), (1, 4)
    truths = [[lcr.solve(lcr.Game(x, y)).mean_turns for y in bills] for x in players]
    grids = (simulate_grid(lcr.Game(), players, bills, 100, seed) for seed in range(RUNS))
    cells = list(np.ndindex(2, 2))
    assert_covers(
        [[holds(grid.estimate("turns", i, j), truths[i][j]) for i, j in cells] for grid in grids]
    )


@pytest.mark.parametrize("wager", [baron.Wager(), baron.Wager(1000, 4, 3), baron.Wager(2, 6, 16)])
def test_the_running_mean(wager):
    truth = baron.solve(wager).expected_prize
    runs = (baron.simulate(wager, 300, seed).running_mean.values() for seed in range(RUNS))
    assert_covers([[holds(mean, truth) for mean in run] for run in runs])


def test_mean_stars():
    truths = (1.8170077270, 2.0197188333)
    races = (mario.star_race(["d4", "3"], 5, 8, 100, seed) for seed in range(RUNS))
    assert_covers([list(map(holds, race.mean_stars, truths)) for race in races])


def test_mean_stars_of_a_racer_who_seldom_takes_one():
    # In a single turn, the first racer takes the star only from the very next space.
    races = (mario.star_race(["1", "0"], 1, 200, 100, seed) for seed in range(RUNS))
    assert_covers([holds(race.mean_stars[0], 1 / 200) for race in races])


@pytest.mark.parametrize(("turns", "games"), [(2, 100), (20, 100), (5, 1000)])
def test_the_fitted_line(turns, games):
    racers = ["2d10", "Donkey Kong", "100*(8d2kl-1)"]
    turn = np.arange(1, turns + 1)
    truths = []
    for roll in mario.compare(racers).rolls:
        explained = float(roll.mean) ** 2 * turn.var()
        r_squared = explained / (explained + float(roll.variance) * turn.mean())
        truths += [roll.mean, 0, r_squared] if games >= 1000 else [roll.mean, 0]

    def figures(seed):
        for line in mario.simulate_distance_race(racers, turns, games, seed).lines:
            yield from (line.slope, line.intercept)
            if games >= 1000:
                yield line.measured_r_squared
            else:
                assert line.measured_r_squared is None

    assert_covers([list(map(holds, figures(seed), truths)) for seed in range(RUNS)])


def test_a_fixed_roll_is_known_to_have_no_margin():
    line = mario.simulate_distance_race(["10", "d6"], games=100).lines[0]
    assert (line.slope.margin, line.intercept.margin, line.measured_r_squared.margin) == (0, 0, 0)


@pytest.mark.parametrize("text", ["2d10", "d6!", "8d2kl"])
def test_the_mean_of_a_roll(text):
    exact, rng = Chances(*dice.parse(text).arrays()), batches.generator(1)
    bounds = exact.values[0], exact.values[-1]
    means = (tally_like(exact, 100, rng).within(*bounds).mean() for _ in range(RUNS))
    assert_covers([holds(mean, exact.mean()) for mean in means])


def test_ten_thousand_games_give_nearly_the_normal_width():
    table = lcr.simulate(lcr.Game())
    line = mario.simulate_distance_race(["2d10", "10"]).lines[0]
    estimates = [
        *(table.mean_turns, table.mean_center, *table.wins, *table.fair_split),
        *mario.star_race(["1d10", "3d10"], games=10_000).mean_stars,
        *(line.slope, line.intercept, line.measured_r_squared),
        baron.simulate(baron.Wager()).expected_prize,
    ]
    assert max(each.margin / (Z95 * each.error) for each in estimates) < 1.25
