"""How long a game lasts, and how much ends up in the center."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from simcore.charts import style
from simcore.charts.plotting import plots
from simcore.charts.shared.distributions import bin_edges, exact_over_simulated, middles
from simcore.lcr import Simulation, Solution
from simcore.lcr.results import Outcome
from simcore.lcr.rules import Unit
from simcore.stats.estimate import Estimate


@plots(Solution, Simulation)
def length_histogram(
    exact: Outcome[float] | None, simulated: Outcome[Estimate] | None = None, unit: Unit = "turns"
) -> go.Figure:
    """The chance of each length."""
    return exact_over_simulated(
        f"Length of a game, in {unit}",
        unit.capitalize(),
        exact.length(unit) if exact else None,
        simulated.length(unit) if simulated else None,
    )


def center_histogram(
    exact: Outcome[float] | None, simulated: Outcome[Estimate] | None = None
) -> go.Figure:
    """The chance of each number of bills in the center."""
    return exact_over_simulated(
        "Bills in the center at the end",
        "Bills",
        exact.center if exact else None,
        simulated.center if simulated else None,
    )


def length_against_center(outcome: Outcome[Any], unit: Unit) -> go.Figure:
    """The joint chances of a game's length and its center."""
    lengths, centers = bin_edges(outcome.length(unit)), bin_edges(outcome.center)
    length, center, chances = outcome.joint(unit)
    table = np.histogram2d(center, length, [centers, lengths], weights=chances)[0]
    table = np.where(table > 1e-7, table, np.nan)
    cells = style.heatmap(
        middles(lengths),
        middles(centers),
        table.astype(np.float32),
        f"%{{x}} {unit}, %{{y}} bills: %{{customdata}}",
        "Chance",
        customdata=style.percents(table, 3),
        colorbar={"tickformat": ".2~%"},
    )
    return style.figure(
        "Length against center, in the same game",
        [cells],
        style.count_axis(unit.capitalize(), np.ptp(lengths), showgrid=False),
        style.count_axis("Bills in the center", np.ptp(centers), showgrid=False),
    )
