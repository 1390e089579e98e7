import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.harness import slider
from tests.browser.actions import click, type_in, words
from tests.pages.visit import FORMS, TABS

PHONE = {"width": 390, "height": 664}  # what a browser's own bars leave of the screen

# Anything of ours that pokes out sideways. Hidden parts may, and the row of tabs scrolls.
TOO_WIDE = """() => [...document.querySelectorAll(
    '[data-testid="stMain"] :is(table, p, h1, h2, .katex-html .base, .js-plotly-plot, button)')]
    .filter(e => e.checkVisibility() && e.role !== 'tab' && !e.closest('[role=tab]'))
    .filter(e => e.getBoundingClientRect().right > innerWidth + 1)
    .map(e => e.textContent)"""


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("link", ["/", *TABS])
def test_every_tab_fits_a_phone_and_passes_axe(server, visit, link, theme):
    page = visit(server.url + link, theme=theme, **PHONE)
    expect(page.locator('[data-testid="stException"], .katex-error')).to_have_count(0)
    assert page.evaluate(TOO_WIDE) == []
    page.locator("details").evaluate_all(
        "folds => folds.forEach(f => f.querySelector('summary').click())"
    )
    page.wait_for_timeout(700)  # folds slide open
    found = Axe().run(page, context='[data-testid="stMain"]').response["violations"]
    serious = [
        (fault["id"], node["html"], node["failureSummary"])
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]
    assert serious == []


@pytest.mark.quick
@pytest.mark.parametrize("path", FORMS)
def test_a_phones_first_screen_has_the_answer_a_control_and_a_picture(server, visit, path):
    page = visit(f"{server.url}/{path}", width=390, height=850)
    expect(page.locator(".stMarkdownBadge", has_text="exact")).to_be_in_viewport(ratio=1)
    expect(page.get_by_test_id("stSlider").first).to_be_in_viewport(ratio=1)
    assert page.locator(".js-plotly-plot, svg.drawing").first.bounding_box()["y"] <= 600


@pytest.mark.quick
def test_each_card_has_a_picture_and_one_leads_to_the_scorekeeper(server, visit):
    page = visit(server.url, **PHONE)
    expect(page.locator(".sketch").get_by_role("img")).to_have_count(len(FORMS))
    click(page, "link", "Keep score")
    click(page, "button", "Start")
    expect(page.get_by_role("button", name="Keep", exact=True)).to_be_enabled()


def test_tabs_work_by_keyboard(server, visit):
    page = visit(f"{server.url}/barons_wager")
    page.get_by_role("tab", name="What will I win?").press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The transition matrix")).to_be_visible()
    assert page.url.endswith("tab=chain")


def test_typed_dice_are_not_read_as_markup(server, visit):
    page = visit(f"{server.url}/mario_party?tab=distance")
    type_in(page, "Racers", "d4; 2*d6*2")
    assert "2*d6*2 is furthest" in words(page)


def test_markup_in_a_link_is_shown_as_typed(server, visit):
    page = visit(f"{server.url}/barons_wager?turns=`![a](/b)`<b>c</b>:red[d]&sides=www.example.com")
    notice = page.get_by_test_id("stAlert")
    expect(notice).to_contain_text("'![a](/b)'<b>c</b>:red[d]")
    expect(notice.locator("img, a, b")).to_have_count(0)


def test_long_work_shows_progress_queues_and_gives_way(server, visit):
    slow = f"{server.url}/left_center_right?players=30&bills=20&games=1000000&die=boxed"
    first, second = visit(f"{server.url}/"), visit(f"{server.url}/")
    first.goto(slow)
    expect(first.get_by_text("Playing 1,000,000 games")).to_be_visible()
    second.goto(slow + "&seed=2")
    expect(second.get_by_text("Yours is in the queue")).to_be_visible()
    first.close()
    expect(second.get_by_text("Playing 1,000,000 games")).to_be_visible()
    slider(second, "Players").press("Home")
    expect(second.get_by_text("2 players with 20 bills")).to_be_visible()
