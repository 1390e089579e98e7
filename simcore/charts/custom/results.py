"""The chance of each value of one result."""

from heapq import nlargest

import plotly.graph_objects as go

from simcore.charts import style
from simcore.charts.plotting import plots
from simcore.charts.shared.bars import paired_bars
from simcore.charts.shared.distributions import exact_over_simulated
from simcore.custom import Simulation, Solution

_FEW_VALUES = 12  # which get a bar each, however far apart they lie
_MOST_BARS = 24


@plots(Solution, Simulation)
def chances(
    exact: Solution | None, simulated: Simulation | None = None, name: str | None = None
) -> go.Figure:
    """A result's exact chances over its simulated ones, or whichever of the two can be had."""
    game = style.best_of(exact, simulated).game
    name = game.results[game.place_of(name)]
    if simulated and not simulated.counted:
        simulated = None
    if exact and simulated and not exact.has_distribution(name):
        exact = None
    best = style.best_of(exact, simulated)
    weights = exact.chances(name) if exact else style.best_of(None, simulated).counts(name)
    label = style.text(name)
    title = f"Chance of each value of {label}"
    if best.kind(name) == "number" and not 0 < len(weights) <= _FEW_VALUES:
        counts = simulated.distribution(name) if simulated else None
        return exact_over_simulated(title, label, exact.distribution(name) if exact else None, counts)

    likeliest = set(nlargest(_MOST_BARS, weights, key=lambda value: weights[value]))
    shown = [value for value in weights if value in likeliest]
    return paired_bars(
        title,
        style.distinct_names(shown),
        [weights[value] for value in shown] if exact else None,
        list(simulated.chances(name, shown).values()) if simulated else None,
        style.category_axis(style.likeliest_title(label, len(shown), len(weights))),
    )
