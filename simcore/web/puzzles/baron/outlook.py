"""And in the long run?"""

from fractions import Fraction

import streamlit as st

from simcore import baron
from simcore.base.tables import DataTable
from simcore.charts.baron import prizes
from simcore.stats import formats
from simcore.web.jobs import compute
from simcore.web.links.link import Link
from simcore.web.puzzles.baron import answers, verdict
from simcore.web.views import display, pictures

_MAP_TURNS = range(1, 17)
_WITHIN = 0.001


def show(link: Link) -> DataTable | None:
    """Where the pile settles, how fast, and which wagers are worth their price."""
    if verdict.withholds(link, "Where the expected prize settles"):
        return None
    exact = answers.solve(link)
    wager = exact.wager
    long_run = compute.result(baron.long_run, baron.Wager(wager.start, wager.sides))
    prize = long_run.expected_prize
    as_fraction = f"${formats.latex(prize)}$, or " if formats.is_short_fraction(prize) else ""
    gap = abs(float(exact.expected_prize) - float(prize))
    distance = (
        f"about {formats.roughly(gap)} coins from" if gap > 1e-4 else "within 0.0001 coins of"
    )
    sentence = (
        f"Played for ever, the expected prize settles at {as_fraction}**{formats.number(prize, 7)} "
        f"coins**, {_side(prize, wager.price)} the price. After "
        f"{formats.counted(wager.turns, 'turn')}, it is {distance} that."
    )
    st.markdown(sentence if long_run.is_exact else f"{sentence} {display.FLOATS}")
    likeliest = max(long_run.piles, key=lambda pile: long_run.piles[pile])
    with display.side_by_side():
        pictures.chart(
            "stationary",
            prizes.stationary(long_run),
            f"The pile is {likeliest} on {formats.percent(long_run.piles[likeliest])} of turns.",
            caption="Another turn leaves these chances unchanged.",
        )
        closeness = (
            f"From turn {long_run.turns_to_forget(_WITHIN)} on, no event’s chance differs from the "
            f"long run by more than {_WITHIN}."
        )
        forgetting = prizes.forgetting(long_run)
        pictures.chart("forgetting", forgetting, closeness, mark=display.FLOATS, caption=closeness)
    _worthwhile_wagers(wager)
    return long_run.table(leading_up=exact)


def _side(prize: Fraction | float, price: Fraction) -> str:
    if prize == price:
        return "equal to"
    return "above" if prize > price else "below"


def _worthwhile_wagers(wager: baron.Wager) -> None:
    prices = compute.result(baron.fair_prices, wager.start, tuple({*_MAP_TURNS, wager.turns}))
    good = sum(row[wager.turns] > wager.price for row in prices.values())
    pictures.chart(
        "fair_prices",
        prizes.fair_price_map(prices, wager),
        f"Over {formats.counted(wager.turns, 'turn')}, {good} of the {len(prices)} dice are worth "
        "the price.",
    )
