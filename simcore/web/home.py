"""The home page's view."""

from collections.abc import Sequence

import streamlit as st

from simcore.web import display, shell
from simcore.web.puzzle import Puzzle


def show(puzzles: Sequence[Puzzle]) -> None:
    """Draw the home page, with a card for each puzzle."""
    shell.enter()
    st.title("Dice Puzzles", anchor=False)
    st.markdown(
        "Three questions about dice, answered exactly, with a simulation beside each answer. "
        "Change the rules, and share a link to what you find."
    )
    _cards(puzzles)


def _cards(puzzles: Sequence[Puzzle]) -> None:
    """Every card and its way in are on screen before any answer is computed."""
    slots = []
    with st.grid(3, min_column_width=280):
        for puzzle in puzzles:
            with st.container(border=True, height="stretch"):
                st.header(puzzle.title, anchor=False)
                st.markdown(puzzle.question)
                slots.append(st.container(gap="xxsmall", height="stretch"))
                st.page_link(puzzle.script, label=puzzle.title, icon=":material/arrow_forward:")
    for puzzle, slot in zip(puzzles, slots, strict=True):
        with slot:
            figure, sentence = puzzle.headline()
            st.subheader(f"{figure} {display.EXACT}", anchor=False)
            st.markdown(sentence)
