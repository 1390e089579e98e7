"""Choose or type dice."""

from functools import partial

import streamlit as st

from simcore import formats, limits, mario
from simcore.mario.racers import Racer, line_up, racer
from simcore.web import text, widgets
from simcore.web.link import Link
from simcore.web.puzzles.mario.settings import DICE, RACERS, STAR_RACERS, DiceList, fault
from simcore.web.settings import GAMES, SEED

_BORROWING = {
    DICE: "Use the dice that you compared",
    RACERS: "Use the distance race’s dice",
    STAR_RACERS: "Use the star race’s dice",
}
_NOTATION = (
    "Type a preset’s name or any dice: `2d6+3`, `d%`, `4dF`, `d{1,3,3,5}`, `2*(d4+1)`, "
    "`4d6kh3` to keep the highest three (also `kl`, `dh`, `dl`), or `d6!` to explode."
)


def edit_dice(link: Link, setting: DiceList, fold_label: str) -> tuple[Racer, ...]:
    """Fold away a field for each of the dice, and return those that the answer uses."""
    with widgets.fold(fold_label, "edit", must_open=link.slip(setting) is not None):
        # The buttons come first, as a new field would push them from under the finger.
        with st.container(horizontal=True):
            _buttons(link, setting)
        with st.grid(3, min_column_width=300, gap=("xxsmall", "small")):
            for place in range(len(fields(link, setting))):
                _dice_field(link, setting, place)
        st.caption(_NOTATION)
        with widgets.row(3):
            widgets.games(link, GAMES)
            widgets.number(link, SEED)
    racers = line_up(link[setting], setting.fewest)
    with st.container():
        if notes := _cutoff_notes(racers):
            st.caption(notes)
    return racers


def fields(link: Link, setting: DiceList) -> tuple[str, ...]:
    """The text of each field, mistyped or not."""
    slip = link.slip(setting)
    typed = slip.text.split(";")[: limits.RACERS + 1] if slip else []
    return (*typed, *link[setting][len(typed) :])


def retype(link: Link, setting: DiceList, place: int, dice: str) -> None:
    """Put other text in one field."""
    _fill(link, setting, widgets.replaced(fields(link, setting), place, dice))


def _fill(link: Link, setting: DiceList, entries: tuple[str, ...]) -> None:
    link.type(setting, setting.write(entries))


def _buttons(link: Link, setting: DiceList) -> None:
    st.button(
        "Add dice",
        icon=":material/add:",
        disabled=len(fields(link, setting)) >= limits.RACERS,
        on_click=lambda: _fill(link, setting, (*fields(link, setting), "d6")),
    )
    for other, label in _BORROWING.items():
        edited = link[other] not in (other.default, link[setting])
        if edited and len(link[other]) >= setting.fewest:
            st.button(label, on_click=link.set, args=(setting, link[other]))


def _dice_field(link: Link, setting: DiceList, place: int) -> None:
    def remove() -> None:
        entries = fields(link, setting)
        _fill(link, setting, entries[:place] + entries[place + 1 :])

    name, entries = f"{setting.key}_{place}", fields(link, setting)
    change = partial(retype, link, setting, place)
    with st.container(gap="xxsmall"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall"):
            widgets.field(link, name, f"Dice {place + 1}", entries[place], change)
            st.menu_button(
                "Presets",
                list(mario.PRESETS),
                key=f"{name}_presets",
                on_click=lambda: change(st.session_state[f"{name}_presets"]),
            )
            is_needed = len(entries) <= setting.fewest
            st.button(
                "", f"{name}_remove", icon=":material/delete:", disabled=is_needed, on_click=remove
            )
        if reason := _why_unused(link, setting, place):
            widgets.field_fault(name, reason)
        else:
            widgets.field_note(name, text.label(_reading(racer(entries[place].strip()))))


def _reading(dice: Racer) -> str:
    return f"Read as {dice.words}."


def _why_unused(link: Link, setting: DiceList, place: int) -> str:
    entries = [entry.strip() for entry in fields(link, setting)]
    if place >= limits.RACERS:
        return f"Left out: the limit is {limits.RACERS} dice."
    reason = fault(entries[place])
    if not reason:
        return ""
    stand_ins = [text.label(dice) for dice in link[setting] if dice not in entries]
    if stand_ins:
        return f"Using {formats.listing(stand_ins)} for now: {reason}."
    return f"Left out: {reason}."


def _cutoff_notes(racers: tuple[Racer, ...]) -> str:
    return " ".join(
        f"In {text.label(each.label)}, a die explodes at most "
        f"{formats.listing([str(depth) for depth in each.explosion_depths], 'or')} times; "
        "a longer run is rarer than one in a billion."
        for each in racers
        if each.explosion_depths
    )
