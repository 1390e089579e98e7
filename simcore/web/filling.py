"""A simulation that fills in under the exact chances, from one game to all of them.

A simulation keeps only tallies. Its games are independent, so every order of them is as likely as
the one in which they were played, and they are dealt out here in a seeded order.
A page that uses these carries SEED and FILLED in its link.
"""

from collections.abc import Sequence
from itertools import count, pairwise, takewhile
from typing import Any

import numpy as np

from simcore import batches, formats
from simcore.charts.shared.distributions import bin_edges, binned, binned_title, middles
from simcore.estimate import Estimate, Measure
from simcore.histogram import Array, Histogram
from simcore.web import player
from simcore.web.link import Link
from simcore.web.settings import FILLED, SEED

_ROUND_NUMBERS = (1, 1.5, 2, 3, 4, 5, 7)  # between each power of ten and the next
_DEALING_STREAM = 2**31  # beyond those of a simulation's batches


def histogram(
    link: Link,
    key: str,
    title: str,
    measure: str,
    exact: Histogram[float] | None,
    simulated: Histogram[Estimate],
    *,
    alt: str,
    mark: str = "",
    caption: str = "",
) -> None:
    """For a number, such as a game's length. Its mean is marked. All words are plain text."""
    best: Histogram[Any] = exact or simulated
    edges, mean = bin_edges(best), best.mean()
    hits = np.histogram(simulated.values, edges, weights=simulated.weights)[0]
    layout = {
        "measure": binned_title(measure, edges),
        "first": float(middles(edges)[0]),
        "binWidth": float(edges[1] - edges[0]),
        "mean": {"value": float(mean), "text": f"Mean {formats.number(mean)}"},
        "isOrdered": True,
    }
    chances = binned(exact, edges).tolist() if exact else None
    scene = _scene(link, layout, chances, hits, int(simulated.weights.sum()), alt)
    player.show(link, key, title, scene, mark=mark, caption=caption)


def bars(
    link: Link,
    key: str,
    title: str,
    measure: str,
    names: Sequence[str],
    exact: Sequence[Measure] | None,
    simulated: Sequence[Estimate],
    games: int,
    *,
    alt: str,
    is_ordered: bool = False,
    colours: Sequence[str] | None = None,
    mark: str = "",
    caption: str = "",
) -> None:
    """For named outcomes, of which a game has one at most. A curve joins them if `is_ordered`."""
    layout = {"measure": measure, "names": names, "colours": colours, "isOrdered": is_ordered}
    hits = np.array([round(share.value * games) for share in simulated])
    scene = _scene(link, layout, list(map(float, exact)) if exact else None, hits, games, alt)
    player.show(link, key, title, scene, mark=mark, caption=caption)


def deal(hits: Array, games: int, seed: int) -> dict[int, list[int]]:
    """The games in each bar, by how many have been dealt. Some games may belong to no bar."""
    rng = batches.generator(seed, _DEALING_STREAM)
    every = np.append(hits, games - hits.sum()).astype(np.int64)
    dealt, tallies = np.zeros_like(every), {}
    for before, now in pairwise([0, *_stops(games)]):
        dealt += rng.multivariate_hypergeometric(every - dealt, now - before)
        tallies[now] = dealt[:-1].tolist()
    return tallies


def _stops(games: int) -> list[int]:
    rising = (int(times * 10**power) for power in count() for times in _ROUND_NUMBERS)
    return sorted({*takewhile(lambda stop: stop < games, rising), games})


def _scene(
    link: Link,
    layout: dict[str, Any],
    exact: list[float] | None,
    hits: Array,
    games: int,
    alt: str,
) -> player.Scene:
    tallies = deal(hits, games, link[SEED])
    shares = [Estimate.of_share(hit, games) for hit in tallies[games]]
    data = {
        "exact": exact,
        "games": list(tallies),
        "counts": list(tallies.values()),
        "intervals": [(round(share.low, 6), round(share.high, 6)) for share in shares],
    }
    return player.Scene(
        script="filling",
        data=layout | data,
        stops=[*list(tallies)[:-1], FILLED.default],  # at its end, the link need say nothing
        step_name="Games drawn",
        alt=alt,
        milliseconds=350,
        position=FILLED,
    )
