"""Time the dashboard in Chromium, turn about with a bare Streamlit page."""

import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, Page

from benchmarks import harness

_STARTS = 5
_BARE = (sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("bare_page.py")))


class Subject(NamedTuple):
    path: str
    answer: str
    slider: str = ""
    values: Sequence[int] = ()  # none of them cached


_BARE_PAGE = Subject("", "The answer is", "Size", range(7, 30))
_SUBJECTS = (
    Subject("", "24.74 turns"),
    Subject("left_center_right", "24.74 turns", "Players", (5, 7, 4, 8, 3, 9, 10, 12, 15)),
    Subject("mario_party", "Buy the Double Dice", "Spaces to the star", range(5, 14)),
    Subject("barons_wager", "0.0006226", "Sides of the die", (5, 6, 3, 7, 8, 9, 10, 12, 20)),
)

# Resolves with the milliseconds from letting go of a slider until the run is over and the charts
# have changed for the last time.
_TIME_A_RELEASE = """() => { window.timing = new Promise(resolve => {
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
        if (!changes.some(change => change.target.closest?.('.js-plotly-plot, .drawing'))) return
        drawn = performance.now()
        clearTimeout(quiet)
        quiet = setTimeout(finish, 500)
    })
    watcher.observe(document.body, {subtree: true, childList: true})
})}"""


def rows() -> Iterator[tuple[str, float, float]]:
    """What was timed, our median seconds and the bare page's."""
    with harness.chromium() as browser:
        for subject in _SUBJECTS[1:]:
            yield f"Slider to charts, /{subject.path}", *_slider_seconds(browser, subject)
        for subject in _SUBJECTS:
            starts = [
                (_start(browser, harness.DASHBOARD, subject), _start(browser, _BARE, _BARE_PAGE))
                for _ in range(_STARTS)
            ]
            yield f"Start to answer, /{subject.path}", *_medians(starts)


def _medians(pairs: list[tuple[float, float]]) -> tuple[float, float]:
    return median(ours for ours, _ in pairs), median(bare for _, bare in pairs)


def _start(browser: Browser, command: Sequence[str], subject: Subject) -> float:
    with browser.new_page() as page:
        start = time.perf_counter()
        with harness.serve(command, folder=_folder(command)) as server:
            page.goto(f"{server.url}/{subject.path}", wait_until="commit")
            page.wait_for_function(
                "text => document.body?.textContent.includes(text)", arg=subject.answer
            )
            return time.perf_counter() - start


def _slider_seconds(browser: Browser, subject: Subject) -> tuple[float, float]:
    with (
        harness.serve() as server,
        harness.serve(_BARE, folder=_folder(_BARE)) as bare_server,
        browser.new_page() as page,
        browser.new_page() as bare_page,
    ):
        page.goto(f"{server.url}/{subject.path}")
        bare_page.goto(bare_server.url)
        return _medians(
            [
                (_drag(page, subject.slider, value), _drag(bare_page, _BARE_PAGE.slider, size))
                for value, size in zip(subject.values, _BARE_PAGE.values, strict=False)
            ]
        )


def _folder(command: Sequence[str]) -> Path:
    """The script's own, so that the bare page does not pick up the dashboard's theme."""
    return Path(command[-1]).parent


def _drag(page: Page, label: str, value: int) -> float:
    harness.settle(page)
    slider = harness.slider(page, label)
    low, high = (int(slider.get_attribute(end) or 0) for end in ("min", "max"))
    track = slider.locator("xpath=ancestor::*[@data-orientation][1]").bounding_box()
    assert track
    page.evaluate(_TIME_A_RELEASE)
    x = track["x"] + track["width"] * (value - low) / (high - low)
    page.mouse.move(min(x, track["x"] + track["width"] - 1), track["y"] + track["height"] / 2)
    page.mouse.down()
    page.wait_for_timeout(100)
    page.mouse.up()
    milliseconds = float(page.evaluate("window.timing"))
    assert slider.input_value() == str(value)
    return milliseconds / 1000
