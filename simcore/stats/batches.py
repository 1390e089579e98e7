"""Run a simulation in batches, on several threads, keeping only running totals.

Each batch has its own random stream, derived from the seed and the batch's number, and totals are
added in batch order. So the result does not depend on the number of threads.
"""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import reduce
from typing import Any, TypeVar

import numpy as np

from simcore.base import checks, limits
from simcore.errors import InputError
from simcore.stats.histogram import Array, Counts

Progress = Callable[[float], object]
"""Told the share of the work that is done. It may raise to stop the work."""

Tallies = tuple[Any, ...]
Batch = TypeVar("Batch")
Played = TypeVar("Played")

_MOST_THREADS = 4
_WIDE_BATCH = 100_000
_PLAIN_BATCH = 20_000


def generator(seed: int, stream: int = 0) -> np.random.Generator:
    """One of a seed's independent streams: the child that `SeedSequence.spawn` would give."""
    sequence = np.random.SeedSequence(
        checks.whole("seed", seed, 0, limits.SEED), spawn_key=[stream]
    )
    return np.random.Generator(np.random.SFC64(sequence))


def reporter(progress: Progress | None) -> Progress:
    """The caller's progress function, or one that does nothing."""
    if progress is None:
        return lambda _share: None
    if not callable(progress):
        raise InputError(f"progress must be a function, not {checks.shown(progress)}.")
    return progress


def part_of(report: Progress, done: int, parts: int) -> Progress:
    """The progress function for the next of some equal parts of the work."""
    return lambda share: report((done + share) / parts)


def check(games: int, seed: int, threads: int | None, progress: Progress | None) -> int:
    """Refuse bad settings before a simulation sets anything up. Returns the games as an int."""
    generator(seed)
    threads_for(0, threads)
    reporter(progress)
    return check_games(games)


def check_games(games: int) -> int:
    """The number of games as an int, if it is within the limit."""
    return checks.whole("games", games, 1, limits.GAMES)


def threads_for(games_per_batch: int, threads: int | None) -> int:
    """The caller's choice, or else every core if the batches are wide enough to gain from it.

    NumPy lets go of the interpreter only during an array operation. With short arrays, threads
    spend longer handing it over than they save.
    """
    if threads is not None:
        return checks.whole("threads", threads, 1, limits.THREADS)
    return min(os.cpu_count() or 1, _MOST_THREADS) if games_per_batch >= _WIDE_BATCH else 1


def play_each(
    play: Callable[[np.random.Generator, Batch], Played],
    batches: Sequence[Batch],
    seed: int,
    threads: int,
    progress: Progress | None = None,
) -> Iterator[Played]:
    """The result of each batch, in order."""
    report = reporter(progress)
    if threads == 1 or len(batches) == 1:  # a new thread starts with no memory to reuse
        for number, batch in enumerate(batches):
            yield play(generator(seed, number), batch)
            report((number + 1) / len(batches))
        return
    with ThreadPoolExecutor(threads) as pool:
        running: deque[Future[Played]] = deque()
        for finished in range(len(batches)):
            # Only a few batches run ahead, so memory is flat and stopping is prompt.
            for number in range(finished + len(running), min(finished + threads, len(batches))):
                running.append(pool.submit(play, generator(seed, number), batches[number]))
            yield running.popleft().result()
            report((finished + 1) / len(batches))


def tally(
    play: Callable[[np.random.Generator, range], Tallies],
    games: int,
    batch_size: int,
    seed: int,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Tallies:
    """Add up, entry by entry, what `play` returns for each range of game numbers."""

    def play_from(rng: np.random.Generator, first: int) -> Tallies:
        return play(rng, range(first, min(first + batch_size, games)))

    threads = threads_for(batch_size, threads)
    results = play_each(play_from, range(0, games, batch_size), seed, threads, progress)
    return reduce(_add, results)


def count(
    play: Callable[[np.random.Generator, int], Array],
    games: int,
    seed: int,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Counts:
    """A whole simulation, where `play(rng, n)` gives one whole number for each of n games."""

    def play_batch(rng: np.random.Generator, numbers: range) -> Tallies:
        return (Counts.of(play(rng, len(numbers))),)

    games = check(games, seed, threads, progress)
    counts: Counts = tally(play_batch, games, _PLAIN_BATCH, seed, threads, progress)[0]
    return counts


def _add(totals: Tallies, more: Tallies) -> Tallies:
    return tuple(total + extra for total, extra in zip(totals, more, strict=True))
