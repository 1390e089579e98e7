"""One player serves every replay, by pointer and by keyboard, and its step travels in the link."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from benchmarks.harness import settle
from simcore import lcr, mario
from tests.browser.actions import click, go_back, shared_link, type_in, words
from tests.browser.drawings import boxes, clipped_texts, layers, picture
from tests.browser.test_takeaway import saved, share_box

REPLAYS = [
    ("left_center_right?tab=watch", "table", "Roll"),
    ("mario_party?tab=watch", "board", "Move"),
    ("mario_party?tab=pace", "paths", "Turn"),
    ("barons_wager?tab=chain", "diagram", "Turn"),
    ("barons_wager?tab=play", "game", "Turn"),
]
DRAWINGS = [
    *((f"{link}&step=2", key) for link, key, _ in REPLAYS),
    ("left_center_right?filled=20", "length"),
    ("mario_party?tab=distance", "distance_wins"),
    ("barons_wager?sides=6", "prizes"),
]


def wait_for_step(page, step):
    expect(page).to_have_url(re.compile(rf"step={step}(&|$)"))
    settle(page)


@pytest.mark.parametrize(("link", "key", "name"), REPLAYS)
def test_steps_by_pointer_and_keyboard_reach_the_link(server, visit, link, key, name):
    page = visit(f"{server.url}/{link}")
    replay = picture(page, key)
    status, opening = replay.get_by_role("status"), layers(replay).first.inner_html()
    forward = replay.get_by_role("button", name=re.compile("^(Step forward|Roll)$"))
    forward.click()
    assert status.inner_text().startswith(f"{name} 1 of")  # before the server has heard
    page.wait_for_function(
        "([svg, opening]) => svg.innerHTML !== opening",
        arg=[layers(replay).first.element_handle(), opening],
    )
    wait_for_step(page, 1)
    forward.press("Enter")
    expect(forward).to_be_focused()
    wait_for_step(page, 2)
    replay.get_by_role("slider", name=name).press("ArrowRight")
    wait_for_step(page, 3)
    go_back(page)
    expect(status).to_contain_text(f"{name} 2 of")
    replay.get_by_role("button", name="Step back").click()
    wait_for_step(page, 1)
    page.reload()
    expect(status).to_contain_text(f"{name} 1 of")


def test_a_simulation_fills_in_with_no_server_and_the_chart_keeps_plotlys_ways(server, visit):
    page = visit(f"{server.url}/left_center_right?players=3&filled=1")
    length = picture(page, "length")
    plot = length.locator(".js-plotly-plot")
    expect(plot.locator(".legend")).to_contain_text("1 game")
    sent = plot.evaluate_handle(
        """() => {
            const sent = [], send = WebSocket.prototype.send
            WebSocket.prototype.send = function (message) { sent.push(1); send.call(this, message) }
            return sent
        }"""
    )
    length.get_by_role("button", name="Play").click()
    expect(plot.locator(".legend")).to_contain_text(re.compile(r"\d\d games"))
    assert sent.json_value() == []
    length.get_by_role("slider").press("End")
    expect(page).to_have_url(f"{server.url}/left_center_right?players=3")
    settle(page)

    plot.scroll_into_view_if_needed()
    area = plot.locator(".nsewdrag").bounding_box()
    x, y = area["x"] + area["width"] / 4, area["y"] + area["height"] * 0.9
    page.mouse.move(x, y)
    expect(plot.locator(".hoverlayer")).to_contain_text("%")
    span = "plot => plot._fullLayout.xaxis.range[1] - plot._fullLayout.xaxis.range[0]"
    whole = plot.evaluate(span)
    page.mouse.down()
    page.mouse.move(x + area["width"] / 3, y, steps=5)
    page.mouse.up()
    page.wait_for_function(f"plot => ({span})(plot) < {whole / 2}", arg=plot.element_handle())


def test_playing_is_one_entry_of_history_and_a_pause_can_be_shared(server, visit):
    page = visit(f"{server.url}/mario_party?tab=watch")
    board, entries = picture(page, "board"), page.evaluate("history.length")
    scrubber = board.get_by_role("slider")
    board.get_by_role("button", name="Play").click()
    page.wait_for_function("input => input.value >= 4", arg=scrubber.element_handle())
    assert "step" not in page.url
    board.get_by_role("button", name="Pause").click()
    paused = scrubber.input_value()
    wait_for_step(page, paused)
    page.wait_for_timeout(1000)
    assert (scrubber.input_value(), page.evaluate("history.length")) == (paused, entries + 1)
    opened = picture(visit(shared_link(page)), "board")
    assert opened.locator("svg").text_content() == board.locator("svg").text_content()


def test_sharing_while_it_plays_pauses_it_there(server, visit):
    page = visit(f"{server.url}/mario_party?tab=watch")
    board = picture(page, "board")
    board.get_by_role("button", name="Play").click()
    page.get_by_role("button", name="Share this view").click()
    expect(board.get_by_role("button", name="Play")).to_be_visible()
    step = board.get_by_role("slider").input_value()
    expect(page.get_by_test_id("stPopoverBody").locator("code")).to_contain_text(f"step={step}&")


def test_another_game_and_other_rules_start_at_the_beginning(server, visit):
    page = visit(f"{server.url}/left_center_right?tab=watch&step=3")
    table = picture(page, "table")
    table.get_by_role("button", name="Play").click()
    click(page, "button", "Another game")
    expect(table.get_by_role("status")).to_contain_text("Roll 0 of")
    assert page.url.endswith("?seed=2&tab=watch")
    table.get_by_role("button", name="Step forward").click()
    type_in(page, "Players", "4")
    expect(table.locator(".seat")).to_have_count(4)
    expect(table.get_by_role("status")).to_contain_text("Roll 0 of")


def test_the_table_follows_the_game_and_names_the_winner_last(server, visit):
    replay = lcr.play(lcr.Game(3, 3, lcr.BOXED), seed=1)
    page = visit(f"{server.url}/left_center_right?tab=watch&players=3&die=boxed")
    table = picture(page, "table")
    letters = {"left": "L", "right": "R", "center": "C", "keep": "•"}
    for roll in replay.rolls:
        assert "wins" not in words(page).replace("Which seat wins", "").replace("Who wins", "")
        expect(page.locator(".js-plotly-plot")).to_have_count(0)
        table.get_by_role("button", name="Step forward").click()
        expect(table.locator(".die")).to_have_text([letters[face] for face in roll.faces])
        expect(table.locator(".seat > text:first-of-type")).to_have_text(list(map(str, roll.hands)))
    expect(table.get_by_role("status")).to_contain_text(f"Seat {replay.winner + 1} wins, after")
    expect(page.get_by_text("bills over time")).to_be_visible()


def test_the_board_keeps_the_score(server, visit):
    move = mario.play(mario.StarChase(("1d10", "2d10", "3d10", "10")), 1).moves[99]
    page = visit(f"{server.url}/mario_party?tab=watch&step=100")
    board = picture(page, "board")
    expect(board.locator(".stars")).to_have_text([f"{stars} ★" for stars in move.stars])
    expect(board.locator(".die")).to_have_text(str(move.roll))
    click(page, "button", "Skip to the result")
    expect(board.get_by_role("status")).to_contain_text("3d10 wins")
    expect(page.get_by_role("button", name="Skip to the result")).to_be_focused()


@pytest.mark.parametrize("players", [2, 6, 8, 9, 12, 13, 30])
def test_every_seat_has_its_own_colour_and_a_whole_label(server, visit, players):
    link = f"{server.url}/left_center_right?tab=watch&players={players}&games=100"
    table = picture(visit(link, width=360), "table")
    discs = table.locator(".seat > circle:last-of-type")
    assert len({disc.get_attribute("fill") for disc in discs.all()}) == players
    assert len(boxes(table, ".seat > text:last-of-type")) == players
    assert clipped_texts(table) == []


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_nothing_glides_for_those_who_want_less_motion(server, visit, motion, moves):
    page = visit(f"{server.url}/barons_wager?tab=play")
    page.emulate_media(reduced_motion=motion)
    roll = picture(page, "game").get_by_role("button", name="Roll")
    started = (
        "b => (b.click(), document.querySelector('.drawing').getAnimations({subtree: true}).length)"
    )
    assert bool(roll.evaluate(started)) == moves


@pytest.mark.parametrize(("link", "key"), DRAWINGS)
def test_each_drawing_saves_and_stands_alone(server, visit, link, key):
    page = visit(f"{server.url}/{link}", width=390)
    drawing = picture(page, key)
    assert clipped_texts(drawing) == []
    title, texts = drawing.locator("strong").first.inner_text(), drawing.locator("svg text")
    shown = texts.all_text_contents()
    box = share_box(page, title)
    in_file = ElementTree.parse(saved(page, box, "SVG").path()).getroot().itertext()
    assert {title, *filter(None, shown)} <= set(in_file)
    assert saved(page, box, "PNG").path().read_bytes().startswith(b"\x89PNG")

    page.goto(f"{server.url}/{link}&chart={key}&embed=true")
    expect(page.locator("svg.drawing, .js-plotly-plot")).to_have_count(1)
    expect(picture(page, key).get_by_role("button", name="Play")).to_be_visible()


def test_skipping_a_game_that_is_playing_reaches_its_end(server, visit):
    page = visit(f"{server.url}/mario_party?tab=watch")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".player p b")).not_to_contain_text("Move 0 ")
    click(page, "button", "Skip to the result")
    expect(page.locator(".player p b")).to_have_text("Move 240 of 240.")
