"""How long a game lasts, and how much ends up in the center."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from simcore import formats
from simcore.charts import style
from simcore.estimate import Estimate
from simcore.histogram import Array, Histogram
from simcore.lcr.results import Outcome
from simcore.lcr.rules import Unit

_TAIL = 1e-4  # the chance left off each end of an axis
_MOST_BARS = 400
_MOST_WHISKERS = 80


def length_histogram(
    exact: Outcome[float] | None, simulated: Outcome[Estimate], unit: Unit
) -> go.Figure:
    truth = exact.length(unit) if exact else None
    title = f"Length of a game, in {unit}"
    return _histogram(title, unit.capitalize(), truth, simulated.length(unit))


def center_histogram(exact: Outcome[float] | None, simulated: Outcome[Estimate]) -> go.Figure:
    truth = exact.center if exact else None
    return _histogram("Bills in the center at the end", "Bills", truth, simulated.center)


def length_against_center(outcome: Outcome[Any], unit: Unit) -> go.Figure:
    lengths, centers = _bins(outcome.length(unit)), _bins(outcome.center)
    length, center, chances = outcome.joint(unit)
    table = np.histogram2d(center, length, [centers, lengths], weights=chances)[0]
    table = np.where(table > 1e-7, table, np.nan)
    cells = style.heatmap(
        _middles(lengths),
        _middles(centers),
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


def _histogram(
    title: str, measure: str, exact: Histogram[float] | None, simulated: Histogram[Estimate]
) -> go.Figure:
    best: Histogram[Any] = exact or simulated
    edges = _bins(best)
    x, hover = _middles(edges), "%{x}: %{customdata}"
    counts, games = _binned(simulated, edges), int(simulated.weights.sum())
    shares = [Estimate.of_share(int(count), games) for count in counts]
    traces = [style.measured_bars("Simulated", x, shares, style.SIMULATED, hover)]
    if len(x) > _MOST_WHISKERS:
        del traces[0]["error_y"]  # they would hide the bars
    if exact:
        mode = "lines+markers" if len(x) <= _MOST_WHISKERS else "lines"
        chances = _binned(exact, edges)
        look = {"mode": mode, "marker": {"size": 5}, "customdata": style.percents(chances)}
        traces.append(style.line("Exact", x, chances, style.EXACT, hover, **look))
    width = int(edges[1] - edges[0])
    return style.figure(
        title,
        traces,
        style.count_axis(measure + (f" ({width} to a bar)" if width > 1 else ""), len(x)),
        style.chance_axis(),
        shapes=[style.guide(float(best.mean()), f"Mean {formats.number(best.mean())}")],
        bargap=0.1 if len(x) <= _MOST_WHISKERS else 0,
        showlegend=True,
    )


def _bins(histogram: Histogram[Any]) -> Array:
    """Edges for one bar per value, or per few values if there would be too many."""
    low, high = histogram.values_at([_TAIL, 1 - _TAIL])
    width = 1 + (high - low) // _MOST_BARS
    return np.arange(low, high + width + 1, width) - 0.5


def _middles(edges: Array) -> Array:
    middles: Array = (edges[:-1] + edges[1:]) / 2
    return middles


def _binned(histogram: Histogram[Any], edges: Array) -> Array:
    return np.histogram(histogram.values, edges, weights=histogram.weights)[0]
