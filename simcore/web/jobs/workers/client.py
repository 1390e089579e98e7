"""The server's end: start the supervisor, send it calls, and hear how they go."""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from multiprocessing import Pipe
from pathlib import Path
from threading import Lock, Thread

from simcore.errors import WorkerLostError
from simcore.web.jobs.workers.messages import Allowance, Answer, Report, Request, Setup, Stop
from simcore.web.jobs.workers.system import START_METHOD, StartMethod, start_with_pipe

Listener = Callable[[Report | Answer], None]

# Threads do not survive a fork, and these would only spin beside the other processes.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}


class Client:
    """The supervisor starts when first needed, and again if it dies. It ends with this process."""

    def __init__(self, allowance: Allowance, start_method: StartMethod = START_METHOD) -> None:
        self._setup = Setup(allowance, start_method, os.getpid())
        self._lock = Lock()
        self._numbers = count()
        self._channel: _Channel | None = None

    def start(self) -> int:
        """Start the supervisor if it is not running, and give its process id."""
        with self._lock:
            return self._open_channel().process.pid

    def submit(self, call: bytes, listener: Listener) -> int:
        """Ask for a pickled call. The listener hears its reports and its answer, on one thread."""
        with self._lock:
            job, channel = next(self._numbers), self._open_channel()
            channel.listeners[job] = listener
            channel.send(Request(job, call))
        return job

    def stop(self, job: int) -> None:
        """End a job, whether it is running or waiting. Its listener is told no more."""
        with self._lock:
            if self._channel and self._channel.listeners.pop(job, None):
                self._channel.send(Stop(job))

    def _open_channel(self) -> "_Channel":
        if self._channel is None:
            self._channel = _Channel()
            self._channel.send(self._setup)
            Thread(target=self._listen, args=[self._channel], name="workers", daemon=True).start()
        return self._channel

    def _listen(self, channel: "_Channel") -> None:
        try:
            with suppress(EOFError, ConnectionError):
                while True:
                    channel.deliver(channel.connection.recv())
        finally:
            channel.process.terminate()
            with self._lock:
                self._channel = None
            lost = pickle.dumps(WorkerLostError())
            for job, listener in channel.listeners.items():
                listener(Answer(job, lost, is_error=True, would_repeat=False))
            channel.connection.close()
            channel.process.wait()


class _Channel:
    """One supervisor, and who is listening for each of its jobs."""

    def __init__(self) -> None:
        self.listeners: dict[int, Listener] = {}
        self.connection, theirs = Pipe()
        # multiprocessing would run the main script again, which under Streamlit is the page.
        command = [sys.executable, "-P", "-m", __package__, str(theirs.fileno())]
        paths = os.pathsep.join(str(Path(path).resolve()) for path in sys.path)
        environment = {**os.environ, **ONE_THREAD, "PYTHONPATH": paths}
        with theirs:
            self.process = start_with_pipe(command, environment, theirs)

    def send(self, message: Setup | Request | Stop) -> None:
        with suppress(OSError):  # the listening thread will find the channel dead
            self.connection.send(message)

    def deliver(self, message: Report | Answer) -> None:
        if listener := self.listeners.get(message.job):
            listener(message)
        elif isinstance(message, Answer) and isinstance(message.pickled, Path):
            message.pickled.unlink()  # its job was stopped just too late
        if isinstance(message, Answer):
            self.listeners.pop(message.job, None)


SHARED = Client(Allowance())
"""The dashboard's workers."""
