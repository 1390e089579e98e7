"""Mount the parts of a page that run in the browser. Their files are in `browser`."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any
from uuid import uuid4

import streamlit as st

_FOLDER = Path(__file__).with_name("browser")

Listener = Callable[[Any], object]


def style(name: str) -> None:
    """Apply `name.css` to the whole page."""
    st.html(_FOLDER / f"{name}.css")


def mount(
    name: str,
    data: Mapping[str, object],
    *,
    key: str = "",
    uses: Sequence[str] = (),
    listeners: Mapping[str, Listener] | None = None,
) -> None:
    """Run `name.js` on the data, with `name.html` and `name.css` if there are any.

    The files of the parts that it `uses` go first. Each listener gets what is sent under its name.
    """
    key = key or name

    def tell(event: str, listener: Listener) -> None:
        if (sent := st.session_state[key][event]) is not None:
            listener(sent)

    component = st.components.v2.component(name, **_sources(*uses, name), isolate_styles=False)
    callbacks: dict[str, Any] = {
        f"on_{event}_change": partial(tell, event, listener)
        for event, listener in (listeners or {}).items()
    }
    component(key=key, data=[json.dumps(data)], **callbacks)


def control(
    name: str,
    value: object,
    edit: Listener,
    data: Mapping[str, object],
    *,
    key: str = "",
    uses: Sequence[str] = (),
) -> None:
    """The same for a control, which shows `value` and passes a new one to `edit`.

    Its script gets a `Draft`, from draft.js, so that no edit waits for the server or is lost.
    """
    key = key or name

    def receive(draft: dict[str, Any]) -> None:
        st.session_state[f"{key}_heard"] = draft["id"]
        edit(draft["value"])

    # The script is called only when its data changes, and it must hear of every run.
    state = {"value": value, "heard": st.session_state.get(f"{key}_heard"), "run": uuid4().hex}
    mount(name, {**data, **state}, key=key, uses=("draft", *uses), listeners={"draft": receive})


@cache
def _sources(*parts: str) -> dict[str, Any]:
    """The parts' files, joined kind by kind."""

    def joined(kind: str) -> str:
        files = (_FOLDER / f"{part}.{kind}" for part in parts)
        return "".join(file.read_text(encoding="utf-8") for file in files if file.exists())

    scripts = _given_json(joined("js"))
    return {"html": joined("html") or None, "css": joined("css") or None, "js": scripts}


def _given_json(script: str) -> str:
    """The same script, for data that comes as one text in a list.

    Streamlit would write a dict out twice, and load pandas to look for DataFrames in it.
    """
    entry = "export default it => main({ ...it, data: JSON.parse(it.data[0]) })\n"
    return script.replace("\nexport default ", "\nconst main = ") + entry
