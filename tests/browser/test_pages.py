import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.harness import settle, slider
from tests.browser.actions import click, nudge, words
from tests.pages.visit import TABS

PHONE = {"width": 390, "height": 664}  # what a browser's own bars leave of the screen

# Anything of ours that pokes out sideways. KaTeX and plotly keep hidden parts, which may.
TOO_WIDE = """() => [...document.querySelectorAll(
    '[data-testid="stMain"] :is(table, p, h1, h2, .katex-html .base, .js-plotly-plot, button)')]
    .filter(e => e.checkVisibility())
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


@pytest.mark.parametrize(
    ("path", "answer"),
    [
        ("left_center_right", "24.74 turns"),
        ("mario_party", "Buy the Double Dice"),
        ("barons_wager", "0.0006226 coins"),
    ],
)
def test_the_answer_is_on_a_phones_first_screen(server, visit, path, answer):
    page = visit(f"{server.url}/{path}", **PHONE)
    expect(page.get_by_text(answer).first).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("link", "step"),
    [
        ("left_center_right?tab=watch", "Roll"),
        ("mario_party?tab=watch", "Move"),
        ("barons_wager?tab=chain", "Turn"),
    ],
)
def test_replays_step_play_and_pause(server, visit, link, step):
    page = visit(f"{server.url}/{link}")
    chart = page.locator(".js-plotly-plot").first
    counter, drawing = (
        chart.locator(".slider-group > .slider-label"),
        chart.locator(".scatterlayer"),
    )
    opening = drawing.inner_html()

    def press(label):
        chart.locator(".updatemenu-button", has_text=label).click()

    for label, reached in [("Step", 1), ("Step", 2), ("Back", 1)]:
        press(label)
        expect(counter).to_have_text(f"{step} {reached}")
    assert drawing.inner_html() != opening
    press("Play")
    page.wait_for_function("c => +c.textContent.split(' ')[1] >= 3", arg=counter.element_handle())
    press("Pause")
    page.wait_for_timeout(300)
    paused = counter.text_content()
    page.wait_for_timeout(1500)
    assert counter.text_content() == paused

    page.locator("summary", has_text="Step by keyboard").press("Enter")
    nudge(page, step, "ArrowRight")
    expect(counter).to_have_text(f"{step} 1")


def test_tabs_work_by_keyboard(server, visit):
    page = visit(f"{server.url}/barons_wager")
    page.get_by_role("tab", name="What will I win?").press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The transition matrix")).to_be_visible()
    assert page.url.endswith("tab=chain")


def test_dice_can_be_picked_typed_and_removed(server, visit):
    page = visit(f"{server.url}/mario_party?tab=distance&racers=d4;d6;d8")
    page.get_by_text("Choose or type").click()
    click(page, "button", "Presets")
    click(page, "menuitem", "Donkey Kong")
    field = page.get_by_role("textbox", name="Dice 2")
    field.fill("2*d6*2")
    field.press("Enter")
    settle(page)
    assert "2*d6*2 is furthest" in words(page)
    click(page, "button", "delete")
    assert "racers=2%2Ad6%2A2%3Bd8&" in page.url.replace("*", "%2A").replace(";", "%3B")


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
