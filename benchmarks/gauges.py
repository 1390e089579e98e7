"""What a server and its workers use, and how the figures of several runs are printed."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from statistics import median

import psutil

from benchmarks.harness import Server


def family(server: Server) -> list[psutil.Process]:
    """The server's process, and then its supervisor and workers."""
    process = psutil.Process(server.pid)
    return [process, *process.children(recursive=True)]


def cpu_seconds(server: Server) -> tuple[float, float]:
    """The CPU time so far of the server's own process, and of all of them, ended ones included."""
    times = []
    for process in family(server):
        with suppress(psutil.NoSuchProcess):
            times.append(process.cpu_times())
    everything = sum(t.user + t.system + t.children_user + t.children_system for t in times)
    return times[0].user + times[0].system, everything


def megabytes(server: Server) -> float:
    """The memory of them all. On Linux, a page that several share counts once."""
    total = 0
    for process in family(server):
        with suppress(psutil.NoSuchProcess):
            # Only Linux has forks that share pages, and macOS keeps the full figures for root.
            total += process.memory_full_info().pss if psutil.LINUX else process.memory_info().rss
    return total / 1e6


@dataclass
class Peak:
    megabytes: float = 0


@asynccontextmanager
async def peak_memory(server: Server, every: float) -> AsyncIterator[Peak]:
    """The most that `megabytes` reads during the block, `every` so many seconds."""
    peak = Peak()

    async def watch() -> None:
        while True:
            peak.megabytes = max(peak.megabytes, await asyncio.to_thread(megabytes, server))
            await asyncio.sleep(every)

    watching = asyncio.create_task(watch())
    try:
        yield peak
    finally:
        watching.cancel()


def spread(figures: Sequence[float], decimals: int = 2) -> str:
    """The median, with the range in brackets if there is more than one figure."""
    low, middle, high = (f"{f(figures):.{decimals}f}" for f in (min, median, max))
    return f"{middle} ({low} to {high})" if len(figures) > 1 else middle


def header(*names: str) -> None:
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)
