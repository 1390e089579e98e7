"""The address is a page's only state: controls edit it, and every run draws everything from it."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from simcore.web.form import Form, Query, Slip
from simcore.web.settings import CHART, Setting

T = TypeVar("T")


class Link:
    """The newest address of the open page, and the values that it stands for.

    The browser's own copy is a round trip behind after each edit, so the session keeps this one.
    """

    def __init__(self, form: Form, query: Query) -> None:
        self.form = form
        self.is_new = True  # until a second run, nothing is known of what the controls show
        self._go_to(query)

    def __getitem__(self, setting: Setting[T]) -> T:
        return self._values[setting]

    @property
    def notices(self) -> list[str]:
        """What could not be taken as the address gives it."""
        return list(self._values.notices.values())

    @property
    def further(self) -> Sequence[Setting[Any]]:
        """The settings that this address has beyond the form's own."""
        return self._values.further

    def slip(self, setting: Setting[Any]) -> Slip | None:
        """The mistyped text that stands in a setting's field, if any."""
        return self._values.slips.get(setting)

    def shared(self) -> str:
        """A query string for this view. It leaves out defaults, since they never change."""
        written, tab = self._values.written(), self.form.tab
        written.pop(CHART.key, None)
        if written and not [*written.values()][-1][-1:].isalnum():
            written[tab.key] = self[tab]  # a chat app would cut punctuation from the end of a link
        return urlencode(written, safe=",;", quote_via=quote)

    def set(self, setting: Setting[T], value: T) -> None:
        """Give a setting a value. Call this from a control."""
        self.set_all({setting: value})

    def set_all(self, chosen: Mapping[Setting[Any], Any]) -> None:
        """The same for several, with the address rewritten once."""
        for setting, value in chosen.items():
            self._values.choose(setting, value)
        self._settle(*chosen)

    def type(self, setting: Setting[Any], typed: str) -> None:
        """The same for text, which stays in the address even if it cannot be read."""
        self._values.type(setting, typed)
        self._settle(setting)

    def tidy(self) -> None:
        """Rewrite the address as it was understood, which ends its notices."""
        self._go_to({key: [text] for key, text in self._values.written().items()})

    def _settle(self, *changed: Setting[Any]) -> None:
        for setting in changed:
            self.form.settle(self._values, setting)
        self.tidy()

    def _go_to(self, query: Query) -> None:
        self.query = query
        self._values = self.form.read(query)


def arrive(page: str) -> None:
    """Start again from the browser's address on another page, or after Back or Forward."""
    context = get_script_run_ctx()
    went_back = context is not None and context.is_history_navigation
    if went_back or st.session_state.get("page") != page:
        st.session_state.pop("link", None)
    st.session_state["page"] = page


def follow(form: Form) -> Link:
    """The open page's link. The browser is told of any edits that it has not seen."""
    in_browser = {key: st.query_params.get_all(key) for key in st.query_params}
    link: Link | None = st.session_state.get("link")
    if link is None:
        link = st.session_state["link"] = Link(form, in_browser)
        return link
    link.is_new = False
    if link.query != in_browser:
        st.query_params.from_dict(link.query)
    return link
