"""Get a result for a page, through the server's shared jobs."""

from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar, cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from simcore import checks, limits
from simcore.web.jobs import Jobs, Work

T = TypeVar("T")

_JOBS = Jobs(limits.CACHE_MEGABYTES * 2**20)
_PATIENCE = 0.4  # seconds before a progress bar appears, and between its updates
_slot: ContextVar[DeltaGenerator | None] = ContextVar("slot", default=None)


def quick(function: Callable[..., T], *arguments: Hashable) -> T:
    """For work that is always brief."""
    key = (function, arguments)
    return cast(T, _wait(key, lambda _progress: function(*arguments), False, "Working it out"))


def long(
    function: Callable[..., T],
    *arguments: Hashable,
    seconds: float,
    doing: str,
    remedy: str,
    bulky: bool = False,
) -> T:
    """For a function that takes `progress`, and is estimated to need this many seconds.

    A `bulky` job joins the heavy queue for the memory it needs, however fast it is.
    """
    checks.work(seconds, remedy, limits.PAGE_SECONDS)
    key = (function, arguments)
    heavy = bulky or seconds > limits.HEAVY_SECONDS
    return cast(T, _wait(key, lambda p: function(*arguments, progress=p), heavy, doing))


@contextmanager
def showing_progress() -> Iterator[None]:
    """Show the progress of this block's work. It floats over the page, and so moves nothing."""
    token = _slot.set(st.container(key="progress").empty())
    try:
        yield
    finally:
        _slot.reset(token)


def _wait(key: Hashable, work: Work, heavy: bool, doing: str) -> object:
    slot, shown = _slot.get(), False
    with _JOBS.watch(key, work, heavy) as job:
        while slot and not wait([job.future], _PATIENCE).done:
            # Each update is also Streamlit's chance to end this run if the visitor has moved on.
            shown = True
            if job.share is None:
                slot.progress(0, "The server is busy with large requests. Yours is in the queue.")
            else:
                slot.progress(min(job.share, 1.0), f"{doing}…")
        if slot and shown:
            slot.empty()
        return job.future.result()
