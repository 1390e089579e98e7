"""And in the long run?"""

from collections.abc import Iterator
from fractions import Fraction

import streamlit as st

from simcore import baron, formats
from simcore.charts.baron import prizes
from simcore.web import compute, display, download
from simcore.web.download import Download
from simcore.web.link import Link
from simcore.web.puzzles.baron import answers

_MAP_TURNS = range(1, 17)
_WITHIN = 0.001


def show(link: Link) -> Download:
    exact = answers.solve(link)
    wager = exact.wager
    long_run = compute.quick(baron.long_run, baron.Wager(wager.start, wager.sides))
    prize, marks = long_run.expected_prize, display.EXACT if long_run.is_exact else display.FLOATS
    as_fraction = f"${formats.latex_fraction(prize)}$, or " if isinstance(prize, Fraction) else ""
    side = "above" if prize > wager.price else "below" if prize < wager.price else "equal to"
    st.markdown(
        f"Played for ever, the expected prize settles at {as_fraction}**{formats.number(prize, 7)} "
        f"coins**, {side} the price. {marks}"
    )
    gap = abs(float(exact.expected_prize) - float(prize))
    distance = (
        f"about {formats.roughly(gap)} coins from" if gap > 1e-4 else "within 0.0001 coins of"
    )
    likeliest = max(long_run.piles, key=long_run.piles.__getitem__)
    with display.side_by_side():
        display.chart(
            prizes.prize_by_turn(exact),
            display.EXACT,
            f"After {formats.counted(wager.turns, 'turn')}, it is {distance} the long run.",
        )
        display.chart(
            prizes.stationary(long_run),
            marks,
            f"Another turn leaves these chances unchanged. The pile is {likeliest} on "
            f"{formats.percent(long_run.piles[likeliest])} of turns.",
        )
        display.chart(
            prizes.forgetting(long_run),
            display.FLOATS,
            f"From turn {long_run.turns_to_forget(_WITHIN)} on, no event’s chance differs from the "
            f"long run by more than {_WITHIN}.",
        )
        with st.container():
            _worthwhile_wagers(wager)

    def rows() -> Iterator[tuple[object, ...]]:
        for turn, expected in enumerate(exact.prize_by_turn):
            yield "expected_prize", turn, None, *download.fraction(expected)
        yield "long_run_prize", None, None, *download.fraction(prize)
        for pile, share in long_run.piles.items():
            yield "stationary_chance", None, pile, *download.fraction(share)

    return Download("baron_long_run", "quantity,turn,pile,value,numerator,denominator", rows)


def _worthwhile_wagers(wager: baron.Wager) -> None:
    prices = compute.quick(baron.fair_prices, wager.start, tuple({*_MAP_TURNS, wager.turns}))
    good = sum(row[wager.turns] > wager.price for row in prices.values())
    display.chart(
        prizes.fair_price_map(prices, wager),
        display.EXACT,
        f"Over {formats.counted(wager.turns, 'turn')}, {good} of the {len(prices)} dice are worth "
        "the price. Your wager is outlined.",
    )
