"""The address is a page's only state: controls edit it, and every run draws everything from it."""

from collections.abc import Mapping, Sequence
from textwrap import shorten
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

from simcore.web.links.form import Form, Query, Slip, Values
from simcore.web.links.settings import CHART, Setting

T = TypeVar("T")

_LONGEST_WORDS = 60


class Link:
    """The newest address of the open page, and the values that it stands for.

    The browser's own copy is a round trip behind after each edit, so the session keeps this one.
    """

    def __init__(self, form: Form, query: Query) -> None:
        self.form = form
        self.on_show: list[Setting[Any]] = []  # those whose controls this run has drawn
        self.open(query)

    def __getitem__(self, setting: Setting[T]) -> T:
        return self._values[setting]

    @property
    def notices(self) -> list[str]:
        """What could not be taken as the address gives it."""
        return list(self._values.notices.values())

    @property
    def tab_label(self) -> str:
        """What the page calls the open tab."""
        return self.form.tab.options[self[self.form.tab]]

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

    def described(self) -> list[str]:
        """In words, each setting that has a control on show or is not at its default."""
        every = (*self.form.settings, *self.further)
        changed = [setting for setting in every if self[setting] != setting.default]
        words = {each.label: each.describe(self[each]) for each in (*self.on_show, *changed)}
        return [
            f"{label}: {shorten(said, _LONGEST_WORDS)}" for label, said in words.items() if said
        ]

    def open(self, query: Query) -> None:
        """Start again from an address, as on arrival or after Back."""
        self._values, self.query = self.form.read(query), query
        self.is_new = True  # until a second run, nothing is known of what the controls show

    def set(self, setting: Setting[T], value: T) -> None:
        """Give a setting a value. Call this from a control."""
        self.set_all({setting: value})

    def set_all(self, chosen: Mapping[Setting[Any], Any]) -> None:
        """The same for several, with the address rewritten once."""
        values = self._values.copy()
        for setting, value in chosen.items():
            values.choose(setting, value)
        self._adopt(values, *chosen)

    def type(self, setting: Setting[Any], typed: str) -> None:
        """The same for text, which stays in the address even if it cannot be read."""
        values = self._values.copy()
        values.type(setting, typed)
        self._adopt(values, setting)

    def correct(self, setting: Setting[T], complaint: str, instead: T) -> None:
        """Use another value, with a notice. This is for what only a view can find wrong."""
        self._values.replace(setting, complaint, instead)

    def tidy(self) -> None:
        """Rewrite the address as it was understood, which ends its notices."""
        self._adopt(self._values)

    def _adopt(self, values: Values, *changed: Setting[Any]) -> None:
        """The link changes only at the end, since a newer request may stop this run midway."""
        for setting in changed:
            self.form.reconcile(values, setting)
        understood = self.form.read(values.query())
        understood.notices.clear()
        self._values, self.query = understood, understood.query()
