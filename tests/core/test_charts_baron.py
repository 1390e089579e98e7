"""Each chart of the Baron's wager draws its result."""

import numpy as np
from pytest import approx

import simcore
from simcore import baron
from simcore.charts.baron import prizes
from simcore.charts.shared import chains
from simcore.stats import formats
from tests.core.samples import WAGER, pairs, results
from tests.core.traces import assert_draws, assert_same, named

SOLVED, PLAYED = pairs()["baron"]
LONG_RUN, PRICES = results()["long run"], results()["prices"]


def test_final_piles():
    traces, piles = named(prizes.final_piles(SOLVED, PLAYED)), SOLVED.piles.outcomes
    assert_draws(traces["Exact"], map(str, piles), SOLVED.piles.chances)
    assert_draws(traces["Simulated"], map(str, piles), list(map(PLAYED.piles.chance, piles)))


def test_only_the_least_likely_piles_are_left_out():
    solved = baron.solve(baron.Wager(sides=20))
    figure = simcore.plot(solved)
    assert sorted(figure.data[0].y) == approx(sorted(solved.piles.chances)[-16:])
    assert f"16 of {len(solved.piles.outcomes)}" in figure.layout.xaxis.title.text


def test_prize_by_turn():
    figure = prizes.prize_by_turn(SOLVED)
    assert_draws(figure.data[0], range(1, 6), SOLVED.prize_by_turn[1:])
    assert figure.layout.shapes[0].y0 == 3.5


def test_the_long_run():
    piles, distances = LONG_RUN.piles, LONG_RUN.distances
    assert_draws(prizes.stationary(LONG_RUN).data[0], map(str, piles), list(piles.values()))
    assert_draws(prizes.forgetting(LONG_RUN).data[0], range(len(distances)), distances)


def test_fair_prices():
    figure = prizes.fair_price_map(PRICES, WAGER)
    (cells,), (outline,) = figure.data, figure.layout.shapes
    fair = np.array([list(row.values()) for row in PRICES.values()], float)
    assert (cells.x, cells.y) == (("1", "2", "5"), tuple(range(2, 21)))
    assert (outline.x0, outline.y0) == (1.5, 3.5)
    assert_same(cells.customdata, fair)
    assert_same(np.sign(cells.z), np.sign(fair - 3.5))
    assert_same(simcore.plot(PRICES).data[0].z, fair)


def test_the_running_mean():
    band, line, truth = prizes.running_mean(SOLVED, PLAYED).data
    games, means = list(PLAYED.running_mean), list(PLAYED.running_mean.values())
    assert_draws(line, games, [mean.value for mean in means])
    ends = [mean.high for mean in means] + [mean.low for mean in reversed(means)]
    assert_draws(band, games + games[::-1], ends)
    assert_draws(truth, [30, 2000], [SOLVED.expected_prize] * 2)


def test_one_game():
    turns = results()["baron replay"]
    figure = prizes.one_game(turns, wager=WAGER)
    assert_draws(figure.data[0], range(1, 6), [turn.kept for turn in turns])
    assert figure.layout.shapes[0].y0 == 3.5


def test_a_power_of_the_matrix():
    (cells,) = chains.matrix(SOLVED.chain.states, SOLVED.chain.power(3).astype(float)).data
    assert cells.x == cells.y == tuple(map(str, SOLVED.chain.states))
    assert_same(np.nan_to_num(cells.z), SOLVED.chain.power(3))


def test_every_frame_of_the_graph():
    figure = simcore.plot(SOLVED.chain)
    assert figure.data[2].text == tuple(map(str, SOLVED.chain.states))
    assert len(figure.frames) == chains.USUAL_TURNS + 1
    for turn, frame in enumerate(figure.frames):
        chances = SOLVED.chain.after(turn).values()
        assert list(frame.data[2].text) == [
            formats.percent(p) if p >= 5e-4 else "" for p in chances
        ]
    assert figure.data[3].text == figure.frames[0].data[2].text
