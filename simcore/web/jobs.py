"""Share one server between visitors.

Results are cached within a byte budget, and identical requests share one computation. Heavy jobs
queue, so that their memory cannot add up. A job stops once nobody is waiting for it.
"""

import pickle
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache

from simcore import limits
from simcore.batches import Progress

Work = Callable[[Progress], Any]

_LIVE_BYTES_PER_PICKLED_BYTE = 4  # Python's small objects are far larger than their pickles


class _AbandonedError(Exception):
    pass


@dataclass
class Job:
    """One computation, and who is waiting for it."""

    future: Future[Any] = field(default_factory=Future)
    share: float | None = None  # None while it waits its turn
    watchers: int = 0
    last_left: float = 0


class Jobs:
    """The server's cache and queues."""

    def __init__(self, cache_bytes: int, grace_seconds: float = 0.5) -> None:
        """The grace lets a job outlive the gap between two runs of the same page."""
        self._grace = grace_seconds
        self._lock = threading.Lock()
        self._running: dict[Hashable, Job] = {}
        self._cache: LRUCache[Hashable, tuple[Any, int]] = LRUCache(cache_bytes, lambda e: e[1])
        self._heavy = ThreadPoolExecutor(limits.HEAVY_JOBS, "heavy")
        self._light = ThreadPoolExecutor(limits.LIGHT_JOBS, "light")

    @contextmanager
    def watch(self, key: Hashable, work: Work, heavy: bool) -> Iterator[Job]:
        """The job for a key, started if need be, and kept alive while the block runs."""
        with self._lock:
            job = self._running.get(key) or Job()
            job.watchers += 1
            if key in self._cache:
                job.future.set_result(self._cache[key][0])
            elif key not in self._running:
                self._running[key] = job
                (self._heavy if heavy else self._light).submit(self._run, key, job, work)
        try:
            yield job
        finally:
            with self._lock:
                job.watchers -= 1
                job.last_left = time.monotonic()

    def _run(self, key: Hashable, job: Job, work: Work) -> None:
        def progress(share: float) -> None:
            with self._lock:
                job.share = share
                if not job.watchers and time.monotonic() - job.last_left >= self._grace:
                    del self._running[key]  # under the lock, so that nobody joins a dying job
                    raise _AbandonedError

        try:
            progress(0)
            result = work(progress)
            size = _LIVE_BYTES_PER_PICKLED_BYTE * len(pickle.dumps((key, result)))
        except _AbandonedError:
            job.future.cancel()
        except Exception as error:
            with self._lock:
                del self._running[key]
            job.future.set_exception(error)
        else:
            with self._lock:
                with suppress(ValueError):  # too large to cache at all
                    self._cache[key] = (result, size)
                del self._running[key]
            job.future.set_result(result)
