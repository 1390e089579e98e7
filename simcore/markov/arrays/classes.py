"""Group states into classes, within which every state can reach every other."""

from graphlib import TopologicalSorter

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from simcore.stats.histogram import Array


def sources(moves: csr_array) -> Array:
    """The row of each stored entry."""
    rows = np.arange(moves.shape[0], dtype=moves.indices.dtype)
    return rows.repeat(np.diff(moves.indptr))


def classify(moves: csr_array) -> tuple[Array, Array]:
    """The class of each state, and whether each class has no move to another.

    Classes are numbered so that no move leads to a higher number.
    """
    if np.all(moves.indices > sources(moves)):  # as exploring numbers many games with no cycle
        return np.arange(moves.shape[0], dtype=np.int32)[::-1], np.diff(moves.indptr)[::-1] == 0
    count, labels = connected_components(moves, connection="strong")
    before, after = labels.repeat(np.diff(moves.indptr)), labels[moves.indices]
    closed = np.ones(count, bool)
    closed[before[before != after]] = False
    if np.all(after <= before):  # SciPy numbers them so, but does not promise to
        return labels, closed
    order = _downstream_first(count, before, after)
    return np.argsort(order)[labels], closed[order]


def reached(moves: csr_array, starts: Array) -> Array:
    """Whether each state can be reached from any of the numbered `starts`."""
    if not len(starts):
        return np.zeros(moves.shape[0], bool)
    found: Array = np.isfinite(dijkstra(moves, indices=starts, unweighted=True, min_only=True))
    return found


def _downstream_first(count: int, before: Array, after: Array) -> Array:
    sorter: TopologicalSorter[int] = TopologicalSorter(dict.fromkeys(range(count), ()))
    for source, target in zip(before.tolist(), after.tolist(), strict=True):
        if source != target:
            sorter.add(source, target)
    return np.array(list(sorter.static_order()))
