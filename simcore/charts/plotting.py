"""`simcore.plot`, which draws any result. Each chart file says what it draws, with `@plots`."""

import pkgutil
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

import plotly.graph_objects as go

from simcore import charts
from simcore.base import checks
from simcore.base.results import Result
from simcore.base.tables import DataTable
from simcore.charts import style
from simcore.errors import InputError

Draw = Callable[..., go.Figure]
Chart = TypeVar("Chart", bound=Draw)

_BY_KIND: dict[type, Draw] = {}
_BY_COLUMNS: dict[frozenset[str], Draw] = {}


def plot(result: object, simulated: Result | None = None) -> go.Figure:
    """The main figure of a result, with a simulation beside it if one is given.

    It also takes the DataFrames of `lcr.sweep` and `mario.advise`, whole or with rows left out.
    """
    _load_charts()
    draw = _chart_for(result)
    if simulated is None:
        return style.standalone(draw(result))
    if not isinstance(result, Result):
        raise InputError("A DataFrame is drawn alone, with no simulation beside it.")
    result.check_pair(simulated)
    return style.standalone(draw(result, simulated))


def plots(kind: type[Result], simulation: type[Result] | None = None) -> Callable[[Chart], Chart]:
    """Make a chart the main figure of one kind of result.

    It is called as `chart(result)` or `chart(result, simulated)`. If the kind of its `simulation`
    is named, one of those alone is drawn as `chart(None, simulated)`.
    """

    def register(chart: Chart) -> Chart:
        _BY_KIND[kind] = chart
        if simulation:
            _BY_KIND[simulation] = lambda alone, _itself=None: chart(None, alone)
        return chart

    return register


def plots_frame(*columns: str) -> Callable[[Chart], Chart]:
    """Make a chart the figure of any DataFrame that has these columns."""

    def register(chart: Chart) -> Chart:
        _BY_COLUMNS[frozenset(columns)] = chart
        return chart

    return register


@cache
def _load_charts() -> None:
    for module in pkgutil.walk_packages(charts.__path__, f"{charts.__name__}."):
        import_module(module.name)


def _chart_for(result: Any) -> Draw:
    for kind in type(result).__mro__:
        if kind in _BY_KIND:
            return _BY_KIND[kind]
    if isinstance(result, DataTable) or not hasattr(result, "columns"):
        raise InputError(f"There is no plot for {checks.shown(result)}. Give a result.")
    if not len(result):
        raise InputError("There is no plot for a DataFrame with no rows.")
    for columns, chart in _BY_COLUMNS.items():
        if columns <= set(result.columns):
            return chart
    wanted = "; or ".join(", ".join(sorted(columns)) for columns in _BY_COLUMNS)
    raise InputError(f"There is no plot for this DataFrame. It needs the columns {wanted}.")
