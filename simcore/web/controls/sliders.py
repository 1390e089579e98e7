"""Sliders whose small values are easy to hit, each with a field that takes any value."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from simcore.web.controls import session, widgets
from simcore.web.links.link import Link
from simcore.web.links.settings import SEED, Setting, Whole

T = TypeVar("T")

_ROUND_NUMBERS = (12, 15, 20, 30, 50, 100, 200, 500, 1000)
_PIXELS_PER_CHARACTER, _FIELD_PADDING = 9, 22


def whole(link: Link, setting: Whole, every_to: int = 10, **options: Any) -> None:
    """A stop at every number up to `every_to`, and at round numbers beyond."""
    usual = (*range(setting.low, every_to + 1), *_ROUND_NUMBERS, setting.default, setting.high)
    stops = [stop for stop in usual if setting.low <= stop <= setting.high]
    over(link, setting, stops, **options)


def games(link: Link, setting: Whole) -> None:
    """A stop at each power of ten."""
    over(link, setting, [10**power for power in range(2, len(str(setting.high)))])


def simulation(link: Link, setting: Whole) -> None:
    """A fold for how many games are played, and from which seed."""
    if drawer := widgets.drawer("Simulation"):
        with drawer, widgets.row(2, widgets.WIDE):
            games(link, setting)
            widgets.number(link, SEED)


def over(link: Link, setting: Setting[T], stops: Iterable[T], disabled: bool = False) -> None:
    """A slider with these stops, and a field."""
    stops, value = list(stops), link[setting]
    characters = max(3, *(len(setting.show(each)) for each in (*stops, value)))
    with widgets.around_number(link, setting, "slider"):
        edit = partial(link.set, setting)
        bare(link, setting.key, setting.label, value, stops, edit, setting.show, disabled)
        widgets.field(
            link,
            setting,
            f"{setting.label}, typed",
            disabled=disabled,
            label_visibility="collapsed",
            width=min(characters, 11) * _PIXELS_PER_CHARACTER + _FIELD_PADDING,
        )


def bare(
    link: Link,
    name: str,
    label: str,
    shown: T,
    stops: Iterable[T],
    edit: Callable[[T], None],
    show: Callable[[T], str] = str,
    disabled: bool = False,
) -> None:
    """A slider alone. It gains a stop for a value that is not among its own."""
    name = f"{name}_slider"
    options: list[Any] = [*{*stops, shown, _value_when_grasped(link, name, shown)}]
    tied = widgets.tie(link, name, shown, edit, {stop: show(stop) for stop in options})
    st.select_slider(label, sorted(options), shown, format_func=show, disabled=disabled, **tied)


def _value_when_grasped(link: Link, name: str, shown: T) -> T:
    """The value that a slider had before the visitor took hold of it.

    Its scale keeps that stop until they move on, so that it does not shift under them.
    """
    key, visit = f"{name}_before", session.visit()
    if link.is_new or visit.last_used != visit.key(name):
        st.session_state[key] = shown
    before: T = st.session_state.get(key, shown)
    return before
