"""The controls that every tab shares."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from simcore.web import widgets
from simcore.web.link import Link
from simcore.web.puzzles.lcr import settings
from simcore.web.puzzles.lcr.settings import HAND, STAKES, Hands
from simcore.web.settings import GAMES, SEED


def show(link: Link) -> None:
    with st.container(gap="xsmall"):
        with widgets.row(2, narrowest=340):
            with widgets.row(2):
                widgets.slider(link, settings.PLAYERS)
                widgets.slider(link, settings.BILLS, disabled=bool(link[STAKES]))
            with st.container(horizontal=True, gap="xsmall"):
                widgets.choice(link, settings.DIE, size="small")
                widgets.choice(link, settings.UNIT, size="small")
        with st.container():
            if link[settings.DIE] == "custom":
                with widgets.row(4):
                    for face in settings.FACES:
                        widgets.number(link, face)
        with widgets.fold("House rules and simulation"):
            _house_rules(link)


def hands(link: Link, setting: Hands, current: Callable[[], tuple[int, ...]]) -> None:
    """A field with plus and minus buttons for each seat."""

    def change(seat: int, bills: int) -> None:
        link.set(setting, widgets.replaced(current(), seat, bills))

    for seat, bills in enumerate(current()):
        name, label = f"{setting.key}_{seat}", f"Seat {seat + 1}"
        widgets.count(link, name, label, bills, HAND, partial(change, seat))


def _house_rules(link: Link) -> None:
    def set_unequal(unequal: bool) -> None:
        link.set(STAKES, settings.starting_hands(link) if unequal else ())

    with widgets.row(3):
        widgets.slider(link, settings.MAX_DICE)
        widgets.games(link, GAMES)
        widgets.number(link, SEED)
    with st.container(horizontal=True):
        widgets.toggle(link, settings.FINAL_ROLL, "The last holder must throw keep on every die.")
        widgets.switch(link, "unequal", "Unequal starting bills", bool(link[STAKES]), set_unequal)
    if link[STAKES]:
        st.markdown("**Bills at the start of the game**")
        with widgets.row(6):
            hands(link, STAKES, lambda: settings.starting_hands(link))
    if link[settings.FINAL_ROLL] and link[settings.DIE] == "riddler":
        st.info("The Riddler die has no keep face, so nobody could win. Choose the boxed die.")
