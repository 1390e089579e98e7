"""Controls that are tied to a page's link."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from simcore.web.link import Link
from simcore.web.settings import SEED, STEP, Choice, Flag, Setting, Whole

T = TypeVar("T")


def _tied(link: Link, setting: Setting[Any], widget: str, **initial: object) -> dict[str, Any]:
    return link.bind(
        f"{setting.key}_{widget}", link[setting], partial(link.set, setting), **initial
    )


def slider(link: Link, setting: Whole, span: tuple[int, int] | None = None, **options: Any) -> None:
    low, high = span or (setting.low, setting.high)
    st.slider(setting.label, low, high, **_tied(link, setting, "slider"), **options)


def stops(link: Link, setting: Setting[T], usual: Iterable[T], show: Callable[[T], str]) -> None:
    """A slider with a few stops, and one more for any other value that a link brings."""
    options: list[Any] = [*{*usual, link[setting]}]
    st.select_slider(
        setting.label, sorted(options), format_func=show, **_tied(link, setting, "stops")
    )


def games(link: Link, setting: Whole) -> None:
    tens = (10**power for power in range(2, len(str(setting.high))))
    stops(link, setting, tens, "{:,}".format)


def number(link: Link, setting: Whole) -> None:
    st.number_input(setting.label, setting.low, setting.high, **_tied(link, setting, "number"))


def typed(link: Link, setting: Setting[Any], label: str) -> None:
    shown = setting.write(link[setting])
    tied = link.bind(f"{setting.key}_typed", shown, partial(link.set_typed, setting))
    st.text_input(label, **tied)


def choice(link: Link, setting: Choice, **options: Any) -> None:
    st.segmented_control(
        setting.label,
        list(setting.options),
        format_func=setting.options.__getitem__,
        required=True,
        **_tied(link, setting, "choice", default=link[setting]),
        **options,
    )


def menu(link: Link, setting: Whole, count: int, show: Callable[[int], str]) -> None:
    options = range(setting.low, setting.low + count)
    st.selectbox(
        setting.label,
        options,
        format_func=show,
        filter_mode=None,
        **_tied(link, setting, "menu", index=link[setting] - setting.low),
    )


def toggle(link: Link, setting: Flag, explanation: str) -> None:
    st.toggle(setting.label, help=explanation, **_tied(link, setting, "toggle"))


def one_game(link: Link, result: str) -> None:
    """How a seeded game went, beside a button that moves on to the next seed."""
    following = (link[SEED] + 1) % (SEED.high + 1)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(result)
        st.button(
            "Another game", icon=":material/casino:", on_click=link.set, args=(SEED, following)
        )


def stepper(link: Link, label: str, steps: int, story: Callable[[int], str]) -> None:
    """A replay's own buttons need a pointer. This reaches each step by keyboard, and in words."""
    step = min(link[STEP], steps)
    with fold("Step by keyboard", "keyboard"):
        st.slider(label, 0, max(steps, 1), **link.bind("step", step, partial(link.set, STEP)))
        st.text(story(step))


def replaced(values: tuple[T, ...], place: int, value: T) -> tuple[T, ...]:
    return (*values[:place], value, *values[place + 1 :])


@contextmanager
def row(columns: int, narrowest: int = 150) -> Iterator[None]:
    """Controls side by side, two to a line on a phone."""
    with st.grid(
        columns, min_column_width=narrowest, gap=("xsmall", "small"), vertical_alignment="bottom"
    ):
        yield


@contextmanager
def fold(label: str, icon: str = "tune") -> Iterator[None]:
    with st.expander(label, icon=f":material/{icon}:", type="compact"):
        yield
