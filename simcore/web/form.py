"""A page's settings as a whole, to and from a query string. Nothing here needs a session."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast
from urllib.parse import quote, urlencode

from simcore import limits
from simcore.web import text
from simcore.web.settings import BadValueError, Choice, Setting, plain

T = TypeVar("T")


class Values:
    """A value for each setting, and notices about any that were not taken as given."""

    def __init__(self, settings: Sequence[Setting[Any]]) -> None:
        self._values = {setting: setting.default for setting in settings}
        self.given: set[Setting[Any]] = set()
        self.set_aside: dict[Setting[Any], Any] = {}  # for `Form.reconcile` to remember things in
        self.notices: dict[Setting[Any], str] = {}

    def __getitem__(self, setting: Setting[T]) -> T:
        return cast(T, self._values[setting])

    def __setitem__(self, setting: Setting[T], value: T) -> None:
        self._values[setting] = value

    def take(self, setting: Setting[T], written: str, otherwise: T | None = None) -> None:
        """Read some text, falling back on `otherwise` or the nearest value if it is bad."""
        try:
            if len(written) > limits.LINK_CHARACTERS:
                too_long = f"is longer than {limits.LINK_CHARACTERS:,} characters"
                raise BadValueError(too_long, setting.default)
            self[setting] = setting.read(written)
        except BadValueError as error:
            instead = error.instead if otherwise is None else otherwise
            self.replace(setting, f"{text.quote(written)} {error}", instead)

    def replace(self, setting: Setting[T], complaint: str, instead: T) -> None:
        self[setting] = instead
        using = text.quote(setting.write(instead))
        self.notices[setting] = (
            f"**{setting.label}** (`{setting.key}`): {complaint}. Using {using}."
        )

    def written(self) -> dict[str, str]:
        return {setting.key: setting.write(value) for setting, value in self._values.items()}

    def query(self) -> str:
        return urlencode(self.written(), safe=",;", quote_via=quote)


@dataclass(frozen=True)
class Form:
    """`reconcile` settles settings that depend on each other. It is told which one a visitor just
    changed, or None when the values come from a link."""

    settings: Sequence[Setting[Any]]
    tab: Choice
    reconcile: Callable[[Values, Setting[Any] | None], None] = lambda _values, _changed: None

    def read(self, query: Mapping[str, Sequence[str]]) -> Values:
        """Unknown keys are ignored, since chat apps add their own."""
        # The tab goes last, so that a link never ends in punctuation that a chat app would cut.
        settings = [*self.settings, self.tab]
        values = Values(settings)
        found: dict[str, list[str]] = {}
        for key, given in query.items():
            # A link copied out of HTML has "&amp;" between its settings.
            found.setdefault(plain(key[:100]).removeprefix("amp;"), []).extend(given)
        for setting in settings:
            if texts := found.get(setting.key):
                values.given.add(setting)
                values.take(setting, texts[-1])
                if len(texts) > 1 and setting not in values.notices:
                    values.replace(
                        setting, f"the link gives it {len(texts)} times", values[setting]
                    )
        self.reconcile(values, None)
        return values
