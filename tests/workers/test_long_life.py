"""A server that has seen a thousand visitors is about as large as one that has seen a few."""

import asyncio

import psutil
import pytest

from benchmarks import gauges
from benchmarks.harness import serve
from benchmarks.visitor import View, visiting
from tests.workers.conftest import until

AT_ONCE = 10


def view_of(number):
    """No two are alike, and one in fifty has a result that is kept on disk."""
    if number % 50 == 0:
        return View("mario_party", f"tab=rolls&games=100&dice=90d100%2B{number};89d100")
    return View("barons_wager", f"tab=play&seed={number}")


async def come_and_go(server, numbers):
    async def one_after_another(own):
        for number in own:
            async with visiting(server, view_of(number)) as visitor:
                await visitor.run()
                assert visitor.errors == []

    await asyncio.gather(*(one_after_another(numbers[first::AT_ONCE]) for first in range(AT_ONCE)))


def counts(server):
    process = psutil.Process(server.pid)
    return {
        "files": process.num_handles() if psutil.WINDOWS else process.num_fds(),
        "threads": process.num_threads(),
        "processes": len(gauges.family(server)),
        "megabytes": gauges.megabytes(server),
    }


@pytest.mark.slow
def test_files_threads_processes_and_memory_come_back():
    allowed = {"files": 5, "threads": 3, "processes": 2, "megabytes": 80}
    with serve() as server:
        asyncio.run(come_and_go(server, range(40)))
        first = counts(server)
        asyncio.run(come_and_go(server, range(40, 1040)))

        def is_back():
            now = counts(server)
            return all(now[kind] <= first[kind] + more for kind, more in allowed.items())

        until(is_back)
        assert first["files"] < 40
