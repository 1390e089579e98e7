"""Choose or type dice."""

import streamlit as st

from simcore import InputError, formats, limits, mario
from simcore.dice import NotationError
from simcore.mario.racers import Racer, line_up, racer
from simcore.web import text, widgets
from simcore.web.link import Link
from simcore.web.mario.settings import DICE, RACERS, STAR_RACERS, DiceList
from simcore.web.settings import SEED

_BORROWING = {
    DICE: "Use the dice that you compared",
    RACERS: "Use the distance race’s dice",
    STAR_RACERS: "Use the star race’s dice",
}
_NOTATION = (
    "Type a preset’s name or any dice: `2d6+3`, `d%`, `4dF`, `d{1,3,3,5}`, `2*(d4+1)`, "
    "`4d6kh3` to keep the highest three (also `kl`, `dh`, `dl`), or `d6!` to explode."
)


def edit_dice(
    link: Link, setting: DiceList, fold_label: str, seeded: bool = True
) -> tuple[Racer, ...]:
    """Fold away a field for each of the dice, and return them if they can all be read."""
    with widgets.fold(fold_label, "edit"):
        with st.grid(3, min_column_width=300):
            readable = [_dice_field(link, setting, place) for place in range(len(link[setting]))]
        with st.container(horizontal=True):
            _buttons(link, setting)
        st.caption(_NOTATION)
        if seeded:
            with widgets.row(3):
                widgets.number(link, SEED)
    if not all(readable):
        raise InputError(f"Dice {readable.index(False) + 1} cannot be read. See “{fold_label}”.")
    racers = line_up(link[setting], setting.fewest)
    with st.container():
        if notes := _cutoff_notes(racers):
            st.caption(notes)
    return racers


def _buttons(link: Link, setting: DiceList) -> None:
    st.button(
        "Add dice",
        icon=":material/add:",
        disabled=len(link[setting]) >= limits.RACERS,
        on_click=lambda: link.set(setting, (*link[setting], "d6")),
    )
    for other, label in _BORROWING.items():
        edited = link[other] not in (other.default, link[setting])
        if edited and len(link[other]) >= setting.fewest:
            st.button(label, on_click=link.set, args=(setting, link[other]))


def _dice_field(link: Link, setting: DiceList, place: int) -> bool:
    """Returns whether the dice can be read."""

    def change(dice: str) -> None:
        link.set(setting, widgets.replaced(link[setting], place, dice))

    def remove() -> None:
        link.set(setting, link[setting][:place] + link[setting][place + 1 :])

    name, typed = f"{setting.key}_{place}", link[setting][place]
    with st.container(gap="xsmall"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall"):
            st.text_input(f"Dice {place + 1}", autocomplete="off", **link.bind(name, typed, change))
            st.menu_button(
                "Presets",
                list(mario.PRESETS),
                key=f"{name}_presets",
                on_click=lambda: change(st.session_state[f"{name}_presets"]),
            )
            last = len(link[setting]) <= setting.fewest
            st.button(
                "", f"{name}_remove", icon=":material/delete:", disabled=last, on_click=remove
            )
        try:
            racer(typed)
        except NotationError as error:
            _point_at(error)
            return False
    return True


def _point_at(error: NotationError) -> None:
    start = max(0, error.position - 20)
    excerpt = "".join(c if c.isprintable() else " " for c in error.text[start : start + 30])
    st.error(text.label(error.reason[0].upper() + error.reason[1:]))
    st.code(f"{excerpt}\n{' ' * (error.position - start)}^", language=None)


def _cutoff_notes(racers: tuple[Racer, ...]) -> str:
    return " ".join(
        f"In {text.label(each.label)}, a die explodes at most "
        f"{formats.listing([str(depth) for depth in each.explosion_depths], 'or')} times; "
        "a longer run is rarer than one in a billion."
        for each in racers
        if each.explosion_depths
    )
