"""Mean game length for X players with Y bills."""

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import plotly.graph_objects as go
from plotly.colors import sample_colorscale

from simcore.charts import style
from simcore.charts.plotting import plots, plots_frame
from simcore.charts.style import Trace
from simcore.errors import InputError
from simcore.lcr.grid import Grid
from simcore.lcr.rules import Unit
from simcore.stats.formats import counted, with_margin
from simcore.stats.histogram import Array

if TYPE_CHECKING:
    import pandas as pd

Across = Literal["players", "bills"]
_PANEL_COLUMNS = 5
_MOST_TICKS = 12


@plots(Grid)
def mean_heatmap(grid: Grid, unit: Unit = "turns", players: int = 0, bills: int = 0) -> go.Figure:
    """The whole sweep, with one table's cell outlined if it is on the grid."""
    is_on_grid = players in grid.players and bills in grid.bills
    outline = [style.cell_outline(bills, players)] if is_on_grid else None
    texts = _cell_texts(grid, unit)
    return _heatmap(grid.players, grid.bills, grid.means[unit], texts, unit, shapes=outline)


@plots_frame("players", "bills", "mean_turns", "mean_turns_error")
def sweep_heatmap(sweep: "pd.DataFrame") -> go.Figure:
    """The mean turns in the DataFrame that `sweep` gives. A missing row leaves a gap."""
    if sweep.duplicated(["players", "bills"]).any():
        raise InputError("This sweep has more than one row for the same players and bills.")
    means = sweep.pivot(index="players", columns="bills", values="mean_turns")
    errors = sweep.pivot(index="players", columns="bills", values="mean_turns_error")
    texts = means.map("{:.1f}".format) + errors.map(" (standard error {:.2f})".format)
    players, bills = means.index.tolist(), means.columns.tolist()
    return _heatmap(players, bills, means.to_numpy(), texts.to_numpy().tolist(), "turns")


def mean_lines(grid: Grid, unit: Unit, across: Across) -> go.Figure:
    """Every line in one plot, named at its end."""
    lines = _lines(grid, unit, across)
    for trace in lines:
        ends = [""] * (len(trace["x"]) - 1) + [f" {trace['name']}"]
        trace |= {"mode": "lines+text", "text": ends, "textposition": "middle right"}
        trace |= {"textfont": {"size": 11}, "cliponaxis": False}
    return style.figure(
        f"Mean {unit} against {across}",
        lines,
        style.count_axis(across.capitalize(), len(lines[0]["x"])),
        style.axis(f"Mean {unit}", rangemode="tozero"),
        showlegend=False,
        margin=style.MARGIN | {"r": 48},
    )


def mean_panels(grid: Grid, unit: Unit, across: Across) -> go.Figure:
    """The same lines, one to a small panel, on shared scales."""
    lines = _lines(grid, unit, across)
    rows = ceil(len(lines) / _PANEL_COLUMNS)
    top = 1.25 * grid.means[unit].max()
    axes: dict[str, Any] = {}
    titles = []
    for index, trace in enumerate(lines):
        row, column = divmod(index, _PANEL_COLUMNS)
        suffix = str(index + 1) if index else ""
        trace |= {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"}
        at_foot = row == rows - 1 and column == _PANEL_COLUMNS // 2
        at_left = column == 0
        x_title = across.capitalize() if at_foot else ""
        y_title = f"Mean {unit}" if at_left else ""
        axes[f"xaxis{suffix}"] = style.axis(x_title, dtick=4, tick0=2)
        axes[f"yaxis{suffix}"] = style.axis(y_title, range=[0, top], showticklabels=at_left)
        where = {"xref": f"x{suffix} domain", "yref": f"y{suffix} domain", "x": 0.5, "y": 1}
        titles.append(where | {"text": trace["name"], "showarrow": False, "font": {"size": 11}})
    return style.figure(
        f"Mean {unit} against {across}, panel by panel",
        lines,
        axes.pop("xaxis"),
        axes.pop("yaxis"),
        grid={"rows": rows, "columns": _PANEL_COLUMNS, "pattern": "independent", "ygap": 0.25},
        annotations=titles,
        showlegend=False,
        **axes,
    )


def _heatmap(
    players: Sequence[Any],
    bills: Sequence[Any],
    means: Array,
    texts: list[list[str]],
    unit: Unit,
    **layout: Any,
) -> go.Figure:
    cells = style.heatmap(
        bills,
        players,
        means,
        f"%{{y}} players, %{{x}} bills: %{{customdata}} {unit}",
        customdata=texts,
        text=[["" if np.isnan(mean) else f"{mean:.0f}" for mean in row] for row in means],
        texttemplate="%{text}",
        showscale=False,
    )
    return style.figure(
        f"Mean {unit} by players and bills",
        [cells],
        style.count_axis("Bills each", len(bills), showgrid=False, **_ticks(bills)),
        style.count_axis("Players", len(players), showgrid=False, **_ticks(players)),
        **layout,
    )


def _ticks(sizes: Sequence[int]) -> dict[str, Any]:
    """Only the sizes that were played get a tick, unless they are too many to name."""
    return {"tickvals": list(sizes), "tickmode": "array"} if len(sizes) <= _MOST_TICKS else {}


def _cell_texts(grid: Grid, unit: Unit) -> list[list[str]]:
    return [
        [with_margin(grid.estimate(unit, row, column), 1) for column in range(len(grid.bills))]
        for row in range(len(grid.players))
    ]


def _lines(grid: Grid, unit: Unit, across: Across) -> list[Trace]:
    cells = np.stack([grid.means[unit], grid.lows[unit], grid.highs[unit]], axis=-1)
    x, counts, noun = grid.bills, grid.players, "player"
    if across == "players":
        cells, x, counts, noun = cells.swapaxes(0, 1), grid.players, grid.bills, "bill"
    shades = [index / max(len(counts) - 1, 1) for index in range(len(counts))]
    colours = sample_colorscale([[0, style.ORANGE], [1, style.BLUE]], shades)
    hover = f"%{{x}} {across}: %{{y:.1f}} {unit}"
    lines = []
    for count, row, colour in zip(counts, cells, colours, strict=True):
        mean, low, high = row.T
        whiskers = {"array": high - mean, "arrayminus": mean - low, "width": 0}
        lines.append(style.line(counted(count, noun), x, mean, colour, hover, error_y=whiskers))
    return lines
