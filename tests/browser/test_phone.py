"""What a finger does, and what a small screen shows."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness import settle, slider
from tests.browser.actions import field, swipe, track_of, type_in
from tests.browser.drawings import overlap

PHONE = {"width": 390, "height": 664, "touch": True}


def edges(locator):
    box = locator.bounding_box()
    left, top = box["x"], box["y"]
    return {"left": left, "top": top, "right": left + box["width"], "bottom": top + box["height"]}


def scrolled(page):
    return page.get_by_test_id("stMain").evaluate("main => main.scrollTop")


@pytest.mark.quick
def test_a_slider_takes_a_tap_and_a_drag_but_leaves_a_scroll_to_the_page(server, visit):
    page = visit(f"{server.url}/barons_wager", **PHONE)

    def point(share):
        track = track_of(page, "Sides of the die").bounding_box()
        return track["x"] + share * track["width"], track["y"] + track["height"] / 2

    x, y = point(0.9)
    swipe(page, (x, y), (x + 3, y - 100))
    settle(page)
    assert scrolled(page) > 30
    assert page.url == f"{server.url}/barons_wager"

    slider(page, "Sides of the die").scroll_into_view_if_needed()
    page.touchscreen.tap(*point(0.99))
    expect(field(page, "Sides of the die")).to_have_value("20")
    swipe(page, point(0.99), point(0))
    expect(field(page, "Sides of the die")).to_have_value("2")


def test_a_swipe_on_a_chart_scrolls_the_page(server, visit):
    page = visit(f"{server.url}/left_center_right", **PHONE)
    page.locator(".js-plotly-plot").first.scroll_into_view_if_needed()
    before, chart = scrolled(page), edges(page.locator(".nsewdrag").first)
    swipe(page, (200, chart["bottom"] - 20), (200, chart["bottom"] - 120))
    assert scrolled(page) > before + 30


def test_no_field_is_small_enough_for_ios_to_zoom_into(server, visit):
    page = visit(f"{server.url}/your_game?program=ruin", **PHONE)
    page.get_by_role("button", name="Share this view").tap()
    expect(page.get_by_label("Take a chart with you")).to_be_visible()
    sizes = page.locator("input[type=text], textarea, select").evaluate_all(
        "fields => fields.map(field => parseFloat(getComputedStyle(field).fontSize))"
    )
    assert len(sizes) > 4
    assert min(sizes) >= 16


def test_tabs_take_one_row_with_the_open_one_in_sight(server, visit):
    page = visit(f"{server.url}/mario_party?tab=watch", **PHONE | {"height": 1200})
    assert len({edges(tab)["top"] for tab in page.get_by_role("tab").all()}) == 1
    expect(page.get_by_role("tab", selected=True)).to_be_in_viewport(ratio=0.95)


def test_notices_cover_neither_the_answer_nor_their_own_button(server, visit):
    page = visit(f"{server.url}/barons_wager?turns=x&sides=y&start=z&games=w&seed=v", **PHONE)
    expect(page.get_by_role("button", name="Dismiss")).to_be_in_viewport(ratio=1)
    answer = page.get_by_role("tabpanel").locator("p").first
    assert not overlap(edges(page.locator(".st-key-notices")), edges(answer))


def test_a_slips_message_covers_no_other_control(server, visit):
    page = visit(f"{server.url}/barons_wager", **PHONE)
    type_in(page, "Sides of the die", "x")
    message = edges(page.get_by_text("That is not a whole number"))
    others = page.locator('[class*="st-key-number_"]:not([class*="_sides"])').all()
    assert len(others) >= 3
    assert not any(overlap(message, edges(other)) for other in others)
