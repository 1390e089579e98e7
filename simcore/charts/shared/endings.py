"""How a chain ends."""

from typing import Any

import plotly.graph_objects as go

from simcore.charts import style
from simcore.charts.plotting import plots
from simcore.charts.shared.bars import likeliest, paired_bars
from simcore.markov import Simulation, Solution

_MOST_BARS = 24


@plots(Solution, Simulation)
def endings(exact: Solution[Any] | None, simulated: Simulation[Any] | None = None) -> go.Figure:
    """The chance of each of the likeliest endings, and of reaching none if that can happen."""
    best = style.best_of(exact, simulated)
    shown = likeliest(best.endings, _MOST_BARS)
    labels = style.distinct_names(shown)
    may_never_end = best.never > 0
    if may_never_end:
        labels.append("Never ends")

    def chances(result: Solution[Any] | Simulation[Any] | None) -> list[Any] | None:
        if result is None:
            return None
        ended = [result.endings[ending] for ending in shown]
        return [*ended, result.never] if may_never_end else ended

    x = style.category_axis(style.likeliest_title("Ending", len(shown), len(best.endings)))
    return paired_bars("Chance of each ending", labels, chances(exact), chances(simulated), x)
