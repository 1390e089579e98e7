"""The frame of every puzzle's page: its heading, its tabs and its foot."""

import streamlit as st

from simcore.errors import InputError
from simcore.web import keeper, shell, text, widgets
from simcore.web.download import Download
from simcore.web.link import Link, follow
from simcore.web.puzzle import Puzzle


def show(puzzle: Puzzle) -> None:
    """Draw a puzzle's whole page from the address."""
    shell.enter()
    link = follow(puzzle.form)
    _heading(puzzle, link)
    if puzzle.controls:
        puzzle.controls(link)
    foot(puzzle, link, _open_tab(puzzle, link))


def _heading(puzzle: Puzzle, link: Link) -> None:
    with st.container(gap="xxsmall"):
        st.title(puzzle.title, anchor=False)
        st.markdown(puzzle.question)
        with widgets.fold("Rules", "menu_book"):
            st.markdown(puzzle.rules)
        with st.container(key="notices", gap="xsmall", horizontal_alignment="right"):
            if link.notices:
                st.warning("\n\n".join(link.notices), icon=":material/edit_note:")
                st.button("Dismiss", on_click=link.tidy)


def _open_tab(puzzle: Puzzle, link: Link) -> Download | None:
    """Show the open tab alone, and return its data unless its input was refused."""
    setting = link.form.tab
    keys = {tab.label: tab.key for tab in puzzle.tabs}
    current = next(tab for tab in puzzle.tabs if tab.key == link[setting])
    tied = widgets.tie(link, "tab", current.label, lambda label: link.set(setting, keys[label]))
    with st.tabs(list(keys), **tied)[puzzle.tabs.index(current)]:
        try:
            return current.view(link)
        except InputError as error:
            st.error(text.label(str(error)), icon=":material/error:")
            return None


def foot(puzzle: Puzzle, link: Link, data: Download | None) -> None:
    """Ways to take the view away, and where it comes from."""
    st.space()
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.popover("Share this view", icon=":material/link:"):
            st.code(f"{keeper.page_url()}?{link.spelled_out()}", language=None)
        if data:
            st.download_button(
                "Download CSV",
                data.csv,
                f"{data.name}.csv",
                "text/csv",
                key="download",
                icon=":material/download:",
                on_click="ignore",
            )
        st.page_link("pages/home.py", label="All puzzles", icon=":material/casino:")
    with widgets.fold("Method", "function"):
        st.markdown(f"{puzzle.method}\n\nEvery ± and every whisker on a bar is a 95% interval.")
    st.caption(puzzle.credit)
