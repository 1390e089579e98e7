"""The supervisor's worker processes: which to start, which to reuse, and what they take up.

A forked worker starts in milliseconds, and shares the library that the supervisor has loaded. A
spawned one takes a second or so to load a copy of its own, so spares are started ahead of need.
"""

import gc
import multiprocessing
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import psutil

from simcore.base import limits
from simcore.web.jobs.workers import library
from simcore.web.jobs.workers.messages import Setup, result_file
from simcore.web.jobs.workers.serving import serve
from simcore.web.jobs.workers.system import Connection
from simcore.web.jobs.workers.worker import LEAST_MEGABYTES, Worker

_MOST_IDLE_MEGABYTES = 50  # a process seldom gives back its memory
_MOST_MEGABYTES_BEFORE_HEAVY = 20  # since what earlier jobs left counts against a job's limit


class WorkerPool:
    """Each worker is starting, idle or busy, until it is ended."""

    def __init__(self, server: Connection, setup: Setup, folder: Path) -> None:
        self._server, self._allowance, self._folder = server, setup.allowance, folder
        multiprocessing.set_start_method(setup.start_method)
        self._forks = setup.start_method == "fork"
        self._spares = 0 if self._forks else limits.SPARE_WORKERS
        self._hosts = psutil.Process(), psutil.Process(setup.server_pid)
        self._modules: list[str] = []  # that jobs have needed, in the order that they loaded
        self._library_megabytes = 0.0  # of a worker's own copy
        self.workers: list[Worker] = []
        self.dying: list[Worker] = []
        if self._forks:
            library.warm_up()

    @property
    def starting(self) -> list[Worker]:
        """Those that are still loading."""
        return [worker for worker in self.workers if not worker.is_ready]

    @property
    def idle(self) -> list[Worker]:
        """Those that could take a job now."""
        return [worker for worker in self.workers if worker.is_ready and not worker.request]

    @property
    def busy(self) -> list[Worker]:
        """Those that have a job."""
        return [worker for worker in self.workers if worker.request]

    def for_brief_job(self) -> Worker | None:
        """An idle worker. Even a demoted one is quicker than waiting for another to start."""
        return min(self.idle, key=lambda worker: worker.is_demoted, default=None)

    def for_heavy_job(self) -> Worker | None:
        """An idle worker with room to grow, and with no priority to lose if there is one."""
        lean = [each for each in self.idle if each.megabytes <= _MOST_MEGABYTES_BEFORE_HEAVY]
        return max(lean, key=lambda worker: worker.is_demoted, default=None)

    def resize(self, waiting: int) -> None:
        """Start workers for so many waiting jobs, and spares. End those that spares replace."""
        fresh = [worker for worker in self.idle if not worker.is_demoted]
        wanted = waiting + max(self._spares - len(fresh), 0)
        if waiting and not self.starting:
            self._start()  # even if a dear job has to make room for it
        while len(self.starting) < wanted and self._has_room_for_another():
            self._start()
        if len(fresh) >= self._spares:
            for worker in [each for each in self.idle if each.is_demoted]:
                self.end(worker)

    def admit(self, worker: Worker) -> None:
        """A worker has said that it is ready."""
        worker.mark_ready()
        if not self._forks:
            self._library_megabytes = max(self._library_megabytes, worker.ready_megabytes)

    def release(self, worker: Worker) -> None:
        """Keep a worker for another job, unless its last has left it too large."""
        worker.finish()
        is_replaceable = worker.is_demoted and self._forks
        if is_replaceable or worker.megabytes > _MOST_IDLE_MEGABYTES:
            self.end(worker)

    def end(self, worker: Worker) -> None:
        """Kill a worker. It is dying until `reap` finds it gone."""
        worker.end()
        self.workers.remove(worker)
        self.dying.append(worker)

    def reap(self) -> None:
        """Forget those that have exited, and delete any result that they were writing."""
        for worker in [each for each in self.dying if each.is_gone]:
            self.dying.remove(worker)
            if worker.request:
                result_file(self._folder, worker.request.job).unlink(missing_ok=True)

    @property
    def is_over_budget(self) -> bool:
        """Whether a worker must go, to keep the server within its memory."""
        return self._megabytes_left([worker.megabytes for worker in self.workers]) < 0

    def preload(self, names: Iterable[str]) -> None:
        """Have later workers start with the modules that a job had to load."""
        missing = [name for name in names if name not in self._modules]
        self._modules += missing
        if missing and self._forks:
            unwatched = self.busy
            for worker in unwatched:
                worker.pause()
            library.load(missing)
            for worker in unwatched:
                worker.resume()

    def _has_room_for_another(self) -> bool:
        """By their peaks, or a job that swells and shrinks would have spares come and go."""
        peaks = [worker.peak_megabytes for worker in self.workers]
        return self._megabytes_left([*peaks, LEAST_MEGABYTES]) >= 0

    def _megabytes_left(self, workers: list[float]) -> float:
        """Whatever the server takes, there is room for one job, and for a second worker to load."""
        hosts = sum(process.memory_info().rss for process in self._hosts) / 1e6
        least = self._allowance.job_megabytes + 2 * self._library_megabytes
        budget = max(self._allowance.server_megabytes - hosts, least)
        return budget - sum(workers) - len(workers) * self._library_megabytes

    def _start(self) -> None:
        ours, theirs = multiprocessing.Pipe()
        if self._forks:
            gc.freeze()  # or a worker's first collection would copy every object's page
            inherited = [ours, self._server, *(worker.connection for worker in self.workers)]
            prepare = partial(_close_all, inherited)
        else:
            prepare = partial(library.warm_up, self._modules)
        arguments = theirs, prepare, self._allowance, self._folder
        process = multiprocessing.Process(target=serve, args=arguments, daemon=True)
        with theirs:
            process.start()
        self.workers.append(Worker(process, ours))


def _close_all(inherited: Iterable[Connection]) -> None:
    """A fork must close the supervisor's connections, or their far ends would never see an end."""
    for connection in inherited:
        connection.close()
