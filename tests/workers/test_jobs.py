"""The cache and the workers, with real processes."""

import gc
import os
import pickle
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from simcore import InputError, dice
from simcore.base import limits
from simcore.errors import OverLimitError, WorkerLostError
from simcore.web.jobs.cache import Jobs
from tests.workers import work
from tests.workers.conftest import BRIEF, LOWEST, is_dead, outcome, result, supervised, until

HEAVY = limits.HEAVY_SECONDS + 1


@pytest.fixture(scope="module")
def client(start_method):
    with supervised(
        start_method, job_megabytes=120, result_megabytes=3, server_megabytes=9999
    ) as it:
        yield it


@pytest.fixture
def jobs(client):
    return Jobs(client, cache_bytes=100_000, grace_seconds=0)


def test_identical_requests_share_one_computation_even_if_one_visitor_leaves(jobs, gate):
    call = (work.wait, (held := gate(),))
    with jobs.watch(call) as first:
        with jobs.watch(call) as second:
            assert second is first
            until(lambda: held.runs)
        held.open()
        assert outcome(first) == 0
    assert (result(jobs, work.wait, held), len(held.runs)) == (0, 1)


def test_heavy_jobs_queue_at_low_priority_while_light_ones_pass(jobs, gate):
    first, second = gate(), gate()
    with jobs.watch((work.estimated, (first, HEAVY))) as running:
        (pid,) = until(lambda: first.runs)
        assert psutil.Process(pid).nice() == LOWEST
        until(lambda: running.doing == "Waiting")
        with jobs.watch((work.estimated, (second, HEAVY))) as waiting:
            until(lambda: waiting.share is None)
            assert result(jobs, work.priority) == BRIEF != work.priority()
            assert second.runs == []
            first.open(), second.open()
            assert outcome(waiting) == 0


def test_an_estimate_refuses_before_any_work(jobs, gate):
    with pytest.raises(InputError, match=r"limit is 40\. Wait less"):
        result(jobs, work.estimated, unused := gate(), 41)
    assert unused.runs == []


def test_a_function_with_no_estimate_gets_progress(jobs, gate):
    with jobs.watch((work.report, (gate(),))) as job:
        until(lambda: job.share == 0.25)


@pytest.mark.slow
def test_work_that_proves_dear_gives_way(jobs, gate):
    gates = [gate() for _ in range(limits.BRIEF_JOBS + 1)]
    with ExitStack() as visitors:
        for each in gates:
            visitors.enter_context(jobs.watch((work.spin, (each,))))
        until(lambda: all(each.runs for each in gates))
        assert result(jobs, work.priority) == BRIEF
        until(lambda: all(psutil.Process(each.runs[0]).nice() != BRIEF for each in gates))


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, threads share one priority")
def test_every_thread_gives_way(jobs, gate):
    with jobs.watch((work.spin_on_a_thread, (held := gate(),))):
        threads = [each.id for each in psutil.Process(until(lambda: held.runs)[0]).threads()]
        until(lambda: min(os.getpriority(os.PRIO_PROCESS, each) for each in threads) > BRIEF)


def test_abandoned_work_is_killed_and_can_start_again(jobs, gate):
    silent, heavy, queued = gate(), gate(), gate()
    with jobs.watch((work.spin, (silent,))), jobs.watch((work.estimated, (heavy, HEAVY))):
        pids = until(lambda: silent.runs) + until(lambda: heavy.runs)
        with jobs.watch((work.estimated, (queued, HEAVY))) as waiting:
            until(lambda: waiting.share is None)
        until(lambda: len(jobs._running) == 2)
        result(jobs, work.priority)
    until(lambda: all(map(is_dead, pids)))
    assert result(jobs, work.estimated, heavy.open(), HEAVY) == 0
    assert queued.runs == []


@pytest.mark.slow
def test_real_time_is_limited_and_the_refusal_is_cached(start_method, gate):
    with supervised(start_method, job_seconds=0.2) as client:
        jobs, endless = Jobs(client), gate()
        with jobs.watch((work.report, (held := gate(),))) as idling:
            until(lambda: idling.share)  # by now it is past the limit, if its worker's start counts
            held.open()
            assert outcome(idling) is None
        for _ in range(2):
            with pytest.raises(OverLimitError, match=r"limit of 0\.2 seconds"):
                result(jobs, work.spin, endless)
        (pid,) = endless.runs
        until(lambda: is_dead(pid))


def test_real_memory_is_limited(jobs, gate):
    with pytest.raises(OverLimitError, match="limit of 120 MB"):
        result(jobs, work.wait, gate(), 200)
    assert result(jobs, work.wait, gate().open(), 80) == 80 * 10**6


