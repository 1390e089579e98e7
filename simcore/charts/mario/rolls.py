"""What dice roll, and how they compare."""

from fractions import Fraction
from typing import Literal

import numpy as np
import plotly.graph_objects as go

from simcore.charts import style
from simcore.charts.mario.colours import styled
from simcore.charts.plotting import plots
from simcore.charts.shared import distributions
from simcore.dice import Distribution
from simcore.mario import RollSimulation
from simcore.mario.comparison import Comparison
from simcore.stats import formats
from simcore.stats.histogram import Array, Chances

View = Literal["exactly", "at_least", "at_most"]
_TAIL = 1e-6  # the chance left off each end of an axis
_MOST_BARS = 200


@plots(Comparison, RollSimulation)
def overlaid(exact: Comparison | None, simulated: RollSimulation | None = None) -> go.Figure:
    """The chance of each total for all the dice at once: exact lines over simulated bars."""
    truths = [roll.histogram() for roll in exact.rolls] if exact else []
    tallies = simulated.rolls if simulated else ()
    edges = distributions.bin_edges(*(truths or tallies))
    traces = []
    for index, (name, colour) in enumerate(styled(style.best_of(exact, simulated).labels)):
        if simulated:
            bars = distributions.simulated_bars(name, tallies[index], edges, colour)
            traces.append(bars | {"legendgroup": name, "showlegend": exact is None})
        if exact:
            line = distributions.exact_line(name, truths[index], edges, colour)
            traces.append(line | {"legendgroup": name})
    title = "Chance of each total"
    return distributions.binned_figure(title, "Total", traces, edges)


def totals(dice: Comparison, threshold: int) -> go.Figure:
    """A panel of bars for each of the dice, solid from the threshold up."""
    shown = [_visible(each) for each in dice.rolls]
    spread = max(x[-1] for x in shown) - min(x[0] for x in shown)
    width = 1 + int(spread) // _MOST_BARS
    traces, panels = [], {}
    for index, (name, colour) in enumerate(styled(dice.labels)):
        roll = dice.rolls[index]
        # Bars are counted from the threshold, so that none straddles it.
        starts = np.unique(threshold + (shown[index] - threshold) // width * width).tolist()
        chances = [roll.at_least(start) - roll.at_least(start + width) for start in starts]
        fills = [colour if start >= threshold else style.pale(style.GREY) for start in starts]
        suffix = str(index + 1) if index else ""
        others = f" and the next {width - 1}" if width > 1 else ""
        hover = f"%{{x}}{others}: %{{customdata}}"
        traces.append(
            style.bars(
                name,
                starts,
                list(map(float, chances)),
                fills,
                hover,
                customdata=[formats.percent(chance, 2) for chance in chances],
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
    """The chance to roll exactly, at least or at most each total."""
    words = view.replace("_", " ")
    traces = []
    for (name, colour), each in zip(styled(dice.labels), dice.rolls, strict=True):
        x = _curve_totals(each)
        chances = _chances_at(x, each, view)
        texts = [formats.percent(chance, 2) for chance in chances]
        mode = "lines+markers" if len(x) <= 60 else "lines"
        hover = f"{words.capitalize()} %{{x}}: %{{customdata}}"
        look = {"mode": mode, "marker": {"size": 5}, "customdata": texts}
        traces.append(style.line(name, x, list(map(float, chances)), colour, hover, **look))
    return style.figure(
        f"Chance to roll {words} each total",
        traces,
        style.axis("Total"),
        style.chance_axis(),
        shapes=[style.guide(threshold, "Threshold")],
        height=max(320, 95 * len(dice.rolls)),
    )


def head_to_head(dice: Comparison) -> go.Figure:
    """The chance that each of the dice rolls higher than each other."""
    beats = np.array(dice.beats, float)
    cells = style.heatmap(
        style.distinct_names(dice.labels),
        style.distinct_names(dice.labels),
        np.where(np.identity(len(beats)), np.nan, beats),
        "%{y} beats %{x}: %{customdata}",
        text=_beating_texts(dice, 1),
        customdata=_beating_texts(dice, 2),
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


def _beating_texts(dice: Comparison, decimals: int) -> list[list[str]]:
    return [
        ["" if i == j else formats.percent(chance, decimals) for j, chance in enumerate(row)]
        for i, row in enumerate(dice.beats)
    ]


def _curve_totals(roll: Distribution) -> Array:
    """Every whole number in range, so that gaps show, or a spread of totals if that is too many."""
    x = _visible(roll)
    if x[-1] - x[0] < _MOST_BARS:
        return np.arange(x[0] - 1, x[-1] + 2)
    return x[:: 1 + len(x) // _MOST_BARS]


def _chances_at(x: Array, roll: Distribution, view: View) -> list[Fraction]:
    """In fractions, since floats cannot tell a near certainty from a certainty."""
    chance = {"exactly": roll.probability, "at_most": roll.at_most, "at_least": roll.at_least}[view]
    return [chance(total) for total in x.tolist()]


def _visible(roll: Distribution) -> Array:
    x, chances = roll.arrays()
    low, high = Chances(x, chances).values_at([_TAIL, 1 - _TAIL])
    inside: Array = x[(low <= x) & (x <= high)]
    return inside
