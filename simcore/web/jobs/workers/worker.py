"""One worker process, as its supervisor sees it: what it has used, and how to slow or end it."""

import time
from contextlib import suppress
from multiprocessing.process import BaseProcess

import psutil

from simcore.base import limits
from simcore.web.jobs.workers import system
from simcore.web.jobs.workers.messages import Request
from simcore.web.jobs.workers.system import BRIEF_NICENESS, NICEST, Connection

# After so many times a brief job's CPU time. At each step, a job gets a smaller share of a core.
_NICENESS_AFTER = {0: BRIEF_NICENESS, 1: 14, 2: 16, 4: NICEST}
# Pages of the supervisor's that a fork writes to, which no gauge shows. A spawned worker is
# charged the same, so that a job has the same room on every system.
LEAST_MEGABYTES = 8


class Worker:
    """Its time and memory are counted from when it is ready, so no job pays for its start."""

    def __init__(self, process: BaseProcess, connection: Connection) -> None:
        self._process, self.connection = process, connection
        self._gauge = psutil.Process(process.pid)
        self._niceness = BRIEF_NICENESS
        self._began = self._cpu_before = self.cpu_seconds = self.ready_megabytes = 0.0
        self.megabytes: float = LEAST_MEGABYTES
        self.peak_megabytes: float = LEAST_MEGABYTES  # during its job
        self.is_ready = False
        self.request: Request | None = None

    def mark_ready(self) -> None:
        """It has loaded the library."""
        self.is_ready = True
        with suppress(psutil.Error):
            self._cpu_before, self.ready_megabytes = self._read_gauges()

    def start(self, request: Request) -> None:
        """Hand over a job. If the worker has died, its connection will say so."""
        self.request = request
        self._cpu_before += self.cpu_seconds
        self._began, self.cpu_seconds = time.monotonic(), 0.0
        if request.is_heavy:
            self._lower_priority(NICEST)
        with suppress(OSError):
            self.connection.send(request)

    def finish(self) -> None:
        """Its job is over."""
        self.request = None
        self.measure()
        self.peak_megabytes = self.megabytes

    def measure(self) -> None:
        """Read the gauges, and lower the priority of a job that is proving dear."""
        with suppress(psutil.Error):
            cpu_seconds, megabytes = self._read_gauges()
            self.cpu_seconds = max(cpu_seconds - self._cpu_before, 0)
            self.megabytes = LEAST_MEGABYTES + max(megabytes - self.ready_megabytes, 0)
            self.peak_megabytes = max(self.peak_megabytes, self.megabytes)
        used = 1000 * self.cpu_seconds / limits.BRIEF_MILLISECONDS
        self._lower_priority(max(nice for after, nice in _NICENESS_AFTER.items() if used >= after))

    @property
    def seconds(self) -> float:
        """How long the job has worked. Neither a wait for a core nor a second thread counts."""
        return min(self.cpu_seconds, time.monotonic() - self._began)

    @property
    def has_brief_job(self) -> bool:
        """Whether it takes up one of the slots for brief work."""
        is_light = self.request is not None and not self.request.is_heavy
        return is_light and 1000 * self.cpu_seconds < limits.BRIEF_MILLISECONDS

    @property
    def is_demoted(self) -> bool:
        """Whether it has lost the priority that it began with, which Unix does not give back."""
        return self._niceness > BRIEF_NICENESS

    def pause(self) -> None:
        """Hold it still, until `resume`."""
        with suppress(psutil.Error):
            self._gauge.suspend()

    def resume(self) -> None:
        """Let it go on."""
        with suppress(psutil.Error):
            self._gauge.resume()

    def end(self) -> None:
        """Kill it, whatever it is doing."""
        with suppress(PermissionError):  # on Windows, if it is already on its way out
            self._process.kill()
        self.connection.close()

    @property
    def is_gone(self) -> bool:
        """Whether it has exited, and so has given up its memory and its files."""
        return not self._process.is_alive()

    def _read_gauges(self) -> tuple[float, float]:
        cpu = self._gauge.cpu_times()
        return cpu.user + cpu.system, self._gauge.memory_info().rss / 1e6

    def _lower_priority(self, niceness: int) -> None:
        if niceness > self._niceness:
            self._niceness = niceness
            system.lower_priority(self._gauge.pid, niceness)
