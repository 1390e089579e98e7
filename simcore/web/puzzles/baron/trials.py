"""Playing the wager: very many times, or once."""

import streamlit as st

from simcore import baron, formats
from simcore.charts.baron import prizes
from simcore.estimate import Estimate
from simcore.tables import DataTable
from simcore.web import display, pictures, widgets
from simcore.web.link import Link
from simcore.web.puzzles.baron import answers, settings
from simcore.web.settings import SEED


def show_many(link: Link) -> DataTable:
    """How slowly a simulation closes in on the answer."""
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


def show_one(link: Link) -> DataTable:
    """One game, turn by turn."""
    wager = settings.wager(link)
    turns = baron.play(wager, link[SEED])
    profit = turns[-1].kept - wager.price
    result = f"a {'profit' if profit > 0 else 'loss'} of {formats.decimal(abs(profit), 2)}"
    widgets.one_game(
        link,
        f"This game pays **{turns[-1].kept} coins**, {result if profit else 'just its price'}.",
    )
    rows = [(n, t.pile, t.roll, t.coins, t.shares, t.kept) for n, t in enumerate(turns, start=1)]
    with display.side_by_side():
        pictures.chart(
            "one_game",
            prizes.one_game(wager, turns),
            f"The largest pile kept along the way is {max(turn.kept for turn in turns)}.",
        )
        display.table(
            ["Turn", "Pile + roll", "Split", "Kept"],
            (
                [
                    n,
                    f"{pile} + {roll} = {coins}",
                    f"{formats.counted(shares, 'pile')} of {kept}",
                    kept,
                ]
                for n, pile, roll, coins, shares, kept in rows
            ),
        )
    return turns.table()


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
