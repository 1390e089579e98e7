"""What dice roll, and how they compare."""

from typing import Literal

import numpy as np
import plotly.graph_objects as go

from simcore.charts import style
from simcore.charts.mario.colours import names, styled
from simcore.dice import Distribution
from simcore.histogram import Array, Chances
from simcore.mario.comparison import Comparison

View = Literal["exactly", "at_least", "at_most"]
_TAIL = 1e-6  # the chance left off each end of an axis
_MOST_BARS = 200


def totals(dice: Comparison, threshold: int) -> go.Figure:
    """A panel of bars for each of the dice, solid from the threshold up."""
    shown = [_visible(each) for each in dice.rolls]
    spread = max(x[-1] for x, _ in shown) - min(x[0] for x, _ in shown)
    width = 1 + int(spread) // _MOST_BARS
    traces, panels = [], {}
    for place, ((name, colour), (x, chances)) in enumerate(
        zip(styled(dice.labels), shown, strict=True)
    ):
        # Bars are counted from the threshold, so that none straddles it.
        bars = Chances.gather(threshold + (x - threshold) // width * width, chances)
        fills = [colour if total >= threshold else style.pale(style.GREY) for total in bars.values]
        suffix = str(place + 1) if place else ""
        hover = f"%{{x}}{'' if width == 1 else f' and the next {width - 1}'}: %{{y:.2%}}"
        traces.append(
            style.bars(
                name,
                bars.values,
                bars.weights,
                fills,
                hover,
                yaxis=f"y{suffix}",
                width=0.85 * width,
            )
        )
        panels[f"yaxis{suffix}"] = style.chance_axis(name, nticks=3)
        panels[f"yaxis{suffix}"]["title"]["font"] = {"size": 12}
    return style.figure(
        f"Chance of each total, in colour from {threshold:,} up",
        traces,
        style.count_axis("Total" if width == 1 else f"Total ({width} to a bar)", spread),
        panels.pop("yaxis"),
        grid={"rows": len(dice.rolls), "columns": 1, "ygap": 0.2},
        showlegend=False,
        height=max(320, 95 * len(dice.rolls)),
        **panels,
    )


def curves(dice: Comparison, view: View, threshold: int) -> go.Figure:
    words = view.replace("_", " ")
    traces = []
    for (name, colour), each in zip(styled(dice.labels), dice.rolls, strict=True):
        x = _curve_totals(each)
        y = _chances_at(x, each, view)
        mode = "lines+markers" if len(x) <= 60 else "lines"
        hover = f"{words.capitalize()} %{{x}}: %{{y:.2%}}"
        traces.append(style.line(name, x, y, colour, hover, mode=mode, marker={"size": 5}))
    return style.figure(
        f"Chance to roll {words} each total",
        traces,
        style.axis("Total"),
        style.chance_axis(),
        shapes=[style.guide(threshold, "Threshold")],
        height=max(320, 95 * len(dice.rolls)),
    )


def head_to_head(dice: Comparison) -> go.Figure:
    beats = np.array(dice.beats, float)
    cells = style.heatmap(
        names(dice.labels),
        names(dice.labels),
        np.where(np.identity(len(beats)), np.nan, beats),
        "%{y} beats %{x}: %{z:.2%}",
        "",
        text=[
            ["" if i == j else f"{p:.1%}" for j, p in enumerate(row)] for i, row in enumerate(beats)
        ],
        texttemplate="%{text}",
        zmin=0,
        zmax=1,
        showscale=False,
        xgap=2,
        ygap=2,
    )
    return style.figure(
        "Who out-rolls whom",
        [cells],
        style.category_axis("… roll higher than these", showgrid=False),
        style.category_axis("These dice …", autorange="reversed", showgrid=False),
    )


def _curve_totals(roll: Distribution) -> Array:
    """Every whole number in range, so that gaps show, or a spread of totals if that is too many."""
    x = _visible(roll)[0]
    if x[-1] - x[0] < _MOST_BARS:
        return np.arange(x[0] - 1, x[-1] + 2)
    return x[:: 1 + len(x) // _MOST_BARS]


def _chances_at(x: Array, roll: Distribution, view: View) -> Array:
    outcomes, chances = roll.arrays()
    running = np.concatenate([[0], chances.cumsum()])
    below, up_to = (running[np.searchsorted(outcomes, x + step)] for step in (0, 1))
    views: dict[View, Array] = {"exactly": up_to - below, "at_most": up_to, "at_least": 1 - below}
    return views[view]


def _visible(roll: Distribution) -> tuple[Array, Array]:
    x, chances = roll.arrays()
    low, high = Chances(x, chances).values_at([_TAIL, 1 - _TAIL])
    inside = (low <= x) & (x <= high)
    return x[inside], chances[inside]
