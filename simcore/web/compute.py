"""Get a result for a page, through the server's shared jobs."""

import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import wait
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar, cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from simcore import limits
from simcore.errors import InputError
from simcore.operations import cost_of
from simcore.web.jobs import Jobs, Work

T = TypeVar("T")

_JOBS = Jobs(limits.CACHE_MEGABYTES * 2**20)
_PATIENCE = 0.4  # seconds before a progress bar appears, and between its updates
_slot: ContextVar[DeltaGenerator | None] = ContextVar("slot", default=None)


def result(function: Callable[..., T], *arguments: Hashable) -> T:
    """`function(*arguments)`, cached. An operation shows progress, and may be refused."""
    key, cost = (function, arguments), cost_of(function, *arguments)
    if cost is None:
        return cast(T, _wait(key, lambda _progress: function(*arguments), False, "Working it out"))
    cost.check(limits.PAGE_SECONDS)
    heavy = cost.bulky or cost.seconds > limits.HEAVY_SECONDS
    return cast(T, _wait(key, lambda p: function(*arguments, progress=p), heavy, cost.doing))


def results(
    function: Callable[..., T], calls: Sequence[tuple[Hashable, ...]], doing: str
) -> list[T]:
    """The result of many calls, each cached by itself, under one progress bar."""
    slot, found, started = _slot.get(), [], time.monotonic()
    for arguments in calls:
        found.append(result(function, *arguments))
        if slot and time.monotonic() - started > _PATIENCE:
            slot.progress(len(found) / len(calls), f"{doing}…")
        if time.monotonic() - started > limits.PAGE_SECONDS:
            raise InputError(f"{doing} passed the limit of {limits.PAGE_SECONDS} seconds.")
    if slot:
        slot.empty()
    return found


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
