"""The part of every page that runs in the browser. browser/keeper.js says what it does."""

from typing import Any
from uuid import uuid4

import streamlit as st

from simcore.web import components


def mount() -> None:
    """Call this last in a run, to tell the browser that the page is drawn."""
    data = {"run": uuid4().hex, "wasAsked": bool(_from_browser("ask"))}
    components.mount("keeper", data, uses=["touch"], listeners={"ask": _ignore, "frame": _ignore})


def page_url() -> str:
    """The page's address without its query. In a frame, Streamlit gives the outer page's."""
    return str(_from_browser("frame") or st.context.url or "")


def _from_browser(name: str) -> Any:
    return st.session_state.get("keeper", {}).get(name)


def _ignore(_sent: object) -> None:
    pass
