"""Exact and simulated figures, side by side."""

from collections.abc import Mapping, Sequence
from heapq import nlargest
from typing import Any, TypeVar

import plotly.graph_objects as go

from simcore.charts import style
from simcore.charts.plotting import plots
from simcore.stats.estimate import Estimate, Measure

Label = TypeVar("Label")


def likeliest(chances: Mapping[Label, Measure], most: int) -> list[Label]:
    """Those with the highest chances, in the order that they were given."""
    chosen = set(nlargest(most, chances, key=lambda label: float(chances[label])))
    return [label for label in chances if label in chosen]


def paired_bars(
    title: str,
    labels: Sequence[object],
    exact: Sequence[Measure] | None,
    simulated: Sequence[Estimate] | None,
    x: dict[str, Any],
    y: dict[str, Any] | None = None,
    *,
    colours: Sequence[str] | None = None,
    hover: str = "%{x}: %{customdata}",
    decimals: int = 2,
    **layout: Any,
) -> go.Figure:
    """A solid bar and a pale one for each label; either series may be None.

    The figures are chances, unless `y` gives an axis for them. `colours` has one for each label.
    """
    unit = "" if y else "%"
    series = [
        ("Exact", exact, style.EXACT_COLOUR),
        ("Simulated", simulated, style.SIMULATED_COLOUR),
    ]
    traces = [
        style.measured_bars(name, labels, values, colours or colour, hover, decimals, unit)
        for name, values, colour in series
        if values is not None
    ]
    layout = {"showlegend": True, "hovermode": "x unified"} | layout
    return style.figure(title, traces, x, y or style.chance_axis(), **layout)


@plots(Estimate)
def one_estimate(estimate: Estimate) -> go.Figure:
    """A bar with its 95% interval."""
    x, y = style.category_axis(), style.axis("Value")
    return paired_bars("An estimate", ["Estimate"], None, [estimate], x, y, decimals=6)
