"""Choose which piles a chart has room for."""

from collections.abc import Mapping
from fractions import Fraction
from heapq import nlargest

from simcore.baron import Solution


def likeliest(chances: Mapping[int, Fraction | float], most: int) -> list[int]:
    return sorted(nlargest(most, chances, key=chances.__getitem__))


def busiest(exact: Solution, most: int) -> list[int]:
    """The piles that reach the highest chance at any turn. The start is always among them."""
    peaks = exact.chances_by_turn.max(axis=0).tolist()
    return likeliest(dict(zip(exact.chain.states, peaks, strict=True)), most)
