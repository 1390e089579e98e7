"""Get a result for a page, through the server's shared jobs. docs/server.md says how they run."""

import time
from collections.abc import Callable, Hashable, Sequence
from contextlib import ExitStack
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeVar, cast

import streamlit as st

from simcore.base import limits
from simcore.errors import OverLimitError
from simcore.web.jobs.cache import Call, Job, Jobs, Stored
from simcore.web.jobs.large_results import LargeResultQueue
from simcore.web.jobs.scheduler import Scheduler
from simcore.web.jobs.workers import client
from simcore.web.streamlit_adapter import Container

T = TypeVar("T")

_PATIENCE = 0.4  # seconds before a progress bar appears
# Each update of the bar is also Streamlit's chance to end a run whose visitor has moved on.
_SECONDS_BETWEEN_UPDATES = 0.2
_DOING = "Working it out"
_QUEUED = "The server is busy with large requests. Yours is in the queue."

SCHEDULER = Scheduler(limits.DRAWING_MILLISECONDS / 1000)
_JOBS = Jobs(client.SHARED)
_LARGE_RESULTS = LargeResultQueue(_SECONDS_BETWEEN_UPDATES)


@dataclass
class _Run:
    """One run of a page: its progress bar, its results so far, and its turn to hold large ones."""

    bar: Container
    stored: dict[Call, Stored]
    turn: ExitStack = field(default_factory=ExitStack)
    has_turn: bool = False
    shows_bar: bool = False

    def show(self, share: float, words: str) -> None:
        self.shows_bar = True
        self.bar.progress(min(max(share, 0.0), 1.0), words)

    def hide(self) -> None:
        if self.shows_bar:
            self.shows_bar = False
            self.bar.empty()


class _StepAsideError(Exception):
    """A page that holds large results has to wait for another. Its argument is the call."""


_run: ContextVar[_Run | None] = ContextVar("run", default=None)


def result(function: Callable[..., T], *arguments: Hashable, doing: str = _DOING) -> T:
    """`function(*arguments)`, worked out by a worker and cached. It may be refused.

    All three must pickle. A function that takes `progress` is given it. The function's own
    InputError is raised here, and an OverLimitError if it passes its real time or memory.
    `doing` is for the progress bar, if the function is no operation with words of its own.
    """
    loaded = _load((function, arguments), doing)
    if run := _run.get():
        run.hide()
    return cast(T, loaded)


def results(
    function: Callable[..., T], calls: Sequence[tuple[Hashable, ...]], doing: str
) -> list[T]:
    """The result of many calls, each cached by itself, under one progress bar."""
    run, found, started = _run.get(), [], time.monotonic()
    for arguments in calls:
        found.append(cast(T, _load((function, arguments), doing)))
        if run and time.monotonic() - started > _PATIENCE:
            run.show(len(found) / len(calls), f"{doing}…")
        if time.monotonic() - started > limits.JOB_SECONDS:
            raise OverLimitError(f"{doing} passed the limit of {limits.JOB_SECONDS} seconds.")
    if run:
        run.hide()
    return found


def is_cached(function: Callable[..., object], *arguments: Hashable) -> bool:
    """Whether `result` would answer at once."""
    return _JOBS.cached((function, arguments)) is not None


def holds_large_results() -> bool:
    """Whether this run has loaded results that must not outlive it."""
    run = _run.get()
    return bool(run and run.has_turn)


def run_page(draw: Callable[[], object]) -> None:
    """Draw a page, with the progress of its work floating over it, so that nothing moves."""
    run = _Run(st.empty(), st.session_state.pop("stored", {}))
    token = _run.set(run)
    try:
        awaited = _draw_until_waiting(draw, run)
        if awaited:
            # The next run gets these even if the cache has dropped them, so it gets further.
            st.session_state["stored"] = run.stored | {awaited: _wait(awaited, run)}
            st.rerun()
    finally:
        _run.reset(token)


def _draw_until_waiting(draw: Callable[[], object], run: _Run) -> Call | None:
    """A page must not keep its turn through a long wait. It lets go of everything, and reruns."""
    try:
        with run.turn:
            draw()
    except _StepAsideError as aside:
        run.has_turn = False
        return cast(Call, aside.args[0])
    return None


def _load(call: Call, doing: str) -> object:
    run = _run.get()
    if run is None:
        return _wait(call, run).load()
    stored = run.stored[call] = run.stored.get(call) or _wait(call, run, doing)
    if stored.is_large and not run.has_turn:
        turn = _LARGE_RESULTS.turn(stored.size / 1e6, lambda: run.show(0, _QUEUED))
        with SCHEDULER.yielded():
            run.turn.enter_context(turn)
        run.has_turn = True
    return stored.load()


def _wait(call: Call, run: _Run | None, doing: str = _DOING) -> Stored:
    with _JOBS.watch(call) as job:
        if job.stored:
            return job.stored
        with SCHEDULER.yielded():
            return _follow(job, call, run, doing)


def _follow(job: Job, call: Call, run: _Run | None, doing: str) -> Stored:
    patience = _PATIENCE
    while job.stored is None:
        if job.ended.wait(patience) or run is None:
            continue
        if run.has_turn:
            raise _StepAsideError(call)
        words = _QUEUED if job.share is None else f"{job.doing or doing}…"
        run.show(job.share or 0, words)
        patience = _SECONDS_BETWEEN_UPDATES
    return job.stored
