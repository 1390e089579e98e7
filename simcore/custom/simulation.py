"""Play a game many times. It runs on the machine that explores, with one outcome of each draw."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from threading import Lock

import numpy as np

from simcore import batches, checks, formats, limits
from simcore.batches import Progress
from simcore.custom import answers
from simcore.custom.answers import Kind, Value
from simcore.custom.budget import Budget, OutOfTimeError
from simcore.custom.errors import TooLargeError
from simcore.custom.game import Game
from simcore.custom.language.instructions import Draw, End
from simcore.custom.playing import Player, Strategy, strategy_for
from simcore.custom.running import columns, grouping
from simcore.custom.running.applying import CrowdedError
from simcore.custom.running.machine import Batch, Machine
from simcore.errors import InputError
from simcore.estimate import Estimate, estimate_cells
from simcore.histogram import Counts
from simcore.results import Result, Summary, first_few
from simcore.tables import DataTable, Row

_BATCH = 50_000
_GAMES_PER_ALLOWANCE = 10_000  # each this many games may take `GAME_SECONDS` of work


@dataclass(frozen=True)
class _Seen:
    """How often one result had each value."""

    kind: Kind
    numbers: Counts
    labels: dict[str, int]


@dataclass(frozen=True)
class Simulation(Result):
    """The questions of a `Solution`, answered from the games that ended and were not left out."""

    game: Game
    games: int  # all that were started
    left_out: int  # those that returned None
    cut_off: int  # those still going when the work allowed ran out, which are the longest
    _seen: tuple[_Seen, ...] = field(repr=False)

    @property
    def counted(self) -> int:
        """The games that the figures rest on."""
        return self.games - self.left_out - self.cut_off

    def kind(self, name: str | None = None) -> Kind:
        """Whether a result was a "number", a "truth" or a "label" in these games."""
        return self._seen[self.game.place_of(name)].kind

    def mean(self, name: str | None = None) -> Estimate:
        """True counts as 1."""
        if self.kind(name) == "truth":
            return self.chance(True, name)
        return self.distribution(name).mean()

    def chance(self, value: Value, name: str | None = None) -> Estimate:
        """The chance that a result has this value."""
        value, seen = answers.checked_value(value), self._counted(name)
        if isinstance(value, str):
            return Estimate.of_share(seen.labels.get(value, 0), self.counted)
        hits = seen.numbers.weights[seen.numbers.values == int(value)].sum()
        return Estimate.of_share(int(hits), self.counted)

    def counts(self, name: str | None = None) -> dict[Value, int]:
        """How many games gave each value of a result of any kind."""
        seen = self._seen[self.game.place_of(name)]
        return answers.listed(seen.kind, seen.numbers, seen.labels)

    def chances(
        self, name: str | None = None, values: Iterable[Value] | None = None
    ) -> dict[Value, Estimate]:
        """The chance of each of these values, or else of each that was seen."""
        counts = self.counts(name)
        wanted = counts if values is None else values
        return {value: Estimate.of_share(counts.get(value, 0), self.counted) for value in wanted}

    def distribution(self, name: str | None = None) -> Counts:
        """The histogram of a number or a truth."""
        answers.check_numeric(self.kind(name), self.game.results[self.game.place_of(name)])
        return self._counted(name).numbers

    def summary(self) -> Summary:
        """Each result's mean, and the games that gave no result."""
        figures = {name: self._headline(name) for name in self.game.results if self.counted}
        for label, games in (("Left out", self.left_out), ("Cut off", self.cut_off)):
            if games:
                figures[label] = formats.counted(games, "game")
        games_played = formats.counted(self.games, "game")
        return Summary(f"Your own game: simulated from {games_played}", figures)

    def table(self) -> DataTable:
        """A row for each value that was seen, in the columns that a solution has."""

        def rows() -> Iterator[Row]:
            for name in self.game.results:
                for value, share in self.chances(name).items():
                    yield name, value, None, *estimate_cells(share)

        return DataTable(answers.VALUE_COLUMNS, rows)

    def means_table(self) -> DataTable:
        """A row for each result that has a mean, in the columns that a solution has."""

        def rows() -> Iterator[Row]:
            for name in self.game.results:
                if self.counted and self.kind(name) != "label":
                    yield name, None, None, *estimate_cells(self.mean(name))

        return DataTable(answers.MEAN_COLUMNS, rows)

    def _headline(self, name: str) -> str:
        if self.kind(name) == "label":
            shares = self.chances(name).items()
            return first_few(f"{value} {formats.chance(share)}" for value, share in shares)
        word = "chance" if self.kind(name) == "truth" else "mean"
        return f"{word} {formats.with_margin(self.mean(name), 4)}"

    def _counted(self, name: str | None) -> _Seen:
        if not self.counted:
            raise InputError(
                f"None of the {self.games:,} games gave a result: {self.left_out:,} were left out "
                f"and {self.cut_off:,} were cut off."
            )
        return self._seen[self.game.place_of(name)]


