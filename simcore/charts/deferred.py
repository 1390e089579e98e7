"""A figure that plotly checks only when someone looks inside it.

Checking every property takes plotly far longer than all the rest of making a chart, and a page
needs only the figure's JSON.
"""

from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
import plotly.graph_objects as go
import plotly.io as pio

Spec = dict[str, Any]

_NAMES_WITH_UNDERSCORES = {"error_x", "error_y", "paper_bgcolor", "plot_bgcolor"}
_ALWAYS_LISTS = {"range"}
_SCALARS = {str, int, float, bool}


class DeferredFigure(go.Figure):  # type: ignore[misc]
    """`to_dict` is quick. Any other use turns it into an ordinary figure, which is checked."""

    def __init__(self, spec: Spec, *, is_plain: bool = False) -> None:
        """`is_plain` says that the spec came from some figure's `to_dict`."""
        self._spec, self._is_plain = spec, is_plain

    def to_dict(self) -> Spec:
        """What an ordinary figure would give."""
        if self._is_plain:
            return dict(self._spec)
        spec: Spec = _plain(self._spec)
        if pio.templates.default:
            spec["layout"].setdefault("template", _template(pio.templates.default))
        return spec

    def __getattr__(self, name: str) -> Any:
        # Python comes here only for what is missing, which is all that plotly's constructor sets.
        self._become_ordinary()
        return getattr(self, name)

    def __reduce__(self) -> Any:
        self._become_ordinary()
        return self.__reduce__()

    def _become_ordinary(self) -> None:
        spec = self._spec
        del self._spec, self._is_plain
        object.__setattr__(self, "__class__", go.Figure)
        go.Figure.__init__(self, spec)


def spec_of(figure: go.Figure) -> Spec:
    """The traces and layout that a deferred figure was made from. They must not be changed."""
    spec: Spec = figure._spec
    return spec


@cache
def _template(name: str) -> Spec:
    return dict(pio.templates[name].to_plotly_json())


def _plain(value: Any) -> Any:
    """A copy of part of a figure, in the form that plotly.js reads."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, dict):
        return _plain_properties(value)
    if isinstance(value, np.ndarray):
        return _packed(value)
    if isinstance(value, list | tuple):
        return [each if type(each) in _SCALARS else _plain_entry(each) for each in value]
    return value.item() if isinstance(value, np.generic) else value


def _plain_entry(entry: Any) -> Any:
    return entry.tolist() if isinstance(entry, np.ndarray) else _plain(entry)


def _plain_properties(properties: Mapping[str, Any]) -> Spec:
    """Without what is None, and with plotly's shorthands, such as `legend_x`, spelled out."""
    plain: Spec = {}
    for name, value in properties.items():
        if value is None:
            continue
        *parents, last = [name] if name in _NAMES_WITH_UNDERSCORES else name.split("_")
        inner = plain
        for parent in parents:
            inner = inner.setdefault(parent, {})
        if last == "title" and isinstance(value, str):
            value = {"text": value}
        made = _plain_entry(value) if last in _ALWAYS_LISTS else _plain(value)
        if made != {}:
            inner[last] = made
    return plain


def _packed(array: Any) -> Any:
    """Numbers go as bytes, in the smallest type that plotly.js has for them."""
    if array.dtype.kind in "iu" and array.size:
        reach = max(-int(array.min()), int(array.max()))
        kind = next((each for each in ("i1", "i2", "i4") if reach <= np.iinfo(each).max), "f8")
    elif array.dtype.kind == "f" and array.size:
        kind = "f8" if array.itemsize > 4 else "f4"
    else:
        return array.tolist()
    packed = {"dtype": kind, "bdata": b64encode(array.astype(f"<{kind}").tobytes()).decode()}
    return packed | ({"shape": ", ".join(map(str, array.shape))} if array.ndim > 1 else {})
