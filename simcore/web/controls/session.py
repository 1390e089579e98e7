"""Keep the browser's controls, its address and the link in step.

Streamlit's callbacks cannot do that alone. A request carries every widget's value, so one that the
server has just changed comes back, out of date, as if the visitor had set it. The browser
therefore keeps an outbox of the visitor's own edits (browser/outbox.js), and each run begins by
applying those that are new, in order.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock
from typing import Any
from urllib.parse import parse_qs
from uuid import uuid4

import streamlit as st

from simcore.web.controls import components
from simcore.web.links.form import Form
from simcore.web.links.link import Link

Listener = Callable[[Any], object]

_STREAMLITS_OWN_KEYS = ("embed", "embed_options")


@dataclass
class Visit:
    """A stay on one page."""

    page: str
    link: Link | None = None
    listeners: dict[str, Listener] = field(default_factory=dict)
    last_used: str = ""  # the key of a control
    is_drawn: bool = False  # until then, a control may be in the browser but have no listener
    answered: object = None  # the message and the address of the last run that reached its end

    def key(self, name: str) -> str:
        """What the browser calls one of this page's controls."""
        return f"{self.page}-{name}"

    def listen(self, name: str, listener: Listener) -> str:
        """Pass a control's edits to the listener from now on. Returns the control's key."""
        self.listeners[self.key(name)] = listener
        return self.key(name)

    def hear(self, key: str, value: Any) -> None:
        """Apply an edit, unless no control of this page made it."""
        if listener := self.listeners.get(key):
            self.last_used = key
            listener(value)

    def is_yet_to_draw(self, key: str) -> bool:
        """Whether a control may get its listener later in this run."""
        return not self.is_drawn and key.startswith(self.key("")) and key not in self.listeners


@dataclass
class _Inbox:
    heard: int = 0  # the id of the last edit that was applied
    lock: Lock = field(default_factory=Lock)  # a run starts before the one it replaces has ended

    def apply(self, edit: Mapping[str, Any], to: Visit) -> None:
        """Streamlit ends a run with a BaseException. That leaves the edit for the next run."""
        try:
            to.hear(edit["control"], edit["value"])
        except Exception:
            self.heard = edit["id"]  # or the browser would send it for ever
            raise
        self.heard = edit["id"]


@contextmanager
def run(page: str) -> Iterator[None]:
    """Around all that a run draws."""
    if "visit" not in st.session_state or visit().page != page:
        st.session_state["visit"] = Visit(page)
    components.mount("page/opening", {}, states=["outbox"])
    message = _message()
    try:
        yield
    except Exception:  # but not Streamlit's own way to stop a run or start it again
        _close(message)
        raise
    _close(message)


def follow(form: Form) -> Link:
    """The open page's link, with every edit so far. The browser's address is brought up to date."""
    current = visit()
    in_browser = {key: st.query_params.get_all(key) for key in st.query_params}
    if current.link is None:
        current.link = Link(form, in_browser)
        current.listen("address", _go_back)
    else:
        current.link.is_new, current.link.on_show = False, []
    _apply_edits(current)
    # On Back, Streamlit asks for a run just before the outbox does. That one must not undo it.
    is_repeat = current.answered == (_message()["number"], current.link.query)
    if current.link.query != in_browser and not is_repeat:
        st.query_params.from_dict(current.link.query)
    return current.link


def visit() -> Visit:
    """The stay on the open page."""
    current: Visit = st.session_state["visit"]
    return current


def control(
    path: str, value: object, edit: Listener, data: Mapping[str, object], **options: Any
) -> None:
    """Mount a control of our own, which shows `value` and passes a new one to `edit`.

    Its script gives `data.linked` to the outbox, so that no edit waits for the server.
    """
    key = visit().listen(options.get("key") or path.rpartition("/")[2], edit)
    linked = {"control": key, "value": value, "heard": _inbox().heard}
    components.mount(path, {**data, "linked": linked}, **options)


def has_outbox() -> bool:
    """False until the page's scripts have loaded and sent an edit. Callbacks serve till then."""
    return bool(_message()["number"])


def page_url() -> str:
    """The page's address without its query. In a frame, Streamlit gives the outer page's."""
    return str(components.state("closing", "frame") or st.context.url or "")


def _apply_edits(current: Visit) -> None:
    inbox, edits = _inbox(), _message()["edits"]
    with inbox.lock:
        for edit in edits:
            if edit["id"] <= inbox.heard:
                continue
            if current.is_yet_to_draw(edit["control"]):
                return
            inbox.apply(edit, current)


def _go_back(query: str) -> None:
    given = parse_qs(query, keep_blank_values=True).items()
    if link := visit().link:
        link.open({key: texts for key, texts in given if key.lower() not in _STREAMLITS_OWN_KEYS})


def _close(message: Mapping[str, Any]) -> None:
    current, inbox = visit(), _inbox()
    current.is_drawn = True
    if current.link:
        current.answered = (message["number"], current.link.query)
    else:  # the home page has no controls
        _apply_edits(current)
    data = {
        "receipt": {"message": message["number"], "heard": inbox.heard},
        "page": current.page,
        "tab": current.link.tab_label if current.link else "",
        "run": uuid4().hex,  # the script is called only when its data changes
    }
    components.mount("page/closing", data, states=["frame"])


def _message() -> Mapping[str, Any]:
    return components.state("opening", "outbox") or {"number": 0, "edits": []}


def _inbox() -> _Inbox:
    inbox: _Inbox = st.session_state.setdefault("inbox", _Inbox())
    return inbox
