"""The kinds of value that a link can carry, and how each is read and written."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from typing_extensions import override

from simcore.base import limits

T = TypeVar("T")

_YES, _NO = ("yes", "true", "on", "1"), ("no", "false", "off", "0")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}([, _][0-9]{3})+")
_WHOLE = re.compile(r"([+-]?[0-9]{1,30})(\.0{0,2})?")  # "1.000" might mean a thousand


class BadValueError(Exception):
    """Text that a setting cannot take, with the nearest value that it can if there is one."""

    def __init__(self, complaint: str, nearest: Any = None) -> None:
        super().__init__(complaint)
        self.nearest = nearest


@dataclass(frozen=True, eq=False)
class Setting(ABC, Generic[T]):
    """Once released, a setting's key, default and accepted values must keep their meaning."""

    key: str
    label: str
    default: T
    # Whether a link's bad text is kept in the setting's field, as being too much to type again.
    keeps_text: bool = field(default=False, kw_only=True)
    longest: int = field(default=limits.LINK_CHARACTERS, kw_only=True)

    @abstractmethod
    def read(self, text: str) -> T:
        """The value that the text stands for. Raises BadValueError if there is none."""

    def read_typed(self, text: str) -> T:
        """The same for text from the setting's field."""
        return self.read(text)

    def write(self, value: T) -> str:
        """The text that stands for a value in a link."""
        return str(value)

    def show(self, value: T) -> str:
        """The text that stands for it in a field."""
        return self.write(value)

    def describe(self, value: T) -> str:
        """The words for it beneath a saved picture."""
        return self.show(value)

    def preview(self, text: str) -> str:
        """The same on a link's card, from its text. This may not start a job."""
        return self.describe(self.read(text))


@dataclass(frozen=True, eq=False)
class Whole(Setting[int]):
    """A whole number in a range."""

    low: int
    high: int

    @override
    def read(self, text: str) -> int:
        text = plain(text)
        match = _WHOLE.fullmatch(re.sub("[, _]", "", text) if _THOUSANDS.fullmatch(text) else text)
        if match and self.low <= int(match[1]) <= self.high:
            return int(match[1])
        nearest = min(max(int(match[1]), self.low), self.high) if match else None
        raise BadValueError(f"is not a whole number from {self.low:,} to {self.high:,}", nearest)

    @override
    def show(self, value: int) -> str:
        return f"{value:,}"


@dataclass(frozen=True, eq=False)
class Choice(Setting[str]):
    """One of a few words."""

    options: Mapping[str, str]  # what the link says, and what the page shows

    @override
    def read(self, text: str) -> str:
        if (option := re.sub("[ -]", "_", plain(text))) not in self.options:
            raise BadValueError(f"is not one of {', '.join(self.options)}")
        return option

    @override
    def describe(self, value: str) -> str:
        return self.options[value]


@dataclass(frozen=True, eq=False)
class Flag(Setting[bool]):
    """Yes or no."""

    @override
    def read(self, text: str) -> bool:
        if plain(text) not in _YES + _NO:
            raise BadValueError("is neither yes nor no")
        return plain(text) in _YES

    @override
    def write(self, value: bool) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True, eq=False)
class Name(Setting[str]):
    """The key of something that the page may or may not have."""

    @override
    def read(self, text: str) -> str:
        if not re.fullmatch(r"[a-z0-9_]{0,40}", plain(text)):
            raise BadValueError("is not a name")
        return plain(text)


@dataclass(frozen=True, eq=False)
class Label(Setting[str]):
    """Any text, taken as it is written."""

    @override
    def read(self, text: str) -> str:
        return text


def plain(text: str) -> str:
    """Without the differences that nobody means: case, outer spaces and full-width forms."""
    narrow = (unicodedata.normalize("NFKC", c) if c.isspace() or c > "\uff00" else c for c in text)
    return "".join(c for c in narrow if unicodedata.category(c) != "Cf").strip().lower()


def games(key: str = "games", default: int = 10_000, most: int = 10_000_000) -> Whole:
    """How many games to simulate."""
    return Whole(key, "Games to simulate", default, 100, most)


CHART = Name("chart", "The one chart to show", "")
GAMES = games()
STEP = Whole("step", "Step of the replay", 0, 0, 1_000_000)
SEED = Whole("seed", "Seed", 1, 0, limits.SEED)
FILLED = Whole("filled", "Most games to draw", GAMES.high, 1, GAMES.high)
STATE = Label("state", "The state whose moves are drawn", "")
MATRIX = Choice("matrix", "Read matrices", "columns", {"columns": "By columns", "rows": "By rows"})
