"""The server's shared jobs. Events order these tests; timeouts only keep a failure from hanging."""

from concurrent.futures import CancelledError
from threading import Event

import pytest

from simcore import InputError
from simcore.web.jobs import Jobs

TIMEOUT = 30


class Gate:
    """Work that runs until it is let through."""

    def __init__(self):
        self.started, self.release, self.runs = Event(), Event(), 0

    def __call__(self, progress):
        self.runs += 1
        self.started.set()
        while not self.release.wait(0.005):
            progress(0.5)
        return "done"


@pytest.fixture
def jobs():
    return Jobs(cache_bytes=100_000, grace_seconds=0)


def result(jobs, key, work, heavy=False):
    with jobs.watch(key, work, heavy) as job:
        return job.future.result(TIMEOUT)


def test_identical_requests_share_one_computation_even_if_one_visitor_leaves(jobs):
    work = Gate()
    with jobs.watch("key", work, True) as first:
        with jobs.watch("key", work, True) as second:
            assert second is first
            assert work.started.wait(TIMEOUT)
        work.release.set()
        assert first.future.result(TIMEOUT) == "done"
    assert (result(jobs, "key", work), work.runs) == ("done", 1)


def test_heavy_jobs_queue_while_light_ones_pass(jobs):
    first, second = Gate(), Gate()
    with jobs.watch(1, first, True), jobs.watch(2, second, True) as waiting:
        assert first.started.wait(TIMEOUT)
        assert result(jobs, 3, lambda _: "light") == "light"
        assert (waiting.share, second.runs) == (None, 0)
        first.release.set()
        second.release.set()
        assert waiting.future.result(TIMEOUT) == "done"


def test_a_job_stops_when_nobody_waits_and_can_start_again(jobs):
    running, queued = Gate(), Gate()
    with jobs.watch(1, running, True) as first, jobs.watch(2, queued, True) as second:
        assert running.started.wait(TIMEOUT)
    for job in (first, second):
        with pytest.raises(CancelledError):
            job.future.result(TIMEOUT)
    assert queued.runs == 0
    running.release.set()
    assert result(jobs, 1, running, heavy=True) == "done"


def test_the_cache_is_bounded_in_bytes(jobs):
    computed = []

    def fetch(key, size):
        result(jobs, key, lambda _: computed.append(key) or bytes(size))

    for key, size in ["a", 10_000], ["b", 10_000], ["a", 10_000], ["c", 10_000], ["b", 10_000]:
        fetch(key, size)
    fetch("huge", 1_000_000)
    fetch("huge", 1_000_000)
    assert computed == ["a", "b", "c", "b", "huge", "huge"]


def test_an_error_reaches_the_visitor_and_is_not_cached(jobs):
    def refuse(_progress):
        raise InputError("no")

    with pytest.raises(InputError):
        result(jobs, "key", refuse)
    assert result(jobs, "key", lambda _: "yes") == "yes"
