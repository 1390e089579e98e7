"""The server's end: start the supervisor, send it calls, and hear how they go."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Lock, Thread

from simcore.errors import WorkerLostError
from simcore.web.workers.messages import Allowance, Answer, Report, Request, Stop

Listener = Callable[[Report | Answer], None]

# Threads do not survive a fork, and these would only spin beside the other processes.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}

CAN_RUN = hasattr(os, "fork")
CANNOT_RUN = "The dashboard needs Linux or macOS. On Windows, run it in WSL or Docker."


class Pool:
    """The supervisor starts when first needed, and again if it dies. It ends with this process."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self._lock = Lock()
        self._numbers = count()
        self._line: _Line | None = None

    def start(self) -> int:
        """Start the supervisor if it is not running, and give its process id."""
        with self._lock:
            return self._open_line().process.pid

    def submit(self, call: bytes, listener: Listener) -> int:
        """Ask for a pickled call. The listener hears its reports and its answer, on one thread."""
        with self._lock:
            job, line = next(self._numbers), self._open_line()
            line.listeners[job] = listener
            line.send(Request(job, call))
        return job

    def stop(self, job: int) -> None:
        """End a job, whether it is running or waiting. Its listener is told no more."""
        with self._lock:
            if self._line and self._line.listeners.pop(job, None):
                self._line.send(Stop(job))

    def _open_line(self) -> "_Line":
        if self._line is None:
            self._line = _Line()
            self._line.send(self._allowance)
            Thread(target=self._listen, args=[self._line], name="workers", daemon=True).start()
        return self._line

    def _listen(self, line: "_Line") -> None:
        try:
            with suppress(EOFError, ConnectionError):
                while True:
                    line.deliver(line.connection.recv())
        finally:
            line.process.terminate()
            with self._lock:
                self._line = None
            lost = pickle.dumps(WorkerLostError())
            for job, listener in line.listeners.items():
                listener(Answer(job, lost, is_error=True, would_repeat=False))
            line.connection.close()
            line.process.wait()


class _Line:
    """One supervisor, and who is listening for each of its jobs."""

    def __init__(self) -> None:
        self.listeners: dict[int, Listener] = {}
        self.connection: Connection
        self.connection, theirs = Pipe()
        # multiprocessing would run the main script again, which under Streamlit is the page.
        command = [sys.executable, "-P", "-m", __package__, str(theirs.fileno())]
        paths = os.pathsep.join(str(Path(path).resolve()) for path in sys.path)
        with theirs:
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={**os.environ, **ONE_THREAD, "PYTHONPATH": paths},
            )

    def send(self, message: Allowance | Request | Stop) -> None:
        with suppress(ConnectionError):  # the listening thread will find the line dead
            self.connection.send(message)

    def deliver(self, message: Report | Answer) -> None:
        if listener := self.listeners.get(message.job):
            listener(message)
        if isinstance(message, Answer):
            self.listeners.pop(message.job, None)
            if isinstance(message.pickled, Path):
                message.pickled.unlink()


SHARED = Pool(Allowance())
"""The dashboard's workers."""
