"""Mean game length for X players with Y bills."""

from typing import Any, Literal

import numpy as np
import plotly.graph_objects as go
from plotly.colors import sample_colorscale

from simcore.charts import style
from simcore.charts.style import Trace
from simcore.formats import counted, with_margin
from simcore.lcr.grid import Grid
from simcore.lcr.rules import Unit

Across = Literal["players", "bills"]
_PANEL_COLUMNS = 5


def mean_heatmap(grid: Grid, unit: Unit, players: int, bills: int) -> go.Figure:
    """The whole sweep, with one table's cell outlined if it is on the grid."""
    cells = style.heatmap(
        grid.bills,
        grid.players,
        grid.means[unit],
        f"%{{y}} players, %{{x}} bills: %{{customdata}} {unit}",
        "",
        customdata=_cell_texts(grid, unit),
        texttemplate="%{z:.0f}",
        showscale=False,
    )
    on_grid = players in grid.players and bills in grid.bills
    return style.figure(
        f"Mean {unit} by players and bills",
        [cells],
        style.count_axis("Bills each", len(grid.bills)),
        style.count_axis("Players", len(grid.players)),
        shapes=[style.cell_outline(bills, players)] if on_grid else [],
    )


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
        margin={"l": 4, "r": 48, "t": 56, "b": 4},
    )


def mean_panels(grid: Grid, unit: Unit, across: Across) -> go.Figure:
    """The same lines, one to a small panel, on shared scales."""
    lines = _lines(grid, unit, across)
    rows = -(-len(lines) // _PANEL_COLUMNS)
    top = 1.25 * grid.means[unit].max()
    axes: dict[str, Any] = {}
    titles = []
    for place, trace in enumerate(lines):
        row, column = divmod(place, _PANEL_COLUMNS)
        suffix = str(place + 1) if place else ""
        trace |= {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"}
        at_foot = row == rows - 1 and column == _PANEL_COLUMNS // 2
        axes[f"xaxis{suffix}"] = style.axis(across.capitalize() * at_foot, dtick=4, tick0=2)
        axes[f"yaxis{suffix}"] = style.axis(
            f"Mean {unit}" * (column == 0), range=[0, top], showticklabels=column == 0
        )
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
    shades = [place / max(len(counts) - 1, 1) for place in range(len(counts))]
    colours = sample_colorscale([[0, style.ORANGE], [1, style.BLUE]], shades)
    hover = f"%{{x}} {across}: %{{y:.1f}} {unit}"
    lines = []
    for count, row, colour in zip(counts, cells, colours, strict=True):
        mean, low, high = row.T
        whiskers = {"array": high - mean, "arrayminus": mean - low, "width": 0}
        lines.append(style.line(counted(count, noun), x, mean, colour, hover, error_y=whiskers))
    return lines
