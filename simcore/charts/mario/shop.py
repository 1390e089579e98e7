"""What to buy."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import plotly.graph_objects as go

from simcore.charts import style
from simcore.charts.mario.colours import colours
from simcore.charts.plotting import plots_frame
from simcore.charts.shared.maps import option_cells
from simcore.mario import advisor
from simcore.mario.advisor import Option, Situation
from simcore.mario.shop import ITEM_NAMES
from simcore.stats.histogram import Array

if TYPE_CHECKING:
    import pandas as pd

_ROOM_FOR_NAMES = 126  # pixels


def item_chances(options: Sequence[Option]) -> go.Figure:
    """Each item's chance to buy the star, and to reach it without the coins."""
    return _item_bars(
        [option.item.name for option in options],
        [option.affordable for option in options],
        [float(option.buy) for option in options],
        [float(option.reach - option.buy) for option in options],
    )


@plots_frame("item", "affordable", "reach", "buy")
def advice_chances(advice: "pd.DataFrame") -> go.Figure:
    """The same, from the DataFrame that `advise` gives."""
    short = advice["reach"] - advice["buy"]
    names, affordable = advice["item"].tolist(), advice["affordable"].tolist()
    return _item_bars(names, affordable, advice["buy"].tolist(), short.tolist())


def _item_bars(
    names: list[str], affordable: list[bool], buy: list[float], short: list[float]
) -> go.Figure:
    rows = [
        name if can_pay else f"{name}<br>(too dear)"
        for name, can_pay in zip(style.distinct_names(names), affordable, strict=True)
    ]
    hover = "%{y}: %{customdata}"
    hatched = {
        "color": style.pale(style.GREY, 0.25),
        "pattern": {"shape": "/", "fgcolor": style.GREY},
    }
    buying = {"orientation": "h", "customdata": style.percents(buy, 1)}
    falling_short = {"orientation": "h", "customdata": style.percents(short, 1), "marker": hatched}
    return style.figure(
        "Each item's chance at the star",
        [
            style.bars("Buy it", buy, rows, colours(names), hover, **buying),
            style.bars("Reach it, but cannot pay", short, rows, None, hover, **falling_short),
        ],
        style.chance_axis(range=[0, 1.08]),  # with room for the last label
        style.category_axis(autorange="reversed"),
        barmode="stack",
        legend_traceorder="normal",
        margin=style.MARGIN | {"l": _ROOM_FOR_NAMES},
        height=360,
    )


def map_ranges(situation: Situation) -> tuple[range, range]:
    """The distances and the purses on the map."""
    distances = range(1, max(advisor.longest_move(situation), situation.distance) + 2)
    return distances, range(max(situation.shop.enough + 8, situation.coins + 2))


def best_item_map(situation: Situation, found: Array) -> go.Figure:
    """The best item and its chance everywhere, as `advisor.best_items` has `found` them."""
    best, chance = found.transpose(0, 2, 1)
    texts = style.percents(np.where(best == advisor.NO_ITEM, np.nan, chance), 1)
    return item_map(
        "The best item for every distance and purse",
        best.astype(int),
        (situation.distance, situation.coins),
        "%{x} away with %{y} coins: %{text}, %{customdata}",
        np.array(texts),
        strengths=chance,
    )


def item_map(
    title: str,
    best: Array,
    you: tuple[int, int],
    hover: str,
    figures: Array,
    strengths: Array | None = None,
) -> go.Figure:
    """From each item's index by [coins, distance - 1], with a ring at your distance and coins."""
    (purses, furthest), names = best.shape, list(ITEM_NAMES.values())
    x, y = list(range(1, furthest + 1)), list(range(purses))
    cells = option_cells(x, y, best, names, colours(names), hover, figures, strengths)
    return style.figure(
        title,
        [*cells, style.you_are_here("You", *you)],
        style.count_axis("Spaces to the star", furthest, range=[0.5, x[-1] + 0.5], showgrid=False),
        style.axis("Coins in hand", range=[-0.5, y[-1] + 0.5], showgrid=False, zeroline=False),
        height=360,
    )
