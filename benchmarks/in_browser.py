"""Time the dashboard in Chromium, turn about with a bare Streamlit page."""

import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, Page

from benchmarks import harness
from benchmarks.gauges import header, row, spread
from benchmarks.harness import Server

_STARTS = 5

Pairs = list[tuple[float, float]]
"""Our seconds and the bare page's, for each of several runs."""


class Subject(NamedTuple):
    path: str
    answer: str
    slider: str = ""
    stops: Sequence[int] = ()  # places along the slider, from 0, none of them cached


_BARE_PAGE = Subject("", "The answer is", "Size", range(5, 28, 2))
_SUBJECTS = (
    Subject("", "24.74 turns"),
    Subject("left_center_right", "24.74 turns", "Players", (3, 5, 2, 6, 1, 7, 8, 10, 11)),
    Subject("mario_party", "Buy the Double Dice", "Spaces to the star", range(4, 13)),
    Subject("barons_wager", "0.0006226", "Sides of the die", (3, 4, 1, 5, 6, 7, 8, 9, 11)),
)

# Resolves with the milliseconds from letting go of a slider until the run is over and the charts
# have changed for the last time.
_TIME_A_RELEASE = """() => { window.timing = new Promise(resolve => {
    const pictures = '.js-plotly-plot, [class*="st-key-picture_"] svg'
    let released, drawn, quiet
    const once = {capture: true, once: true}
    document.addEventListener('pointerup', () => released = performance.now(), once)
    const finish = () => {
        if (!document.querySelector('[data-test-script-state="notRunning"]'))
            return quiet = setTimeout(finish, 500)
        watcher.disconnect()
        resolve(drawn - released)
    }
    const watcher = new MutationObserver(changes => {
        if (!changes.some(change => change.target.closest?.(pictures))) return
        drawn = performance.now()
        clearTimeout(quiet)
        quiet = setTimeout(finish, 500)
    })
    watcher.observe(document.body, {subtree: true, childList: true})
})}"""


def table() -> bool:
    header("What", "Page", "Seconds", "Bare page", "Ratio")
    with harness.chromium() as browser:
        for subject in _SUBJECTS[1:]:
            _row("Slider", subject, _slides(browser, subject))
        for subject in _SUBJECTS:
            starts = [
                (
                    _start(browser, harness.serve, subject),
                    _start(browser, harness.serve_bare, _BARE_PAGE),
                )
                for _ in range(_STARTS)
            ]
            _row("Start", subject, starts)
    return True


def _row(what: str, subject: Subject, pairs: Pairs) -> None:
    medians = (f"{median(seconds):.2f}" for seconds in zip(*pairs, strict=True))
    row(what, f"`/{subject.path}`", *medians, spread([ours / bare for ours, bare in pairs]))


def _start(
    browser: Browser, serve: Callable[[], AbstractContextManager[Server]], subject: Subject
) -> float:
    with browser.new_page() as page:
        start = time.perf_counter()
        with serve() as server:
            page.goto(f"{server.url}/{subject.path}", wait_until="commit")
            page.wait_for_function(
                "text => document.body?.textContent.includes(text)", arg=subject.answer
            )
            return time.perf_counter() - start


def _slides(browser: Browser, subject: Subject) -> Pairs:
    with (
        harness.serve() as server,
        harness.serve_bare() as bare_server,
        browser.new_page() as page,
        browser.new_page() as bare_page,
    ):
        page.goto(f"{server.url}/{subject.path}")
        bare_page.goto(bare_server.url)
        return [
            (_drag(page, subject.slider, stop), _drag(bare_page, _BARE_PAGE.slider, bare_stop))
            for stop, bare_stop in zip(subject.stops, _BARE_PAGE.stops, strict=False)
        ]


def _drag(page: Page, label: str, stop: int) -> float:
    harness.settle(page)
    slider = harness.slider(page, label)
    last = int(slider.get_attribute("max") or 0)
    track = slider.locator("xpath=ancestor::*[@data-orientation][1]").bounding_box()
    assert track
    page.evaluate(_TIME_A_RELEASE)
    x = track["x"] + min(track["width"] * stop / last, track["width"] - 1)
    page.mouse.move(x, track["y"] + track["height"] / 2)
    page.mouse.down()
    page.wait_for_timeout(100)
    page.mouse.up()
    milliseconds = float(page.evaluate("window.timing"))
    assert slider.input_value() == str(stop)
    return milliseconds / 1000


if __name__ == "__main__":
    table()
