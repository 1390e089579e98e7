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
from threading import Event, Lock, Timer
from typing import Any

from cachetools import LRUCache

from simcore.base import limits
from simcore.web.jobs.workers.client import Client
from simcore.web.jobs.workers.messages import Answer, Report
from simcore.web.jobs.workers.system import open_for_deletion

Call = tuple[Callable[..., Any], tuple[Hashable, ...]]

_KEY_BYTES_PER_PICKLED_BYTE = 10  # a key stays alive as small objects, far larger than its pickle


class Stored:
    """How a job ended, kept as a pickle. A large one waits in a file that has no name."""

    def __init__(self, answer: Answer) -> None:
        pickled = answer.pickled
        self._is_error, self._lock = answer.is_error, Lock()
        self._pickled = open_for_deletion(pickled) if isinstance(pickled, Path) else pickled
        self.size = pickled.stat().st_size if isinstance(pickled, Path) else len(pickled)
        self.is_large = isinstance(pickled, Path)

    def load(self) -> Any:
        """A fresh copy of the result, or else the job's error, raised."""
        if isinstance(self._pickled, bytes):
            loaded = pickle.loads(self._pickled)
        else:
            with self._lock:
                self._pickled.seek(0)
                loaded = pickle.load(self._pickled)
        if self._is_error:
            raise loaded
        return loaded

    def __del__(self) -> None:
        if not isinstance(self._pickled, bytes):
            self._pickled.close()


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
        self._lock = Lock()
        self._running: dict[Call, Job] = {}
        self._small = _cache(cache_bytes)
        self._large = _cache(limits.DISK_CACHE_MEGABYTES * 10**6)

    @contextmanager
    def watch(self, call: Call) -> Iterator[Job]:
        """The job for a call, started if need be, and kept alive while the block runs."""
        with self._lock:
            cached = self._small.get(call) or self._large.get(call)
            job = Job(cached[0]) if cached else self._running.get(call) or Job()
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