@pytest.mark.slow
def test_jobs_that_do_not_fit_together_take_turns(start_method, gate):
    gates = [gate() for _ in range(3)]
    with ExitStack() as visitors:
        client = supervised(start_method, job_megabytes=120, server_megabytes=0)
        jobs = Jobs(visitors.enter_context(client))
        watched = [visitors.enter_context(jobs.watch((work.spin, (g, 90)))) for g in gates]
        until(lambda: any(job.share is None for job in watched))
        until(lambda: sum(not is_dead(pid) for each in gates for pid in each.runs) == 1)
        for each in gates:
            each.open()
        assert list(map(outcome, watched)) == [90 * 10**6] * 3


def test_the_cache_is_bounded_in_bytes(jobs, gate):
    gates = {name: gate() for name in "abc"}
    for name in "abacb":
        result(jobs, work.make, gates[name], 40_000)
    assert [len(each.runs) for each in gates.values()] == [1, 2, 1]


def test_a_large_result_is_cached_on_disk_and_displaces_no_small_one(jobs, gate):
    small, large = gate(), gate()
    for _ in range(2):
        assert result(jobs, work.make, small, 10) == bytes(10)
        assert result(jobs, work.make, large, 2 * 10**6) == bytes(2 * 10**6)
    assert (len(small.runs), len(large.runs)) == (1, 1)
    with pytest.raises(OverLimitError, match="limit of 3 MB"):
        result(jobs, work.make, gate(), 4 * 10**6)


def test_large_results_hold_no_file_open_and_a_lost_one_is_made_again(client, gate):
    jobs, making = Jobs(client), gate()
    result(jobs, work.make, making, 10)
    opened = len(psutil.Process().open_files())
    stored = []
    for size in range(2 * 10**6, 2 * 10**6 + 5):
        with jobs.watch((work.make, (making, size))) as job:
            stored.append(until(lambda job=job: job.stored))
    assert len(psutil.Process().open_files()) == opened
    files = [each._pickled for each in stored]
    files[0].unlink()
    assert result(jobs, work.make, making, 2 * 10**6) == bytes(2 * 10**6)
    assert len(making.runs) == 7
    del jobs, job, stored
    until(lambda: gc.collect() >= 0 and not any(file.exists() for file in files))


def test_a_refusal_arrives_whole_and_is_cached(jobs, gate):
    refusing = gate()
    for _ in range(2):
        with pytest.raises(work.FussyError, match=r"^Line 7: no$") as refusal:
            result(jobs, work.refuse, refusing)
        assert refusal.value.line == 7
    assert len(refusing.runs) == 1
    with pytest.raises(dice.NotationError) as slip:
        result(jobs, dice.parse, "2d6+?")
    assert slip.value.position == 4


def test_a_bug_arrives_with_its_traceback_and_is_not_cached(jobs, gate):
    faulty = gate()
    for _ in range(2):
        with pytest.raises(RuntimeError, match=r"(?s)in divide.*ZeroDivisionError"):
            result(jobs, work.divide, faulty)
    assert len(faulty.runs) == 2


def test_a_dead_worker_costs_one_message(jobs, gate):
    doomed, other = gate(), gate()
    with jobs.watch((work.wait, (doomed,))) as lost, jobs.watch((work.wait, (other,))) as spared:
        psutil.Process(until(lambda: doomed.runs)[0]).kill()
        with pytest.raises(WorkerLostError, match="stopped unexpectedly"):
            outcome(lost)
        other.open()
        assert outcome(spared) == 0
    assert result(jobs, work.wait, doomed.open()) == 0


@pytest.mark.slow
def test_a_dead_supervisor_takes_its_workers_and_is_replaced(client, jobs, gate):
    with jobs.watch((work.spin, (held := gate(),))) as lost:
        (pid,) = until(lambda: held.runs)
        psutil.Process(client.start()).kill()
        with pytest.raises(WorkerLostError):
            outcome(lost)
    until(lambda: is_dead(pid))
    assert result(jobs, work.spin, held.open()) == 0


SERVER = """
import pickle, sys
from simcore.web.jobs.workers.client import Allowance, Client
from tests.workers import work
call = work.spin, (pickle.loads(bytes.fromhex(sys.argv[2])),)
Client(Allowance(), sys.argv[1]).submit(pickle.dumps(call), print)
input()
"""


@pytest.mark.slow
def test_no_process_outlives_a_killed_server(start_method, gate):
    command = [sys.executable, "-c", SERVER, start_method, pickle.dumps(held := gate()).hex()]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdin=subprocess.PIPE) as server:
        until(lambda: held.runs)
        family = [each.pid for each in psutil.Process(server.pid).children(recursive=True)]
        server.kill()
    assert held.runs[0] in family
    until(lambda: all(map(is_dead, family)))
