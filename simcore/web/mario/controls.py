"""Choose or type dice."""

import streamlit as st

from simcore import InputError, formats, limits, mario
from simcore.dice import NotationError
from simcore.mario.racers import Racer, line_up, racer
from simcore.web import text, widgets
from simcore.web.link import Link
from simcore.web.mario.settings import DiceList
from simcore.web.settings import SEED

_NOTATION = (
    "Type a preset’s name or any dice: `2d6+3`, `d%`, `4dF`, `d{1,3,3,5}`, `2*(d4+1)`, "
    "`4d6kh3` to keep the highest three (also `kl`, `dh`, `dl`), or `d6!` to explode."
)


def edit_dice(
    link: Link, setting: DiceList, fold_label: str, seeded: bool = True
) -> tuple[Racer, ...]:
    """Fold away a field for each of the dice, and return them if they can all be read."""
    with widgets.fold(fold_label, "edit"):
        with widgets.row(3, narrowest=300):
            for place in range(len(link[setting])):
                _dice_field(link, setting, place)
        st.button(
            "Add dice",
            icon=":material/add:",
            disabled=len(link[setting]) >= limits.RACERS,
            on_click=lambda: link.set(setting, (*link[setting], "d6")),
        )
        st.caption(_NOTATION)
        if seeded:
            with widgets.row(3):
                widgets.number(link, SEED)
    with st.container():
        racers = _read(link[setting], setting.fewest)
        if notes := _cutoff_notes(racers):
            st.caption(notes)
    return racers


def _dice_field(link: Link, setting: DiceList, place: int) -> None:
    def change(dice: str) -> None:
        link.set(setting, widgets.replaced(link[setting], place, dice))

    def remove() -> None:
        link.set(setting, link[setting][:place] + link[setting][place + 1 :])

    name, number = f"{setting.key}_{place}", place + 1
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall"):
        tied = link.bind(name, link[setting][place], change)
        st.text_input(
            f"Dice {number}", max_chars=limits.LINK_CHARACTERS, autocomplete="off", **tied
        )
        st.menu_button(
            "Presets",
            list(mario.PRESETS),
            key=f"{name}_presets",
            on_click=lambda: change(st.session_state[f"{name}_presets"]),
        )
        too_few = len(link[setting]) <= setting.fewest
        st.button("", f"{name}_remove", icon=":material/delete:", disabled=too_few, on_click=remove)


def _read(dice: tuple[str, ...], fewest: int) -> tuple[Racer, ...]:
    for number, entry in enumerate(dice, start=1):
        try:
            racer(entry)
        except NotationError as error:
            start = max(0, error.position - 20)
            excerpt = "".join(c if c.isprintable() else " " for c in entry[start : start + 30])
            st.code(f"{excerpt}\n{' ' * (error.position - start)}^", language=None)
            raise InputError(f"Dice {number} cannot be read: {error.reason}") from None
    return line_up(dice, fewest)


def _cutoff_notes(racers: tuple[Racer, ...]) -> str:
    return " ".join(
        f"In {text.label(each.label)}, a die explodes at most "
        f"{formats.listing([str(depth) for depth in each.explosion_depths], 'or')} times; "
        "a longer run is rarer than one in a billion."
        for each in racers
        if each.explosion_depths
    )
