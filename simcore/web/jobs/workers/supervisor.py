"""Decide which jobs run, and hold each to its real time and memory.

This is a process of its own, with one thread: it can fork safely, and no page can delay its watch.
"""

import pickle
import time
from collections import deque
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import wait
from pathlib import Path

import psutil

from simcore.base import limits
from simcore.errors import InputError, OverLimitError, WorkerLostError
from simcore.web.jobs.workers.messages import Answer, Ready, Report, Request, Setup, Stop
from simcore.web.jobs.workers.pool import WorkerPool
from simcore.web.jobs.workers.system import Connection
from simcore.web.jobs.workers.worker import Worker

_SECONDS_BETWEEN_MEASURES = 0.015  # in which a job can take some 20 MB


class Supervisor:
    """Every job starts as brief work. One that is estimated or found to be heavy waits its turn."""

    def __init__(self, server: Connection, setup: Setup, folder: Path) -> None:
        self._server, self._allowance = server, setup.allowance
        self._pool = WorkerPool(server, setup, folder)
        self._brief_queue: deque[Request] = deque()
        self._heavy_queue: deque[Request] = deque()
        self._measured = 0.0

    def run(self) -> None:
        """Serve until the server hangs up, and then end every worker."""
        try:
            with suppress(EOFError, ConnectionError, psutil.NoSuchProcess):
                while True:
                    self._start_jobs()
                    self._pool.resize(self._jobs_without_workers)
                    self._listen()
                    if time.monotonic() - self._measured >= _SECONDS_BETWEEN_MEASURES:
                        self._enforce()
        finally:
            for worker in self._pool.workers:
                worker.end()

    @property
    def _running(self) -> dict[Worker, Request]:
        return {worker: worker.request for worker in self._pool.workers if worker.request}

    @property
    def _brief_jobs_due(self) -> int:
        """How many queued jobs have a free slot."""
        taken = sum(worker.has_brief_job for worker in self._pool.busy)
        return min(len(self._brief_queue), limits.BRIEF_JOBS - taken)

    @property
    def _is_heavy_job_due(self) -> bool:
        is_slot_taken = any(request.is_heavy for request in self._running.values())
        return bool(self._heavy_queue) and not is_slot_taken and not self._pool.dying

    @property
    def _jobs_without_workers(self) -> int:
        return self._brief_jobs_due + self._is_heavy_job_due

    def _start_jobs(self) -> None:
        if self._is_heavy_job_due and (worker := self._pool.for_heavy_job()):
            worker.start(self._heavy_queue.popleft())
        while self._brief_jobs_due and (worker := self._pool.for_brief_job()):
            worker.start(self._brief_queue.popleft())

    def _listen(self) -> None:
        workers = list(self._pool.workers)
        patience = _SECONDS_BETWEEN_MEASURES if self._pool.busy or self._pool.dying else None
        ready = wait([self._server, *(worker.connection for worker in workers)], patience)
        for worker in workers:
            if worker.connection in ready:
                self._hear_worker(worker)
        if self._server in ready:
            self._hear_server(self._server.recv())

    def _hear_server(self, message: Request | Stop) -> None:
        if isinstance(message, Request):
            self._brief_queue.append(message)
            return
        self._brief_queue = deque(each for each in self._brief_queue if each.job != message.job)
        self._heavy_queue = deque(each for each in self._heavy_queue if each.job != message.job)
        for worker, request in self._running.items():
            if request.job == message.job:
                self._pool.end(worker)

    def _hear_worker(self, worker: Worker) -> None:
        try:
            message = worker.connection.recv()
        except (EOFError, OSError):
            if not worker.is_ready:  # so would the next, for ever, while its job waited
                raise RuntimeError("A worker died as it started.") from None
            self._fail(worker, WorkerLostError())
            return
        if isinstance(message, Ready):
            self._pool.admit(worker)
        elif isinstance(message, Answer):
            self._server.send(replace(message, imported=()))
            self._pool.release(worker)
            self._pool.preload(message.imported)
        elif message.share is None and worker.request:
            self._queue_as_heavy(worker.request)
            self._pool.release(worker)
        else:
            self._server.send(message)

    def _enforce(self) -> None:
        self._measured = time.monotonic()
        self._pool.reap()
        for worker in self._pool.busy:
            worker.measure()
            if worker.megabytes > self._allowance.job_megabytes:
                self._fail(worker, OverLimitError.of_memory(self._allowance.job_megabytes))
            elif worker.seconds > self._allowance.job_seconds:
                self._fail(worker, OverLimitError.of_time(self._allowance.job_seconds))
        while self._pool.is_over_budget:
            self._make_room()

    def _make_room(self) -> None:
        """End a spare worker, or else the dearest light job, which starts again as a heavy one."""
        unused = [*self._pool.starting, *self._pool.idle]
        awaited = 1 if self._jobs_without_workers else 0
        light = {worker: job for worker, job in self._running.items() if not job.is_heavy}
        if len(unused) > awaited or not light:
            self._pool.end(max(unused, key=lambda worker: worker.megabytes))
            return
        dearest = max(light, key=lambda worker: worker.megabytes * worker.cpu_seconds)
        self._pool.end(dearest)
        self._queue_as_heavy(light[dearest])

    def _queue_as_heavy(self, request: Request) -> None:
        self._heavy_queue.append(replace(request, is_heavy=True))
        self._server.send(Report(request.job, None))

    def _fail(self, worker: Worker, error: InputError) -> None:
        self._pool.end(worker)
        if worker.request:
            would_repeat = isinstance(error, OverLimitError)
            self._server.send(Answer(worker.request.job, pickle.dumps(error), True, would_repeat))
