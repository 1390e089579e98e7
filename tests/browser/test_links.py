import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT, serve, settle
from tests import nginx
from tests.browser.actions import click, nudge, shared_link, words


@pytest.mark.parametrize(
    ("path", "slider", "before", "after", "tab"),
    [
        ("left_center_right", "Players", "24.74 turns", "18.67 turns", "Which seat wins?"),
        ("mario_party", "Spaces to the star", "28.0%", "36.0%", "Who gets most stars?"),
        ("barons_wager", "Sides of the die", "0.0006226", "0.2308", "Why not simulate?"),
    ],
)
def test_a_slider_changes_the_answer_and_the_link_reopens_on_a_cold_server(
    server, visit, path, slider, before, after, tab
):
    page = visit(f"{server.url}/{path}")
    assert before in words(page)
    nudge(page, slider)
    assert after in words(page)
    assert before not in words(page)
    click(page, "tab", tab)
    seen, link = words(page), shared_link(page)
    assert link.startswith(f"{server.url}/{path}?")
    assert link.split("&")[-1] == page.url.split("&")[-1]

    with serve() as cold:
        for address in (link, page.url):
            reopened = visit(address.replace(server.url, cold.url))
            assert words(reopened) == seen
            expect(reopened.get_by_role("tab", name=tab)).to_have_attribute("aria-selected", "true")
            expect(reopened.get_by_role("link", name="Dice Puzzles")).to_be_visible()


def test_the_first_action_of_a_visit_keeps_or_changes_the_tab(server, visit):
    page = visit(f"{server.url}/barons_wager")
    click(page, "tab", "What is the working?")
    assert "1. One turn" in words(page)

    page = visit(f"{server.url}/left_center_right?tab=position&position=5,0,1&mover=3")
    page.get_by_role("button", name="Center", exact=True).click()
    expect(page.get_by_text("The game is over")).to_be_visible()


def test_the_back_button_undoes_a_change(server, visit):
    page = visit(f"{server.url}/barons_wager?turns=3")
    nudge(page, "Turns")
    assert "3.3750" in words(page)
    page.go_back()
    expect(page.get_by_text("3.4688")).to_be_visible()


def test_settings_do_not_leak_between_pages(server, visit):
    page = visit(f"{server.url}/mario_party?tab=distance&turns=3")
    nudge(page, "Turns")
    click(page, "link", "All puzzles")
    page.get_by_test_id("stMain").get_by_role("link", name="The Baron’s wager").click()
    settle(page)
    assert shared_link(page) == f"{server.url}/barons_wager"


def test_an_open_page_outlives_a_restart(browser, visit):
    with serve() as first:
        page = visit(f"{first.url}/left_center_right?players=4&die=boxed")
        nudge(page, "Players")
    with serve(port=first.port):
        expect(page.locator("[data-test-connection-state=CONNECTED]")).to_be_attached()
        settle(page)
        nudge(page, "Players")
        assert "2 players with 3 bills each lasts 5.81 turns" in words(page)


def test_behind_nginx_under_a_sub_path(visit, tmp_path):
    with (
        serve(flags=["--server.baseUrlPath=dice"]) as server,
        nginx.in_front_of(server.port, tmp_path) as proxy,
    ):
        page = visit(f"{proxy.url}/dice/barons_wager?turns=3")
        nudge(page, "Turns")
        link = shared_link(page)
        assert link == f"{proxy.url}/dice/barons_wager?turns=2"
        assert "3.3750" in words(visit(link))
        with page.expect_download() as download:
            page.get_by_role("button", name="Download CSV").click()
        assert download.value.path().read_text().splitlines()[1].startswith("2,0.5,1,2,")


def test_the_wheel_runs_from_any_folder_with_its_theme(visit, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    assert {path.name.split("-")[0] for path in site.iterdir()} == {"simcore", "dice_puzzles"}

    start = (
        f"import sys; sys.path.insert(0, {str(site)!r}); from importlib import metadata; "
        "main = metadata.entry_points(group='console_scripts')['dice-puzzles'].load(); "
        f"assert main.__code__.co_filename.startswith({str(site)!r}); main()"
    )
    with serve([sys.executable, "-c", start], folder=tmp_path) as server:
        page = visit(f"{server.url}/left_center_right?players=3")
        assert "6.87 turns" in words(page)
        expect(page.get_by_role("tab", name="How long?")).to_have_css("color", "rgb(26, 102, 171)")
