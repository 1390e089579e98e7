"""The star race."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from simcore.charts import animation, style
from simcore.charts.mario.colours import colours, styled
from simcore.charts.plotting import plots
from simcore.charts.style import Trace
from simcore.mario import StarRace, StarReplay
from simcore.stats.histogram import BOX_LEVELS, Counts

_STAR = {
    "symbol": "star",
    "size": 24,
    "color": style.GOLD,
    "line": {"color": style.INK, "width": 1},
}
_LANE = 0.085


@plots(StarRace)
def wins(race: StarRace) -> go.Figure:
    """Each racer's outright wins and shared first places."""
    x, fills, hover = style.distinct_names(race.labels), colours(race.labels), "%{x}: %{customdata}"
    shared = style.measured_bars("Shared first place", x, race.shared_wins, fills, hover)
    shared["marker"]["pattern"] = style.HATCHING
    traces = [style.measured_bars("Outright", x, race.wins, fills, hover), shared]
    return style.figure("Who wins", traces, style.category_axis("Dice"), style.chance_axis())


def stars_per_game(race: StarRace) -> go.Figure:
    """The spread of each racer's stars."""
    return _boxes("Stars per game", race.labels, race.stars, "Stars", "games")


def stars_in_one_race(replay: StarReplay) -> go.Figure:
    """Each racer's stars at the end."""
    stars = replay.moves[-1].stars
    bars = style.bars(
        "",
        style.distinct_names(replay.labels),
        stars,
        colours(replay.labels),
        "%{x}: %{y} stars",
        text=list(map(str, stars)),
    )
    y = style.count_axis("Stars", max(stars), rangemode="nonnegative")
    return style.figure("Stars in this race", [bars], style.category_axis("Dice"), y)


def rolls_in_one_race(replay: StarReplay) -> go.Figure:
    """The spread of each racer's rolls."""
    by_racer = np.array([move.roll for move in replay.moves]).reshape(-1, len(replay.labels)).T
    return _boxes(
        "Rolls in this race", replay.labels, list(map(Counts.of, by_racer)), "Roll", "rolls"
    )


@plots(StarReplay)
def board(replay: StarReplay) -> go.Figure:
    """The racers and the star, with a frame for each move."""
    spaces, racers, shown = replay.spaces, len(replay.labels), style.distinct_names(replay.labels)
    lanes = 1 - _LANE * np.arange(1, racers + 1)
    track = {"size": min(10, max(2, 400 // spaces)), "color": style.pale(style.GREY, 0.7)}
    still = [
        style.dots(
            "",
            *style.around(range(spaces), spaces),
            track,
            "Space %{pointNumber}",
            showlegend=False,
        ),
        style.dots(
            "", [0], [1.14], {}, "", mode="text", text=["Start, then clockwise →"], showlegend=False
        ),
        *(style.legend_entry(name, colour) for name, colour in styled(replay.labels)),
    ]
    pieces = {"size": 14, "color": colours(replay.labels)}
    looks = [
        style.dots("", [], [], _STAR, "The star", showlegend=False),
        style.dots("", [], [], pieces, "%{text}", text=shown, showlegend=False),
        style.dots("", [0], [0], {}, "", mode="text", showlegend=False),
    ]

    def moving(step: int) -> list[Trace]:
        move = replay.moves[step - 1] if step else None
        nowhere = (0,) * racers
        at, stars, star = (
            (move.spaces, move.stars, move.star) if move else (nowhere, nowhere, replay.first_star)
        )
        story = [f"{name}: {count} ★" for name, count in zip(shown, stars, strict=True)]
        if move:
            took = " ★" if move.took_star else ""
            story = [
                f"<b>Turn {move.turn}</b>",
                f"<b>{shown[move.racer]} rolls {move.roll}{took}</b>",
                *story,
            ]
        points = (style.around([star], spaces), style.around(at, spaces, lanes))
        return [
            *({"x": x.tolist(), "y": y.tolist()} for x, y in points),
            {"text": ["<br>".join(story)]},
        ]

    return animation.animated(
        "The board",
        still,
        moving,
        len(replay.moves),
        "Move",
        looks=looks,
        reach=1.22,
        milliseconds=500,
    )


def _boxes(
    title: str, labels: Sequence[str], counts: Sequence[Counts], measure: str, noun: str
) -> go.Figure:
    """A box for each racer with its points beside it. Equal points merge into one larger dot."""
    traces = []
    for racer, ((name, colour), tally) in enumerate(zip(styled(labels), counts, strict=True)):
        sizes = 3 + 11 * np.sqrt(tally.weights / tally.weights.max())
        marker = {"color": style.pale(colour, 0.6), "size": sizes.round(1), "line": {"width": 0}}
        beside = np.full(len(sizes), racer + 0.22)
        hover = f"%{{y}}: %{{customdata:,}} {noun}"
        traces += [
            style.box(
                name, [racer - 0.12], np.array([tally.values_at(BOX_LEVELS)]), colour, width=0.36
            ),
            style.dots(name, beside, tally.values, marker, hover, customdata=tally.weights),
        ]
    x = style.axis(
        "Dice",
        tickvals=list(range(len(labels))),
        ticktext=style.distinct_names(labels),
        zeroline=False,
    )
    highest = max(tally.values[-1] for tally in counts)
    return style.figure(title, traces, x, style.count_axis(measure, highest), showlegend=False)
