"""What to buy."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import plotly.graph_objects as go

from simcore.charts import style
from simcore.charts.mario.colours import colours, styled
from simcore.charts.plotting import plots_frame
from simcore.mario import advisor
from simcore.mario.advisor import Option, Situation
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


def best_item_map(situation: Situation, found: Array | None = None) -> go.Figure:
    """The best item and its chance everywhere, unless `advisor.best_items` has `found` them."""
    items = situation.shop.items
    distances, purses = map_ranges(situation)
    if found is None:
        found = advisor.best_items(situation, distances, purses)
    best, chance = found.transpose(0, 2, 1)
    names = [item.name for item in items]
    hopeless = best == advisor.NO_ITEM
    # One colour scale holds a band for each item, running from faint to solid with the chance.
    bands = [
        [(place + end) / len(items), shade]
        for place, colour in enumerate(colours(names))
        for end, shade in enumerate((style.pale(colour, 0.25), colour))
    ]
    cells = style.heatmap(
        list(distances),
        list(purses),
        np.where(hopeless, np.nan, best + 0.01 + 0.98 * chance).astype(np.float32),
        "%{x} away with %{y} coins: %{text}, %{customdata}",
        "",
        text=np.where(hopeless, "", np.array(names)[best.astype(int)]),
        customdata=style.percents(np.where(hopeless, np.nan, chance), 1),
        colorscale=bands,
        zmin=0,
        zmax=len(items),
        showscale=False,
    )
    key = [style.legend_entry(name, colour) for name, colour in styled(names)]
    return style.figure(
        "The best item for every distance and purse",
        [cells, *key, style.you_are_here("You", situation.distance, situation.coins)],
        style.axis("Spaces to the star", range=[0.5, distances.stop - 0.5], showgrid=False),
        style.axis(
            "Coins in hand", range=[-0.5, purses.stop - 0.5], showgrid=False, zeroline=False
        ),
        height=360,
    )
