"""One worker process, as its supervisor sees it: what it has used, and how to slow or end it."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path

import psutil

from simcore import limits
from simcore.web.workers.messages import Allowance, Request
from simcore.web.workers.serving import serve

BRIEF_NICENESS = 2  # every visitor waits for the server's one core, so no worker should take it
_NICEST = 19
# After so many times a brief job's CPU time. At each step, a job gets a smaller share of a core.
_NICENESS_AFTER = {0: BRIEF_NICENESS, 1: 14, 2: 16, 4: _NICEST}
_COPIED_MEGABYTES = 8  # pages of the supervisor's that a worker writes to, which no gauge shows
_MOST_IDLE_MEGABYTES = 50


class Worker:
    """A fork of the supervisor, so it starts in milliseconds and shares the loaded libraries."""

    def __init__(self, allowance: Allowance, folder: Path, others: Sequence[Connection]) -> None:
        """The fork closes the supervisor's `others`, or their far ends would never see an end."""
        forking = get_context("fork")
        self.connection, theirs = forking.Pipe()

        def begin() -> None:
            for inherited in (self.connection, *others):
                inherited.close()
            serve(theirs, allowance, folder)

        self._process = forking.Process(target=begin, daemon=True)
        self._process.start()
        theirs.close()
        self._gauge = psutil.Process(self._process.pid)
        # Linux gives each thread its own priority, and a group reaches them all.
        os.setpgid(self._gauge.pid, self._gauge.pid)
        self._shared_bytes = self._gauge.memory_info().rss
        self._niceness = 0
        self._lower_priority(BRIEF_NICENESS)
        self._began = self._cpu_before = self.cpu_seconds = 0.0
        self.megabytes: float = _COPIED_MEGABYTES
        self.request: Request | None = None

    def start(self, request: Request) -> None:
        """Hand over a job. If the worker has died, its connection will say so."""
        self.request = request
        self._cpu_before += self.cpu_seconds
        self._began, self.cpu_seconds = time.monotonic(), 0.0
        if request.is_heavy:
            self._lower_priority(_NICEST)
        with suppress(ConnectionError):
            self.connection.send(request)

    def measure(self) -> None:
        """Read the gauges, and lower the priority of a job that is proving dear."""
        with suppress(psutil.NoSuchProcess):
            cpu, grown = self._gauge.cpu_times(), self._gauge.memory_info().rss - self._shared_bytes
            self.cpu_seconds = max(cpu.user + cpu.system - self._cpu_before, 0)
            self.megabytes = _COPIED_MEGABYTES + max(grown, 0) / 1e6
        used = 1000 * self.cpu_seconds / limits.BRIEF_MILLISECONDS
        self._lower_priority(max(nice for after, nice in _NICENESS_AFTER.items() if used >= after))

    @property
    def seconds(self) -> float:
        """How long the job has worked. Neither a wait for a core nor a second thread counts."""
        return min(self.cpu_seconds, time.monotonic() - self._began)

    @property
    def is_brief(self) -> bool:
        """Whether it still has the priority that it began with."""
        return self._niceness == BRIEF_NICENESS

    @property
    def is_reusable(self) -> bool:
        """A process cannot get its priority back, and seldom gives back its memory."""
        return self.is_brief and self.megabytes <= _MOST_IDLE_MEGABYTES

    def pause(self) -> None:
        """Hold it still, until `resume`."""
        with suppress(psutil.NoSuchProcess):
            self._gauge.suspend()

    def resume(self) -> None:
        """Let it go on."""
        with suppress(psutil.NoSuchProcess):
            self._gauge.resume()

    def end(self) -> None:
        """Kill it, whatever it is doing."""
        self._process.kill()
        self.connection.close()

    @property
    def is_gone(self) -> bool:
        """Whether it has exited, and so has given up its memory."""
        return not self._process.is_alive()

    def _lower_priority(self, niceness: int) -> None:
        if niceness > self._niceness:
            self._niceness = niceness
            with suppress(ProcessLookupError):
                own = os.getpriority(os.PRIO_PROCESS, 0)
                os.setpriority(os.PRIO_PGRP, self._gauge.pid, min(own + niceness, _NICEST))
