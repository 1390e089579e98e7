"""Who wins, seat by seat."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from simcore.charts import style
from simcore.estimate import Estimate
from simcore.lcr.results import Outcome


def win_chances(exact: Outcome[float] | None, simulated: Outcome[Estimate]) -> go.Figure:
    figure = _by_seat(
        "Chance to win", "wins", exact, simulated, style.chance_axis(), decimals=2, unit="%"
    )
    return figure.add_shape(
        style.guide(float((exact or simulated).fair_share), "Fair share", along="y")
    )


def gains(exact: Outcome[float] | None, simulated: Outcome[Estimate]) -> go.Figure:
    y = style.axis("Bills", zeroline=True)
    return _by_seat("Expected gain or loss", "gains", exact, simulated, y, decimals=3, unit="")


def advantage_by_table_size(tables: Sequence[Outcome[Any]]) -> go.Figure:
    seats = max(table.game.players for table in tables)
    edge = np.full((len(tables), seats), np.nan)
    for row, table in enumerate(tables):
        if share := float(table.fair_share):
            edge[row, : table.game.players] = [float(win) / share - 1 for win in table.wins]
    rows = [f"{table.game.players}{'*' * isinstance(table.rollover, Estimate)}" for table in tables]
    # Two- and three-player games are so lopsided that they would wash out the other rows.
    strongest = max(0.02, float(np.abs(np.nan_to_num(edge[2:])).max()))
    cells = style.heatmap(
        list(range(1, seats + 1)),
        rows,
        edge,
        "%{y} players, seat %{x}: %{z:+.1%} against a fair share",
        "",
        text=[["" if np.isnan(cell) else f"{100 * cell:+z.0f}" for cell in row] for row in edge],
        texttemplate="%{text}",
        textfont={"color": style.INK, "size": 11},
        colorscale=style.DIVERGING,
        zmin=-1.4 * strongest,
        zmax=1.4 * strongest,
        showscale=False,
        xgap=1,
        ygap=1,
    )
    return style.figure(
        "Seat advantage by table size, in percent of a fair share",
        [cells],
        style.count_axis("Seat", seats, showgrid=False),
        style.category_axis("Players", autorange="reversed", showgrid=False),
    )


def _by_seat(
    title: str,
    measure: str,
    exact: Outcome[float] | None,
    simulated: Outcome[Estimate],
    y: dict[str, Any],
    decimals: int,
    unit: str,
) -> go.Figure:
    seats = list(range(1, simulated.game.players + 1))
    colours = [style.colour_at(seat - 1) for seat in seats]
    traces = [
        style.measured_bars(
            name,
            seats,
            getattr(outcome, measure),
            colours,
            "Seat %{x}: %{customdata}",
            decimals,
            unit,
        )
        for name, outcome in (("Exact", exact), ("Simulated", simulated))
        if outcome
    ]
    return style.figure(title, traces, style.count_axis("Seat", len(seats)), y, showlegend=True)
