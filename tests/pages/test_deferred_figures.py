"""A page sends its figures unchecked, so they must be just what plotly would have made of them."""

import copy
import json
import pickle
from base64 import b64decode
from unittest.mock import patch

import numpy as np
import plotly.graph_objects as go
import plotly.io as pio
import pytest

from simcore.charts import style
from simcore.charts.deferred import DeferredFigure
from simcore.web.views import pictures
from tests.pages.visit import TABS, Visit


def as_drawn(figure):
    """The JSON with its packed arrays as lists, since plotly.js reads either."""

    def unpacked(part):
        if "bdata" not in part:
            return part
        shape = [int(size) for size in part.get("shape", "-1").split(",")]
        numbers = np.frombuffer(b64decode(part["bdata"]), part["dtype"]).reshape(shape)
        return np.where(np.isfinite(numbers), numbers, None).tolist()

    return json.loads(pio.to_json(figure.to_dict(), validate=False), object_hook=unpacked)


@pytest.mark.slow
@pytest.mark.parametrize("link", [f"{tab}&step=9999" for tab in TABS])
def test_every_chart_is_sent_as_plotly_would_send_it(link):
    compared = []

    def compare(key, figure, *arguments, **options):
        compared.append((type(figure), as_drawn(figure), as_drawn(go.Figure(figure))))

    with patch.object(pictures, "chart", compare):
        Visit(link)
    for kind, quick, checked in compared:
        assert kind is DeferredFigure, "something looked inside this figure, which is slow"
        assert quick == checked


def chart(**layout):
    cells = style.heatmap((0, 1), np.array([-128, 2**40]), np.eye(2, dtype="f4"), "", "Scale")
    return style.figure("Title", [cells], style.axis(range=np.array([0, 1])), {}, **layout)


def test_shorthands_and_arrays():
    figure = chart(legend_title="Key", paper_bgcolor="red", barmode=None)
    assert as_drawn(figure) == as_drawn(figure.update_layout())


@pytest.mark.parametrize(
    "copied", [go.Figure, copy.deepcopy, lambda f: pickle.loads(pickle.dumps(f))]
)
def test_a_copy_is_an_ordinary_figure(copied):
    figure = copied(chart())
    assert (type(figure), figure.layout.title.text) == (go.Figure, "Title")


def test_edits_count_and_mistakes_are_found():
    figure = chart()
    figure.layout = {"height": 99}
    figure.data[0].name = "Edited"
    spec = figure.to_dict()
    assert (spec["layout"]["height"], spec["data"][0]["name"]) == (99, "Edited")
    with pytest.raises(ValueError, match="colour"):
        chart(colour="red").update_layout()
