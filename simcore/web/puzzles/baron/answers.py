"""The page's results. The price does not change the game, so it is kept out of the cache keys."""

from dataclasses import replace

from simcore import baron
from simcore.baron.simulation import simulating_seconds
from simcore.web import compute
from simcore.web.link import Link
from simcore.web.puzzles.baron import settings
from simcore.web.settings import GAMES, SEED


def solve(link: Link) -> baron.Solution:
    wager = settings.wager(link)
    return replace(compute.quick(baron.solve, _unpriced(wager)), wager=wager)


def simulate(link: Link) -> baron.Simulation:
    wager, games = settings.wager(link), link[GAMES]
    simulated = compute.long(
        baron.simulate,
        _unpriced(wager),
        games,
        link[SEED],
        seconds=simulating_seconds(wager, games),
        doing=f"Playing {games:,} games",
        remedy="Reduce the games or the turns.",
    )
    return replace(simulated, wager=wager)


def _unpriced(wager: baron.Wager) -> baron.Wager:
    return baron.Wager(wager.start, wager.sides, wager.turns)
