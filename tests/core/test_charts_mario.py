"""Each chart of Mario Party's dice draws its result."""

import numpy as np
import pytest

import simcore
from simcore import mario
from simcore.charts import style
from simcore.charts.mario import colours, distance, rolls, shop, stars
from simcore.mario import advisor
from simcore.stats.histogram import BOX_LEVELS
from tests.core.samples import CHASE, RACE, pairs, results, shop_map
from tests.core.traces import assert_draws, assert_same, box_levels, named, place_on_circle

DICE, THROWN = pairs()["rolls"]
SOLVED, RUN = pairs()["race"]
STARS, REPLAY = results()["stars"], results()["star replay"]
TURNS = range(1, RACE.turns + 1)


def test_totals():
    for trace, roll in zip(rolls.totals(DICE, 4).data, DICE.rolls, strict=True):
        assert_draws(trace, roll.outcomes, roll.chances)
        greyed = [fill == style.pale(style.GREY) for fill in trace.marker.color]
        assert greyed == [total < 4 for total in roll.outcomes]


def test_wide_bars_add_up_from_the_threshold():
    (bars,) = rolls.totals(mario.compare(["d1000"]), 333).data
    assert_same(np.array(bars.y)[np.array(bars.x) >= 333].sum(), 0.668)


@pytest.mark.parametrize(
    ("view", "ways"),
    [
        ("exactly", [0, 1, 2, 3, 4, 3, 2, 1, 0]),
        ("at_least", [16, 16, 15, 13, 10, 6, 3, 1, 0]),
        ("at_most", [0, 1, 3, 6, 10, 13, 15, 16, 16]),
    ],
)
def test_curves(view, ways):
    figure = rolls.curves(DICE, view, 4)
    assert_draws(named(figure)["2d4"], range(1, 10), np.divide(ways, 16))
    assert figure.layout.shapes[0].x0 == 4


def test_head_to_head():
    (cells,) = rolls.head_to_head(DICE).data
    assert cells.x == cells.y == DICE.labels
    assert_same(cells.z, [[np.nan, DICE.beats[0][1]], [DICE.beats[1][0], np.nan]])


def test_all_the_rolls_at_once():
    traces, x = simcore.plot(DICE, THROWN).data, range(1, 9)
    for place, (bars, line) in enumerate(zip(traces[::2], traces[1::2], strict=True)):
        assert bars.name == line.name == DICE.labels[place]
        assert_draws(bars, x, list(map(THROWN.rolls[place].chance, x)))
        assert_draws(line, x, list(map(DICE.rolls[place].chance, x)))


def test_who_wins_and_leads_the_race():
    labels, traces = [*SOLVED.labels, "Tie"], named(distance.wins(SOLVED, RUN))
    for name, race in (("Exact", SOLVED), ("Simulated", RUN)):
        assert_draws(traces[name], labels, [*race.wins, race.tie])
    lines = named(distance.leads(SOLVED))
    for label, chances in zip(labels, [*SOLVED.leads.T, SOLVED.ties], strict=True):
        assert_draws(lines[label], TURNS, chances)


@pytest.mark.parametrize("racer", [0, 1])
def test_the_pace_of_the_race(racer):
    label, replay, paths = RUN.labels[racer], results()["race replay"], RUN.paths[racer]
    replayed = distance.turn_by_turn(RUN)
    assert_same(named(replayed)[label].x, [0, *TURNS])
    assert_same(named(replayed)[label].y, [0])
    for turn, frame in enumerate(replayed.frames):
        assert_same(frame.data[racer].y, [0, *paths[:turn, 0]])
    assert turn == TURNS[-1]
    assert_draws(named(simcore.plot(replay))[label], [0, *TURNS], [0, *replay.distances[racer]])
    games = named(distance.many_games(RUN))[label]
    assert_same(np.reshape(games.y, (100, -1)), [[0, *path, np.nan] for path in paths.T])
    assert_same(np.reshape(games.x, (100, -1))[-1], [0, *TURNS, np.nan])

    fitted, expected = distance.fitted_lines(SOLVED, RUN).data[2 * racer : 2 * racer + 2]
    line = RUN.lines[racer]
    assert_draws(fitted, TURNS, [line.intercept.value + line.slope.value * n for n in TURNS])
    assert_draws(expected, TURNS, [SOLVED.mean_rolls[racer] * n for n in TURNS])
    box = named(distance.boxes(SOLVED))[label]
    assert list(box.x) == list(TURNS)
    assert_same(box_levels(box), SOLVED.boxes[:, racer])


