"""Controls. Each shows what the link says, and does nothing but edit the link."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from simcore.web import text
from simcore.web.link import Link
from simcore.web.settings import SEED, STEP, Choice, Flag, Setting, Whole

T = TypeVar("T")


def tie(link: Link, name: str, shown: T, edit: Callable[[T], None]) -> dict[str, Any]:
    """The arguments that make a Streamlit widget show a value, and pass a new one to `edit`."""
    key = f"{st.session_state['page']}-{name}"

    def report() -> None:
        st.session_state["last_used"] = name
        edit(st.session_state[key])

    # Sending a value that the browser already shows would snatch a slider from under a finger.
    if link.is_new or st.session_state.get(key) != shown:
        st.session_state[key] = shown
    return {"key": key, "on_change": report}


def slider(link: Link, setting: Whole, span: tuple[int, int] | None = None, **options: Any) -> None:
    """A slider over a setting's whole range, or over the usual part of it."""
    edit, whole = partial(link.set, setting), (setting.low, setting.high)
    slide(link, setting.key, setting.label, link[setting], span or whole, edit, **options)


def slide(
    link: Link,
    name: str,
    label: str,
    shown: int,
    span: tuple[int, int],
    edit: Callable[[int], None],
    **options: Any,
) -> None:
    """A slider for any whole number. The span stretches to hold it."""
    name = f"{name}_slider"
    ends = (*span, shown, _value_when_grasped(link, name, shown))
    st.slider(label, min(ends), max(ends), shown, **tie(link, name, shown, edit), **options)


def stops(link: Link, setting: Setting[T], usual: Iterable[T], show: Callable[[T], str]) -> None:
    """A slider with a few stops, and one more for any other value that a link brings."""
    name, shown = f"{setting.key}_stops", link[setting]
    options: list[Any] = [*{*usual, shown, _value_when_grasped(link, name, shown)}]
    tied = tie(link, name, shown, partial(link.set, setting))
    st.select_slider(setting.label, sorted(options), shown, format_func=show, **tied)


def _value_when_grasped(link: Link, name: str, shown: T) -> T:
    """The value that a slider had before the visitor took hold of it.

    Its scale keeps room for that value until they move on, so that it does not shift under them.
    """
    key = f"{name}_before"
    if link.is_new or st.session_state.get("last_used") != name:
        st.session_state[key] = shown
    before: T = st.session_state.get(key, shown)
    return before


def games(link: Link, setting: Whole) -> None:
    """A slider over powers of ten."""
    tens = (10**power for power in range(2, len(str(setting.high))))
    stops(link, setting, tens, "{:,}".format)


def number(link: Link, setting: Whole) -> None:
    """A field with plus and minus buttons."""
    count(link, setting.key, setting.label, link[setting], setting, partial(link.set, setting))


def count(
    link: Link, name: str, label: str, shown: int, within: Whole, edit: Callable[[int], None]
) -> None:
    """The same for any whole number, in the range of `within`."""
    tied = tie(link, f"{name}_number", shown, edit)
    st.number_input(label, within.low, within.high, shown, **tied)


def typed(link: Link, setting: Setting[Any], label: str, hint: str) -> None:
    """A text field. Beneath it stands the hint, or what is wrong with the text."""
    slip, written = link.slip(setting), setting.write(link[setting])
    with st.container(gap="xxsmall"):
        field(link, setting.key, label, slip.text if slip else written, partial(link.type, setting))
        if slip:
            field_fault(setting.key, f"That {slip.complaint}. Using {text.quote(written)}.")
        else:
            field_note(setting.key, hint)


def field(link: Link, name: str, label: str, shown: str, edit: Callable[[str], None]) -> None:
    """A bare text field."""
    st.text_input(label, shown, autocomplete="off", **tie(link, f"{name}_field", shown, edit))


def field_note(name: str, note: str) -> None:
    """Words beneath a field, in room that is kept for them."""
    st.container(key=f"note_{name}").caption(note)


def field_fault(name: str, reason: str) -> None:
    """The same for the reason that a field's text is not used."""
    field_note(name, f":red[:material/error:] **{reason}**")


def choice(link: Link, setting: Choice, **options: Any) -> None:
    """A row of options, of which one is on."""
    st.segmented_control(
        setting.label,
        list(setting.options),
        default=link[setting],
        format_func=setting.options.__getitem__,
        required=True,
        **tie(link, f"{setting.key}_choice", link[setting], partial(link.set, setting)),
        **options,
    )


def menu(link: Link, setting: Whole, entries: int, show: Callable[[int], str]) -> None:
    """A list of a setting's first few values."""
    st.selectbox(
        setting.label,
        range(setting.low, setting.low + entries),
        index=link[setting] - setting.low,
        format_func=show,
        filter_mode=None,
        **tie(link, f"{setting.key}_menu", link[setting], partial(link.set, setting)),
    )


def toggle(link: Link, setting: Flag, explanation: str) -> None:
    """A switch for a setting."""
    edit = partial(link.set, setting)
    switch(link, setting.key, setting.label, link[setting], edit, help=explanation)


def switch(
    link: Link, name: str, label: str, shown: bool, edit: Callable[[bool], None], **options: Any
) -> None:
    """A switch for anything that is on or off."""
    st.toggle(label, shown, **tie(link, f"{name}_switch", shown, edit), **options)


def one_game(link: Link, result: str) -> None:
    """A button that moves on to the next seed, and how this seed's game went."""

    def next_game() -> None:
        link.set(SEED, (link[SEED] + 1) % (SEED.high + 1))
        link.set(STEP, 0)

    with st.container(horizontal=True, vertical_alignment="top"):
        st.button("Another game", icon=":material/casino:", on_click=next_game)
        st.markdown(result)


def stepper(link: Link, label: str, steps: int, story: Callable[[int], str]) -> None:
    """A replay's own buttons need a pointer. This reaches each step by keyboard, and in words."""
    step = min(link[STEP], steps)
    with fold("Step by keyboard", "keyboard"):
        slide(link, STEP.key, label, step, (0, max(steps, 1)), partial(link.set, STEP))
        st.text(story(step))


def replaced(values: tuple[T, ...], place: int, value: T) -> tuple[T, ...]:
    """A copy with one entry changed."""
    return (*values[:place], value, *values[place + 1 :])


@contextmanager
def row(columns: int, narrowest: int = 150, align: Any = "bottom") -> Iterator[None]:
    """Controls side by side, two to a line on a phone."""
    with st.grid(
        columns, min_column_width=narrowest, gap=("xsmall", "small"), vertical_alignment=align
    ):
        yield


@contextmanager
def fold(label: str, icon: str = "tune", must_open: bool = False) -> Iterator[None]:
    """Less usual things, folded away. Once it has had to open, only the visitor closes it."""
    opened: set[str] = st.session_state.setdefault("opened_folds", set())
    if must_open:
        opened.add(label)
    with st.expander(label, label in opened, icon=f":material/{icon}:", type="compact"):
        yield
