"""A game's exact answers."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import isfinite

from simcore import batches, checks, limits
from simcore.batches import Progress
from simcore.custom import results
from simcore.custom.budget import Budget
from simcore.custom.errors import TooLargeError
from simcore.custom.game import Game
from simcore.custom.results import Kind, Value
from simcore.custom.solving import rational, tallies, views
from simcore.custom.solving.figures import Figure, Figures, Spread, Summary
from simcore.custom.solving.model import Model, model_of
from simcore.custom.solving.staging import scale_of
from simcore.custom.solving.views import BestMoves, Diagram
from simcore.errors import InputError
from simcore.histogram import Chances

_SOLVING_SHARE = 0.8


@dataclass(frozen=True)
class Solution:
    """Means and chances are among the games that end and are not left out.

    A method's `name` is one of `game.results`, and is the first if not given. Those that take
    `progress` may have work to do, and explore a large game again.
    """

    game: Game
    states: int
    never: float  # the chance that a game goes on for ever
    left_out: float  # the chance that it returns None
    unexplored: float  # the chance that it goes beyond the states, if they have no bound
    error: float  # a bound on the error of each of those three
    _max_states: int = field(repr=False)
    _kept: Figure = field(repr=False)
    _summaries: tuple[Summary, ...] = field(repr=False, compare=False)
    _tallies: dict[int, Spread] = field(repr=False, compare=False, default_factory=dict)

    def kind(self, name: str | None = None) -> Kind:
        """Whether a result is a "number", a "truth" or a "label"."""
        return self._summary(name).kind

    def is_tally(self, name: str | None = None) -> bool:
        """Whether a result is added up on the way, so that its distribution takes more work."""
        return self._summary(name).spread is None

    def mean(self, name: str | None = None) -> float:
        """True counts as 1. Infinite if endless games keep adding, and NaN if there is no mean."""
        return self._numeric(name).mean.value

    def mean_error(self, name: str | None = None) -> float:
        """A bound on the error of `mean`."""
        return self._numeric(name).mean.error

    def fraction(
        self, name: str | None = None, *, progress: Progress | None = None
    ) -> Fraction | None:
        """The mean as a fraction, or None if it is not finite or the game is too large for one."""
        if not isfinite(self.mean(name)) or self.states > limits.GAME_FRACTION_STATES:
            return None
        report = batches.reporter(progress)
        return rational.mean(self._model(report), self.game.place_of(name), self.game.goal, report)

    def chance(
        self, value: Value, name: str | None = None, *, progress: Progress | None = None
    ) -> float:
        """The chance that a result has this value."""
        value = results.checked_value(value)
        if isinstance(value, str):
            return self._summary(name).labels.get(value, 0.0)
        numbers = self._spread(name, progress).numbers
        return float(numbers.weights[numbers.values == int(value)].sum())

    def chances(
        self, name: str | None = None, *, progress: Progress | None = None
    ) -> dict[Value, float]:
        """The chance of each value of a result of any kind: numbers in order, and then strings."""
        spread = self._spread(name, progress)
        return results.listed(self.kind(name), spread.numbers, spread.labels)

    def distribution(self, name: str | None = None, *, progress: Progress | None = None) -> Chances:
        """The distribution of a number or a truth. A tally's may raise `TooLargeError`."""
        self._numeric(name)
        numbers = self._spread(name, progress).numbers
        if not len(numbers.values):
            raise InputError("This game never ends, so its results have no distribution.")
        return numbers

    def chance_error(self, name: str | None = None, *, progress: Progress | None = None) -> float:
        """A bound on the error of any chance of a result, and of any sum of them."""
        return self._spread(name, progress).error

    def diagram(self, *, progress: Progress | None = None) -> Diagram | None:
        """The chain with readable labels, or None if it is too large to draw."""
        may_shrink = self.game.has_choices and self.states <= limits.GAME_FRACTION_STATES
        if self.states > limits.GAME_DRAWN_STATES and not may_shrink:
            return None
        return views.diagram(self.game, self._model(progress))

    def best_moves(self, *, progress: Progress | None = None) -> tuple[BestMoves, ...]:
        """A table for each `choose`. It raises `TooLargeError` if there are too many positions."""
        return views.best_moves(self.game, self._model(progress)) if self.game.has_choices else ()

    def _model(self, progress: Progress | None) -> Model:
        return model_of(self.game, self._max_states, batches.reporter(progress))

    def _summary(self, name: str | None) -> Summary:
        return self._summaries[self.game.place_of(name)]

    def _numeric(self, name: str | None) -> Summary:
        results.check_numeric(self.kind(name), self.game.results[self.game.place_of(name)])
        return self._summary(name)

    def _spread(self, name: str | None, progress: Progress | None) -> Spread:
        place, summary = self.game.place_of(name), self._summary(name)
        if summary.spread is None and place not in self._tallies:
            self._tallies[place] = self._followed(place, progress)
        return summary.spread or self._tallies[place]

    def _followed(self, place: int, progress: Progress | None) -> Spread:
        summary, name, kept = self._summaries[place], self.game.results[place], self._kept
        budget = Budget(limits.GAME_SECONDS * scale_of(self._max_states), progress)
        try:
            found, error = tallies.distribution(
                self._model(budget.tick), place, kept.value, summary.mean.value, budget
            )
        except TooLargeError as error:
            reason = f"The distribution of `{name}` is too much work to find exactly. {error}"
            raise TooLargeError(reason, name) from None
        bound = (Figure(kept.value, error + kept.error + self.unexplored) / kept).error
        return Spread(
            Chances(found.values, found.weights / (kept.value or 1)), summary.labels, bound
        )


def solve(
    game: Game, *, max_states: int = limits.GAME_STATES, progress: Progress | None = None
) -> Solution:
    """Solve a game exactly, or raise `TooLargeError`.

    Raising `max_states` raises the limits on moves, memory and time in proportion.
    """
    checks.instance("game", game, Game)
    max_states = checks.whole("max_states", max_states, 1, limits.CHAIN_MOST_STATES)
    report = batches.reporter(progress)
    model = model_of(game, max_states, report)
    figures = Figures(model, lambda share: report(_SOLVING_SHARE + (1 - _SOLVING_SHARE) * share))
    if not model.graph.endings.count and not figures.never.value:
        raise results.all_left_out(game.program.steps[-1].line)
    shares = figures.never, figures.left_out, figures.unexplored
    solution = Solution(
        game,
        model.chain.size - 1,
        never=figures.never.value,
        left_out=figures.left_out.value,
        unexplored=figures.unexplored.value,
        error=max(share.error for share in shares) + figures.unexplored.value,
        _max_states=max_states,
        _kept=figures.kept,
        _summaries=tuple(map(figures.summary, range(len(game.results)))),
    )
    report(1.0)
    return solution
