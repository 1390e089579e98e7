"""Mean game length for X players with Y bills."""

from typing import TYPE_CHECKING, Any, Literal

import plotly.graph_objects as go
from plotly.colors import sample_colorscale

from simcore.charts import style
from simcore.charts.style import Trace
from simcore.estimate import Z95
from simcore.lcr.rules import Unit

if TYPE_CHECKING:
    import pandas as pd

Across = Literal["players", "bills"]
_PANEL_COLUMNS = 5


def mean_heatmap(table: "pd.DataFrame", unit: Unit, players: int, bills: int) -> go.Figure:
    """The whole sweep, with one table's cell outlined if it is on the grid."""
    means, errors = (
        table.pivot(index="players", columns="bills", values=f"mean_{unit}{part}")
        for part in ("", "_error")
    )
    cells = style.heatmap(
        list(means.columns),
        list(means.index),
        means.to_numpy(),
        f"%{{y}} players, %{{x}} bills: %{{z:.1f}} ± %{{customdata:.1f}} {unit}",
        "",
        customdata=Z95 * errors.to_numpy(),
        texttemplate="%{z:.0f}",
        showscale=False,
    )
    on_grid = players in means.index and bills in means.columns
    return style.figure(
        f"Mean {unit} by players and bills",
        [cells],
        style.count_axis("Bills each", len(means.columns)),
        style.count_axis("Players", len(means.index)),
        shapes=[style.cell_outline(bills, players)] if on_grid else [],
    )


def mean_lines(table: "pd.DataFrame", unit: Unit, across: Across) -> go.Figure:
    """Every line in one plot, named at its end."""
    lines = _lines(table, unit, across)
    for trace in lines:
        ends = [""] * (len(trace["x"]) - 1) + [f" {trace['name']}"]
        trace |= {"mode": "lines+text", "text": ends, "textposition": "middle right"}
        trace |= {"textfont": {"size": 11}, "cliponaxis": False}
    return style.figure(
        f"Mean {unit} against {across}",
        lines,
        style.count_axis(across.capitalize(), table[across].nunique()),
        style.axis(f"Mean {unit}", rangemode="tozero"),
        showlegend=False,
        margin={"l": 4, "r": 48, "t": 56, "b": 4},
    )


def mean_panels(table: "pd.DataFrame", unit: Unit, across: Across) -> go.Figure:
    """The same lines, one to a small panel, on shared scales."""
    lines = _lines(table, unit, across)
    rows = -(-len(lines) // _PANEL_COLUMNS)
    top = 1.25 * table[f"mean_{unit}"].max()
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


def _lines(table: "pd.DataFrame", unit: Unit, across: Across) -> list[Trace]:
    other = "bills" if across == "players" else "players"
    groups = list(table.groupby(other))
    shades = [place / max(len(groups) - 1, 1) for place in range(len(groups))]
    colours = sample_colorscale([[0, style.ORANGE], [1, style.BLUE]], shades)
    return [
        style.line(
            f"{count} {other.removesuffix('s') if count == 1 else other}",
            cells[across].to_numpy(),
            cells[f"mean_{unit}"].to_numpy(),
            colour,
            f"%{{x}} {across}: %{{y:.1f}} {unit}",
            error_y={"array": Z95 * cells[f"mean_{unit}_error"].to_numpy(), "width": 0},
        )
        for (count, cells), colour in zip(groups, colours, strict=True)
    ]
