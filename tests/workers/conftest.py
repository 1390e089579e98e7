import time
from contextlib import contextmanager
from itertools import count

import psutil
import pytest

from simcore.web.jobs.workers.client import Client
from simcore.web.jobs.workers.messages import Allowance
from simcore.web.jobs.workers.system import BRIEF_NICENESS, NICEST, START_METHOD
from tests.workers.work import Gate

TIMEOUT = 30
if psutil.WINDOWS:
    BRIEF, LOWEST = psutil.BELOW_NORMAL_PRIORITY_CLASS, psutil.IDLE_PRIORITY_CLASS
else:
    BRIEF, LOWEST = psutil.Process().nice() + BRIEF_NICENESS, NICEST


def until(condition):
    """Events order these tests. The timeout only keeps a failure from hanging."""
    deadline = time.monotonic() + TIMEOUT
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return found


def is_dead(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def supervised(start_method, **allowance):
    client = Client(Allowance(**allowance), start_method)
    try:
        yield client
    finally:
        psutil.Process(client.start()).terminate()


def outcome(job):
    return until(lambda: job.stored).load()


def result(jobs, function, *arguments):
    with jobs.watch((function, arguments)) as job:
        return outcome(job)


@pytest.fixture(scope="module", params=sorted({START_METHOD, "spawn"}))
def start_method(request):
    """This system's own, and the one that Windows and macOS use."""
    return request.param


@pytest.fixture
def gate(tmp_path):
    """Makes gates, and opens them all afterwards."""
    gates, numbers = [], count()

    def new():
        gates.append(Gate(tmp_path / str(next(numbers))))
        return gates[-1]

    yield new
    for each in gates:
        each.open()
