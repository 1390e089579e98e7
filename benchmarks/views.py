"""The CPU time of an uncached view, tab by tab, turn about with a bare page of three charts."""

import asyncio
from random import Random
from statistics import mean, median
from typing import NamedTuple

from benchmarks import gauges, harness
from benchmarks.gauges import header, row, spread
from benchmarks.harness import Server
from benchmarks.visitor import BARE, ORDINARY, Move, View, Visitor, visiting

_ROUNDS = 3
_MOVES = 12


class Milliseconds(NamedTuple):
    """For one view, on average."""

    server: float
    with_workers: float
    bare: float


def table() -> bool:
    rounds = [asyncio.run(_round()) for _ in range(_ROUNDS)]
    header("Tab", "Server, ms", "With workers, ms", "Bare page, ms", "Server ratio", "Whole ratio")
    for view, runs in zip(ORDINARY, zip(*rounds, strict=True), strict=True):
        _row(f"`/{view.page}?{view.query}`", list(runs))
    _row("Average", [Milliseconds(*map(mean, zip(*each, strict=True))) for each in rounds])
    return True


def _row(name: str, runs: list[Milliseconds]) -> None:
    row(
        name,
        *(f"{median(column):.0f}" for column in zip(*runs, strict=True)),
        spread([run.server / run.bare for run in runs], 1),
        spread([run.with_workers / run.bare for run in runs], 1),
    )


async def _round() -> list[Milliseconds]:
    rng = Random(1)
    with harness.serve() as server, harness.serve_bare() as bare:
        return [await _measure(server, bare, view, rng) for view in ORDINARY]


async def _measure(server: Server, bare: Server, view: View, rng: Random) -> Milliseconds:
    async with visiting(server, view) as visitor, visiting(bare, BARE) as peer:
        await visitor.run()  # a first load also imports what the tab needs
        await peer.run()
        moves = _unvisited(visitor, rng)
        before = *gauges.cpu_seconds(server), gauges.cpu_seconds(bare)[0]
        for move in moves:
            await visitor.run(move)
            await peer.run(peer.any_move(rng))
        await asyncio.sleep(0.1)  # for what either does after its last message
        after = *gauges.cpu_seconds(server), gauges.cpu_seconds(bare)[0]
    if visitor.errors:
        raise RuntimeError(visitor.errors[0])
    used = (end - start for start, end in zip(before, after, strict=True))
    return Milliseconds(*(1000 * seconds / len(moves) for seconds in used))


def _unvisited(visitor: Visitor, rng: Random) -> list[Move]:
    """No slider returns to a stop, so no view comes twice."""
    moves = visitor.new_moves()
    return rng.sample(moves, min(_MOVES, len(moves)))


if __name__ == "__main__":
    table()
