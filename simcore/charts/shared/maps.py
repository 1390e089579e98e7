"""A map that is coloured by which of a few options is best in each cell."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from simcore.charts import style
from simcore.charts.style import Trace
from simcore.stats.histogram import Array

NO_OPTION = -1


def option_cells(
    x: Any,
    y: Any,
    options: Array,
    names: Sequence[str],
    colours: Sequence[str],
    hover: str,
    figures: Array,
) -> list[Trace]:
    """The cells and their legend. `options[row, column]` is a place in `names`, or NO_OPTION.

    In `hover`, "%{text}" is the option's name and "%{customdata}" is the cell's figure.
    """
    bands = [
        [(place + end) / len(names), colour]
        for place, colour in enumerate(colours)
        for end in (0, 1)
    ]
    cells = style.heatmap(
        x,
        y,
        np.where(options == NO_OPTION, np.nan, options + 0.5).astype(np.float32),
        hover,
        "",
        text=np.array([*names, ""])[options],
        customdata=figures.astype(np.float32),
        colorscale=bands,
        zmin=0,
        zmax=len(names),
        showscale=False,
    )
    return [cells, *map(style.legend_entry, names, colours)]
