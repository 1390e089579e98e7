"""Any chain: as a diagram with probability flowing through it, and as a matrix.

A matrix here has the current state in its columns, as `Chain.matrix` does.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from simcore.base import checks, limits
from simcore.charts import animation, style
from simcore.charts.plotting import plots
from simcore.charts.style import Trace
from simcore.markov import Chain
from simcore.stats import formats
from simcore.stats.histogram import Array

DIAGRAM_STATES = 12
MATRIX_STATES = 24
USUAL_TURNS = 20
MOST_LABELLED = 12
_BEND = 0.12  # opposite moves bow apart by this share of their length
_LOOP = 0.14


def busiest(chances_by_turn: Array, most: int) -> list[int]:
    """In order, the indices of the states that reach the highest chance at any turn."""
    by_peak = np.argsort(-chances_by_turn.max(axis=0), kind="stable")
    return sorted(by_peak[:most].tolist())


@plots(Chain)
def diagram(chain: Chain[Any]) -> go.Figure:
    """States on a circle, with a frame for each of the first turns."""
    names, chances, flows = _lumped(chain)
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
            "State %{text}",
            mode="markers+text",
            text=names,
            textfont={"size": 13, "weight": 700, "color": style.INK},
        ),
        style.dots("", 1.33 * x, 1.3 * y, {}, "", mode="text", textfont={"size": 12}),
    ]

    def moving(turn: int) -> list[Trace]:
        arrow_sizes = 6 + 40 * np.sqrt(flows[turn, targets, sources])
        node_sizes = 30 + 30 * np.sqrt(chances[turn])
        texts = [formats.percent(chance) if chance >= 5e-4 else "" for chance in chances[turn]]
        return [
            {"marker": {"size": arrow_sizes.round().tolist()}},
            {"marker": {"size": node_sizes.round().tolist()}},
            {"text": texts},
        ]

    return animation.animated(
        "States and moves",
        [style.line("", outline[:, 0], outline[:, 1], style.GREY, "", line=faint)],
        moving,
        len(chances) - 1,
        "Turn",
        looks=looks,
        reach=1.48,
        milliseconds=900,
        showlegend=False,
    )


def matrix(
    states: Sequence[object],
    chances: Array,
    title: str = "The transition matrix",
    *,
    noun: str = "state",
    height: int = animation.HEIGHT,
    by_rows: bool = False,
) -> go.Figure:
    """The chance of each move, given by [to, from]. `by_rows` draws it the other way round."""
    across, down = ("To", "From") if by_rows else ("From", "To")
    chances = chances.T if by_rows else chances
    names = style.distinct_names(states)
    labels = [list(map(_cell_label, row)) for row in chances]
    labelled = len(names) <= MOST_LABELLED
    cells = style.heatmap(
        names,
        names,
        np.where(chances > 0, chances, np.nan).astype(np.float32),
        "From %{y} to %{x}: %{customdata}" if by_rows else "From %{x} to %{y}: %{customdata}",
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
        title,
        [cells],
        style.category_axis(f"{across} {noun}", **ticks),
        style.category_axis(f"{down} {noun}", autorange="reversed", **ticks),
        height=height,
        plot_bgcolor=style.pale(style.GREY, 0.1),
    )


def _cell_label(chance: float) -> str:
    return f"{chance:.2f}".removeprefix("0") if chance >= 0.005 else ""


def follow(chain: Chain[Any], turns: int) -> Array:
    """The chance of each state, by [turn, state]."""
    transitions, chances = chain.matrix, np.zeros(len(chain.states))
    chances[chain.states.index(chain.start)] = 1
    by_turn = [chances]
    for _ in range(checks.whole("turns", turns, 1, limits.CHAIN_TURNS)):
        by_turn.append(transitions @ by_turn[-1])
    return np.array(by_turn)


def _lumped(chain: Chain[Any]) -> tuple[list[str], Array, Array]:
    """Node names, chances by [turn, node] and the next turn's flows by [turn, to, from].

    States that there is no room for share one node, so that no probability goes missing.
    """
    states, chances_by_turn = chain.states, follow(chain, USUAL_TURNS)
    indices = busiest(chances_by_turn, DIAGRAM_STATES)
    members = np.equal.outer(indices, np.arange(len(states)))
    labels = [states[index] for index in indices]
    if len(indices) < len(states):
        members, labels = np.vstack([members, ~members.any(axis=0)]), [*labels, "rest"]
    flows = np.einsum("is,ts,js->tij", members @ chain.matrix, chances_by_turn, members)
    return style.distinct_names(labels), chances_by_turn @ members.T, flows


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
