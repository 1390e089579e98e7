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
    strengths: Array | None = None,
) -> list[Trace]:
    """The cells and their legend. `options[row, column]` is an index into `names`, or NO_OPTION.

    In `hover`, "%{text}" is the option's name and "%{customdata}" is the cell's figure. If there
    are `strengths`, from 0 to 1, the weaker cells are fainter.
    """
    # One colour scale holds a band for each option.
    bands = [
        [(index + end) / len(names), style.pale(colour, 0.25) if is_faint else colour]
        for index, colour in enumerate(colours)
        for end, is_faint in enumerate((strengths is not None, False))
    ]
    within_band = 0.5 if strengths is None else 0.01 + 0.98 * strengths
    cells = style.heatmap(
        x,
        y,
        np.where(options == NO_OPTION, np.nan, options + within_band).astype(np.float32),
        hover,
        text=np.array([*names, ""])[options],
        customdata=figures.astype(np.float32) if figures.dtype.kind in "fi" else figures.tolist(),
        colorscale=bands,
        zmin=0,
        zmax=len(names),
        showscale=False,
    )
    return [cells, *map(style.legend_entry, names, colours)]
