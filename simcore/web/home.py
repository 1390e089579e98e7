"""The home page's view."""

import streamlit as st

from simcore.web import display
from simcore.web.page import About


def introduction() -> None:
    st.title("Dice Puzzles", anchor=False)
    st.markdown(
        "Three questions about dice, answered exactly, with a simulation beside each answer. "
        "Change the rules, and share a link to what you find."
    )


def cards(*puzzles: About) -> None:
    """Every card and its way in are on screen before any answer is computed."""
    slots = []
    with st.grid(3, min_column_width=280):
        for about in puzzles:
            with st.container(border=True, height="stretch"):
                st.header(about.title, anchor=False)
                st.markdown(about.question)
                slots.append(st.container(gap="xxsmall", height="stretch"))
                st.page_link(about.script, label=about.title, icon=":material/arrow_forward:")
    for about, slot in zip(puzzles, slots, strict=True):
        with slot:
            figure, sentence = about.headline()
            st.subheader(f"{figure} {display.EXACT}", anchor=False)
            st.markdown(sentence)
