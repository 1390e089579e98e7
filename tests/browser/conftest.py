import os

import pytest
from playwright.sync_api import expect

from benchmarks import harness

expect.set_options(timeout=30_000)


def pytest_itemcollected(item):
    """pytest calls this for the tests in this folder alone."""
    if not item.get_closest_marker("quick"):
        item.add_marker(pytest.mark.slow)


def require(program, path, how_to_get):
    """Skip without the program, except in CI, where nothing may be skipped."""
    if not path:
        stop = pytest.fail if os.environ.get("REQUIRE_PROGRAMS") else pytest.skip
        stop(f"{program} is not on PATH. To get it: {how_to_get}")
    return path


@pytest.fixture(scope="package")
def browser():
    how = "`sudo apt-get install chromium`, or set CHROMIUM to the path of Chromium or Chrome"
    require("Chromium", harness.chromium_path(), how)
    with harness.chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(browser):
    with harness.serve() as server:
        yield server


@pytest.fixture
def visit(browser):
    """Open an address. Afterwards, no page may have thrown or called on another host."""
    pages, faults = [], []

    def visit(url, width=1280, height=900, theme="light", touch=False):
        screen = {"width": width, "height": height}
        page = browser.new_page(viewport=screen, color_scheme=theme, has_touch=touch)
        pages.append(page)
        page.on("pageerror", note_error)
        page.on("request", lambda request: note_stranger(request.url))
        page.goto(url)
        harness.settle(page)
        return page

    def note_error(error):
        if error.message != "undefined":  # plotly rejects with nothing when a replay is cut short
            faults.append(error)

    def note_stranger(url):
        if not url.startswith(("http://127.0.0.1:", "data:", "blob:")):
            faults.append(url)

    yield visit
    for page in pages:
        page.close()
    assert faults == []
