"""A page is whole again after its connection is cut, whether or not its session survives."""

from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from benchmarks.harness import serve, settle
from tests.browser.actions import (
    click,
    controls,
    downloaded,
    field,
    go_back,
    nudge,
    open_folds,
    type_in,
    wait_until_connected,
    wait_until_cut,
    words,
)
from tests.browser.relay import Relay


@pytest.fixture(scope="module")
def mindful_server(browser):
    with serve(flags=["--server.disconnectedSessionTTL=120"]) as server:
        yield server


@pytest.fixture
def long_sleep(server):
    with closing(Relay(server.port)) as relay:
        yield relay


@pytest.fixture
def short_sleep(mindful_server):
    with closing(Relay(mindful_server.port)) as relay:
        yield relay


@pytest.fixture(params=["short_sleep", "long_sleep"])
def any_sleep(request):
    return request.getfixturevalue(request.param)


@contextmanager
def asleep(page, relay):
    """Ends the moment that the page reconnects, so that the next tap is as early as can be."""
    with relay.cut():
        wait_until_cut(page)
        yield
    wait_until_connected(page)


def sleep(page, relay):
    with asleep(page, relay):
        pass


@pytest.mark.parametrize(
    ("path", "tab", "content"),
    [
        ("left_center_right", "Which seat wins?", "Seat 6 is best"),
        ("mario_party", "What will I roll?", "you roll 10 or more"),
        ("barons_wager?tab=working", "What will I win?", "Expected prize by turn"),
    ],
)
def test_the_first_tap_on_a_tab(visit, long_sleep, path, tab, content):
    page = visit(f"{long_sleep.url}/{path}")
    sleep(page, long_sleep)
    page.get_by_role("tab", name=tab).click()
    expect(page.get_by_text(content)).to_be_visible()


def test_a_tab_that_is_tapped_during_the_cut(visit, any_sleep):
    page = visit(f"{any_sleep.url}/barons_wager")
    any_sleep.lose_everything()
    page.get_by_role("tab", name="What is the working?").click()
    sleep(page, any_sleep)
    expect(page.get_by_text("1. One turn")).to_be_visible()
    assert page.url.endswith("tab=working")


def test_the_first_download_button_and_preset(visit, long_sleep):
    page = visit(f"{long_sleep.url}/mario_party?tab=watch&star_turns=3")
    open_folds(page)
    sleep(page, long_sleep)
    assert len(downloaded(page).splitlines()) == 1 + 3 * 4
    sleep(page, long_sleep)
    page.get_by_role("button", name="Another game").click()
    expect(page.get_by_role("textbox", name="Seed")).to_have_value("2")
    sleep(page, long_sleep)
    page.get_by_role("button", name="Add", exact=False).first.click()
    page.get_by_role("menuitem", name="Daisy").click()
    expect(field(page, "Racers")).to_have_value("1d10; 2d10; 3d10; 10; Daisy")


@pytest.mark.parametrize("during_the_cut", [False, True])
def test_back(visit, any_sleep, during_the_cut):
    page = visit(f"{any_sleep.url}/barons_wager")
    nudge(page, "Sides of the die", "ArrowRight")
    nudge(page, "Sides of the die", "ArrowRight")
    with asleep(page, any_sleep):
        if during_the_cut:
            page.evaluate("history.back()")
    if not during_the_cut:
        page.evaluate("history.back()")
    expect(page.get_by_text("3.7497").first).to_be_visible()
    settle(page)
    assert ("Sides of the die", "5") in controls(page)


def test_a_slider_that_was_not_touched(visit, long_sleep):
    page = visit(f"{long_sleep.url}/mario_party")
    open_folds(page)
    nudge(page, "Turns to get there", "ArrowRight")
    sleep(page, long_sleep)
    settle(page)
    nudge(page, "Coins in hand")
    assert ("Spaces to the star", "14") in controls(page)
    assert page.url.endswith("?coins=27&horizon=2")


def test_mistyped_dice_stay_through_a_sleep_a_reload_and_back(visit, long_sleep):
    typed = "2d10; 4d6kj3; 2d20kl; Mario"
    page = visit(f"{long_sleep.url}/mario_party?tab=rolls")
    type_in(page, "Dice", typed)
    sleep(page, long_sleep)
    settle(page)
    expect(field(page, "Dice")).to_have_value(typed)
    type_in(page, "Dice", typed.replace("kj", "kh"))
    assert "does not belong" not in words(page)
    go_back(page)
    expect(field(page, "Dice")).to_have_value(typed)
    page.reload()
    expect(field(page, "Dice")).to_have_value(typed)
    expect(page.get_by_text("'j' does not belong here")).to_be_visible()


def test_text_that_was_being_typed_still_counts(visit, long_sleep):
    page = visit(f"{long_sleep.url}/barons_wager")
    field(page, "Price").fill("7.25")
    sleep(page, long_sleep)
    expect(field(page, "Price")).to_be_focused()
    page.get_by_role("heading").first.click()
    expect(page.get_by_text("at a price of 7.25")).to_be_visible()


def test_a_choice_as_the_connection_drops(visit, any_sleep):
    page = visit(f"{any_sleep.url}/left_center_right?players=2")
    any_sleep.lose_everything()
    page.get_by_role("radio", name="Boxed").click()
    sleep(page, any_sleep)
    settle(page)
    expect(page.get_by_role("radio", name="Boxed")).to_be_checked()
    assert "5.81 turns" in words(page)


def test_taps_at_the_table_as_the_connection_drops_are_kept(visit, any_sleep):
    page = visit(f"{any_sleep.url}/left_center_right?tab=position&position=1,3,3")
    any_sleep.lose_everything()
    page.get_by_role("button", name="Center", exact=True).click()
    with asleep(page, any_sleep):
        page.get_by_role("button", name="Left", exact=True).click()
    page.wait_for_url("**n1.3.3p0m1-c-b&**")


def test_taps_survive_a_cut_that_falls_after_a_run_has_changed_the_address(visit, long_sleep):
    page = visit(f"{long_sleep.url}/left_center_right?tab=position&position=1,3,3")
    with asleep(page, long_sleep):
        page.evaluate("history.pushState(null, '', location.href + '&seed=2')")
        page.get_by_role("button", name="Center", exact=True).click()
    page.wait_for_url("**n1.3.3p0m1-c-&**")


def test_taps_survive_a_reload_while_the_server_is_away(visit, long_sleep):
    page = visit(f"{long_sleep.url}/left_center_right?tab=position&position=1,3,3")
    page.get_by_role("button", name="Center", exact=True).click()
    page.wait_for_url("**m1-c-&**")
    address = page.url
    with long_sleep.cut():
        wait_until_cut(page)
        for face in ("Left", "Right"):
            page.get_by_role("button", name=face, exact=True).click()
        expect(page.get_by_text("This browser keeps your taps")).to_be_visible()
        page.goto("about:blank")
    page.goto(address)
    page.wait_for_url("**m1-c-bf&**")
    expect(page.locator(".seat b")).to_have_text(["1", "1", "4"])


def test_the_first_tap_after_a_restart(visit):
    with serve() as first:
        page = visit(f"{first.url}/left_center_right?tab=watch&seed=7")
        home = visit(first.url)
    wait_until_cut(page)
    with serve(port=first.port):
        wait_until_connected(page)
        page.get_by_role("button", name="Another game").click()
        page.wait_for_url("**seed=8&**")
        wait_until_connected(home)
        click(home, "link", "Mario Party")
        expect(home.get_by_text("Buy the Double Dice")).to_be_visible()