def test_a_fixed_roll_is_one_line():
    assert_draws(named(distance.many_games(RUN))["Fixed 4"], range(7), range(0, 25, 4))


def test_the_star_race():
    traces = named(stars.wins(STARS))
    assert_draws(traces["Outright"], STARS.labels, STARS.wins)
    assert_draws(traces["Shared first place"], STARS.labels, STARS.shared_wins)
    traces = stars.stars_per_game(STARS).data
    for box, dots, counts in zip(traces[::2], traces[1::2], STARS.stars, strict=True):
        assert_same(box_levels(box), [counts.values_at(BOX_LEVELS)])
        assert_same([dots.y, dots.customdata], [counts.values, counts.weights])


def test_one_star_race():
    assert_draws(stars.stars_in_one_race(REPLAY).data[0], REPLAY.labels, REPLAY.moves[-1].stars)
    for racer, dots in enumerate(stars.rolls_in_one_race(REPLAY).data[1::2]):
        thrown = sorted(move.roll for move in REPLAY.moves if move.racer == racer)
        assert np.repeat(dots.y, dots.customdata).tolist() == thrown


def test_every_frame_of_the_board():
    start, *frames = stars.board(REPLAY).frames
    assert place_on_circle(start.data[0].x, start.data[0].y, CHASE.spaces) == [REPLAY.first_star]
    for frame, move in zip(frames, REPLAY.moves, strict=True):
        star, pieces, story = frame.data
        assert place_on_circle(star.x, star.y, CHASE.spaces) == [move.star]
        assert place_on_circle(pieces.x, pieces.y, CHASE.spaces) == list(move.spaces)
        _, throw, *scores = story.text[0].split("<br>")
        assert f"{REPLAY.labels[move.racer]} rolls {move.roll}" in throw
        assert ("★" in throw) == move.took_star
        assert [int(score.split()[-2]) for score in scores] == list(move.stars)


@pytest.mark.parametrize("coins", [8, 28])
def test_each_items_chance(coins):
    options = advisor.rank(advisor.Situation(14, coins))
    for figure in (shop.item_chances(options), simcore.plot(mario.advise(14, coins))):
        buy, short = figure.data
        assert_same(buy.x, [option.buy for option in options])
        assert_same(short.x, [option.reach - option.buy for option in options])
        for row, option in zip(buy.y, options, strict=True):
            assert row.startswith(option.item.name)
            assert ("too dear" in row) != option.affordable


@pytest.mark.parametrize(("spaces", "coins"), [(14, 28), (3, 20), (25, 31), (9, 33), (20, 2)])
def test_the_map_of_best_items(spaces, coins):
    situation = advisor.Situation(spaces, coins)
    cells, *_, you = shop_map(situation).data
    best, cell = advisor.rank(situation)[0], (cells.y.index(coins), cells.x.index(spaces))
    assert (you.x, you.y) == ((spaces,), (coins,))
    assert cells.text[cell] == (best.item.name if best.buy else "")
    band = situation.shop.items.index(best.item) + 0.01 + 0.98 * best.buy
    assert_same(cells.z[cell], band if best.buy else np.nan)


def test_racers_never_share_a_colour_or_a_name():
    labels = ["2d10", "Double Dice", "d" + "1" * 30, "d" + "1" * 31]
    assert len(set(colours.colours(labels))) == len(set(style.distinct_names(labels))) == 4


def test_boxes_stand_side_by_side_and_no_more_than_a_phone_has_room_for():
    figure = distance.boxes(mario.solve(mario.Race(("Mario", "Luigi", "Peach", "Daisy"))))
    assert figure.layout.boxmode == "group"
    assert [list(box.x) for box in figure.data] == [list(range(2, 21, 2))] * 4
    assert figure.layout.title.text == "Distance every 2 turns"
