"""A chart whose simulation fills in under the exact chances. Its page carries SEED and FILLED."""

from math import ceil
from typing import Any

import plotly.graph_objects as go

from simcore.charts import style
from simcore.charts.shared.bars import paired_bars
from simcore.charts.shared.distributions import exact_over_simulated
from simcore.charts.shared.filling import fill_in
from simcore.stats import formats
from simcore.web.links.link import Link
from simcore.web.links.settings import FILLED, SEED
from simcore.web.views import player


def chart(
    link: Link,
    key: str,
    figure: go.Figure,
    games: int,
    alt: str,
    *,
    mark: str = "",
    caption: str = "",
) -> None:
    """As `pictures.chart`, for a figure whose simulated bars come from this many games."""
    filling = fill_in(figure, games, link[SEED])
    words = list(map(_nearness, filling.widest_gaps or ())) or [""] * len(filling.games)
    if len(words) > 1:
        words[-1] += " Play to watch them pile up."
    headings = [formats.counted(dealt, "game") for dealt in filling.games]
    scene = player.frames(
        words,
        headings,
        stops=[*filling.games[:-1], FILLED.default],  # at its end, the link need say nothing
        step_name="Games drawn",
        alt=alt,
        milliseconds=350,
        position=FILLED,
    )
    player.show_chart(link, key, filling.figure, scene, mark=mark, caption=caption)


def _nearness(gap: float) -> str:
    points = ceil(1000 * gap - 1e-9) / 10
    return f"No bar is more than {points:g} point{'s' * (points != 1)} from its exact chance."


def histogram(
    link: Link,
    key: str,
    title: str,
    measure: str,
    exact: Any,
    simulated: Any,
    *,
    alt: str,
    **more: Any,
) -> None:
    """The same, from histograms."""
    figure = exact_over_simulated(style.text(title), style.text(measure), exact, simulated)
    chart(link, key, figure, int(simulated.weights.sum()), alt, **more)


def bars(
    link: Link,
    key: str,
    title: str,
    measure: str,
    names: Any,
    exact: Any,
    simulated: Any,
    games: int,
    *,
    alt: str,
    is_ordered: bool = False,
    colours: Any = None,
    **more: Any,
) -> None:
    """The same, from named chances."""
    figure = paired_bars(
        title,
        style.distinct_names(names),
        exact,
        simulated,
        style.category_axis(measure),
        colours=colours,
    )
    chart(link, key, figure, games, alt, **more)
