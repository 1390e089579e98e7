"""What a visitor does and sees."""

import re

from playwright.sync_api import expect

from benchmarks.harness import settle, slider

# Every control with what it shows, folded away or not.
_CONTROLS = """() => {
    const main = document.querySelector('[data-testid="stMain"]')
    const shown = input => input.type === 'checkbox' ? input.checked
        : input.getAttribute('aria-valuetext') ?? input.value
    const name = input => input.getAttribute('aria-label') ?? input.labels[0]?.textContent
    const chosen = '[role=tab][aria-selected=true], [aria-checked=true], [aria-pressed=true]'
    return [
        ...[...main.querySelectorAll('input')].map(input => [name(input), shown(input)]),
        ...[...main.querySelectorAll('.scorekeeper .seat')].map(seat => [seat.textContent, true]),
        ...[...main.querySelectorAll(chosen)].map(each => [each.textContent, true]),
    ]
}"""
_ANSWER = """() => [...document.querySelectorAll(
    '[data-testid="stMain"] :is(p, td, [data-testid="stMetricValue"])'
)].filter(each => !each.closest('[data-testid="stSliderTickBar"]')).map(each => each.textContent)"""


def nudge(page, label, key="ArrowLeft"):
    """Move a slider one stop, by keyboard."""
    slider(page, label).press(key)
    page.wait_for_timeout(300)  # Streamlit waits to see whether more keys follow
    settle(page)


def track_of(page, label):
    return slider(page, label).locator("xpath=ancestor::*[@data-orientation][1]")


def swipe(page, start, end):
    """One finger, through the browser's own recognition of gestures."""
    screen = page.context.new_cdp_session(page)
    for step in range(11):
        x, y = (here + (there - here) * step / 10 for here, there in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        page.wait_for_timeout(30)
    page.wait_for_timeout(200)  # at rest, so that the page is not flung
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def drag_to_end(page, label):
    track = track_of(page, label)
    track.scroll_into_view_if_needed()
    box = track.bounding_box()
    page.mouse.click(box["x"] + box["width"] - 1, box["y"] + box["height"] / 2)
    settle(page)


def field(page, label):
    """A field by its label, or the one beside a slider."""
    name = re.compile(f"^{re.escape(label)}(, typed|, with ; between)?$")
    return page.get_by_role("textbox", name=name)


def click(page, role, name):
    page.get_by_role(role, name=name).first.click()
    settle(page)


def type_in(page, label, text):
    field(page, label).fill(text)
    field(page, label).press("Enter")
    settle(page)


def open_folds(page):
    closed = page.locator("details:not([open]) > summary")
    if closed.count():
        closed.evaluate_all("folds => folds.forEach(fold => fold.click())")
        page.wait_for_timeout(700)  # they slide open
        settle(page)


def go_back(page):
    page.evaluate("history.back()")
    settle(page)


def wait_until_cut(page):
    expect(page.locator("[data-test-connection-state=CONNECTED]")).to_have_count(0)


def wait_until_connected(page):
    page.locator("[data-test-connection-state=CONNECTED]").wait_for(
        state="attached", timeout=90_000
    )


def words(page):
    return page.get_by_test_id("stMain").inner_text()


def controls(page):
    return [tuple(pair) for pair in page.evaluate(_CONTROLS)]


def answer(page):
    """All the words and figures, apart from the ends of sliders."""
    return page.evaluate(_ANSWER)


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    return download.value.path().read_text()


def shared_link(page):
    page.get_by_role("button", name="Share this view").click()
    link = page.get_by_test_id("stPopoverBody").locator("code").inner_text()
    page.keyboard.press("Escape")
    return link
