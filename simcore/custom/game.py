"""A program with its settings, read and checked."""

import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from textwrap import dedent
from typing import Any

from simcore.base import checks, limits
from simcore.custom.conditions import Assumptions, Quote, backticked
from simcore.custom.engine.executable import Program
from simcore.custom.errors import ProgramError
from simcore.custom.frontend import reading
from simcore.custom.ir.instructions import Code, Draw
from simcore.custom.ir.values import LARGEST
from simcore.custom.lowering import Lowering
from simcore.custom.passes import aliasing, choices, histories, liveness, numpy_values
from simcore.errors import InputError

Setting = bool | int | float | str


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Game:
    """A game written in Python, as text or as a function whose source can be read.

    `settings` replaces the defaults of the function's parameters. The text is never run.
    """

    source: str
    results: tuple[str, ...]  # their names
    goal: reading.Goal | None  # what `choose` plays for
    has_choices: bool  # whether the program calls `choose`
    assumptions: Assumptions
    _program: Program | None
    _defaults: tuple[tuple[str, Setting], ...]
    _settings: tuple[tuple[str, Setting], ...]

    def __init__(
        self, source: str | Callable[..., object], settings: Mapping[str, Setting] | None = None
    ) -> None:
        text = _text(source)
        parts = reading.read(text)
        lowering = Lowering(parts)
        defaults = _checked_defaults(lowering.defaults, parts.game.lineno)
        chosen = defaults | _checked_settings(settings, defaults)
        code = _analysed(lowering.finish(chosen))
        needs = liveness.needs(code)
        program = Program(code, needs)
        _check_goal(code, parts.goal)
        assumptions = Assumptions(
            parts.game.name if parts.is_guess else None,
            parts.call,
            tuple(lowering.unknown_modules),
            bool(_choices(code)),
            choices.chooses_again(code),
            choices.seen(code, needs),
            reading.means_to_leave_out(parts.game),
        )
        vars(self).update(
            source=text,
            results=parts.results,
            goal=parts.goal,
            has_choices=assumptions.has_choices,
            assumptions=assumptions,
            _program=program,
            _defaults=tuple(defaults.items()),
            _settings=tuple(chosen.items()),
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
    def program(self) -> Program:
        """The compiled form. A pickle leaves it out, so that a page can load a result cheaply."""
        program = self._program or Game(self.source, self.settings).program
        vars(self).update(_program=program)
        return program

    def assumed(self, swept: Collection[str] = (), quote: Quote = backticked) -> list[str]:
        """A clause for each thing that an answer takes for granted, other than those `swept`."""
        return [*self.assumptions.clauses(self.settings, self.defaults, swept, quote)]

    def checked_settings(self, settings: Mapping[str, Setting]) -> dict[str, Setting]:
        """Some settings, if the game has them and each is of its default's kind."""
        return _checked_settings(settings, self.defaults)

    def place_of(self, name: str | None) -> int:
        """The place of a result among `results`. With no name, it is the first."""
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
        return vars(self) | {"_program": None}


def _text(source: object) -> str:
    if isinstance(source, str):
        return source
    if not inspect.isfunction(source):
        raise InputError(f"source must be text or a function, not {checks.shown(source)}.")
    try:
        return dedent(inspect.getsource(source))
    except OSError:
        raise InputError("That function's source cannot be read. Give it as text.") from None


def _analysed(code: Code) -> Code:
    code = histories.shortened(aliasing.checked(code, liveness.needs(code)))
    return numpy_values.corrected(code)


def _choices(code: Code) -> list[Draw]:
    return [step for step in code.instructions if isinstance(step, Draw) and step.law == "choice"]


def _check_goal(code: Code, goal: reading.Goal | None) -> None:
    if goal is None and (choices := _choices(code)):
        raise ProgramError(
            "choose() needs to know what is best. Write `return maximize(score)` or "
            "`return minimize(turns)` in the game.",
            choices[0].line,
        )


def _checked_defaults(defaults: Mapping[str, object], line: int) -> dict[str, Setting]:
    checked = {}
    for name, value in defaults.items():
        if not isinstance(value, Setting):
            raise ProgramError(
                f"The setting `{name}` must be a number, True, False or a string. "
                "Put a list inside the function, or above it.",
                line,
            )
        checked[name] = value
    return checked


def _checked_settings(settings: object, defaults: Mapping[str, Setting]) -> dict[str, Setting]:
    if settings is None:
        return {}
    if not isinstance(settings, Mapping):
        raise InputError(f"settings must map names to values, not {checks.shown(settings)}.")
    for name in settings:
        if name not in defaults:
            known = ", ".join(defaults) or "none"
            raise InputError(f"There is no setting {checks.shown(name)}. This game has {known}.")
    return {name: _like(defaults[name], name, value) for name, value in settings.items()}


def _like(default: Setting, name: str, value: Any) -> Setting:
    """`value`, if it is of the same kind as the default."""
    if isinstance(default, bool):
        return checks.instance(name, value, bool)
    if isinstance(default, int):
        return checks.whole(name, value, -LARGEST, LARGEST)
    if isinstance(default, str):
        if len(text := checks.instance(name, value, str)) > limits.GAME_ENTRIES:
            raise InputError(f"{name} is limited to {limits.GAME_ENTRIES} characters.")
        return str(text)
    return float(checks.number(name, value, -LARGEST, LARGEST))
