"""The frame of every puzzle's page: its heading, its tabs and its foot."""

from contextlib import suppress

import streamlit as st

from simcore.base.tables import DataTable
from simcore.errors import InputError
from simcore.web import text
from simcore.web.controls import components, session, widgets
from simcore.web.links import programs
from simcore.web.links.link import Link
from simcore.web.links.settings import CHART
from simcore.web.site import shell
from simcore.web.site.puzzle import Puzzle
from simcore.web.streamlit_adapter import Container
from simcore.web.views import download, pictures
from simcore.web.views.pictures import Pictures


def show(puzzle: Puzzle) -> None:
    """Draw a puzzle's page from the address: all of it, or the one picture that it asks for."""
    shell.enter()
    link = session.follow(puzzle.form)
    if link[CHART]:
        _picture_alone(puzzle, link)
        return
    heading = st.container(key="heading", gap=None)
    heading.title(puzzle.title, anchor=False)
    heading.markdown(puzzle.game)
    drawn = Pictures()
    data = _body(puzzle, link, drawn)
    if link.notices:  # which the view may have added to
        with heading:
            _notices(link)
    foot(puzzle, link, drawn, data)


def _notices(link: Link) -> None:
    with st.container(key="notices", gap="xsmall", horizontal=True, wrap=False):
        st.warning("\n\n".join(link.notices))
        widgets.button("Dismiss", link.tidy)


def _body(puzzle: Puzzle, link: Link, drawn: Pictures) -> DataTable | None:
    """The controls and the open tab. Returns the tab's data, unless its input was refused."""
    setting = link.form.tab
    keys = {tab.label: tab.key for tab in puzzle.tabs}
    current = next(tab for tab in puzzle.tabs if tab.key == link[setting])

    def open_tab(label: str) -> None:
        if keys[label] != link[setting]:
            link.set(setting, keys[label])

    with pictures.collected(drawn), _main_column(puzzle, link):
        if puzzle.controls:
            puzzle.controls(link)
        tied = widgets.tie(link, "tab", current.label, open_tab)
        with st.tabs(list(keys), **tied)[puzzle.tabs.index(current)]:
            try:
                return current.view(link)
            except InputError as error:
                st.error(puzzle.explain(link, error), icon=":material/error:")
                return None


def _main_column(puzzle: Puzzle, link: Link) -> Container:
    if not puzzle.beside:
        return st.container(gap="xxsmall")
    with st.grid(2, min_column_width=420, gap=("xxsmall", "medium")):
        with st.container(gap="xxsmall"):
            puzzle.beside(link)
        return st.container(gap="xxsmall")


def _picture_alone(puzzle: Puzzle, link: Link) -> None:
    """The view runs as usual, out of sight, and draws the wanted picture on a stage."""
    components.style("page/alone")
    stage = st.container(key="stage", gap="xxsmall")
    drawn = Pictures(link[CHART], stage)
    with st.container(key="backstage"):
        _body(puzzle, link, drawn)
    if drawn.alone not in drawn.titles:
        stage.warning(f"This view has no chart called {text.quote(drawn.alone)}.")
    stage.caption(f"[{puzzle.title}, at Dice Puzzles]({_address(link.shared())})")


def foot(puzzle: Puzzle, link: Link, drawn: Pictures, data: DataTable | None) -> None:
    """Ways to take the view away, and where it comes from."""
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.popover("Share this view", icon=":material/link:"):
            _share_box(puzzle, link, drawn)
        if data:
            download.offer(data, f"{puzzle.path}_{link[link.form.tab]}")
        if puzzle.as_program:
            with suppress(InputError):  # the view has already said what is wrong with the rules
                _change_the_rules(puzzle.as_program(link))
        st.page_link("pages/home.py", label="All puzzles", icon=":material/casino:")
    with widgets.fold("Rules and method", "menu_book"):
        intervals = "Every ± and every whisker on a bar is a 95% interval."
        st.markdown(f"{puzzle.rules}\n\n{puzzle.method}\n\n{intervals}")
    st.caption(puzzle.credit)


def _change_the_rules(program: str) -> None:
    query = {programs.KEY: programs.pack(program)}
    st.page_link(
        programs.PAGE, label="Change the rules", icon=":material/code:", query_params=query
    )


def _share_box(puzzle: Puzzle, link: Link, drawn: Pictures) -> None:
    query = link.shared()
    st.code(_address(query), language=None)
    if drawn.titles:
        data = {
            "address": _address(query),
            "name": puzzle.path,
            "titles": drawn.titles,
            "settings": link.described(),
        }
        components.mount("share/takeaway", data)


def _address(query: str) -> str:
    return f"{session.page_url()}?{query}" if query else session.page_url()
