import os
import time
from itertools import count

import psutil
import pytest

from simcore.web.workers.worker import BRIEF_NICENESS
from tests.workers.work import Gate

TIMEOUT = 30
BRIEF = os.nice(0) + BRIEF_NICENESS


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
