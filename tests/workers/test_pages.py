"""One visitor must not spoil the server for the rest."""

import asyncio
import gc
import tomllib
from contextlib import suppress
from threading import Event, Thread
from unittest.mock import patch

import psutil
import pytest
import streamlit as st

from benchmarks import harness
from benchmarks.visitor import View, visiting
from simcore import lcr
from simcore.web.jobs import compute
from simcore.web.jobs.cache import Jobs
from simcore.web.jobs.large_results import LargeResultQueue
from simcore.web.jobs.workers import client
from tests.pages.visit import FORMS, TABS, Visit
from tests.workers import work
from tests.workers.conftest import BRIEF, TIMEOUT, is_dead, supervised, until

pytestmark = pytest.mark.slow

LARGE_SOLUTION = "players=2&stakes=20,21&die=custom&keep=20&max_dice=1&tab=center&games=100"
LARGE_DICE = "tab=rolls&dice=90d100;89d100"
LONG_GAMES = "players=30&bills=20&die=custom&keep=50&left=50&right=50&max_dice=1&games=1000"


def busy_workers(supervisor):
    """Those whose jobs have proved dear."""
    found = []
    for each in psutil.Process(supervisor).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if each.nice() not in (BRIEF, work.priority()):
                found.append(each)
    return found


@pytest.fixture
def workers(start_method):
    """Gives the pages workers of their own, and an empty cache."""
    with supervised(start_method) as workers, patch.object(compute, "_JOBS", Jobs(workers)):
        yield workers


@pytest.mark.parametrize("start_method", ["spawn"])
def test_every_page_is_answered_by_spawned_workers(workers):
    for page in FORMS:
        visit = Visit(f"/{page}")
        assert visit.pictures
        assert not visit.error


@pytest.mark.parametrize("link", [link for link in TABS if "mario" in link])
def test_a_page_reads_no_dice_itself(link):
    with patch("simcore.dice.notation.syntax", side_effect=AssertionError("read by the page")):
        visit = Visit(f"{link}&dice=d8!;3d4&racers=d8;d9&star_racers=d8;d9&dice_typed=d8;d")
    assert visit.pictures


@pytest.mark.parametrize(
    "link", [f"/mario_party?{LARGE_DICE}", f"/left_center_right?{LARGE_SOLUTION}"]
)
def test_a_large_result_is_cached_and_drawn_in_turn(link):
    visit = Visit(link)
    with (
        patch.object(client.SHARED, "submit", side_effect=AssertionError("worked out again")),
        patch.object(compute._LARGE_RESULTS, "turn", wraps=compute._LARGE_RESULTS.turn) as turn,
    ):
        assert visit.run().pictures
    assert turn.call_count == 1


def test_the_download_button_keeps_no_large_result():
    with patch.object(st, "download_button") as button:
        visit = Visit(f"/left_center_right?{LARGE_SOLUTION}")
    contents, expected = button.call_args.args[1], visit.data.to_csv()
    del visit
    gc.collect()
    solutions = [each for each in gc.get_objects() if type(each) is lcr.Solution]
    assert (20, 21) not in [each.game.hands for each in solutions]
    assert contents().decode() == expected


def test_a_long_csv_of_a_large_result_takes_one_more_press():
    with patch.object(st, "download_button") as button:
        visit = Visit(f"/mario_party?{LARGE_DICE}")
        assert not button.called
        visit.click("Prepare CSV")
    assert button.call_args.args[1]().decode() == visit.data.to_csv()


def test_a_page_gives_up_its_turn_while_it_waits(gate):
    large, slow, turns = gate(), gate(), []

    def view(_link, _game):
        compute.result(work.make, large, 2 * 10**6)
        st.markdown(f"Waited for {compute.result(work.wait, slow)}")
        raise work.FussyError(1, reason="that is all")

    def other_visitor():
        until(lambda: slow.runs)
        with compute._LARGE_RESULTS.turn(1, lambda: None):
            turns.append(slow.is_open)
        slow.open()

    Thread(target=other_visitor, daemon=True).start()
    with patch("simcore.web.puzzles.lcr.length.Answers", view):
        visit = Visit("/left_center_right")
    assert "Waited for 0" in visit.text
    assert (turns, len(large.runs), len(slow.runs)) == ([False], 1, 1)


def test_smaller_results_take_their_turn_first():
    queue, order, threads = LargeResultQueue(0.01), [], []

    def page(megabytes, is_waiting):
        with queue.turn(megabytes, is_waiting.set):
            order.append(megabytes)

    with queue.turn(1, pytest.fail):
        for megabytes in (900, 1, 400):
            threads.append(Thread(target=page, args=[megabytes, is_waiting := Event()]))
            threads[-1].start()
            assert is_waiting.wait(TIMEOUT)
        assert order == []
    for thread in threads:
        thread.join(TIMEOUT)
    assert order == [1, 400, 900]


def test_a_dead_worker_costs_the_page_one_message(workers):
    def kill():
        until(lambda: busy_workers(workers.start()))[0].kill()

    Thread(target=kill, daemon=True).start()
    visit = Visit("/barons_wager?turns=200&games=10000000&seed=15")
    assert visit.error == "The work on that stopped unexpectedly. Reload the page to try again."
    assert not visit.type("Games to simulate", 100).error


def test_work_ends_when_its_visitor_leaves_and_workers_when_the_server_does():
    async def leave(server):
        (supervisor,) = await asyncio.to_thread(until, psutil.Process(server.pid).children)
        async with visiting(server, View("left_center_right", LONG_GAMES)) as visitor:
            loading = asyncio.create_task(visitor.run())
            (worker,) = await asyncio.to_thread(until, lambda: busy_workers(supervisor.pid))
            loading.cancel()
        return supervisor, worker

    with harness.serve() as server:
        supervisor, worker = asyncio.run(leave(server))
        until(lambda: not worker.is_running())
        assert supervisor.cpu_times().children_user < 3, "it was left to finish"
        family = [supervisor, *supervisor.children()]
    until(lambda: all(is_dead(each.pid) for each in family))


def test_no_way_of_starting_watches_files():
    settings = tomllib.loads((harness.ROOT / ".streamlit" / "config.toml").read_text("utf-8"))
    assert settings["server"]["fileWatcherType"] == "none"