def simulate(
    game: Game,
    games: int = 10_000,
    seed: int = 1,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
    seconds: float = limits.SECONDS,
    max_states: int = limits.GAME_STATES,
) -> Simulation:
    """Play a game many times, within `seconds` of estimated work in all.

    A game with `choose` is solved first, within `max_states`, and then played as well as it can be.
    """
    checks.instance("game", game, Game)
    games = batches.check(games, seed, threads, progress)
    checks.number("seconds", seconds, 0.001, 10**6)
    report = batches.reporter(progress)
    strategy = strategy_for(game, max_states, lambda _share: report(0.0))
    size = min(games, _BATCH, Machine(game.program, Budget(0)).room)
    while True:
        try:
            return _Session(game, games, strategy, seconds, report).play(size, seed, threads)
        except CrowdedError:
            if size == 1:
                raise
            size = max(size // 4, 1)


@dataclass
class _Played:
    """What some games gave."""

    values: list[Counter[Value]]
    types: list[set[type]]
    left_out: int = 0
    ended: int = 0


class _Session:
    """One simulation, whose batches may run on several threads."""

    def __init__(
        self, game: Game, games: int, strategy: Strategy | None, seconds: float, report: Progress
    ) -> None:
        self._game, self._games, self._strategy = game, games, strategy
        self._seconds, self._report = seconds, report
        self._finished = 0
        self._lock = Lock()
        self._failure: BaseException | None = None

    def play(self, size: int, seed: int, threads: int | None) -> Simulation:
        sizes = range(self._games, 0, -size)  # the games that remain before each batch
        total = self._nothing()
        for played in batches.play_each(
            lambda rng, left: self._batch(rng, min(left, size)),
            sizes,
            seed,
            batches.threads_for(size, threads),
        ):
            total.left_out += played.left_out
            total.ended += played.ended
            for place, name in enumerate(self._game.results):
                total.values[place].update(played.values[place])
                total.types[place] |= played.types[place]
                if len(total.values[place]) > limits.GAME_STATES:
                    reason = f"`{name}` has more than {limits.GAME_STATES:,} different values."
                    self._failure = TooLargeError(reason, name)
                    raise self._failure
        self._report(1.0)
        cut_off = self._games - total.ended - total.left_out
        seen = tuple(map(_seen, total.values, total.types))
        return Simulation(self._game, self._games, total.left_out, cut_off, seen)

    def _nothing(self) -> _Played:
        names = self._game.results
        return _Played([Counter() for _ in names], [set() for _ in names])

    def _tick(self, _share: float) -> None:
        """Report from any thread. Once one report has raised an error, every thread stops."""
        with self._lock:
            if self._failure is None:
                try:
                    self._report(self._finished / self._games)
                except BaseException as error:
                    self._failure = error
            if self._failure is not None:
                raise self._failure

    def _batch(self, rng: np.random.Generator, size: int) -> _Played:
        share = self._seconds * size / self._games
        allowance = limits.GAME_SECONDS * max(size / _GAMES_PER_ALLOWANCE, size / self._games)
        machine = Machine(self._game.program, Budget(min(share, allowance), self._tick))
        player, played = Player(machine, rng, self._strategy), self._nothing()
        ended: dict[int, list[Batch]] = {}
        try:
            entries = [machine.begin(size)]
            while entries:
                stopped, entries = machine.run(entries), []
                for place, batch in stopped.items():
                    step = machine.program.steps[place]
                    if not isinstance(step, Draw):
                        ended.setdefault(place, []).append(batch)
                        with self._lock:
                            self._finished += batch.size
                    elif (outcomes := player.draw(place, step, batch)) is not None:
                        batch.registers[step.target] = outcomes
                        entries.append((machine.program.onward[place][0], batch))
        except OutOfTimeError:
            if share < allowance and size < self._games:
                raise TooLargeError(
                    f"{self._games:,} games would take more than the limit of "
                    f"{self._seconds:g} seconds. Simulate fewer."
                ) from None
        counter = Machine(self._game.program, Budget(float("inf"), self._tick))
        for place, pieces in ended.items():
            _count(played, counter.program.steps[place], counter.joined(place, pieces))
        return played


def _count(played: _Played, step: object, batch: Batch) -> None:
    assert isinstance(step, End)
    if not step.results:
        played.left_out += batch.size
        return
    played.ended += batch.size
    for register, counts, types in zip(step.results, played.values, played.types, strict=True):
        examples, which = grouping.distinct([batch[register]], batch.size)
        values = columns.values_at(batch[register], examples)
        types.update(map(type, values))
        for value, count in zip(values, np.bincount(which).tolist(), strict=True):
            counts[value] += count


def _seen(counts: Counter[Value], types: set[type]) -> _Seen:
    numbers = sorted(value for value in counts if not isinstance(value, str))
    labels = sorted(value for value in counts if isinstance(value, str))
    weights = np.array([counts[value] for value in numbers], np.int64)
    histogram = Counts(np.array(numbers, np.int64), weights)
    return _Seen(answers.kind_of(types), histogram, {label: counts[label] for label in labels})
