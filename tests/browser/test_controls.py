"""Every control shows the value that the answer uses, and stays where it is."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness import settle, slider
from tests.browser.actions import (
    click,
    controls,
    downloaded,
    drag,
    go_back,
    nudge,
    open_folds,
    type_in,
    words,
)

PHONE = {"width": 390, "height": 664}


def test_sliders_keep_their_values_when_their_ranges_change(server, visit):
    page = visit(f"{server.url}/mario_party")
    open_folds(page)
    nudge(page, "Turns to get there", "ArrowRight")
    star = page.get_by_role("spinbutton", name="Star", exact=True)
    star.fill("50")
    star.press("Enter")
    settle(page)
    assert {("Spaces to the star", "14"), ("Coins in hand", "28")} <= set(controls(page))

    page = visit(f"{server.url}/mario_party?tab=rolls")
    drag(page, "Number of dice", 4)
    assert {("Number of dice", "4"), ("Roll at least", "10")} <= set(controls(page))


def test_a_stretched_slider_keeps_its_scale_while_it_is_in_use(server, visit):
    page = visit(f"{server.url}/mario_party?coins=150")
    drag(page, "Coins in hand", 100)
    assert ("Coins in hand", "100") in controls(page)
    assert "with 100 coins" in words(page)
    expect(slider(page, "Coins in hand")).to_have_attribute("max", "150")
    expect(slider(page, "Coins in hand")).to_be_focused()


def test_quick_moves_of_two_controls_both_count(server, visit):
    page = visit(f"{server.url}/left_center_right?tab=position&position=1,1,1")
    page.get_by_test_id("stNumberInputStepUp").locator("visible=true").evaluate_all(
        """async steps => { for (const seat of [0, 1, 0, 2, 0]) {
            steps[seat].click()
            await new Promise(resolve => setTimeout(resolve, 15))
        } }"""
    )
    page.wait_for_url("**position=4%2C2%2C2**")
    settle(page)
    assert {("Seat 1", "4"), ("Seat 2", "2"), ("Seat 3", "2")} <= set(controls(page))


@pytest.mark.parametrize(
    "query",
    [
        "die=boxed&final_roll=yes&position=3,3,3,3,1,4",
        "position=0,0,3&games=junk",  # the notice goes, and the game is no longer over
    ],
)
def test_nothing_moves_under_a_finger(server, visit, query):
    page = visit(f"{server.url}/left_center_right?{query}&tab=position", **PHONE)
    plus = page.get_by_test_id("stNumberInputStepUp").locator("visible=true").first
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
    open_folds(page)
    page.get_by_role("textbox", name="Dice 1").fill("d3")
    assert [row.split(",")[0] for row in downloaded(page).splitlines()] == ["dice", *["d3"] * 3]


def test_a_mistyped_price_is_explained_beside_its_field(server, visit):
    page = visit(f"{server.url}/barons_wager?turns=2", **PHONE)
    open_folds(page)
    type_in(page, "Exact price", "27/8")
    assert "exactly fair" in words(page)
    type_in(page, "Exact price", "3.2x")
    nudge(page, "Turns")
    go_back(page)
    page.reload()
    settle(page)
    field = page.get_by_role("textbox", name="Exact price")
    field.evaluate("field => field.scrollIntoView({block: 'center'})")
    expect(field).to_have_value("3.2x")
    expect(page.get_by_text("That is not a number")).to_be_in_viewport(ratio=1)
    assert "exactly fair" in words(page)


def test_another_game_starts_at_its_beginning(server, visit):
    page = visit(f"{server.url}/left_center_right?tab=watch&step=5")
    click(page, "button", "Another game")
    expect(page.locator(".slider-group > .slider-label")).to_have_text("Roll 0")


def test_a_drawing_keeps_its_size(server, visit):
    def ranges():
        chart = page.locator(".js-plotly-plot").first
        return chart.evaluate("chart => [chart.layout.xaxis.range, chart.layout.yaxis.range]")

    page = visit(f"{server.url}/barons_wager")
    click(page, "tab", "How does the pile move?")
    for width, height in [(390, 850), (850, 390), (1280, 900)]:
        page.set_viewport_size({"width": width, "height": height})
        settle(page)
        assert ranges() == [pytest.approx([-1.48, 1.48])] * 2


def test_a_framed_page_shares_its_own_address(server, visit):
    page = visit(server.url)
    frame = '<h1>Blog</h1><iframe src="/barons_wager?turns=3" width="900" height="1500"></iframe>'
    page.route("**/blog/post", lambda route: route.fulfill(body=frame, content_type="text/html"))
    page.goto(f"{server.url}/blog/post")
    inside = page.frame_locator("iframe")
    inside.get_by_role("button", name="Share this view").click()
    expect(inside.get_by_test_id("stPopoverBody")).to_contain_text(f"{server.url}/barons_wager?")
