"""What to buy."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from simcore.charts import style
from simcore.charts.mario.colours import colours
from simcore.mario import advisor
from simcore.mario.advisor import Option, Situation


def item_chances(options: Sequence[Option]) -> go.Figure:
    names = [option.item.name for option in options]
    rows = [
        name + ("" if o.affordable else "<br>(too dear)")
        for name, o in zip(names, options, strict=True)
    ]
    buy = [float(option.buy) for option in options]
    short = [float(option.reach - option.buy) for option in options]
    hover, across = "%{y}: %{x:.1%}", {"orientation": "h"}
    hatched = {
        "color": style.pale(style.GREY, 0.25),
        "pattern": {"shape": "/", "fgcolor": style.GREY},
    }
    return style.figure(
        "Each item's chance at the star",
        [
            style.bars("Buy it", buy, rows, colours(names), hover, **across),
            style.bars(
                "Reach it, but cannot pay", short, rows, None, hover, marker=hatched, **across
            ),
        ],
        style.chance_axis(range=[0, 1.02]),
        style.category_axis(autorange="reversed"),
        barmode="stack",
        legend_traceorder="normal",
        height=360,
    )


def best_item_map(situation: Situation) -> go.Figure:
    items = situation.shop.items
    distances = range(1, max(advisor.longest_move(situation), situation.distance) + 2)
    purses = range(max(situation.shop.enough + 8, situation.coins + 2))
    best, chance = advisor.best_items(situation, distances, purses).transpose(0, 2, 1)
    names = [item.name for item in items]
    # A layer for each item gives it a legend entry and a name in the hover text.
    layers = [
        style.heatmap(
            list(distances),
            list(purses),
            np.where(best == place, chance, np.nan).astype(np.float32),
            f"%{{x}} away with %{{y}} coins: {name}, %{{z:.1%}}",
            "",
            name=name,
            colorscale=[[0, style.pale(colour, 0.25)], [1, colour]],
            zmin=0,
            zmax=1,
            showscale=False,
            showlegend=True,
        )
        for place, (name, colour) in enumerate(zip(names, colours(names), strict=True))
        if (best == place).any()
    ]
    return style.figure(
        "The best item for every distance and purse",
        [*layers, style.you_are_here("You", situation.distance, situation.coins)],
        style.axis("Spaces to the star", range=[0.5, distances.stop - 0.5], showgrid=False),
        style.axis(
            "Coins in hand", range=[-0.5, purses.stop - 0.5], showgrid=False, zeroline=False
        ),
        height=360,
    )
