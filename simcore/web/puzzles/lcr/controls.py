"""The controls that every tab shares."""

import streamlit as st

from simcore.web.controls import sliders, widgets
from simcore.web.links.link import Link
from simcore.web.links.settings import GAMES, SEED
from simcore.web.puzzles.lcr import settings
from simcore.web.puzzles.lcr.settings import STAKES


def show(link: Link) -> None:
    """The table and its die, with the rest folded away."""
    with widgets.row(2, narrowest=340):
        with widgets.row(2):
            sliders.whole(link, settings.PLAYERS, every_to=12)
            sliders.whole(link, settings.BILLS, disabled=bool(link[STAKES]))
        with st.container(horizontal=True, gap="xsmall"):
            widgets.choice(link, settings.DIE, size="small")
            widgets.choice(link, settings.UNIT, size="small")
    with st.container():
        if link[settings.DIE] == "custom":
            with widgets.row(4):
                for face in settings.FACES:
                    widgets.number(link, face)
    if drawer := widgets.drawer("House rules and simulation"):
        with drawer:
            _house_rules(link)


def _house_rules(link: Link) -> None:
    with widgets.row(3, widgets.WIDE):
        sliders.whole(link, settings.MAX_DICE)
        sliders.games(link, GAMES)
        widgets.number(link, SEED)
    with widgets.row(2, narrowest=300):
        with st.container(gap="xxsmall"):
            widgets.field(link, STAKES, "Unequal starting bills", placeholder="Such as 5, 0, 2, 1")
            widgets.field_note(link, STAKES, "Seat by seat. Leave it empty for equal bills.")
        widgets.toggle(link, settings.FINAL_ROLL, "The last holder must throw keep on every die.")
    if link[settings.FINAL_ROLL] and link[settings.DIE] == "riddler":
        st.info("The Riddler die has no keep face, so nobody could win. Choose the boxed die.")
