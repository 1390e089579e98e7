"""The controls that every tab shares."""

from fractions import Fraction

import streamlit as st

from simcore import formats
from simcore.web import widgets
from simcore.web.link import Link
from simcore.web.puzzles.baron import verdict
from simcore.web.puzzles.baron.settings import PRICE, SIDES, START, TURNS
from simcore.web.settings import GAMES, SEED

_USUAL_PRICES = [Fraction(tenths, 10) for tenths in range(101)]


def show(link: Link) -> None:
    with st.container(gap="xsmall"):
        with widgets.row(4):
            widgets.slider(link, START)
            widgets.slider(link, SIDES)
            widgets.slider(link, TURNS)
            widgets.stops(link, PRICE, _USUAL_PRICES, lambda price: formats.decimal(price, 2))
        has_slip = bool(link.slip(PRICE) or link.slip(START))
        with (
            widgets.fold("Type any price, and set the simulation", must_open=has_slip),
            widgets.row(4, narrowest=240, align="top"),
        ):
            widgets.typed(link, PRICE, "Exact price", "A decimal, or a fraction such as 27/8.")
            widgets.typed(link, START, "Exact starting pile", f"From 2 to {START.high:,} coins.")
            widgets.games(link, GAMES)
            widgets.number(link, SEED)
    verdict.show_answer(link)
