"""A spawned worker is slow to start, so a job should find one that has started already."""

import os

import psutil
import pytest

from simcore.base import limits
from simcore.errors import WorkerLostError
from simcore.web.jobs.cache import Jobs
from tests.workers import work
from tests.workers.conftest import BRIEF, is_dead, outcome, result, supervised, until

pytestmark = pytest.mark.slow


def family(client):
    return {each.pid for each in psutil.Process(client.start()).children(recursive=True)}


@pytest.fixture(scope="module")
def client():
    with supervised("spawn", server_megabytes=9999) as client:
        yield client


@pytest.fixture
def jobs(client):
    return Jobs(client, cache_bytes=0, grace_seconds=0)


def test_brief_jobs_reuse_their_workers(jobs):
    assert len({result(jobs, os.getpid) for _ in range(30)}) <= limits.SPARE_WORKERS + 1


def test_the_job_after_a_killed_one_finds_a_spare(client, jobs, gate):
    with jobs.watch((work.spin, (held := gate(),))):
        (pid,) = until(lambda: held.runs)
        until(lambda: psutil.Process(pid).nice() != BRIEF)
        spares = family(client) - {pid}
    until(lambda: is_dead(pid))
    assert result(jobs, os.getpid) in spares


def test_a_demoted_worker_is_replaced(jobs, gate):
    with jobs.watch((work.spin, (held := gate(),))) as job:
        (pid,) = until(lambda: held.runs)
        until(lambda: psutil.Process(pid).nice() != BRIEF)
        held.open()
        assert outcome(job) == 0
    until(lambda: is_dead(pid))
    assert result(jobs, work.priority) == BRIEF


def test_a_new_worker_has_the_modules_that_earlier_jobs_needed(start_method):
    def is_loaded_in_another_worker():
        with pytest.raises(WorkerLostError):
            result(jobs, os._exit, 1)
        return result(jobs, work.has_loaded, "wave")

    with supervised(start_method) as client:
        jobs = Jobs(client, cache_bytes=0)
        assert not result(jobs, work.has_loaded, "wave")
        result(jobs, work.load_and_grow, "wave")
        until(is_loaded_in_another_worker)


def test_spares_give_way_to_a_job_that_needs_their_memory(gate):
    with supervised("spawn", job_megabytes=200, server_megabytes=0) as client:
        jobs = Jobs(client)
        result(jobs, os.getpid)  # a third worker starts meanwhile
        before = family(client)
        with jobs.watch((work.wait, (held := gate(), 180))) as job:
            until(lambda: held.runs and any(map(is_dead, before)))
            held.open()
            assert outcome(job) == 180 * 10**6
        assert len(held.runs) == 1


def test_a_worker_that_cannot_start_fails_its_job_and_is_not_retried_for_ever(
    tmp_path, monkeypatch
):
    (tmp_path / "numpy.py").write_text("raise SystemExit")
    monkeypatch.syspath_prepend(tmp_path)
    with supervised("spawn") as client, pytest.raises(WorkerLostError):
        result(Jobs(client), os.getpid)
