"""Margins for a chart whose title stands outside it.

plotly widens a margin that proves too narrow, but only by drawing the whole chart again. These are
wide enough for the usual labels, so that most charts are drawn once.
"""

from simcore.charts.deferred import Spec

_FOR_AXES = {"l": 56, "b": 54}
_ABOVE_BY_LEGEND_ROWS = (8, 36, 56)
_ENTRIES_IN_A_ROW = 4


def untitled(spec: Spec) -> dict[str, int]:
    """The figure's own margins, with room for its axes and its legend but none for a title."""
    own = spec["layout"]["margin"]
    beside = {side: max(own[side], usual) for side, usual in _FOR_AXES.items()}
    return {**own, **beside, "t": _ABOVE_BY_LEGEND_ROWS[_legend_rows(spec)]}


def _legend_rows(spec: Spec) -> int:
    layout = spec["layout"]
    traces = [
        trace for trace in spec["data"] if trace.get("showlegend", trace["type"] != "heatmap")
    ]
    guides = [shape for shape in layout.get("shapes", ()) if shape.get("showlegend")]
    entries = len(traces) + len(guides)
    if not layout.get("showlegend", entries > 1):
        return 0
    return 1 if entries <= _ENTRIES_IN_A_ROW else 2
