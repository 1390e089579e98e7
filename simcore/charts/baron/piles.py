"""Choose which piles a chart has room for."""

from collections.abc import Mapping
from fractions import Fraction
from heapq import nlargest

from simcore.baron import Solution
from simcore.charts.shared import chains


def likeliest(chances: Mapping[int, Fraction | float], most: int) -> list[int]:
    """The piles with the highest chances, from small to large."""
    return sorted(nlargest(most, chances, key=lambda pile: chances[pile]))


def busiest(exact: Solution, most: int) -> list[int]:
    """The piles that reach the highest chance at any turn. The start is always among them."""
    return [exact.chain.states[place] for place in chains.busiest(exact.chances_by_turn, most)]
