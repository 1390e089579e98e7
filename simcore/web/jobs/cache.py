"""Share the workers between visitors.

Results and refusals are cached, and identical requests share one computation. A job is ended once
nobody is waiting for it.
"""

import pickle
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Event, RLock, Timer
from typing import Any
from weakref import finalize

from cachetools import LRUCache

from simcore.base import limits
from simcore.errors import WorkerLostError
from simcore.web.jobs.workers.client import Client
from simcore.web.jobs.workers.messages import Answer, Report

Call = tuple[Callable[..., Any], tuple[Hashable, ...]]

_KEY_BYTES_PER_PICKLED_BYTE = 10  # a key stays alive as small objects, far larger than its pickle


class Stored:
    """How a job ended, kept as a pickle. A large one waits in a file, which goes when this does."""

    def __init__(self, answer: Answer) -> None:
        self._pickled, self._is_error = answer.pickled, answer.is_error
        self.is_large = isinstance(answer.pickled, Path)
        if isinstance(answer.pickled, Path):
            self.size = answer.pickled.stat().st_size
            finalize(self, answer.pickled.unlink, missing_ok=True)
        else:
            self.size = len(answer.pickled)

    @property
    def is_lost(self) -> bool:
        """A supervisor takes its files with it, and so may whatever tidies temporary folders."""
        return isinstance(self._pickled, Path) and not self._pickled.exists()

    def load(self) -> Any:
        """A fresh copy of the result, or else the job's error, raised."""
        if isinstance(self._pickled, bytes):
            loaded = pickle.loads(self._pickled)
        elif self.is_lost:
            raise WorkerLostError
        else:
            with self._pickled.open("rb") as file:
                loaded = pickle.load(file)
        if self._is_error:
            raise loaded
        return loaded


@dataclass
class Job:
    """One computation, and who is waiting for it."""

    stored: Stored | None = None
    ended: Event = field(default_factory=Event)
    share: float | None = 0  # None while it waits for the heavy slot
    doing: str = ""
    watchers: int = 0
    number: int | None = None
    departures: int = 0


class Jobs:
    """The server's cache, in front of its workers."""

    def __init__(
        self,
        workers: Client,
        cache_bytes: int = limits.CACHE_MEGABYTES * 10**6,
        grace_seconds: float = 0.4,
    ) -> None:
        """The grace lets a job outlive the gap between two runs of the same page."""
        self._workers, self._grace = workers, grace_seconds
        self._lock = RLock()
        self._running: dict[Call, Job] = {}
        self._small = _cache(cache_bytes)
        self._large = _cache(limits.DISK_CACHE_MEGABYTES * 10**6)

    def cached(self, call: Call) -> Stored | None:
        """How the call ended, if that is still known."""
        with self._lock:
            entry = self._small.get(call) or self._large.get(call)
        return entry[0] if entry and not entry[0].is_lost else None

    @contextmanager
    def watch(self, call: Call) -> Iterator[Job]:
        """The job for a call, started if need be, and kept alive while the block runs."""
        with self._lock:
            cached = self.cached(call)
            job = Job(cached) if cached else self._running.get(call) or Job()
            is_new = not cached and call not in self._running
            if is_new:
                pickled = pickle.dumps(call)
                self._running[call] = job
            job.watchers += 1
        try:
            if is_new:
                job.number = self._workers.submit(pickled, partial(self._hear, call, job, pickled))
            yield job
        finally:
            self._leave(call, job)

    def _hear(self, call: Call, job: Job, pickled: bytes, message: Report | Answer) -> None:
        if isinstance(message, Report):
            job.share, job.doing = message.share, message.doing
            return
        stored = Stored(message)
        size = stored.size + _KEY_BYTES_PER_PICKLED_BYTE * len(pickled)
        cache = self._large if stored.is_large else self._small
        with self._lock:
            if message.would_repeat and size <= cache.maxsize:
                cache[call] = (stored, size)
            if self._running.get(call) is job:
                del self._running[call]
            job.stored = stored
        job.ended.set()

    def _leave(self, call: Call, job: Job) -> None:
        with self._lock:
            job.watchers -= 1
            job.departures += 1
            if job.watchers or job.stored:
                return
            timer = Timer(self._grace, self._abandon, [call, job, job.departures])
        timer.daemon = True
        timer.start()

    def _abandon(self, call: Call, job: Job, departures: int) -> None:
        with self._lock:
            if job.watchers or job.stored or job.departures != departures:
                return
            del self._running[call]  # under the lock, so that nobody joins a dying job
        if job.number is not None:
            self._workers.stop(job.number)


def _cache(most_bytes: int) -> LRUCache[Call, tuple[Stored, int]]:
    return LRUCache(most_bytes, lambda entry: entry[1])
