"""How the odds moved in a game at a real table."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from simcore.charts import style


def odds_so_far(names: Sequence[str], odds: Mapping[int, Sequence[float]]) -> go.Figure:
    """A line for each player, from their chances by the number of throws made."""
    throws, hover = list(odds), "Throw %{x}: %{customdata}"
    traces = []
    for seat, name in enumerate(style.distinct_names(names)):
        chances = [each[seat] for each in odds.values()]
        texts = style.percents(chances, 0)
        traces.append(
            style.line(name, throws, chances, style.colour_at(seat), hover, customdata=texts)
        )
    x = style.count_axis("Throws", throws[-1])
    return style.figure("Each player’s chance so far", traces, x, style.chance_axis(), height=360)
