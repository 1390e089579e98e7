"""Save or spend, for the rest of the game."""

from collections.abc import Sequence
from textwrap import wrap

import numpy as np
import plotly.graph_objects as go

from simcore.charts import style
from simcore.charts.mario.colours import colours
from simcore.charts.mario.shop import item_map
from simcore.charts.plotting import plots
from simcore.charts.shared.maps import NO_OPTION
from simcore.mario.planning import HABITS, Plan, Plans
from simcore.mario.shop import ITEM_NAMES
from simcore.stats import formats

_USUAL_DISTANCE, _USUAL_PURSE = 40, 60  # how far the map runs, unless the player is beyond
_ROOM_FOR_LABELS = 1.2
_LONGEST_LINE = 18  # of a name, so that a phone has room for the bars


@plots(Plan)
def item_stars(plan: Plan) -> go.Figure:
    """The expected stars from using each item now, the best first."""
    keys = [*plan.affordable, *(key for key in ITEM_NAMES if key not in plan.affordable)]
    rows = [ITEM_NAMES[key] + ("<br>(held)" if key in plan.rest.held else "") for key in keys]
    stars, fills = [plan.stars[key] for key in keys], colours([ITEM_NAMES[key] for key in keys])
    texts = [formats.number(plan.stars[k]) if k in plan.affordable else "too dear" for k in keys]
    return _ranking("Stars to expect after each choice", rows, stars, texts, fills)


def policy_and_habits(plan: Plan) -> go.Figure:
    """The best policy above the simple habits, from the best of them to the worst."""
    habits = sorted(plan.habits, key=lambda habit: plan.habits[habit], reverse=True)
    rows = ["Best policy", *("<br>".join(wrap(HABITS[key], _LONGEST_LINE)) for key in habits)]
    stars = [plan.stars[plan.best], *(plan.habits[key] for key in habits)]
    fills = [style.SKY, *[style.GREY] * len(habits)]  # not the usual blue, which is an item's
    texts = list(map(formats.number, stars))
    return _ranking("The best policy beside simple habits", rows, stars, texts, fills)


def best_item_map(plans: Plans, plan: Plan) -> go.Figure:
    """The item to use now for each distance and purse, with the player of `plan` marked."""
    furthest = min(max(_USUAL_DISTANCE, plan.distance + 2), plans.rest.spaces)
    richest = min(max(_USUAL_PURSE, plans.rest.shop.enough + 8, plan.coins + 2), plans.most_coins)
    best, stars = (table.T for table in plans.best_items(furthest, richest))
    return item_map(
        f"What to {'use' if plan.rest.held else 'buy'} now, for every distance and purse",
        np.where(stars == 0, NO_OPTION, best),
        (plan.distance, plan.coins),
        "%{x} away with %{y} coins:<br>%{text}, %{customdata:.2f} stars",
        stars,
    )


def _ranking(
    title: str,
    rows: Sequence[str],
    stars: Sequence[float],
    texts: Sequence[str],
    fills: Sequence[str],
) -> go.Figure:
    labelled = {"text": texts, "textposition": "outside", "cliponaxis": False}
    return style.figure(
        title,
        [style.bars("", stars, rows, fills, "%{y}: %{text}", orientation="h", **labelled)],
        style.axis("Expected stars", range=[0, _ROOM_FOR_LABELS * (max(stars) or 1)]),
        style.category_axis(autorange="reversed"),
        height=360,
    )
