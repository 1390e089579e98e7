"""What a worker does: take a call, make it, and send back the result."""

import inspect
import os
import pickle
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import parent_process
from pathlib import Path
from threading import Lock, Thread
from typing import Any

from simcore.base import limits
from simcore.base.operations import cost_of
from simcore.errors import InputError, OverLimitError
from simcore.web.jobs.workers.messages import Allowance, Answer, Ready, Report, Request, result_file
from simcore.web.jobs.workers.system import Connection, lower_own_priority

_SECONDS_BETWEEN_REPORTS = 0.1


class _HeavyError(Exception):
    """The estimate says that this job must wait for the heavy slot."""


def serve(
    supervisor: Connection, prepare: Callable[[], None], allowance: Allowance, folder: Path
) -> None:
    """Answer requests for as long as the supervisor lives."""
    lower_own_priority()
    Thread(target=_exit_with_supervisor, daemon=True).start()
    prepare()
    with suppress(EOFError, ConnectionError):
        supervisor.send(Ready())
        while True:
            request = supervisor.recv()
            try:
                supervisor.send(_answer(request, supervisor, allowance, folder))
            except _HeavyError:
                supervisor.send(Report(request.job, None))


def _exit_with_supervisor() -> None:
    if supervisor := parent_process():
        supervisor.join()
        os._exit(1)


def _answer(request: Request, supervisor: Connection, allowance: Allowance, folder: Path) -> Answer:
    modules_before = len(sys.modules)
    is_error, would_repeat = True, True
    pickled: bytes | Path
    try:
        pickled = _packed(_call(request, supervisor), result_file(folder, request.job), allowance)
        is_error = False
    except InputError as refusal:
        pickled = pickle.dumps(refusal)
    except MemoryError:
        pickled = pickle.dumps(OverLimitError.of_memory(allowance.job_megabytes))
    except _HeavyError:
        raise
    except Exception:
        fault = RuntimeError(f"A job failed in its worker.\n{traceback.format_exc()}")
        pickled, would_repeat = pickle.dumps(fault), False
    imported = tuple(sys.modules)[modules_before:]
    return Answer(request.job, pickled, is_error, would_repeat, imported)


def _call(request: Request, supervisor: Connection) -> object:
    function, arguments = pickle.loads(request.call)
    # An estimate is made here and not by the page, since it may have dice to read.
    cost = cost_of(function, *arguments)
    if cost:
        cost.check(limits.PAGE_SECONDS)
        if not request.is_heavy and (cost.bulky or cost.seconds > limits.HEAVY_SECONDS):
            raise _HeavyError
    progress = _Progress(supervisor, request.job, cost.doing if cost else "")
    if request.is_heavy:
        progress.send(0)
    if _takes_progress(function):
        return function(*arguments, progress=progress)
    return function(*arguments)


def _takes_progress(function: Callable[..., Any]) -> bool:
    try:
        return "progress" in inspect.signature(function).parameters
    except ValueError:  # some built-in functions have no signature
        return False


class _Progress:
    """Passes on a few reports a second, from any thread."""

    def __init__(self, supervisor: Connection, job: int, doing: str) -> None:
        self._supervisor, self._job, self._doing = supervisor, job, doing
        self._lock, self._last = Lock(), time.monotonic()

    def __call__(self, share: float) -> None:
        if time.monotonic() - self._last > _SECONDS_BETWEEN_REPORTS:
            self.send(share)

    def send(self, share: float) -> None:
        with self._lock:
            self._last = time.monotonic()
            self._supervisor.send(Report(self._job, float(share), self._doing))


def _packed(result: object, file: Path, allowance: Allowance) -> bytes | Path:
    pickled = pickle.dumps(result, pickle.HIGHEST_PROTOCOL)
    if len(pickled) > allowance.result_megabytes * 1e6:
        raise OverLimitError(
            f"The answer to that passes the limit of {allowance.result_megabytes:g} MB. "
            "Ask for something smaller."
        )
    if len(pickled) <= limits.LARGE_RESULT_MEGABYTES * 1e6:
        return pickled
    file.write_bytes(pickled)
    return file
