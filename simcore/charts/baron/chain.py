"""The chain itself: as a graph with probability flowing through it, and as a matrix."""

import numpy as np
import plotly.graph_objects as go

from simcore import formats
from simcore.baron import Solution
from simcore.charts import animation, style
from simcore.charts.baron.piles import busiest
from simcore.charts.style import Trace
from simcore.histogram import Array

GRAPH_PILES = 12
MATRIX_PILES = 24
_MOST_LABELLED = 12
_BEND = 0.12  # opposite moves bow apart by this share of their length
_LOOP = 0.14


def graph(exact: Solution, first_step: int = 0) -> go.Figure:
    names, chances, flows = _lumped(exact)
    x, y = style.around(range(len(names)), len(names))
    nodes = np.column_stack([x, y])
    targets, sources = np.nonzero(flows.any(axis=0))
    curves = [_curve(nodes[a], nodes[b]) for a, b in zip(sources, targets, strict=True)]
    outline = np.vstack([np.vstack([curve, [np.nan, np.nan]]) for curve in curves]).round(3)
    middles = np.array([curve[len(curve) // 2] for curve in curves])
    headings = np.array(
        [curve[len(curve) // 2 + 1] - curve[len(curve) // 2 - 1] for curve in curves]
    )
    arrows = {
        "symbol": "arrow",
        "angle": np.degrees(np.arctan2(*headings.T)).round(),
        "color": style.ORANGE,
        "line": {"width": 0},
    }
    moves = [f"{names[a]} → {names[b]}" for a, b in zip(sources, targets, strict=True)]
    faint = {"color": style.pale(style.GREY, 0.5), "width": 1}
    looks = [
        style.dots("", middles[:, 0], middles[:, 1], arrows, "%{text}", text=moves),
        style.dots(
            "",
            x,
            y,
            {"color": style.tint(style.SKY), "opacity": 1},
            "Pile %{text}",
            mode="markers+text",
            text=names,
            textfont={"size": 13, "weight": 700, "color": style.INK},
        ),
        style.dots("", 1.33 * x, 1.3 * y, {}, "", mode="text", textfont={"size": 12}),
    ]

    def moving(turn: int) -> list[Trace]:
        return [
            {
                "marker": {
                    "size": (6 + 40 * np.sqrt(flows[turn, targets, sources])).round().tolist()
                }
            },
            {"marker": {"size": (30 + 30 * np.sqrt(chances[turn])).round().tolist()}},
            {
                "text": [
                    formats.percent(chance) if chance >= 5e-4 else "" for chance in chances[turn]
                ]
            },
        ]

    return animation.animated(
        "Piles and moves",
        [style.line("", outline[:, 0], outline[:, 1], style.GREY, "", line=faint)],
        moving,
        exact.wager.turns,
        "Turn",
        first_step=first_step,
        looks=looks,
        reach=1.48,
        milliseconds=900,
        showlegend=False,
    )


def matrix(exact: Solution, power: int = 1, height: int = animation.HEIGHT) -> go.Figure:
    """The transition matrix or a power of it, in floats, for the piles that there is room for."""
    piles = busiest(exact, MATRIX_PILES)
    places = np.searchsorted(exact.chain.states, piles)
    chances = np.linalg.matrix_power(exact.chain.matrix, power)[np.ix_(places, places)]
    names = list(map(str, piles))
    labels = [[f"{p:.2f}".removeprefix("0") if p >= 0.005 else "" for p in row] for row in chances]
    labelled = len(piles) <= _MOST_LABELLED
    cells = style.heatmap(
        names,
        names,
        np.where(chances > 0, chances, np.nan).astype(np.float32),
        "From %{x} to %{y}: %{customdata}",
        "Chance",
        customdata=style.percents(chances, 4),
        zmin=0,
        zmax=chances.max(),
        colorbar={"tickformat": ".0%"},
        **({"text": labels, "texttemplate": "%{text}", "showscale": False} if labelled else {}),
        xgap=1,
        ygap=1,
    )
    ticks = {"dtick": 1, "tickfont": {"size": 12 if labelled else 10}, "showgrid": False}
    return style.figure(
        "The transition matrix" if power == 1 else f"The matrix to the power {power}",
        [cells],
        style.category_axis("From pile", **ticks),
        style.category_axis("To pile", autorange="reversed", **ticks),
        height=height,
        plot_bgcolor=style.pale(style.GREY, 0.1),
    )


def _lumped(exact: Solution) -> tuple[list[str], Array, Array]:
    """Node names, chances by [turn, node] and the next turn's flows by [turn, to, from].

    Piles that there is no room for share one node, so that no probability goes missing.
    """
    states, piles = exact.chain.states, busiest(exact, GRAPH_PILES)
    members = np.equal.outer(piles, states)
    names = list(map(str, piles))
    if len(piles) < len(states):
        members, names = np.vstack([members, ~members.any(axis=0)]), [*names, "rest"]
    into = members @ exact.chain.matrix
    flows = np.einsum("is,ts,js->tij", into, exact.chances_by_turn, members)
    return names, exact.chances_by_turn @ members.T, flows


def _curve(source: Array, target: Array) -> Array:
    """Points along a move: a shallow bow between two nodes, or a small loop inside the circle."""
    along = np.linspace(0, 1, 13)[:, np.newaxis]
    if (source == target).all():
        sideways, turn = source[::-1] * [1, -1], 2 * np.pi * along
        points = source + _LOOP * (1.4 * (np.cos(turn) - 1) * source + np.sin(turn) * sideways)
    else:
        chord = target - source
        points = source + along * chord + 4 * along * (1 - along) * _BEND * chord[::-1] * [1, -1]
    return np.asarray(points)
