"""The pictures of a run, each under a key by which a link can ask for it alone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from html import unescape

import plotly.graph_objects as go
import streamlit as st

from simcore.charts import margins
from simcore.charts.deferred import DeferredFigure
from simcore.web import text
from simcore.web.streamlit_adapter import Container


@dataclass
class Pictures:
    """The titles drawn so far, by key. One picture may be wanted `alone`, on its own `stage`."""

    alone: str = ""
    stage: Container | None = None
    titles: dict[str, str] = field(default_factory=dict)


_of_this_run: ContextVar[Pictures] = ContextVar("pictures")


@contextmanager
def collected(pictures: Pictures) -> Iterator[None]:
    """Note each picture that this block draws."""
    token = _of_this_run.set(pictures)
    try:
        yield
    finally:
        _of_this_run.reset(token)


@contextmanager
def frame(key: str, title: str, mark: str = "", caption: str = "") -> Iterator[None]:
    """A plain-text title above what the block draws. Links hold the key, so it must never change.

    Give a `mark` only if it differs from the view's, and a `caption` only if it adds something.
    """
    pictures = _of_this_run.get()
    pictures.titles[key] = title
    container = pictures.stage if pictures.stage and key == pictures.alone else nullcontext()
    with container, st.container(key=f"picture_{key}", gap="xxsmall"):
        st.markdown(f"**{text.label(title)}** {mark}")
        yield
        if caption:
            st.caption(caption)


def is_wanted(key: str) -> bool:
    """False if the link asks for another picture alone."""
    return _of_this_run.get().alone in ("", key)


def chart(
    key: str,
    figure: go.Figure,
    alt: str,
    *,
    mark: str = "",
    caption: str = "",
    beneath: Callable[[str], object] | None = None,
) -> None:
    """A plotly figure in a frame. `alt` says what it shows, for those who cannot see it.

    `beneath` draws more in the frame, and is told its title.
    """
    if not is_wanted(key):
        return
    # plotly cannot wrap a title to fit a phone, so the frame has it instead.
    spec = figure.to_dict()
    title, spec["layout"]["title"]["text"] = unescape(spec["layout"]["title"]["text"]), ""
    spec["layout"]["margin"] = margins.untitled(spec)
    untitled = DeferredFigure(spec, is_plain=True)
    spoken = alt.replace("\\", "").replace("**", "")
    with frame(key, title, mark, caption):
        st.plotly_chart(
            untitled, config={"displayModeBar": False}, alt=f"{title}. {spoken}", key=f"chart_{key}"
        )
        if beneath:
            beneath(title)
