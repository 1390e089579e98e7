"""The verdict, and what the wager pays."""

from fractions import Fraction
from functools import partial

import streamlit as st

from simcore import baron
from simcore.base.tables import DataTable
from simcore.charts.baron import prizes
from simcore.stats import formats
from simcore.web.controls import widgets
from simcore.web.links.link import Link
from simcore.web.puzzles.baron import answers
from simcore.web.puzzles.baron.settings import HIDE_VERDICT, PRICE
from simcore.web.views import convergence, display, pictures


def show_answer(link: Link) -> None:
    """Whether to accept, above every tab. While that is hidden, the question stands there."""
    is_hidden = link[HIDE_VERDICT]
    with st.container(
        key="verdict", horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"
    ):
        if is_hidden:
            st.markdown(f"**Would you pay {formats.decimal(link[PRICE], 2)}?**")
        else:
            display.answer(sentence(answers.solve(link)))
        # One button does both, and keeps its type, so that it keeps the focus.
        widgets.button(
            "Reveal the verdict" if is_hidden else "Hide",
            partial(link.set, HIDE_VERDICT, not is_hidden),
            "verdict",
        )


def withholds(link: Link, what: str) -> bool:
    """Whether the verdict is hidden. If so, a line stands in for `what` would give it away."""
    if link[HIDE_VERDICT]:
        st.info(
            f"{what} is hidden until the verdict is revealed.", icon=":material/visibility_off:"
        )
    return link[HIDE_VERDICT]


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
    return next(
        (decimals for decimals in range(4, 10) if not 0 < abs(gain) * 10**decimals < 50), 10
    )


def show_prize(link: Link) -> DataTable:
    """The chance of each prize, and the expected prize turn by turn."""
    exact, simulated = answers.solve(link), answers.simulate(link)
    with display.side_by_side():
        _final_piles(link, exact, simulated)
        if withholds(link, "The expected prize"):
            return exact.table(simulated)
        worthwhile = sum(prize > exact.wager.price for prize in exact.prize_by_turn[1:])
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


def _final_piles(link: Link, exact: baron.Solution, simulated: baron.Simulation) -> None:
    mode = exact.piles.mode()
    alt = f"The likeliest prize is {mode} ({formats.percent(exact.piles.chance(mode))})."
    convergence.chart(
        link, "prizes", prizes.final_piles(exact, simulated), simulated.piles.games, alt
    )
