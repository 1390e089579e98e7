"""A first visit is small, and its charts move nothing when they arrive."""

import pytest
from playwright.sync_api import expect

from benchmarks import first_load
from benchmarks.harness import settle
from tests.pages.visit import FORMS


@pytest.mark.parametrize("path", FORMS)
def test_the_first_chart_costs_under_three_megabytes(server, browser, path):
    megabytes, _seconds = first_load.visit(browser, f"{server.url}/{path}")
    assert 1 < megabytes < 3


@pytest.mark.parametrize("path", FORMS)
def test_the_answer_comes_before_plotly_which_then_moves_nothing(server, browser, path):
    with browser.new_page(viewport={"width": 390, "height": 850}) as page:
        held = []
        page.route("**/PlotlyChart*.js", lambda route: held.append(route))
        page.goto(f"{server.url}/{path}")
        expect(page.locator(".stMarkdownBadge", has_text="exact")).to_be_visible()
        foot = page.get_by_role("link", name="All puzzles")
        expect(foot).to_be_visible()
        expect(page.locator('[class*="st-key-player_"]:not(:has(.player p b))')).to_have_count(0)
        page.wait_for_timeout(1500)  # for the controls' own scripts
        before = foot.bounding_box()["y"]
        held.pop().continue_()
        settle(page)
        assert foot.bounding_box()["y"] == pytest.approx(before, abs=1)
