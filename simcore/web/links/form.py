"""A page's settings as a whole, to and from a query string. Nothing here needs a session."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from simcore.web import text
from simcore.web.links.settings import CHART, BadValueError, Choice, Setting, plain

T = TypeVar("T")
Query = Mapping[str, Sequence[str]]

_TYPED, _ASIDE = "_typed", "_aside"


@dataclass(frozen=True)
class Slip:
    """Text that stays in its field although it cannot be used, and the reason in Markdown."""

    text: str
    complaint: str


class Values:
    """Everything that an address holds, and notices about what was not taken as given."""

    def __init__(self, settings: Sequence[Setting[Any]]) -> None:
        self._values = {setting: setting.default for setting in settings}
        self.given: set[Setting[Any]] = set()
        self.before: dict[Setting[Any], Any] = {}  # what a control has just replaced
        self.slips: dict[Setting[Any], Slip] = {}
        self.aside: dict[Setting[Any], Any] = {}  # values that do not fit now, but may again
        self.notices: dict[Setting[Any], str] = {}
        self.further: Sequence[Setting[Any]] = ()

    def __getitem__(self, setting: Setting[T]) -> T:
        return cast(T, self._values[setting])

    def __setitem__(self, setting: Setting[T], value: T) -> None:
        self._values[setting] = value

    def copy(self) -> "Values":
        """Values that can be changed without changing these."""
        copied = Values(())
        vars(copied).update({name: copy(part) for name, part in vars(self).items()})
        return copied

    def extend(self, further: Sequence[Setting[Any]]) -> None:
        """Add the settings that only this address has, at their defaults."""
        self.further = further
        self._values |= {setting: setting.default for setting in further}

    def choose(self, setting: Setting[T], value: T) -> None:
        """Take a value from a control, in place of any slip."""
        self.before[setting], self[setting] = self[setting], value
        self.slips.pop(setting, None)

    def type(self, setting: Setting[Any], typed: str) -> None:
        """Take text from a field. If it cannot be read, it is kept as a slip."""
        try:
            self.choose(setting, setting.read_typed(_within_limit(setting, typed)))
        except BadValueError as error:
            self._fall_back(setting, error)
            self._keep(setting, typed, error)

    def take(self, setting: Setting[Any], written: str) -> None:
        """Take text from a link. If it cannot be read, its field or a notice says so."""
        try:
            self[setting] = setting.read(_within_limit(setting, written))
        except BadValueError as error:
            self._fall_back(setting, error)
            if setting.keeps_text:
                self._keep(setting, written, error)
            self.replace(setting, f"{text.quote(written)} {error}", self[setting])

    def replace(self, setting: Setting[T], complaint: str, instead: T) -> None:
        """Use another value than the link's, with a notice."""
        self[setting] = instead
        written = setting.write(instead)
        outcome = f"Using {text.quote(written)}" if written else "It is ignored"
        self.notices[setting] = f"**{setting.label}** (`{setting.key}`): {complaint}. {outcome}."

    def written(self, defaults: bool = False) -> dict[str, str]:
        """Each key of the address with its text, but for those at their default unless asked."""
        written = {}
        for setting, value in self._values.items():
            if defaults or value != setting.default:
                written[setting.key] = setting.write(value)
            if setting in self.slips:
                written[setting.key + _TYPED] = self.slips[setting].text
            if setting in self.aside:
                written[setting.key + _ASIDE] = setting.write(self.aside[setting])
        return written

    def query(self) -> Query:
        """The shortest address for these values."""
        return {key: [text] for key, text in self.written().items()}

    def _fall_back(self, setting: Setting[Any], error: BadValueError) -> None:
        if error.nearest is not None:
            self[setting] = error.nearest

    def _keep(self, setting: Setting[Any], bad_text: str, error: BadValueError) -> None:
        # One character over the limit keeps the complaint true when it is read again.
        self.slips[setting] = Slip(bad_text[: setting.longest + 1], str(error))


Reconcile = Callable[[Values, Setting[Any] | None], None]
"""Keeps settings that depend on each other in step. It is told which one a visitor just changed, or
None when the values come from a link."""

Further = Callable[[Values, Collection[str]], Sequence[Setting[Any]]]
"""Gives the settings that exist only because of the others' values. It is told the link's keys."""


def independent(_values: Values, _changed: Setting[Any] | None) -> None:
    """For a page whose settings need no reconciling."""


@dataclass(frozen=True)
class Form:
    """The settings of one page."""

    settings: Sequence[Setting[Any]]
    tab: Choice
    reconcile: Reconcile = independent
    further: Further | None = None

    def read(self, query: Query) -> Values:
        """Unknown keys are ignored, since chat apps add their own."""
        settings = [*self.settings, self.tab, CHART]
        values = Values(settings)
        found: dict[str, list[str]] = {}
        for key, given in query.items():
            # A link copied out of HTML has "&amp;" between its settings.
            found.setdefault(plain(key[:100]).removeprefix("amp;"), []).extend(given)
        for setting in settings:
            _read_setting(values, setting, found)
        if self.further:
            values.extend(self.further(values, found))
        for setting in values.further:
            _read_setting(values, setting, found)
        self.reconcile(values, None)
        return values


def _read_setting(values: Values, setting: Setting[Any], found: Query) -> None:
    if texts := found.get(setting.key):
        values.given.add(setting)
        values.take(setting, texts[-1])
        if len(texts) > 1 and setting not in values.notices:
            values.replace(setting, f"the link gives it {len(texts)} times", values[setting])
    if texts := found.get(setting.key + _TYPED):
        values.type(setting, texts[-1])
    if texts := found.get(setting.key + _ASIDE):
        with suppress(BadValueError):  # no answer depends on it
            values.aside[setting] = setting.read(_within_limit(setting, texts[-1]))


def _within_limit(setting: Setting[Any], written: str) -> str:
    if len(written) > setting.longest:
        raise BadValueError(f"is longer than {setting.longest:,} characters")
    return written
