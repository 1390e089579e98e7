"""Mount the parts of a page that run in the browser. They are ES modules in `browser`."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import streamlit as st

from simcore.web import streamlit_adapter

_FOLDER = Path(__file__).parents[1] / "browser"

# The data goes as one text in a list. Streamlit would write a dict out twice, and load pandas to
# look for DataFrames in it.
_LOADER = """
const loaded = import(new URL("{address}", document.baseURI))
export default async it => (await loaded).default({{ ...it, data: JSON.parse(it.data[0]) }})
"""


def style(path: str) -> None:
    """Apply `path.css` to the whole page."""
    st.html(_style_sheet(path))


def mount(
    path: str,
    data: Mapping[str, object],
    *,
    key: str = "",
    markup: str = "",
    states: Sequence[str] = (),
) -> None:
    """Call the default export of `path.js` on the data.

    It gets the HTML and CSS of `markup`, or else its own if it has any. The `states` that it sets
    can be read with `state`.
    """
    name = Path(path).name
    sources = _sources(path, markup or path)
    component = st.components.v2.component(name, **sources, isolate_styles=False)
    declared: dict[str, Any] = {f"on_{each}_change": lambda: None for each in states}
    component(key=key or name, data=[json.dumps(data)], **declared)


def state(key: str, name: str) -> Any:
    """What a mounted part last set under this name, or None."""
    return st.session_state.get(key, {}).get(name)


@cache
def _style_sheet(path: str) -> str:
    css = (_FOLDER / f"{path}.css").read_text("utf-8")
    return f"<style>{streamlit_adapter.expand_selectors(css)}</style>"


@cache
def _sources(script: str, markup: str) -> dict[str, Any]:
    files = {kind: _FOLDER / f"{markup}.{kind}" for kind in ("html", "css")}
    texts = {kind: file.read_text("utf-8") for kind, file in files.items() if file.exists()}
    return texts | {"js": _LOADER.format(address=f"{_served_folder()}/{script}.js")}


@cache
def _served_folder() -> str:
    """Its address changes with its scripts, so that no browser mixes two releases."""
    scripts = b"".join(file.read_bytes() for file in sorted(_FOLDER.rglob("*.js")))
    return streamlit_adapter.serve_folder(sha256(scripts).hexdigest()[:12], _FOLDER)
