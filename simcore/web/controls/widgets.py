"""Controls. Each shows what the link says, and does nothing but edit the link."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from simcore.web import text
from simcore.web.controls import session
from simcore.web.links.link import Link
from simcore.web.links.settings import Choice, Flag, Setting, Whole
from simcore.web.streamlit_adapter import Container, Fold

T = TypeVar("T")

NARROW = 150  # pixels, for two controls to a line on a phone
WIDE = 230  # for a slider with a long label or a long number


def tie(
    link: Link,
    name: str,
    shown: T,
    edit: Callable[[T], object],
    options: Mapping[Any, str] | None = None,
) -> dict[str, Any]:
    """The arguments that make a Streamlit widget show a value, and pass a new one to `edit`.

    The browser knows an option only by its label. `options` has the label of each.
    """

    def hear(sent: Any) -> None:
        if options is None:
            edit(sent)
            return
        labels = sent if isinstance(sent, list) else [sent]
        picked: Any = [option for option, label in options.items() if label in labels]
        if isinstance(shown, list):
            edit(picked)
        elif picked:
            edit(picked[0])

    key = session.visit().listen(name, hear)
    # Sending a value that the browser already shows would snatch a slider from under a finger.
    if link.is_new or st.session_state.get(key) != shown:
        st.session_state[key] = shown
    return {"key": key, "on_change": partial(_call_back, key, edit)}


def _call_back(key: str, edit: Callable[[Any], object]) -> None:
    if not session.has_outbox():
        session.visit().last_used = key
        edit(st.session_state.get(key))


def button(label: str, action: Callable[[], object], name: str = "", **options: Any) -> None:
    """A button. It needs a `name` if its label changes."""

    def press(_sent: object) -> None:
        action()

    key = session.visit().listen(name or label, press)
    st.button(label, key=key, on_click=partial(_call_back, key, press), **options)


def menu_button(
    name: str, label: str, options: Iterable[str], pick: Callable[[str], object], **more: Any
) -> None:
    """A button that drops down a list of things to do."""
    key = session.visit().listen(name, pick)
    st.menu_button(label, list(options), key=key, on_click=partial(_call_back, key, pick), **more)


def number(link: Link, setting: Whole) -> None:
    """A field for a whole number."""
    with around_number(link, setting, "field"):
        field(link, setting)


@contextmanager
def around_number(link: Link, setting: Setting[Any], kind: str) -> Iterator[None]:
    """Holds a number's controls. What is wrong with its text floats beneath them."""
    keypad = "digits" if isinstance(setting, Whole) and setting.low >= 0 else "text"
    with st.container(key=f"number_{kind}_{keypad}_{setting.key}", gap=None):
        yield
        if slip := link.slip(setting):
            st.caption(f"That {slip.complaint}. Using {text.label(setting.show(link[setting]))}.")


def field(link: Link, setting: Setting[Any], label: str = "", **options: Any) -> None:
    """A text field, in which mistyped text stays."""
    link.on_show.append(setting)
    slip = link.slip(setting)
    shown = slip.text if slip else setting.show(link[setting])
    tied = tie(link, f"{setting.key}_field", shown, partial(link.type, setting))
    st.text_input(label or setting.label, shown, autocomplete="off", **tied, **options)


def field_note(link: Link, setting: Setting[Any], note: str) -> None:
    """Words beneath a field: what is wrong with its text, or else the note."""
    if slip := link.slip(setting):
        using = text.quote(setting.show(link[setting]))
        note = f":red[:material/error:] **That {slip.complaint}.** Using {using}."
    st.container(key=f"note_{setting.key}").caption(note)


def choice(link: Link, setting: Choice, **options: Any) -> None:
    """A row of options, of which one is on."""
    link.on_show.append(setting)
    edit = partial(link.set, setting)
    st.segmented_control(
        setting.label,
        list(setting.options),
        default=link[setting],
        format_func=lambda option: setting.options[option],
        required=True,
        **tie(link, f"{setting.key}_choice", link[setting], edit, setting.options),
        **options,
    )


def ticks(link: Link, setting: Setting[tuple[str, ...]], options: Mapping[str, str]) -> None:
    """A row of options, of which any may be on."""

    def edit(ticked: list[str]) -> None:
        link.set(setting, tuple(option for option in options if option in ticked))

    shown = list(link[setting])
    st.pills(
        setting.label,
        list(options),
        selection_mode="multi",
        default=shown,
        format_func=lambda option: options[option],
        **tie(link, f"{setting.key}_ticks", shown, edit, options),
    )


def menu(
    link: Link,
    name: str,
    label: str,
    shown: T,
    options: Mapping[T, str],
    edit: Callable[[T], None],
    **more: Any,
) -> None:
    """A list that drops down. `options` has the words for each value."""
    st.selectbox(
        label,
        list(options),
        index=list(options).index(shown),
        format_func=lambda option: options[option],
        filter_mode=None,
        **tie(link, f"{name}_menu", shown, edit, options),
        **more,
    )


def toggle(link: Link, setting: Flag, explanation: str | None = None) -> None:
    """A switch."""
    link.on_show.append(setting)
    tied = tie(link, f"{setting.key}_switch", link[setting], partial(link.set, setting))
    st.toggle(setting.label, link[setting], help=explanation, **tied)


def replaced(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    """A copy with one entry changed."""
    return (*values[:index], value, *values[index + 1 :])


@contextmanager
def row(columns: int, narrowest: int = NARROW) -> Iterator[None]:
    """Controls side by side, two to a line on a phone."""
    with st.grid(columns, min_column_width=narrowest, gap=("xxsmall", "small")):
        yield


@contextmanager
def fold(label: str, icon: str) -> Iterator[None]:
    """Less usual words and figures, folded away."""
    with st.expander(label, icon=f":material/{icon}:", type="compact"):
        yield


def drawer(label: str) -> Container | None:
    """A fold for less usual controls, which is given only while it is open.

    Controls cost both the server and the browser some time in every run, even out of sight.
    """
    key = f"drawer-{session.visit().key(label)}"
    box = st.expander(label, key=key, on_change="rerun", icon=":material/tune:", type="compact")
    return box if _is_open(box) else None


def _is_open(box: Fold) -> bool:
    return bool(box.open)
