"""The chain's diagram keeps its size, and can be read."""

import sys
from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks import harness
from benchmarks.harness import settle
from simcore import baron
from tests.browser.actions import click, go_back
from tests.browser.drawings import boxes, clipped_texts, overlap, picture

UPRIGHT, TURNED = {"width": 390, "height": 850}, {"width": 850, "height": 390}


def node_boxes(page):
    page.wait_for_timeout(300)  # a new width is drawn in the next frame
    return boxes(picture(page, "diagram"), ".state > .box")


def moves(page):
    drawn = picture(page, "diagram").locator(".move > title")
    return sorted(drawn.all_text_contents())


def test_it_opens_from_its_tab_at_full_size(server, visit):
    fresh = node_boxes(visit(f"{server.url}/barons_wager?tab=chain"))
    assert fresh[-1]["right"] - fresh[0]["left"] > 900
    page = visit(f"{server.url}/barons_wager")
    for _ in range(3):
        click(page, "tab", "How does the pile move?")
        assert node_boxes(page) == fresh
        click(page, "tab", "What will I win?")


def test_it_keeps_its_size_when_a_phone_is_turned(server, visit):
    page = visit(f"{server.url}/barons_wager?tab=chain", **UPRIGHT)
    upright = node_boxes(page)
    page.set_viewport_size(TURNED)
    turned = node_boxes(page)
    assert turned[-1]["right"] - turned[0]["left"] > 600
    page.set_viewport_size(UPRIGHT)
    assert node_boxes(page) == upright


@pytest.mark.parametrize("sides", [4, 6])
def test_it_fits_a_laptop_with_its_buttons(server, visit, sides):
    page = visit(f"{server.url}/barons_wager?tab=chain&sides={sides}", width=1280, height=720)
    expect(picture(page, "diagram").locator("svg")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.parametrize("sides", [4, 6, 20])
def test_no_label_is_clipped_or_covered(server, visit, sides, width):
    page = visit(f"{server.url}/barons_wager?tab=chain&sides={sides}&step=3", width=width)
    diagram = picture(page, "diagram")
    labels = boxes(diagram, ".chance > rect")
    assert len(labels) >= 15
    assert not any(overlap(*pair) for pair in combinations(labels + node_boxes(page), 2))
    assert clipped_texts(diagram) == []


@pytest.mark.parametrize("width", [360, 1280])
def test_every_move_of_the_articles_chain_has_its_chance(server, visit, width):
    page = visit(f"{server.url}/barons_wager?tab=chain", width=width)
    rows = list(baron.solve(baron.Wager()).chain_table().rows())
    expect(picture(page, "diagram").locator(".chance")).to_have_count(len(rows))
    written = {1: "1/4", 2: "1/2"}
    assert moves(page) == sorted(f"{a} → {b}: {written[ways]}" for a, b, ways, _ in rows)


def test_a_picked_pile_shows_only_its_moves_and_stays_in_the_link(server, visit):
    page = visit(f"{server.url}/barons_wager?tab=chain&sides=6", **UPRIGHT)
    from_23 = ["23 → 29: 1/6", "23 → 2: 1/2", "23 → 3: 1/6", "23 → 5: 1/6"]
    click(page, "button", "Pile 23,")
    assert moves(page) == from_23
    assert "state=23" in page.url

    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    settle(page)
    expect(page.get_by_role("button", name="Pile 29,")).to_be_focused()
    assert "state=29" in page.url
    go_back(page)
    assert moves(page) == from_23
    click(page, "button", "Pile 23,")
    assert "state" not in page.url


@pytest.fixture(scope="module")
def any_chain(browser):
    script = Path(__file__).with_name("any_chain.py")
    with harness.serve((sys.executable, "-m", "streamlit", "run", str(script))) as server:
        yield server


@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.parametrize(("query", "states"), [("rolls=3", 9), ("rolls=13&tab=long", 29)])
def test_any_text_can_name_a_state(any_chain, visit, query, states, width):
    page = visit(f"{any_chain.url}/?{query}", width=width)
    diagram = picture(page, "diagram")
    assert len(node_boxes(page)) == states
    assert not any(overlap(*pair) for pair in combinations(node_boxes(page), 2))
    assert clipped_texts(diagram) == []
    click(page, "button", "State <b>won</b>")
    page.reload()
    expect(diagram.get_by_role("status")).to_contain_text("From state <b>won</b>")
    expect(diagram.locator(".chance")).to_have_text(["1"])
