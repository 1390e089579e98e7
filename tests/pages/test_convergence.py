"""The main histograms are the figures that `simcore.plot` gives, with frames that fill them in."""

from base64 import b64decode

import numpy as np
import pytest

import simcore
from simcore import baron, custom, lcr, mario
from simcore.custom.gallery import EXAMPLES
from tests.pages.visit import Visit

GAMES = 500
QUESTIONS = {
    "/left_center_right?players=3": (lcr, lambda: lcr.Game(3)),
    "/mario_party?tab=distance": (mario, lambda: mario.Race(("2d10", "10"), 20)),
    "/barons_wager?sides=6": (baron, lambda: baron.Wager(sides=6)),
    "/your_game?program=all_faces": (custom, lambda: custom.Game(EXAMPLES["all_faces"].source)),
}


def framed_chart(link):
    (figure,) = (chart for chart in Visit(f"{link}&games={GAMES}").charts if chart.frames)
    return figure


def heights(figure):
    return [values(trace.y) for trace in figure.data]


def values(sent):
    """plotly sends an array as bytes."""
    if isinstance(sent, dict):
        return np.frombuffer(b64decode(sent["bdata"]), sent["dtype"])
    return np.asarray(sent)


@pytest.mark.parametrize("link", QUESTIONS)
def test_a_page_draws_what_plot_draws(link):
    puzzle, rules = QUESTIONS[link]
    plotted = simcore.plot(puzzle.solve(rules()), puzzle.simulate(rules(), GAMES))
    drawn = framed_chart(link)
    assert [trace.name for trace in drawn.data] == [trace.name for trace in plotted.data]
    for on_page, in_python in zip(heights(drawn), heights(plotted), strict=True):
        assert on_page == pytest.approx(in_python, abs=1e-6)


@pytest.mark.parametrize("link", QUESTIONS)
def test_frames_deal_out_the_simulations_own_games(link):
    figure = framed_chart(link)
    stops = [1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200, 300, 400, 500]
    frames = zip(stops, figure.frames, strict=True)
    tallies = np.array([games * values(frame.data[0].y) for games, frame in frames])
    assert tallies == pytest.approx(np.rint(tallies), abs=1e-3)
    assert (np.diff(np.rint(tallies), axis=0) >= 0).all()
    (simulated,) = figure.frames[-1].traces
    assert tallies[-1] == pytest.approx(GAMES * heights(figure)[simulated])


def test_the_bars_end_on_the_seeded_simulation():
    exact, simulated = lcr.solve(lcr.Game(3)), lcr.simulate(lcr.Game(3), GAMES, seed=5)
    figure = framed_chart("/left_center_right?players=3&seed=5")
    (index,) = figure.frames[-1].traces
    bars, marks = figure.data[index], figure.data[1 - index]
    lengths = list(map(int, values(bars.x)))
    shares = simulated.length("turns").chances_of(lengths)
    assert values(marks.y) == pytest.approx(exact.length("turns").chances_of(lengths))
    assert values(bars.y) == pytest.approx([share.value for share in shares])
    lows = values(bars.y) - values(bars.error_y.arrayminus)
    highs = values(bars.y) + values(bars.error_y.array)
    assert lows == pytest.approx([share.low for share in shares], abs=1e-6)
    assert highs == pytest.approx([share.high for share in shares], abs=1e-6)

    figure = framed_chart("/mario_party?tab=distance&seed=5")
    race = mario.simulate(mario.Race(("2d10", "10")), GAMES, seed=5)
    ending = values(figure.frames[-1].data[0].y)
    assert ending == pytest.approx([share.value for share in (*race.wins, race.tie)])


@pytest.mark.parametrize(("filled", "step"), [(1, 0), (6, 5), (20, 8), (499, 18)])
def test_filled_opens_at_its_next_stop(filled, step):
    page = Visit(f"/left_center_right?players=3&games={GAMES}&filled={filled}")
    assert page.component("frames")["linked"]["value"]["step"] == step
    assert page.notice == ""


@pytest.mark.parametrize(
    ("link", "notice"),
    [
        ("/barons_wager?tab=play&step=99999", "only 16 turns. Using `16`"),
        (
            "/barons_wager?tab=chain&state=99",
            "no pile `99`. It is ignored.",
        ),
    ],
)
def test_a_step_or_state_that_does_not_exist_gets_a_notice(link, notice):
    assert notice in Visit(link).notice
