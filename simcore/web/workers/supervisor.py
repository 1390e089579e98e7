"""Decide which jobs run, and hold each to its real time and memory.

This is a process of its own, with one thread: it can fork safely, and no page can delay its watch.
"""

import gc
import os
import pickle
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from multiprocessing.connection import Connection, wait
from pathlib import Path
from sys import modules

import psutil

from simcore import limits
from simcore.errors import InputError, OverLimitError, WorkerLostError
from simcore.web.workers.messages import Allowance, Answer, Report, Request, Stop, result_file
from simcore.web.workers.worker import Worker

_SECONDS_BETWEEN_MEASURES = 0.015  # in which a job can take some 20 MB


class Supervisor:
    """Every job starts as brief work. One that is estimated or found to be heavy waits its turn."""

    def __init__(self, server: Connection, allowance: Allowance, folder: Path) -> None:
        self._server, self._allowance, self._folder = server, allowance, folder
        self._new: deque[Request] = deque()
        self._heavy: deque[Request] = deque()
        self._workers: list[Worker] = []
        self._dying: list[Worker] = []
        self._measured = 0.0
        self._hosts = psutil.Process(), psutil.Process(os.getppid())

    def run(self) -> None:
        """Serve until the server hangs up, and then end every worker."""
        try:
            with suppress(EOFError, ConnectionError, psutil.NoSuchProcess):
                while True:
                    self._listen()
                    if time.monotonic() - self._measured >= _SECONDS_BETWEEN_MEASURES:
                        self._enforce()
                    self._start_jobs()
        finally:
            for worker in self._workers:
                worker.end()

    @property
    def _running(self) -> dict[Worker, Request]:
        return {worker: worker.request for worker in self._workers if worker.request}

    @property
    def _idle(self) -> list[Worker]:
        return [worker for worker in self._workers if not worker.request]

    def _listen(self) -> None:
        patience = _SECONDS_BETWEEN_MEASURES if self._running or self._dying else None
        ready = wait([self._server, *(worker.connection for worker in self._workers)], patience)
        for worker in [each for each in self._workers if each.connection in ready]:
            self._hear_worker(worker)
        if self._server in ready:
            self._hear_server(self._server.recv())

    def _hear_server(self, message: Request | Stop) -> None:
        if isinstance(message, Request):
            self._new.append(message)
            return
        self._new = deque(each for each in self._new if each.job != message.job)
        self._heavy = deque(each for each in self._heavy if each.job != message.job)
        for worker, request in self._running.items():
            if request.job == message.job:
                self._end(worker)

    def _hear_worker(self, worker: Worker) -> None:
        try:
            message = worker.connection.recv()
        except (EOFError, OSError):
            self._fail(worker, WorkerLostError())
            return
        if isinstance(message, Answer):
            self._server.send(replace(message, imported=()))
            self._release(worker)
            self._load(message.imported)
        elif message.share is None and worker.request:
            self._queue_as_heavy(worker.request)
            self._release(worker)
        else:
            self._server.send(message)

    def _enforce(self) -> None:
        self._measured = time.monotonic()
        self._dying = [worker for worker in self._dying if not worker.is_gone]
        for worker in self._running:
            worker.measure()
            if worker.megabytes > self._allowance.job_megabytes:
                self._fail(worker, OverLimitError.of_memory(self._allowance.job_megabytes))
            elif worker.seconds > self._allowance.job_seconds:
                self._fail(worker, OverLimitError.of_time(self._allowance.job_seconds))
        room = self._megabytes_for_workers()
        while sum(each.megabytes for each in self._workers) > room:
            self._make_room()

    def _megabytes_for_workers(self) -> float:
        """What the server and this process leave, but always enough for one job."""
        taken = sum(process.memory_info().rss for process in self._hosts) / 1e6
        return max(self._allowance.server_megabytes - taken, self._allowance.job_megabytes)

    def _make_room(self) -> None:
        """End an idle worker, or else the dearest light job, which starts again as a heavy one."""
        if self._idle:
            self._end(self._idle[0])
            return
        light = {worker: job for worker, job in self._running.items() if not job.is_heavy}
        dearest = max(light, key=lambda worker: worker.megabytes * worker.cpu_seconds)
        self._end(dearest)
        self._queue_as_heavy(light[dearest])

    def _start_jobs(self) -> None:
        while self._new and sum(worker.is_brief for worker in self._running) < limits.BRIEF_JOBS:
            (self._idle[-1] if self._idle else self._fork()).start(self._new.popleft())
        is_taken = any(job.is_heavy for job in self._running.values())
        if self._heavy and not is_taken and not self._dying:
            self._fork().start(self._heavy.popleft())

    def _fork(self) -> Worker:
        gc.freeze()  # or a worker's first collection would copy every object's page
        others = [self._server, *(worker.connection for worker in self._workers)]
        self._workers.append(Worker(self._allowance, self._folder, others))
        return self._workers[-1]

    def _queue_as_heavy(self, request: Request) -> None:
        self._heavy.append(replace(request, is_heavy=True))
        self._server.send(Report(request.job, None))

    def _release(self, worker: Worker) -> None:
        worker.request = None
        worker.measure()
        if not worker.is_reusable:
            self._end(worker)

    def _fail(self, worker: Worker, error: InputError) -> None:
        self._end(worker)
        if worker.request:
            would_repeat = isinstance(error, OverLimitError)
            self._server.send(Answer(worker.request.job, pickle.dumps(error), True, would_repeat))

    def _end(self, worker: Worker) -> None:
        worker.end()
        self._workers.remove(worker)
        self._dying.append(worker)
        if worker.request:
            result_file(self._folder, worker.request.job).unlink(missing_ok=True)

    def _load(self, names: Iterable[str]) -> None:
        """Import what a job needed, so that later workers are born with it."""
        missing = [name for name in names if name not in modules]
        if not missing:
            return
        unwatched = list(self._running)
        for worker in unwatched:
            worker.pause()
        for name in missing:
            with suppress(ImportError):  # an extension module may go by a name that finds nothing
                import_module(name)
        for worker in unwatched:
            worker.resume()
