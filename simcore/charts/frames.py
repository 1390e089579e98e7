"""Frames for a figure, which a page's player steps through with no call to the server."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from simcore.charts.deferred import DeferredFigure, spec_of
from simcore.charts.style import Trace

Changes = Mapping[int, Trace]
"""What a frame changes in each trace, by the trace's index."""


def added(
    figure: go.Figure, steps: Sequence[Changes], opening: int = -1, tops: Sequence[float] = ()
) -> go.Figure:
    """The figure with a frame for each step, drawn at the opening one.

    A frame is named by its step, and `layout.meta` is the step on show. plotly does not fit an
    axis to a frame, so `tops` may give the top of each frame's y axis.
    """
    spec = spec_of(figure)
    traces = spec["data"]
    frames = [
        {
            "name": str(step),
            "traces": list(changes),
            "data": [{"type": traces[index]["type"]} | changes[index] for index in changes],
            "layout": {"meta": step, "yaxis": {"range": [0, tops[step]]} if tops else None},
        }
        for step, changes in enumerate(steps)
    ]
    if opening != -1:
        traces = [trace | steps[opening].get(index, {}) for index, trace in enumerate(traces)]
    layout = spec["layout"] | {"meta": opening % len(steps)}
    return DeferredFigure({"data": traces, "layout": layout, "frames": frames})
