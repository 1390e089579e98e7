"""Every control shows the value that the answer uses, and stays where it is."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness import settle, slider
from tests.browser.actions import (
    click,
    controls,
    downloaded,
    drag_to_end,
    field,
    go_back,
    nudge,
    open_folds,
    type_in,
    words,
)

PHONE = {"width": 390, "height": 664}


def test_sliders_keep_their_values_when_other_settings_change(server, visit):
    page = visit(f"{server.url}/mario_party")
    open_folds(page)
    nudge(page, "Turns to get there", "ArrowRight")
    type_in(page, "Star", "50")
    assert {("Spaces to the star", "14"), ("Coins in hand", "28")} <= set(controls(page))

    page = visit(f"{server.url}/mario_party?tab=rolls")
    drag_to_end(page, "Dice")
    assert {("Dice", "10"), ("Roll at least", "10")} <= set(controls(page))


def test_a_slider_keeps_an_extra_stop_while_it_is_in_use(server, visit):
    page = visit(f"{server.url}/mario_party?coins=150")
    stops = slider(page, "Coins in hand").get_attribute("max")
    nudge(page, "Coins in hand")
    assert {("Coins in hand", "100"), ("Coins in hand, typed", "100")} <= set(controls(page))
    assert page.url.endswith("?coins=100")
    expect(slider(page, "Coins in hand")).to_have_attribute("max", stops)
    expect(slider(page, "Coins in hand")).to_be_focused()


def test_quick_moves_of_two_controls_both_count(server, visit):
    page = visit(f"{server.url}/left_center_right?players=3")
    page.get_by_role("radio").evaluate_all(
        """async options => { for (const name of ['Custom', 'Rolls', 'Boxed']) {
            options.find(option => option.textContent === name).click()
            await new Promise(resolve => setTimeout(resolve, 15))
        } }"""
    )
    page.wait_for_url("**die=boxed&unit=rolls")
    settle(page)
    assert {("Boxed", True), ("Rolls", True)} <= set(controls(page))


@pytest.mark.parametrize(
    "query",
    [
        "die=boxed&final_roll=yes&position=3,3,3,3,1,4",
        "position=0,0,3&games=junk",  # the notice goes, and the game is no longer over
    ],
)
def test_nothing_moves_under_a_finger(server, visit, query):
    page = visit(f"{server.url}/left_center_right?{query}&tab=position", **PHONE)
    page.get_by_role("button", name="Correct").evaluate("button => button.click()")
    plus = page.get_by_role("button", name="One more for Seat 1")
    plus.evaluate("plus => plus.scrollIntoView({block: 'center'})")
    plus.evaluate(
        """plus => {
            window.places = new Set()
            document.querySelector('[data-testid="stMain"]').style.overflowAnchor = 'none'
            setInterval(() => places.add(plus.getBoundingClientRect().top), 10)
        }"""
    )
    for _ in range(2):
        plus.click()
        settle(page)
    assert len(page.evaluate("[...places]")) == 1


def test_a_download_has_the_dice_that_were_just_typed(server, visit):
    page = visit(f"{server.url}/mario_party?tab=rolls&dice=d4")
    field(page, "Dice").fill("d3")
    assert [row.split(",")[0] for row in downloaded(page).splitlines()] == ["dice", *["d3"] * 3]


def test_every_preset_is_within_reach_on_a_phone(server, visit):
    page = visit(f"{server.url}/mario_party?tab=rolls&dice=d4", **PHONE)
    click(page, "button", "Add")
    expect(page.get_by_role("menu")).to_be_in_viewport(ratio=1)
    click(page, "menuitem", "Yoshi")
    expect(field(page, "Dice")).to_have_value("d4; Yoshi")


def test_the_phones_menu_closes_on_a_choice(server, visit):
    page = visit(f"{server.url}/barons_wager", **PHONE)
    page.get_by_test_id("stExpandSidebarButton").click()
    click(page, "link", "Mario Party")
    expect(page.get_by_text("Buy the Double Dice")).to_be_visible()
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


def test_a_mistyped_price_is_explained_beside_its_field(server, visit):
    page = visit(f"{server.url}/barons_wager?turns=2", **PHONE)
    type_in(page, "Price", "27/8")
    assert "exactly fair" in words(page)
    type_in(page, "Price", "3.2x")
    nudge(page, "Turns")
    go_back(page)
    page.reload()
    settle(page)
    expect(field(page, "Price")).to_have_value("3.2x")
    expect(page.get_by_text("That is not a number")).to_be_in_viewport(ratio=1)
    assert "exactly fair" in words(page)


def test_a_framed_page_shares_its_own_address(server, visit):
    page = visit(server.url)
    frame = '<h1>Blog</h1><iframe src="/barons_wager?turns=3" width="900" height="1500"></iframe>'
    page.route("**/blog/post", lambda route: route.fulfill(body=frame, content_type="text/html"))
    page.goto(f"{server.url}/blog/post")
    inside = page.frame_locator("iframe")
    inside.get_by_role("button", name="Share this view").click()
    expect(inside.get_by_test_id("stPopoverBody")).to_contain_text(f"{server.url}/barons_wager?")
