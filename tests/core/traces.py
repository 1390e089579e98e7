"""Read what a chart draws."""

import re

import numpy as np
from pytest import approx

from simcore import Estimate


def assert_same(drawn, expected):
    """Arrays of numbers, to the precision that a chart keeps. NaN is a gap."""
    drawn, expected = np.array(drawn, float), np.array(expected, float)
    assert drawn.shape == expected.shape
    assert drawn == approx(expected, rel=1e-6, abs=1e-9, nan_ok=True)


def assert_draws(trace, x, values):
    """A trace has these points, and whiskers to the ends of the intervals of any estimates."""
    assert list(trace.x) == list(x)
    assert_same(trace.y, list(map(float, values)))
    if trace.customdata is not None:
        assert_hover_agrees(trace)
    if isinstance(values[0], Estimate):
        assert_same(np.add(trace.y, trace.error_y.array), [each.high for each in values])
        assert_same(np.subtract(trace.y, trace.error_y.arrayminus), [each.low for each in values])
    else:
        assert trace.error_y.array is None


def assert_hover_agrees(trace):
    """A chance that is written on hovering is the height of its point, to the digits shown."""
    for text, height in zip(trace.customdata, trace.y, strict=True):
        if written := re.match(r"(\d+)\.?(\d*)%", text):
            assert float(written[0][:-1]) == approx(100 * height, abs=0.51 / 10 ** len(written[2]))


def named(figure):
    return {trace.name: trace for trace in figure.data}


def box_levels(box):
    return np.transpose([box.lowerfence, box.q1, box.median, box.q3, box.upperfence])


def place_on_circle(x, y, count):
    """Which of `count` places, clockwise from the top, each point stands at."""
    return (np.round(np.arctan2(x, y) / (2 * np.pi) * count).astype(int) % count).tolist()
