"""The one declaration of a puzzle, which drives its page, the navigation, home and the tests."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from simcore.base.tables import DataTable
from simcore.errors import InputError
from simcore.web import text
from simcore.web.links.form import Form, Further, Reconcile, independent
from simcore.web.links.link import Link
from simcore.web.links.settings import Choice, Setting


@dataclass(frozen=True)
class Tab:
    """A question, with its key in links. The view draws the answer and returns its data."""

    key: str
    label: str
    view: Callable[[Link], DataTable | None]


@dataclass(frozen=True)
class Headline:
    """The answer on a puzzle's card: a sentence, and a picture of bars by their labels."""

    sentence: str
    bars: Mapping[Any, float]
    bars_show: str


def _none(_keys: Collection[str]) -> Sequence[Setting[Any]]:
    return ()


def _as_text(_link: Link, error: InputError) -> str:
    return text.label(str(error))


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """Its words are Markdown. The first tab is the one that opens."""

    path: str  # of its links, and the name of its script in `pages`
    title: str
    icon: str  # the name of a Material symbol
    question: str  # on its card
    game: str  # in two or three sentences, at the top of the page
    rules: str = ""  # the finer points, at its foot
    method: str
    credit: str
    headline: Callable[[], Headline]
    settings: Sequence[Setting[Any]]
    tabs: Sequence[Tab]
    controls: Callable[[Link], None] | None = None  # those that all the tabs share
    beside: Callable[[Link], None] | None = None  # a column to their left, or above on a phone
    reconcile: Reconcile = independent
    further: Further | None = None
    unread: Callable[[Collection[str]], Sequence[Setting[Any]]] = _none  # `further`, with no job
    explain: Callable[[Link, InputError], str] = _as_text  # a view's refusal
    as_program: Callable[[Link], str] | None = None  # the link's game, for "Change the rules"
    shortcuts: Mapping[str, dict[str, str]] = field(default_factory=dict)  # more links on its card

    @property
    def script(self) -> str:
        """The file that Streamlit runs for this page."""
        return f"pages/{self.path}.py"

    @property
    def form(self) -> Form:
        """Everything that the page's link carries."""
        labels = {tab.key: tab.label for tab in self.tabs}
        tab = Choice("tab", "Tab", self.tabs[0].key, labels)
        return Form(self.settings, tab, self.reconcile, self.further)
