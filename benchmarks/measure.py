"""Time one piece of work in a process of its own, so that every cache is cold."""

import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import NamedTuple

from simcore import Estimate

Answer = float | Estimate
Work = Callable[[], Callable[[], Answer]]
"""Does the imports, which are not timed, and returns the work that is."""


class Measurement(NamedTuple):
    seconds: float
    megabytes: float  # the whole process at its peak
    answer: Answer


def measure(work: Work) -> Measurement:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_run, work).result()


def median(runs: list[Measurement]) -> Measurement:
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]


def agree(ours: Answer, theirs: Answer) -> bool:
    """Within five standard errors, or for exact answers within Storm's precision."""
    variance = sum(each.error**2 for each in (ours, theirs) if isinstance(each, Estimate))
    return bool(abs(float(ours) - float(theirs)) <= 5 * variance**0.5 + 1e-5 * abs(float(ours)))


def _run(work: Work) -> Measurement:
    timed = work()
    start = time.perf_counter()
    answer = timed()
    seconds = time.perf_counter() - start
    unit = 1 if sys.platform == "darwin" else 1024
    return Measurement(
        seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6, answer
    )
