"""Time work in a process of its own, so that every cache is cold, turn about with its peer."""

import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from simcore import Estimate

Answer = float | Estimate
Timed = Callable[[], Answer]
Work = Callable[[], Timed]
"""Does the imports, which are not timed, and returns the work that is."""


class Measurement(NamedTuple):
    seconds: float
    cpu_seconds: float  # over all threads
    megabytes: float  # the whole process at its peak
    answer: Answer


class Race(NamedTuple):
    """The same work done by the product and by a peer."""

    name: str
    work: Work
    peer_name: str
    peer: Work
    runs: int = 5
    peer_share: float = 1  # a peer whose time grows in step with the games may play only some


def measure(work: Work) -> Measurement:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_run, work).result()


def take_turns(race: Race) -> list[tuple[Measurement, Measurement]]:
    """Pairs of runs, ours and then the peer's, so that both meet the machine in the same mood."""
    pairs = []
    for _ in range(race.runs):
        ours, theirs = measure(race.work), measure(race.peer)
        seconds, cpu_seconds = (each / race.peer_share for each in theirs[:2])
        pairs.append((ours, theirs._replace(seconds=seconds, cpu_seconds=cpu_seconds)))
    return pairs


def agree(ours: Answer, theirs: Answer) -> bool:
    """Within five standard errors, or for exact answers within Storm's precision."""
    variance = sum(each.error**2 for each in (ours, theirs) if isinstance(each, Estimate))
    return bool(abs(float(ours) - float(theirs)) <= 5 * variance**0.5 + 1e-5 * abs(float(ours)))


def _run(work: Work) -> Measurement:
    timed = work()
    start, cpu_start = time.perf_counter(), time.process_time()
    answer = timed()
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
    return Measurement(seconds, cpu_seconds, _peak_megabytes(), answer)


def _peak_megabytes() -> float:
    if sys.platform == "linux":  # where `ru_maxrss` starts from the parent's peak
        kilobytes = Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
        return int(kilobytes) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
