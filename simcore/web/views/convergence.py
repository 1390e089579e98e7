"""A chart in which a simulation converges on the exact chances. Its page has SEED and FILLED."""

from math import ceil

import plotly.graph_objects as go

from simcore.charts.shared.convergence import fill_in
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
    stages = fill_in(figure, games, link[SEED])
    words = list(map(_nearness, stages.widest_gaps or ())) or [""] * len(stages.games)
    if len(words) > 1:
        words[-1] += " Play to watch them pile up."
    headings = [formats.counted(dealt, "game") for dealt in stages.games]
    scene = player.frames(
        words,
        headings,
        stops=[*stages.games[:-1], FILLED.default],  # at its end, the link need say nothing
        step_name="Games drawn",
        alt=alt,
        milliseconds=350,
        position=FILLED,
    )
    player.show_chart(link, key, stages.figure, scene, mark=mark, caption=caption)


def _nearness(gap: float) -> str:
    points = ceil(1000 * gap - 1e-9) / 10
    return f"No bar is more than {points:g} point{'s' * (points != 1)} from its exact chance."
