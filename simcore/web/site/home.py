"""The home page: a card for each puzzle, with its answer and a picture of it."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from simcore.web.site import shell
from simcore.web.site.puzzle import Headline, Puzzle
from simcore.web.streamlit_adapter import Container

_MOST_LABELS = 10


def show(puzzles: Sequence[Puzzle]) -> None:
    """Draw the page. Every card and its way in are on screen before any answer is computed."""
    shell.enter()
    with st.container(key="heading", gap=None):
        st.title("Dice Puzzles", anchor=False)
        st.markdown(
            "Questions about dice, answered exactly, with a simulation beside each answer. "
            "Change the rules, and share a link to what you find."
        )
    with st.grid(2, min_column_width=340):
        slots = [_card(puzzle) for puzzle in puzzles]
    for puzzle, slot in zip(puzzles, slots, strict=True):
        headline = puzzle.headline()
        slot.markdown(headline.sentence)
        slot.html(_sketch(headline))


def _card(puzzle: Puzzle) -> Container:
    with st.container(key=f"card_{puzzle.path}", border=True, height="stretch", gap="xxsmall"):
        st.header(puzzle.title, anchor=False)
        st.caption(puzzle.question)
        slot = st.container(key=f"headline_{puzzle.path}", gap="xsmall", height="stretch")
        with st.container(horizontal=True, gap="xsmall"):
            st.page_link(puzzle.script, label=puzzle.title, icon=":material/arrow_forward:")
            for label, query in puzzle.shortcuts.items():
                st.page_link(
                    puzzle.script, label=label, icon=":material/arrow_forward:", query_params=query
                )
    return slot


def _sketch(headline: Headline) -> str:
    """Bars in plain HTML, so that the first page of a visit need not load plotly."""
    tallest = max(headline.bars.values())
    is_crowded = len(headline.bars) > _MOST_LABELS
    bars = []
    for name, height in headline.bars.items():
        is_labelled = not is_crowded or (isinstance(name, int) and name % 10 == 0)
        label = escape(str(name)) if is_labelled else ""
        bars.append(f'<div style="height: {height / tallest:.1%}"><span>{label}</span></div>')
    about = escape(headline.bars_show)
    return (
        f'<figure class="sketch"><div role="img" aria-label="{about}">{"".join(bars)}</div>'
        f"<figcaption>{about}</figcaption></figure>"
    )
