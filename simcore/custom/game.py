"""A program with its settings, read and checked."""

import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from textwrap import dedent
from typing import Any

from simcore.base import checks
from simcore.custom.assumptions import Assumptions, Quote, backticked
from simcore.custom.compiler import compiled
from simcore.custom.engine.executable import Executable
from simcore.custom.ir.program import Goal, Program
from simcore.custom.ir.settings import Setting
from simcore.errors import InputError


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Game:
    """A game written in Python, as text or as a function whose source can be read.

    `settings` replaces the defaults of the function's parameters. The text is never run.
    """

    source: str
    results: tuple[str, ...]  # their names
    goal: Goal | None  # what `choose` plays for
    has_choices: bool  # whether the program calls `choose`
    assumptions: Assumptions
    _executable: Executable | None
    _defaults: tuple[tuple[str, Setting], ...]
    _settings: tuple[tuple[str, Setting], ...]

    def __init__(
        self, source: str | Callable[..., object], settings: Mapping[str, Setting] | None = None
    ) -> None:
        text = _text(source)
        script, executable = compiled(text, settings)
        program = executable.program
        vars(self).update(
            source=text,
            results=program.results,
            goal=program.goal,
            has_choices=program.player is not None,
            assumptions=Assumptions.of(script, program),
            _executable=executable,
            _defaults=tuple(program.defaults.items()),
            _settings=tuple(program.settings.items()),
        )

    @staticmethod
    def from_pairs(source: str, settings: tuple[tuple[str, Setting], ...]) -> "Game":
        """The same, from arguments that a cache can hash."""
        return Game(source, dict(settings))

    @property
    def settings(self) -> dict[str, Setting]:
        """The value of every parameter, in the order written."""
        return dict(self._settings)

    @property
    def defaults(self) -> dict[str, Setting]:
        """The values that the program itself gives them, in its own call if it makes one."""
        return dict(self._defaults)

    @property
    def executable(self) -> Executable:
        """The compiled form. A pickle leaves it out, so that a page can load a result cheaply."""
        executable = self._executable or Game(self.source, self.settings).executable
        vars(self).update(_executable=executable)
        return executable

    @property
    def program(self) -> Program:
        """The instructions, which can be printed."""
        return self.executable.program

    def assumed(self, swept: Collection[str] = (), quote: Quote = backticked) -> list[str]:
        """A clause for each thing that an answer takes for granted, other than those `swept`."""
        return [*self.assumptions.clauses(self.settings, self.defaults, swept, quote)]

    def index_of(self, name: str | None) -> int:
        """The index of a result among `results`. With no name, it is the first."""
        if name is None:
            return 0
        if not isinstance(name, str) or name not in self.results:
            known = ", ".join(map(repr, self.results))
            raise InputError(f"There is no result {checks.shown(name)}. The results are {known}.")
        return self.results.index(name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        return f"Game({self.source!r}, {self.settings!r})"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_executable": None}


def _text(source: object) -> str:
    if isinstance(source, str):
        return source
    if not inspect.isfunction(source):
        raise InputError(f"source must be text or a function, not {checks.shown(source)}.")
    try:
        return dedent(inspect.getsource(source))
    except OSError:
        raise InputError("That function's source cannot be read. Give it as text.") from None
