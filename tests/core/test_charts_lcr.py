"""Each chart of Left, Center, Right draws its result."""

import numpy as np
import pytest
from pytest import approx

import simcore
from simcore import lcr
from simcore.charts import animation, style
from simcore.charts.lcr import grid, lengths, replay, seats
from simcore.stats import formats
from tests.core.samples import GAME, pairs, results
from tests.core.traces import assert_draws, assert_same, named, place_on_circle

SOLVED, PLAYED = pairs()["lcr"]
GRID, REPLAY = results()["grid"], results()["lcr replay"]


@pytest.mark.parametrize("measure", ["turns", "rolls", "center"])
def test_histograms(measure):
    if measure == "center":
        figure = lengths.center_histogram(SOLVED, PLAYED)
        truth, counts = SOLVED.center, PLAYED.center
    else:
        figure = lengths.length_histogram(SOLVED, PLAYED, measure)
        truth, counts = SOLVED.length(measure), PLAYED.length(measure)
    x = range(int(truth.quantile(1e-4)), int(truth.quantile(1 - 1e-4)) + 1)
    assert_draws(named(figure)["Exact"], x, list(map(truth.chance, x)))
    assert_draws(named(figure)["Simulated"], x, list(map(counts.chance, x)))
    assert figure.layout.shapes[0].x0 == truth.mean()


def test_length_against_center():
    (cells,) = lengths.length_against_center(SOLVED, "rolls").data
    joint = {(n, c): chance for n, c, chance in zip(*SOLVED.joint("rolls"), strict=True)}
    expected = np.array([[joint.get((n, c), 0) for n in cells.x] for c in cells.y])
    assert expected.sum() == approx(1, abs=1e-3)
    assert_same(cells.z, np.where(expected > 1e-7, expected, np.nan))


@pytest.mark.parametrize(("chart", "name"), [(seats.win_chances, "wins"), (seats.gains, "gains")])
def test_seats(chart, name):
    traces = named(chart(SOLVED, PLAYED))
    assert_draws(traces["Exact"], [1, 2, 3], getattr(SOLVED, name))
    assert_draws(traces["Simulated"], [1, 2, 3], getattr(PLAYED, name))
    assert list(named(chart(None, PLAYED))) == ["Simulated"]
    assert traces["Exact"].marker.color == style.PALETTE[:3]
    assert traces["Exact"].customdata[0].endswith("%") == (name == "wins")


def test_the_fair_share():
    assert seats.win_chances(SOLVED, PLAYED).layout.shapes[0].y0 == approx(np.mean(SOLVED.wins))


def test_advantage_by_table_size():
    tables = [lcr.solve(lcr.Game(2)), lcr.solve(lcr.Game(3)), lcr.simulate(lcr.Game(4), 500)]
    (cells,) = seats.advantage_by_table_size(tables).data
    assert (cells.x, cells.y) == ((1, 2, 3, 4), ("2", "3", "4*"))
    for row, table in zip(cells.z, tables, strict=True):
        edges = [float(win) * len(table.wins) - 1 for win in table.wins]
        assert_same(row, [*edges, np.nan, np.nan][:4])


def test_the_grid():
    figure = grid.mean_heatmap(GRID, "rolls", 3, 4)
    (cells,), (outline,) = figure.data, figure.layout.shapes
    assert (cells.x, cells.y, outline.x0, outline.y0) == ((1, 4), (2, 3, 5), 3.5, 2.5)
    assert_same(cells.z, GRID.means["rolls"])
    assert cells.text[2][1] == f"{GRID.means['rolls'][2, 1]:.0f}"
    assert cells.customdata[2][1] == formats.with_margin(GRID.estimate("rolls", 2, 1), 1)
    assert not grid.mean_heatmap(GRID, "rolls", 3, 2).layout.shapes


@pytest.mark.parametrize("chart", [grid.mean_lines, grid.mean_panels])
def test_the_grid_as_lines(chart):
    by_bills = [GRID.estimate("rolls", 2, column) for column in range(2)]
    by_players = [GRID.estimate("rolls", row, 1) for row in range(3)]
    assert_draws(named(chart(GRID, "rolls", "bills"))["5 players"], (1, 4), by_bills)
    assert_draws(named(chart(GRID, "rolls", "players"))["4 bills"], (2, 3, 5), by_players)


def test_a_sweep_with_a_row_left_out():
    (cells,) = simcore.plot(GRID.to_frame()[:0:-1]).data
    means = GRID.means["turns"].copy()
    means[0, 0] = np.nan
    assert (cells.x, cells.y) == ((1, 4), (2, 3, 5))
    assert_same(cells.z, means)


def test_every_frame_of_the_table():
    figure = replay.table(REPLAY)
    steps = [(GAME.first, GAME.hands), *((roll.seat, roll.hands) for roll in REPLAY.rolls)]
    for frame, (mover, hands) in zip(figure.frames, steps, strict=True):
        ring, bills, story = frame.data
        assert frame.traces == (2, 3, 4)
        assert place_on_circle(ring.x, ring.y, 3) == [-mover % 3]
        assert bills.text == tuple(map(str, hands))
        assert f"Center: {GAME.prize - sum(hands)}<" in story.text[0]
    for frame, roll in zip(figure.frames[1:], REPLAY.rolls, strict=True):
        assert f"Seat {roll.seat + 1} throws<br>{', '.join(roll.faces)}" in frame.data[2].text[0]
    endings = [f"Seat {REPLAY.winner + 1} wins" in frame.data[2].text[0] for frame in figure.frames]
    assert np.flatnonzero(endings).tolist() == [len(REPLAY.rolls)]
    assert figure.data[4].text == figure.frames[0].data[2].text
    assert figure.layout.sliders[0].steps[0].label == "0"
    back, step = figure.frames[2].layout.updatemenus[0].buttons
    assert (list(back.args[0]), list(step.args[0])) == (["1"], ["3"])


def test_a_long_replay_keeps_both_ends():
    steps = animation.shown_steps(5000)
    assert (steps[0], steps[-1], len(steps)) == (0, 5000, animation.MOST_FRAMES + 1)


@pytest.mark.parametrize("by_turn", [False, True])
def test_bills_over_time(by_turn):
    at = [roll.turn if by_turn else n for n, roll in enumerate(REPLAY.rolls, start=1)]
    for seat, trace in enumerate(replay.bills_over_time(REPLAY, by_turn).data):
        held = [roll.hands[seat] for roll in REPLAY.rolls]
        assert_draws(trace, [0, *at, at[-1] + 1], [GAME.hands[seat], *held, held[-1]])
