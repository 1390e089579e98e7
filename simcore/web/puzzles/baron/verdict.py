"""The verdict, and what the wager pays."""

from collections.abc import Iterator
from fractions import Fraction

import streamlit as st

from simcore import baron, formats
from simcore.charts.baron import prizes
from simcore.web import display, download
from simcore.web.download import Download
from simcore.web.link import Link
from simcore.web.puzzles.baron import answers


def show_answer(link: Link) -> None:
    with st.container():
        exact = answers.solve(link)
        gain = exact.expected_gain
        display.answer(
            sentence(exact),
            display.number("Fair price", exact.expected_prize, decimals_to_see(gain)),
            display.Figure("Expected gain", "+" * (gain > 0) + formats.significant(gain, 4)),
            display.chance("Chance of a profit", exact.profit_chance),
            display.number("Standard deviation", exact.piles.deviation),
        )


def sentence(exact: baron.Solution) -> str:
    gain, price = exact.expected_gain, formats.decimal(exact.wager.price, 2)
    if not gain:
        return f"**The wager is exactly fair:** on average it pays back its price of {price} coins."
    advice, result = ("Accept", "gain") if gain > 0 else ("Decline", "lose")
    amount = formats.significant(abs(gain), 4) + (" coin" if abs(gain) == 1 else " coins")
    return f"**{advice}:** at a price of {price}, you {result} **{amount}** a game on average."


def decimals_to_see(gain: Fraction) -> int:
    """Enough to tell the prize from the price, within reason."""
    return next((places for places in range(4, 10) if not 0 < abs(gain) * 10**places < 50), 10)


def show_prize(link: Link) -> Download:
    exact, simulated = answers.solve(link), answers.simulate(link)
    likeliest, chance = max(exact.piles.items(), key=lambda item: item[1])
    worthwhile = sum(prize > exact.wager.price for prize in exact.prize_by_turn[1:])
    with display.side_by_side():
        display.chart(
            prizes.final_piles(exact, simulated),
            display.BOTH,
            f"The likeliest prize is {likeliest} ({formats.percent(chance)}). A simulation of "
            f"{simulated.piles.games:,} games averages "
            f"{formats.with_margin(simulated.expected_prize, 4)} coins, and makes a profit in "
            f"{formats.with_margin(simulated.profit_chance, 1, '%')}.",
        )
        display.chart(
            prizes.prize_by_turn(exact),
            display.EXACT,
            f"The expected prize beats the price at {worthwhile} of these turns."
            if worthwhile
            else "At no turn does the expected prize beat the price.",
        )

    def rows() -> Iterator[tuple[object, ...]]:
        for pile, chance in exact.piles.items():
            yield pile, *download.fraction(chance), *download.estimate(simulated.piles.chance(pile))

    columns = "pile,exact_chance,numerator,denominator,simulated_chance,simulated_error"
    return Download("baron_prize", columns, rows)
