"""The page's results. The price does not change the game, so it is kept out of the cache keys."""

from dataclasses import replace

from simcore import baron
from simcore.web.jobs import compute
from simcore.web.links.link import Link
from simcore.web.links.settings import GAMES, SEED
from simcore.web.puzzles.baron import settings


def solve(link: Link) -> baron.Solution:
    """The exact answer for the link's wager."""
    wager = settings.wager(link)
    return replace(compute.result(baron.solve, unpriced(wager)), wager=wager)


def simulate(link: Link) -> baron.Simulation:
    """The link's games of it."""
    wager = settings.wager(link)
    simulated = compute.result(baron.simulate, unpriced(wager), link[GAMES], link[SEED])
    return replace(simulated, wager=wager)


def unpriced(wager: baron.Wager) -> baron.Wager:
    """The same game at the usual price."""
    return baron.Wager(wager.start, wager.sides, wager.turns)
