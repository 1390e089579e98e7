"""The program's side of the page: the gallery, the code field and the guide."""

from functools import cache, partial
from pathlib import Path

import streamlit as st

from simcore.custom.gallery import EXAMPLES
from simcore.web.controls import session, widgets
from simcore.web.links.link import Link
from simcore.web.links.settings import BadValueError
from simcore.web.puzzles.custom import settings
from simcore.web.puzzles.custom.settings import PROGRAM

_OWN = "own_program"
_TITLES = {_OWN: "Your own game"} | {key: each.title for key, each in EXAMPLES.items()}
_BLANK = 'def game():\n    return roll("d6")'


def show(link: Link) -> None:
    """Everything that changes the program."""
    example = settings.example(link)
    if example is None:
        st.session_state[_OWN] = link[PROGRAM]
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        widgets.menu(
            link,
            "gallery",
            "Gallery",
            example.key if example else _OWN,
            _TITLES,
            partial(open_game, link),
            label_visibility="collapsed",
        )
        with st.popover("Guide", icon=":material/menu_book:"), st.container(key="guide"):
            st.markdown(_guide())
    about = f"{example.sentence} ({example.credit})" if example else "The link holds your program."
    st.container(key="note_example").caption(about)
    link.on_show.append(PROGRAM)
    data = {
        "example": example.title if example else "",
        "refusal": st.session_state.pop("refusal", ""),
    }
    session.control("editor/editor", link[PROGRAM], partial(_edit, link), data)


def open_game(link: Link, key: str) -> None:
    """Start afresh on a game from the gallery, or on the visitor's own newest."""
    source = st.session_state.get(_OWN, _BLANK) if key == _OWN else EXAMPLES[key].source
    afresh = {each: each.default for each in (*link.further, *settings.ABOUT_ONE_PROGRAM)}
    link.set_all({**afresh, PROGRAM: source})


def _edit(link: Link, source: str) -> None:
    try:
        PROGRAM.write(source)
    except BadValueError as error:
        st.session_state["refusal"] = f"Not solved: this program {error}. Shorten it."
    else:
        link.set(PROGRAM, source)


@cache
def _guide() -> str:
    return Path(__file__).with_name("guide.md").read_text(encoding="utf-8")
