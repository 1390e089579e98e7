"""Run the navigation exactly once for every request, whichever script Streamlit starts with."""

import runpy
from collections.abc import Sequence
from contextvars import ContextVar
from copy import copy
from functools import cache, partial

import streamlit as st

from simcore.errors import InputError
from simcore.web import text
from simcore.web.controls import components, session
from simcore.web.jobs import compute
from simcore.web.site.puzzle import Puzzle
from simcore.web.streamlit_adapter import Page, app_script

_navigated = ContextVar("navigated", default=False)


def run(puzzles: Sequence[Puzzle]) -> None:
    """Show the navigation, and the page that the address names."""
    with compute.SCHEDULER.turn():
        _navigate(puzzles)


def _navigate(puzzles: Sequence[Puzzle]) -> None:
    home = _page("pages/home.py", "Dice Puzzles", "casino", is_default=True)
    pages = [_page(puzzle.script, puzzle.title, puzzle.icon) for puzzle in puzzles]
    current = st.navigation([copy(page) for page in (home, *pages)], position="top")
    components.style("page/page")
    token = _navigated.set(True)
    try:
        with session.run(current.url_path):
            compute.run_page(partial(_draw, current))
    finally:
        _navigated.reset(token)


@cache
def _page(script: str, title: str, icon: str, is_default: bool = False) -> Page:
    """Made once, since that looks at the disk. A run marks its page, so it must take a copy."""
    return st.Page(script, title=title, icon=f":material/{icon}:", default=is_default)


def _draw(page: Page) -> None:
    try:
        page.run()
    except InputError as error:  # any work can be lost, even outside a tab
        st.error(text.label(str(error)), icon=":material/error:")


def enter() -> None:
    """Every page calls this first.

    Until `st.navigation` has run once in a process, Streamlit serves the `pages` folder directly
    and skips app.py. So a shared link that wakes a server has to start app.py itself.
    """
    if not _navigated.get():
        runpy.run_path(str(app_script()))
        st.stop()
