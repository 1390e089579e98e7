"""Let pages draw one at a time, in the order that they were asked for.

Python runs one thread at a time in any case. A crowd of threads that take turns every few
milliseconds all finish late, and the switching costs a fifth of the server's time.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from heapq import heappop, heappush
from threading import Condition, Lock, get_ident
from typing import NamedTuple


class _Waiter(NamedTuple):
    asked_at: float
    thread: int
    called: Condition  # its own, so that a turn wakes one thread and not the whole queue


class Scheduler:
    """A thread whose turn has lasted `seconds` goes on beside the next, so none can block."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._lock = Lock()
        self._waiting: list[_Waiter] = []
        self._holder: int | None = None
        self._free_at = 0.0
        self._asked_at: ContextVar[float | None] = ContextVar("asked_at", default=None)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wait for a turn, and keep it for the block."""
        asked_at = time.perf_counter()  # on Windows, `monotonic` may tick only every 16 ms
        self._take(asked_at)
        token = self._asked_at.set(asked_at)
        try:
            yield
        finally:
            self._asked_at.reset(token)
            self._give_up()

    @contextmanager
    def yielded(self) -> Iterator[None]:
        """Let others draw during a wait. This thread then goes ahead of all that came later."""
        self._give_up()
        yield
        if (asked_at := self._asked_at.get()) is not None:
            self._take(asked_at)

    def _take(self, asked_at: float) -> None:
        waiter = _Waiter(asked_at, get_ident(), Condition(self._lock))
        with self._lock:
            heappush(self._waiting, waiter)
            while (seconds := self._seconds_to_wait(waiter)) != 0:
                waiter.called.wait(seconds)
            heappop(self._waiting)
            self._holder, self._free_at = waiter.thread, time.perf_counter() + self._seconds
            self._call_next()

    def _seconds_to_wait(self, waiter: _Waiter) -> float | None:
        """None unless it is first in the queue."""
        if self._waiting[0] is not waiter:
            return None
        return max(self._free_at - time.perf_counter(), 0)

    def _give_up(self) -> None:
        with self._lock:
            if self._holder == get_ident():
                self._holder, self._free_at = None, 0.0
                self._call_next()

    def _call_next(self) -> None:
        if self._waiting:
            self._waiting[0].called.notify()
