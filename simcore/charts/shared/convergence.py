"""Frames in which a figure's simulated bars fill in, from one game to all of them.

A simulation keeps only tallies. Its games are independent, so every order of them is as likely as
the one in which they were played, and they are dealt out here in a seeded order.
"""

from dataclasses import dataclass
from itertools import count, pairwise, takewhile

import numpy as np
import plotly.graph_objects as go

from simcore.charts import frames, style
from simcore.charts.deferred import spec_of
from simcore.charts.style import Trace
from simcore.stats import batches, formats
from simcore.stats.histogram import Array

_ROUND_NUMBERS = (1, 1.5, 2, 3, 4, 5, 7)  # between each power of ten and the next
_HEADROOM = 1.055  # as plotly leaves above the tallest bar
_DEALING_STREAM = 2**31  # beyond those of a simulation's batches


@dataclass(frozen=True)
class Convergence:
    """A figure with a frame for each number of games."""

    figure: go.Figure
    games: list[int]
    widest_gaps: list[float] | None  # between a bar and its exact chance, if the figure has those


def fill_in(figure: go.Figure, games: int, seed: int) -> Convergence:
    """For a figure of chances from this many games, with or without the exact ones."""
    traces = spec_of(figure)["data"]
    (index,) = (index for index, trace in enumerate(traces) if style.is_simulated(trace))
    bars = traces[index]
    tallies = deal(np.rint(np.multiply(bars["y"], games)), games, seed)
    shares = {dealt: hits / dealt for dealt, hits in tallies.items()}
    steps = [_so_far(dealt, shares[dealt]) for dealt in list(shares)[:-1]]
    whole = {part: bars[part] for part in ("name", "y", "hovertemplate")}
    steps.append(whole | {"error_y": {"visible": "error_y" in bars}})
    exact = traces[1 - index]["y"] if len(traces) > 1 else None
    # The scale holds still once the bars are near the exact chances.
    whiskers = np.add(bars["y"], bars.get("error_y", {}).get("array", 0))
    least_top = max(whiskers.max(), 0 if exact is None else max(exact))
    tops = [_HEADROOM * max(least_top, y.max()) for y in shares.values()]
    framed = frames.added(figure, [{index: step} for step in steps], tops=tops)
    gaps = None if exact is None else [np.abs(y - exact).max() for y in shares.values()]
    return Convergence(framed, list(shares), gaps)


def deal(hits: Array, games: int, seed: int) -> dict[int, Array]:
    """The games in each bar, by how many have been dealt. Some games may belong to no bar."""
    rng = batches.generator(seed, _DEALING_STREAM)
    every = np.append(hits, games - hits.sum()).astype(np.int64)
    dealt, tallies = np.zeros_like(every), {}
    for before, now in pairwise([0, *_stops(games)]):
        dealt = dealt + rng.multivariate_hypergeometric(every - dealt, now - before)
        tallies[now] = dealt[:-1]
    return tallies


def _stops(games: int) -> list[int]:
    rising = (int(times * 10**power) for power in count() for times in _ROUND_NUMBERS)
    return sorted({*takewhile(lambda stop: stop < games, rising), games})


def _so_far(games: int, shares: Array) -> Trace:
    name = formats.counted(games, "game")
    return {
        "name": name,
        "y": shares.astype(np.float32),
        "hovertemplate": f"%{{x}}: %{{y:.3~%}}<extra>{name}</extra>",
        "error_y": {"visible": False},
    }
