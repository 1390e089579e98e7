"""Who wins, seat by seat."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from simcore.charts import style
from simcore.charts.plotting import plots
from simcore.charts.shared.bars import paired_bars
from simcore.lcr import Simulation, TableSizes
from simcore.lcr.results import Outcome
from simcore.stats.estimate import Estimate


def win_chances(
    exact: Outcome[float] | None, simulated: Outcome[Estimate] | None = None
) -> go.Figure:
    """Each seat's chance, against a fair share."""
    best = style.best_of(exact, simulated)
    wins = exact.wins if exact else None, simulated.wins if simulated else None
    fair_share = style.guide(float(best.fair_share), "Fair share", along="y")
    return _by_seat("Chance to win", best.game.players, *wins, shapes=[fair_share])


def gains(exact: Outcome[float] | None, simulated: Outcome[Estimate] | None = None) -> go.Figure:
    """The bills that each seat can expect to gain."""
    players = style.best_of(exact, simulated).game.players
    bills = exact.gains if exact else None, simulated.gains if simulated else None
    y = style.axis("Bills", zeroline=True)
    return _by_seat("Expected gain or loss", players, *bills, y=y, decimals=3)


@plots(TableSizes)
def advantage_by_table_size(tables: Sequence[Outcome[Any]]) -> go.Figure:
    """Each seat's edge over a fair share. A star marks a simulated row."""
    seats = max(table.game.players for table in tables)
    edge = np.full((len(tables), seats), np.nan)
    for row, table in enumerate(tables):
        if share := float(table.fair_share):
            edge[row, : table.game.players] = [float(win) / share - 1 for win in table.wins]
    rows = list(map(_row_name, tables))
    # Two- and three-player games are so lopsided that they would wash out the other rows.
    strongest = max(0.02, float(np.abs(np.nan_to_num(edge[2:])).max()))
    cells = style.heatmap(
        list(range(1, seats + 1)),
        rows,
        edge,
        "%{y} players, seat %{x}: %{z:+.1%} against a fair share",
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


def _row_name(table: Outcome[Any]) -> str:
    players = str(table.game.players)
    return f"{players}*" if isinstance(table, Simulation) else players


def _by_seat(
    title: str,
    players: int,
    exact: Sequence[float] | None,
    simulated: Sequence[Estimate] | None,
    **settings: Any,
) -> go.Figure:
    return paired_bars(
        title,
        list(range(1, players + 1)),
        exact,
        simulated,
        style.count_axis("Seat", players),
        colours=[style.colour_at(seat) for seat in range(players)],
        hover="Seat %{x}: %{customdata}",
        **settings,
    )
