"""The verdict, and what the wager pays."""

from fractions import Fraction

import streamlit as st

from simcore import baron, formats
from simcore.charts.baron import prizes
from simcore.tables import DataTable
from simcore.web import display, pictures
from simcore.web.link import Link
from simcore.web.puzzles.baron import answers


def show_answer(link: Link) -> None:
    """Whether to accept, above every tab."""
    with st.container(key="verdict"):
        display.answer(sentence(answers.solve(link)))


def sentence(exact: baron.Solution) -> str:
    """The verdict, and by how much."""
    gain, price = exact.expected_gain, formats.decimal(exact.wager.price, 2)
    if not gain:
        return f"**The wager is exactly fair:** on average it pays back its price of {price} coins."
    advice, result = ("Accept", "gain") if gain > 0 else ("Decline", "lose")
    amount = formats.significant(abs(gain), 4) + (" coin" if abs(gain) == 1 else " coins")
    return f"**{advice}:** at a price of {price}, you {result} **{amount}** a game on average."


def decimals_to_see(gain: Fraction) -> int:
    """Enough to tell the prize from the price, within reason."""
    return next((places for places in range(4, 10) if not 0 < abs(gain) * 10**places < 50), 10)


def show_prize(link: Link) -> DataTable:
    """The chance of each prize, and the expected prize turn by turn."""
    exact, simulated = answers.solve(link), answers.simulate(link)
    likeliest, chance = max(exact.piles.items(), key=lambda item: item[1])
    worthwhile = sum(prize > exact.wager.price for prize in exact.prize_by_turn[1:])
    with display.side_by_side():
        pictures.chart(
            "prizes",
            prizes.final_piles(exact, simulated),
            f"The likeliest prize is {likeliest} ({formats.percent(chance)}).",
        )
        pictures.chart(
            "prize_by_turn",
            prizes.prize_by_turn(exact),
            f"The expected prize beats the price at {worthwhile} of these turns.",
        )
    gain = exact.expected_gain
    sign = "+" if gain > 0 else ""
    display.metrics(
        display.number("Fair price", exact.expected_prize, decimals_to_see(gain)),
        display.Metric("Expected gain", sign + formats.significant(gain, 4)),
        display.chance("Chance of a profit", exact.profit_chance),
        display.number("Standard deviation", exact.piles.deviation),
        columns=4,
    )
    st.caption(
        f"A simulation of {simulated.piles.games:,} games averages "
        f"{formats.with_margin(simulated.expected_prize, 4)} coins, and makes a profit in "
        f"{formats.with_margin(simulated.profit_chance, 1, '%')} (95% intervals)."
    )
    return exact.table(simulated)
