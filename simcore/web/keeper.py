"""The part of every page that runs in the browser. keeper.js says what it does."""

from pathlib import Path
from typing import Any
from uuid import uuid4

import streamlit as st

_SCRIPT = Path(__file__).with_name("keeper.js").read_text(encoding="utf-8")


def mount() -> None:
    """Call this last in a run, to tell the browser that the page is drawn."""
    keeper = st.components.v2.component("keeper", js=_SCRIPT)
    keeper(
        key="keeper",
        data={"run": uuid4().hex, "wasAsked": bool(_from_browser("ask"))},
        on_ask_change=lambda: None,
        on_frame_change=lambda: None,
    )


def page_url() -> str:
    """The page's address without its query. In a frame, Streamlit gives the outer page's."""
    return str(_from_browser("frame") or st.context.url or "")


def _from_browser(name: str) -> Any:
    return st.session_state.get("keeper", {}).get(name)
