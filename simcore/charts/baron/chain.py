"""The wager's chain: as a graph with probability flowing through it, and as a matrix."""

import numpy as np
import plotly.graph_objects as go

from simcore.baron import Solution
from simcore.charts import animation
from simcore.charts.baron.piles import busiest
from simcore.charts.shared import chains

GRAPH_PILES = chains.DIAGRAM_STATES
MATRIX_PILES = chains.MATRIX_STATES


def graph(exact: Solution, first_step: int = 0) -> go.Figure:
    """The chance of each pile, turn by turn."""
    chain = exact.chain
    return chains.diagram(
        chain.states, chain.matrix, exact.chances_by_turn, first_step, noun="pile"
    )


def matrix(exact: Solution, power: int = 1, height: int = animation.HEIGHT) -> go.Figure:
    """The transition matrix or a power of it, in floats, for the piles that there is room for."""
    piles = busiest(exact, MATRIX_PILES)
    places = np.searchsorted(exact.chain.states, piles)
    chances = np.linalg.matrix_power(exact.chain.matrix, power)[np.ix_(places, places)]
    title = "The transition matrix" if power == 1 else f"The matrix to the power {power}"
    return chains.matrix(piles, chances, title, noun="pile", height=height)
