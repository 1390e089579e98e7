"""Choose or type dice."""

from functools import partial

import streamlit as st

from simcore import mario
from simcore.base import limits
from simcore.dice.grammar import split_list
from simcore.mario.racers import Racer, line_up
from simcore.stats import formats
from simcore.web import text
from simcore.web.controls import sliders, widgets
from simcore.web.jobs import compute
from simcore.web.links.link import Link
from simcore.web.links.settings import GAMES, SEED
from simcore.web.puzzles.mario.settings import DICE, RACERS, STAR_RACERS, DiceList

_BORROWING = {
    DICE: "Use the dice that you compared",
    RACERS: "Use the distance race’s dice",
    STAR_RACERS: "Use the star race’s dice",
}
_NOTATION = """
| Type | For |
| --- | --- |
| `2d6+3`, `2*(d4+1)`, `d6/2`, `max(d4, d6)` | Arithmetic. Division rounds down. |
| `d%`, `4dF`, `d{1,3,3,5}`, `d{0..9}` | Other faces |
| `4d6kh3`, `2d20kl`, `4d6dl1` | Keep or drop the highest or lowest |
| `d6r1`, `d6ro1`, `(2d6)r<5` | Reroll: always, once, or a whole sum |
| `d6!`, `d8xo`, `3d8min2` | Explode, explode once, a floor on each die |
| `4d6>=4`, `d20+5>=15`, `(2d6)>=7` | Count dice, or compare a sum |
| `(d4)d6` | A rolled number of dice |
| `Mario+2d2` | A preset, here with two allies |
"""


def edit_dice(link: Link, setting: DiceList) -> None:
    """A field for a list of dice, with the words for how each was read."""
    with st.container(gap="xxsmall"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall"):
            widgets.field(link, setting, f"{setting.label}, with ; between")
            _presets(link, setting)
        words = map(_in_words, compute.result(line_up, link[setting]))
        widgets.field_note(link, setting, " ".join(words))
        if drawer := widgets.drawer("Notation and simulation"):
            with drawer:
                st.caption(_NOTATION)
                with st.container(horizontal=True):
                    _offer_other_lists(link, setting)
                with widgets.row(3, widgets.WIDE):
                    sliders.games(link, GAMES)
                    widgets.number(link, SEED)


def entries(link: Link, setting: DiceList) -> tuple[str, ...]:
    """The dice as they stand in the field, mistyped or not."""
    slip = link.slip(setting)
    return split_list(slip.text) if slip else link[setting]


def _presets(link: Link, setting: DiceList) -> None:
    def add(preset: str) -> None:
        link.type(setting, setting.show((*entries(link, setting), preset)))

    is_full = len(entries(link, setting)) >= limits.RACERS
    widgets.menu_button(f"{setting.key}_presets", "Add", mario.PRESETS, add, disabled=is_full)


def _offer_other_lists(link: Link, setting: DiceList) -> None:
    for other, label in _BORROWING.items():
        edited = link[other] not in (other.default, link[setting])
        if edited and len(link[other]) >= setting.fewest:
            widgets.button(
                label, partial(link.set, setting, link[other]), f"{other.key}_to_{setting.key}"
            )


def _in_words(dice: Racer) -> str:
    words = dice.words
    if dice.explosion_depths:
        depths = formats.listing([str(depth) for depth in dice.explosion_depths], "or")
        words += f" (at most {depths} times, as a longer run is rarer than one in a billion)"
    return f"**{text.label(dice.label)}** is {text.label(words)}."
