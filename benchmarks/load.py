"""`make load`: a crowd on a server that this script starts on loopback, for a bounded time."""

import argparse
import asyncio
import sys
import time
from dataclasses import dataclass, field
from random import Random

import numpy as np
import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from benchmarks import harness
from benchmarks.visitor import Visitor

_PAUSE = 5  # seconds from one action of a visitor to the next
_TIMEOUT = 180

# Ordinary visitors are spread evenly over these views, and move any of the named sliders to any
# value up to the one given.
_LCR = {"Players": 12, "Bills each": 6}
_BARON = {"Starting pile": 1000, "Sides of the die": 20, "Turns": 200}
_VIEWS = [
    ("left_center_right", "tab=length", _LCR),
    ("left_center_right", "tab=length&die=boxed", _LCR),
    ("left_center_right", "tab=seats", _LCR),
    ("left_center_right", "tab=position&die=boxed", _LCR),
    ("mario_party", "tab=shop", {"Spaces to the star": 30, "Coins in hand": 60}),
    ("mario_party", "tab=rolls", {"Number of dice": 10, "Sides": 20}),
    ("mario_party", "tab=distance", {"Turns": 100}),
    ("mario_party", "tab=stars", {"Turns": 100, "Board size": 500}),
    ("barons_wager", "tab=prize", _BARON),
    ("barons_wager", "tab=chain", _BARON),
    ("barons_wager", "tab=long_run", _BARON),
    ("left_center_right", "tab=watch", _LCR),
]

# The exact solve that needs most memory, and a simulation just inside the time limit. The number
# makes every request a new one.
_HEAVIEST = [
    "players=4&stakes=17,17,18,18&die=custom&keep=20&max_dice=5&exact=yes&tab=position&pot={}",
    "players=30&bills=20&die=boxed&games=1750000&seed={}",
]


@dataclass
class Log:
    ordinary: list[float] = field(default_factory=list)
    heavy: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    peak_bytes: int = 0


def _connect(server: harness.Server) -> connect:
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    return connect(address, subprotocols=[Subprotocol("streamlit")], max_size=None, proxy=None)


async def _ordinary(socket: ClientConnection, number: int, until: float, log: Log) -> None:
    rng = Random(number)
    page, query, sliders = _VIEWS[number % len(_VIEWS)]
    visitor, move = Visitor(socket, page, query), None
    await asyncio.sleep(rng.uniform(0, _PAUSE))
    while time.monotonic() < until:
        seconds = await visitor.run(move)
        log.ordinary.append(seconds)
        label = rng.choice(list(sliders))
        move = (label, rng.randint(int(visitor.sliders[label].min), sliders[label]))
        await asyncio.sleep(_PAUSE - seconds)
    log.errors += visitor.errors


async def _heavy(socket: ClientConnection, query: str, until: float, log: Log) -> None:
    while time.monotonic() < until and not log.errors:
        visitor = Visitor(socket, "left_center_right", query.format(len(log.heavy)))
        log.heavy.append(await visitor.run())
        log.errors += visitor.errors


async def _visit(server: harness.Server, number: int, until: float, log: Log) -> None:
    async with _connect(server) as socket:
        if number < len(_HEAVIEST):
            await _heavy(socket, _HEAVIEST[number], until, log)
        else:
            await _ordinary(socket, number, until, log)


async def _crowd(server: harness.Server, visitors: int, seconds: int) -> Log:
    log, until, process = Log(), time.monotonic() + seconds, psutil.Process(server.pid)
    async with asyncio.timeout(seconds + _TIMEOUT):
        visits = asyncio.gather(*(_visit(server, number, until, log) for number in range(visitors)))
        while not visits.done():
            log.peak_bytes = max(log.peak_bytes, process.memory_info().rss)
            await asyncio.sleep(0.02)
        await visits
    return log


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=50, choices=range(3, 201), metavar="3-200")
    parser.add_argument(
        "--seconds", type=int, default=120, choices=range(10, 601), metavar="10-600"
    )
    options = parser.parse_args()
    with harness.serve() as server:
        log = asyncio.run(_crowd(server, options.visitors, options.seconds))
    median, p95, slowest = np.percentile(log.ordinary, [50, 95, 100])
    print(f"{len(log.ordinary)} ordinary responses, first loads included:")
    print(f"  median {median:.2f} s, 95th percentile {p95:.2f} s, slowest {slowest:.2f} s")
    print(f"{len(log.heavy)} heaviest jobs, the slowest in {max(log.heavy):.0f} s with its wait")
    print(f"Server memory peaked at {log.peak_bytes / 1e6:.0f} MB. Errors: {len(log.errors)}")
    if log.errors:
        sys.exit("\n".join(log.errors[:10]))


if __name__ == "__main__":
    main()
