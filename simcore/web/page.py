"""The frame of every puzzle's page: its heading, its tabs and its foot."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from simcore.errors import InputError
from simcore.web import keeper, text, widgets
from simcore.web.download import Download
from simcore.web.form import Form
from simcore.web.link import Link, follow


@dataclass(frozen=True)
class About:
    """What a puzzle says of itself, in Markdown."""

    script: str
    title: str
    question: str
    rules: str
    method: str
    credit: str
    headline: Callable[[], tuple[str, str]]  # for the home page: a large figure and a sentence


@dataclass(frozen=True)
class Tab:
    label: str
    view: Callable[[Link], Download]


def begin(about: About, form: Form) -> Link:
    link = follow(form)
    with st.container(gap="xxsmall"):
        st.title(about.title, anchor=False)
        st.markdown(about.question)
        with widgets.fold("Rules", "menu_book"):
            st.markdown(about.rules)
        with st.container(key="notices", gap="xsmall", horizontal_alignment="right"):
            if link.notices:
                st.warning("\n\n".join(link.notices), icon=":material/edit_note:")
                st.button("Dismiss", on_click=link.tidy)
    return link


def tabs(link: Link, **by_key: Tab) -> Download | None:
    """Show the open tab alone, and return its data unless its input was refused."""
    setting = link.form.tab
    keys = {by_key[key].label: key for key in setting.options}
    current = by_key[link[setting]]
    tied = widgets.tie(link, "tab", current.label, lambda label: link.set(setting, keys[label]))
    with st.tabs(list(keys), **tied)[list(keys).index(current.label)]:
        try:
            return current.view(link)
        except InputError as error:
            st.error(text.label(str(error)), icon=":material/error:")
            return None


def end(about: About, link: Link, data: Download | None) -> None:
    st.space()
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.popover("Share this view", icon=":material/link:"):
            st.code(f"{keeper.page_url()}?{link.spelled_out()}", language=None)
        if data:
            st.download_button(
                "Download CSV",
                data.csv,
                f"{data.name}.csv",
                "text/csv",
                key="download",
                icon=":material/download:",
                on_click="ignore",
            )
        st.page_link("pages/home.py", label="All puzzles", icon=":material/casino:")
    with widgets.fold("Method", "function"):
        st.markdown(f"{about.method}\n\nEvery ± and every whisker on a bar is a 95% interval.")
    st.caption(about.credit)
