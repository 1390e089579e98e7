"""The distance race."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from simcore.charts import frames, style
from simcore.charts.deferred import DeferredFigure, spec_of
from simcore.charts.mario.colours import colours, styled
from simcore.charts.plotting import plots
from simcore.charts.shared.bars import paired_bars
from simcore.charts.style import Trace
from simcore.mario import DistanceRace, DistanceReplay, DistanceSimulation
from simcore.stats import formats
from simcore.stats.histogram import Array

_MOST_BOXES = 40  # of all the racers together, which is what a phone has room for
_MOST_POINTS = 20  # along each faint line
_HOVER = "Turn %{x}: %{y:,.0f} spaces"


@plots(DistanceRace, DistanceSimulation)
def wins(exact: DistanceRace | None, simulated: DistanceSimulation | None = None) -> go.Figure:
    """The chance of each outright win and of a tie."""
    labels = style.best_of(exact, simulated).labels
    return paired_bars(
        "Who wins",
        [*style.distinct_names(labels), "Tie"],
        [*exact.wins, exact.tie] if exact else None,
        [*simulated.wins, simulated.tie] if simulated else None,
        style.category_axis("Dice"),
        colours=[*colours(labels), style.GREY],
    )


def leads(exact: DistanceRace) -> go.Figure:
    """The chance of each outright lead and of a tie, turn by turn."""
    turns, hover = np.arange(1, exact.turns + 1), "Turn %{x}: %{customdata}"
    series = zip(
        [*styled(exact.labels), ("Tie", style.GREY)], [*exact.leads.T, exact.ties], strict=True
    )
    traces = [
        style.line(name, turns, chances, colour, hover, customdata=style.percents(chances))
        for (name, colour), chances in series
    ]
    return _by_turn("Chance of leading after each turn", traces, exact.turns, style.chance_axis())


def turn_by_turn(race: DistanceSimulation) -> go.Figure:
    """The first of a simulation's games, at its start, with a frame for each turn."""
    distances = race.paths[:, :, 0]
    paths = np.pad(distances, ((0, 0), (1, 0)))
    steps = [
        {racer: {"y": path[: turn + 1]} for racer, path in enumerate(paths)}
        for turn in range(race.turns + 1)
    ]
    whole = spec_of(_distances(race.labels, distances))
    # The whole game lies faintly beneath, so that the chart is not empty before it is played.
    faint = {"name": "", "opacity": 0.2, "showlegend": False}
    traces = [*whole["data"], *(trace | faint for trace in whole["data"])]
    return frames.added(DeferredFigure(whole | {"data": traces}), steps, opening=0)


@plots(DistanceReplay)
def replayed(replay: DistanceReplay) -> go.Figure:
    """Each racer's distance, turn by turn."""
    return _distances(replay.labels, replay.distances)


def many_games(race: DistanceSimulation) -> go.Figure:
    """Each racer's games are one trace, broken by gaps, which draws far faster than many."""
    _, turns, games = race.paths.shape
    shown = _spaced(turns, _MOST_POINTS)
    x = np.tile([0, *shown, np.nan], games).astype(np.float32)
    faint: list[Trace] = []
    steady: list[Trace] = []
    for (name, colour), paths in zip(styled(race.labels), race.paths, strict=True):
        if not np.ptp(paths, axis=1).any():
            steady.append(style.line(name, [0, *shown], [0, *paths[shown - 1, 0]], colour, _HOVER))
            continue
        y = np.vstack([np.zeros(games), paths[shown - 1], np.full(games, np.nan)]).T.ravel()
        thin = {"color": style.pale(colour, 0.35), "width": 0.7}
        faint.append(style.line(name, x, y.astype(np.float32), colour, _HOVER, line=thin))
    title = formats.counted(games, "game")
    return _by_turn(title, faint + steady, turns, legend_itemsizing="constant")


def fitted_lines(exact: DistanceRace, race: DistanceSimulation) -> go.Figure:
    """Each racer's fitted line, with its expected distance as dots."""
    turns = _spaced(exact.turns, _MOST_POINTS)
    traces = []
    for (name, colour), fit, mean in zip(
        styled(race.labels), race.lines, exact.mean_rolls, strict=True
    ):
        fitted = fit.intercept.value + fit.slope.value * turns
        wide = {"color": style.pale(colour), "width": 5}
        expected = style.dots(
            name, turns, mean * turns, {"color": colour, "size": 6}, "Expected: " + _HOVER
        )
        traces += [
            style.line(
                name, turns, fitted, colour, "Fitted: " + _HOVER, line=wide, showlegend=False
            ),
            expected,
        ]
    return _by_turn("The least-squares line", traces, exact.turns)


def boxes(exact: DistanceRace) -> go.Figure:
    """The exact spread of each racer's distance, side by side at each turn."""
    turns = _spaced(exact.turns, _MOST_BOXES // len(exact.labels))
    traces = [
        style.box(name, turns, exact.boxes[turns - 1, racer], colour)
        for racer, (name, colour) in enumerate(styled(exact.labels))
    ]
    step = exact.turns - turns[-2] if len(turns) > 1 else 1
    title = "Distance at each turn" if step == 1 else f"Distance every {step} turns"
    x = style.axis("Turn", tickvals=turns) if step > 1 else style.count_axis("Turn", exact.turns)
    grouping = {"boxmode": "group", "boxgap": 0.2, "boxgroupgap": 0.15}
    return style.figure(title, traces, x, style.axis("Spaces moved"), **grouping)


def _distances(labels: Sequence[str], distances: Array) -> go.Figure:
    turns = np.arange(distances.shape[1] + 1)
    look = {"mode": "lines+markers", "marker": {"size": 4}, "cliponaxis": False}
    traces = [
        style.line(name, turns, [0, *path], colour, _HOVER, **look)
        for (name, colour), path in zip(styled(labels), distances, strict=True)
    ]
    # The axes are set for the whole game, so that they hold still while it is replayed.
    x = style.count_axis("Turn", len(turns), range=[0, 1.04 * turns[-1]])  # for its last label
    y = style.axis("Spaces moved", range=[min(0, distances.min()), max(1, distances.max())])
    return style.figure("One game", traces, x, y)


def _spaced(turns: int, most: int) -> Array:
    """Evenly spaced turns that end on the last."""
    return np.arange(turns, 0, -1 - (turns - 1) // most)[::-1]


def _by_turn(
    title: str, traces: list[Trace], turns: int, y: dict[str, Any] | None = None, **layout: Any
) -> go.Figure:
    return style.figure(
        title, traces, style.count_axis("Turn", turns), y or style.axis("Spaces moved"), **layout
    )
