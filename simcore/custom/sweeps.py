"""Solve a game at each value of one setting, or each pair of values of two."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from math import nan, prod
from time import monotonic
from typing import Literal

import numpy as np

from simcore import batches, checks, formats, limits
from simcore.batches import Progress
from simcore.custom.errors import TooLargeError
from simcore.custom.game import Game, Setting
from simcore.custom.solution import Solution, solve
from simcore.custom.solving.model import checked_max_states
from simcore.errors import InputError
from simcore.histogram import Array
from simcore.results import Result, Summary, first_few
from simcore.tables import DataTable, Row

Status = Literal["solved", "refused", "too large", "out of time"]
Question = tuple[str, str | None]
"""A result's name, and either one of its strings, for the chance of that, or None, for its mean."""

_COLUMNS = ("result", "value", "mean_or_chance", "error_bound", "status", "reason")


@dataclass(frozen=True)
class Point:
    """One combination of settings. Unless it was solved, it has a `reason` and no figures."""

    settings: dict[str, Setting]
    status: Status
    reason: str = ""
    figures: dict[Question, tuple[float, float]] = field(default_factory=dict)  # with error bounds
    truths: frozenset[str] = frozenset()  # the results that are True or False


@dataclass(frozen=True)
class Sweep(Result):
    """The points are in the order of nested loops over the `axes`, the first outermost."""

    game: Game
    axes: dict[str, tuple[Setting, ...]]
    points: tuple[Point, ...]

    def labels(self, name: str | None = None) -> tuple[str, ...]:
        """The strings that a result can be at any point."""
        name = self._result(name)
        asked = {question for point in self.points for question in point.figures}
        return tuple(sorted(label for of, label in asked if of == name and label is not None))

    def is_truth(self, name: str | None = None) -> bool:
        """Whether a result is always True or False, so that its mean is a chance."""
        solved = [point for point in self.points if point.status == "solved"]
        return bool(solved) and all(self._result(name) in point.truths for point in solved)

    def means(self, name: str | None = None) -> Array:
        """A result's mean, with an axis for each setting. It is NaN where there is none."""
        return self._grid((self._result(name), None), nan)

    def chances(self, label: str, name: str | None = None) -> Array:
        """The chance that a result is this string, in the same form."""
        return self._grid((self._result(name), checks.instance("label", label, str)), 0.0)

    def summary(self) -> Summary:
        """The settings, and what became of the points."""
        figures: dict[str, object] = {name: first_few(each) for name, each in self.axes.items()}
        statuses = [point.status for point in self.points]
        for status in dict.fromkeys(statuses):
            figures[f"Points {status}"] = statuses.count(status)
        points = formats.counted(len(self.points), "point")
        return Summary(f"Your own game: a sweep of {points}", figures)

    def table(self) -> DataTable:
        """A row for each mean and each string's chance at each point, or one that says why not."""

        def rows() -> Iterator[Row]:
            for point in self.points:
                settings = point.settings.values()
                for question, figure in point.figures.items():
                    yield *settings, *question, *figure, point.status, None
                if not point.figures:
                    yield *settings, None, None, None, None, point.status, point.reason

        headings = (f"{name} setting" if name in _COLUMNS else name for name in self.axes)
        return DataTable((*headings, *_COLUMNS), rows)

    def _result(self, name: str | None) -> str:
        return self.game.results[self.game.place_of(name)]

    def _grid(self, question: Question, if_absent: float) -> Array:
        figures = [
            point.figures.get(question, (if_absent,))[0] if point.status == "solved" else nan
            for point in self.points
        ]
        return np.reshape(figures, [len(values) for values in self.axes.values()])


class _DeadlineError(Exception):
    """The sweep's time is up. It is no `InputError`, so nothing on the way takes it for one."""


def sweep(
    game: Game,
    values: Mapping[str, Iterable[Setting]],
    *,
    seconds: float = limits.SECONDS,
    max_states: int = limits.GAME_STATES,
    progress: Progress | None = None,
) -> Sweep:
    """Solve a game for the `values` of one or two settings. The others stay as they are.

    Earlier values go first, and whatever is unsolved after `seconds` on the clock is marked so.
    """
    axes = _checked_axes(checks.instance("game", game, Game), values)
    max_states = checked_max_states(max_states)
    deadline = monotonic() + checks.number("seconds", seconds, 0.001, 10**6)
    report = batches.reporter(progress)
    places = list(product(*(range(len(each)) for each in axes.values())))
    points: dict[tuple[int, ...], Point] = {}

    def tick(share: float) -> None:
        report((len(points) + share) / len(places))
        if monotonic() > deadline:
            raise _DeadlineError

    for place in sorted(places, key=sum):
        settings = {name: axes[name][at] for name, at in zip(axes, place, strict=True)}
        points[place] = _point(game, settings, max_states, tick)
    report(1.0)
    return Sweep(game, axes, tuple(points[place] for place in places))


def _checked_axes(game: Game, values: object) -> dict[str, tuple[Setting, ...]]:
    if not isinstance(values, Mapping) or len(values) not in (1, 2):
        raise InputError(
            'values must give the values of one or two settings, as in {"sides": [4, 6, 8]}.'
        )
    axes = {}
    for name, given in values.items():
        listed = checks.listed(f"The values of {name}", given, 1, limits.GAME_SWEEP_POINTS)
        axes[name] = tuple(game.checked_settings({name: each})[name] for each in listed)
    if (points := prod(map(len, axes.values()))) > limits.GAME_SWEEP_POINTS:
        raise InputError(
            f"That is {points:,} points, and the limit is {limits.GAME_SWEEP_POINTS:,}."
        )
    return axes


def _point(game: Game, settings: dict[str, Setting], max_states: int, tick: Progress) -> Point:
    try:
        tick(0.0)
        changed = Game(game.source, game.settings | settings)
        solution = solve(changed, max_states=max_states, progress=tick)
    except _DeadlineError:
        return Point(settings, "out of time", "The sweep's time ran out before this was solved.")
    except TooLargeError as error:
        return Point(settings, "too large", str(error))
    except InputError as error:
        return Point(settings, "refused", str(error))
    truths = frozenset(name for name in game.results if solution.kind(name) == "truth")
    return Point(settings, "solved", "", dict(_figures(solution)), truths)


def _figures(solution: Solution) -> Iterator[tuple[Question, tuple[float, float]]]:
    for name in solution.game.results:
        if solution.kind(name) != "label":
            yield (name, None), (solution.mean(name), solution.mean_error(name))
        for label, chance in solution.labels(name).items():
            yield (name, label), (chance, solution.label_error)
