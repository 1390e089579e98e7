"""What would make a browser draw a page twice over."""

import pytest

from benchmarks.harness import ROOT
from simcore.charts import margins, style
from tests.pages.visit import Visit


def lines(count, **layout):
    traces = [style.line(str(place), [0, 1], [0, 1], style.BLUE, "") for place in range(count)]
    return style.figure("Title", traces, style.axis(), style.axis(), **layout).to_dict()


@pytest.mark.parametrize(
    ("spec", "above"),
    [
        (lines(1), 8),
        (lines(3, showlegend=False), 8),
        (lines(2), 36),
        (lines(1, shapes=[style.guide(1, "Mean")]), 36),
        (lines(6), 56),
    ],
)
def test_there_is_room_above_a_chart_for_its_legend_alone(spec, above):
    assert margins.untitled(spec)["t"] == above


def test_a_page_sends_room_for_the_axes_and_keeps_a_wider_margin():
    items, best_item = (chart.layout.margin for chart in Visit("/mario_party").charts)
    assert (items.l, best_item.l, best_item.b) == (126, 56, 54)


def test_no_style_asks_what_an_element_contains():
    styles = list((ROOT / "simcore/web/browser").rglob("*.css"))
    assert styles
    assert [style.name for style in styles if ":has(" in style.read_text()] == []
