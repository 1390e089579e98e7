"""Why not simulate?"""

import streamlit as st

from simcore import baron
from simcore.base.tables import DataTable
from simcore.charts.baron import prizes
from simcore.stats import formats
from simcore.stats.estimate import Estimate
from simcore.web.links.link import Link
from simcore.web.puzzles.baron import answers, verdict
from simcore.web.views import pictures


def show(link: Link) -> DataTable | None:
    """How slowly a simulation closes in on the answer."""
    if verdict.withholds(link, "How a simulation closes in on the expected prize"):
        return None
    exact = answers.solve(link)
    st.markdown(_games_needed(exact))
    simulated = answers.simulate(link)
    mean = simulated.expected_prize
    reading = (
        f"After {simulated.piles.games:,} games the mean is {formats.with_margin(mean, 4)}. "
        f"{_what_the_band_shows(exact, mean)}"
    )
    pictures.chart("running_mean", prizes.running_mean(exact, simulated), reading, caption=reading)
    return simulated.running_table()


def _what_the_band_shows(exact: baron.Solution, mean: Estimate) -> str:
    if not mean.low <= exact.expected_prize <= mean.high:
        return "The band misses the exact answer: this run is the one miss in twenty."
    if mean.low <= exact.wager.price <= mean.high:
        return "The band still holds the price."
    return "The band is clear of the price."


def _games_needed(exact: baron.Solution) -> str:
    if exact.games_needed is None:
        return "This wager is exactly fair, and **no number of games** could show that."
    gap = formats.significant(abs(exact.expected_gain), 2)
    games = formats.roughly(exact.games_needed)
    return (
        f"The expected prize is {gap} coins from the price, while one game strays by about "
        f"{exact.piles.deviation:.1f}. A 95% interval shrinks to that gap after about "
        f"**{games} {'game' if exact.games_needed == 1 else 'games'}**."
    )
