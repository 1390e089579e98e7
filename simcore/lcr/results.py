"""What the solver and the simulator report: the same names, as floats or as estimates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal

import numpy as np

from simcore.base import checks
from simcore.base.results import Result, Summary, first_few
from simcore.base.tables import DataTable, Row
from simcore.errors import InputError
from simcore.lcr.rules import UNITS, Game, Unit
from simcore.stats import formats
from simcore.stats.estimate import Estimate, contenders, estimate_cells
from simcore.stats.histogram import CHANCE_COLUMNS, Array, Histogram, M

_Counted = Unit | Literal["center"]

SEAT_COLUMNS = ("seat", "bills", *CHANCE_COLUMNS, "expected_gain", "fair_split")
_SAME_CHANCE = 1e-11  # the solver's own error is well below this


def ending_code(game: Game, length: Array, center: Array) -> Array:
    """One number for a game's length and center, so that one histogram holds their joint table."""
    codes: Array = length * (game.in_play + 1) + center
    return codes


@dataclass(frozen=True)
class Outcome(Result, Generic[M]):
    """How a game ends. Lengths and the center count from the given position on."""

    game: Game
    endings: dict[Unit, Histogram[M]]  # over `ending_code`
    winners: Histogram[M]  # over seats, with one seat past the last for nobody

    def joint(self, unit: Unit) -> tuple[Array, Array, Array]:
        """The length, the center and the chance of each way to end."""
        if not isinstance(unit, str) or unit not in UNITS:
            raise InputError(f"Length is in turns or rolls, not {checks.shown(unit)}.")
        if unit not in self.endings:
            raise InputError(f"This solution does not count {unit}. One from `solve` does.")
        endings = self.endings[unit]
        length, center = np.divmod(endings.values, self.game.in_play + 1)
        return length, center, endings.chances

    def length(self, unit: Unit) -> Histogram[M]:
        """How long a game lasts, in "turns" or in "rolls"."""
        lengths, endings = self.joint(unit)[0], self.endings[unit]
        return endings.gather(lengths, endings.weights).within(0, self.game.rough_turns)

    @property
    def center(self) -> Histogram[M]:
        """How many bills end in the center."""
        endings = self.endings["turns"]
        return endings.gather(self.joint("turns")[1], endings.weights).within(0, self.game.in_play)

    @property
    def mean_turns(self) -> M:
        """The mean length, counting a broke player's skipped turn."""
        return self.length("turns").mean()

    @property
    def mean_rolls(self) -> M:
        """The mean length, counting only throws."""
        return self.length("rolls").mean()

    @property
    def mean_center(self) -> M:
        """The mean number of bills that end in the center."""
        return self.center.mean()

    @property
    def wins(self) -> tuple[M, ...]:
        """Each seat's chance to win."""
        return tuple(self.winners.chances_of(range(self.game.players)))

    @property
    def rollover(self) -> M:
        """The chance that nobody wins, which only the final-roll rule allows."""
        return self.winners.chance(self.game.players)

    @property
    def fair_share(self) -> M | float:
        """Each seat's chance if all were equal. It is under 1/players if the pot can roll over."""
        players = self.game.players
        if not self.game.final_roll:
            return 1 / players
        return self.winners.share(self.winners.values < players) * (1 / players)

    @property
    def gains(self) -> tuple[M, ...]:
        """The bills that each seat can expect to win, less those it holds."""
        seats = zip(self.wins, self.game.hands, strict=True)
        return tuple(win * self.game.prize - held for win, held in seats)

    @property
    def fair_split(self) -> tuple[M, ...]:
        """Each seat's due if play stops now. A pot that would roll over is shared evenly."""
        winners, players, prize = self.winners, self.game.players, self.game.prize
        # Counted in shares of the prize: a winner takes them all, and a rollover gives one each.
        unless_won = np.where(winners.values == players, 1, 0)
        payouts = [np.where(winners.values == seat, players, unless_won) for seat in range(players)]
        tallies = (winners.gather(payout, winners.weights).within(0, players) for payout in payouts)
        return tuple(tally.mean() * (prize / players) for tally in tallies)

    def correlation(self, unit: Unit) -> float | None:
        """Between length and center in the same game; None if either never varies."""
        scores = self._scores(unit)
        if scores is None:
            return None
        length, center = scores
        return float((length * center * self.endings[unit].chances).sum())

    def measured_correlation(self, unit: Unit) -> M | None:
        """The correlation, with an interval if simulated; None if there is no telling."""
        scores, correlation = self._scores(unit), self.correlation(unit)
        if scores is None or correlation is None:
            return None
        length, center = scores
        influence = length * center - correlation * (length**2 + center**2) / 2
        return self.endings[unit].measured(correlation, influence)

    def summary(self) -> Summary:
        """The means, and who wins."""
        game = self.game
        kind = "exact"
        if isinstance(self, Simulation):
            kind = f"simulated from {formats.counted(self.games, 'game')}"
        means = {unit: self.length(unit).mean() for unit in self.endings}
        figures = {
            **{f"Mean {unit}": formats.with_margin(mean, 4) for unit, mean in means.items()},
            "Mean center": formats.with_margin(self.mean_center, 4),
            "Wins by seat": first_few(map(formats.chance, self.wins)),
        }
        if game.final_roll:
            figures["Rollover"] = formats.chance(self.rollover)
        table = f"{game.players} players and {formats.counted(game.in_play, 'bill')}"
        return Summary(f"Left, Center, Right with {table}: {kind}", figures)

    def is_simulated_by(self, other: object) -> bool:
        """A solution takes a simulation of its game. A simulation stands only beside itself."""
        if isinstance(self, Simulation):
            return other == self
        return isinstance(other, Simulation) and other.game == self.game

    def table(self, simulated: "Simulation | None" = None) -> DataTable:
        """A row for each length, in turns and then in rolls."""
        return self._histogram_table(list(self.endings), simulated)

    def center_table(self, simulated: "Simulation | None" = None) -> DataTable:
        """A row for each number of bills that ends in the center."""
        return self._histogram_table(["center"], simulated)

    def seat_table(self, simulated: "Simulation | None" = None) -> DataTable:
        """A row for each seat, counting from 1 as on the page, and one for nobody if need be."""
        self.check_pair(simulated)
        return DataTable(SEAT_COLUMNS, lambda: _seat_rows(self, simulated))

    def _histogram_table(
        self, measures: Sequence[_Counted], simulated: "Simulation | None"
    ) -> DataTable:
        self.check_pair(simulated)
        columns = ("measure", "value", *CHANCE_COLUMNS)
        return DataTable(columns, lambda: _histogram_rows(self, simulated, measures))

    def _scores(self, unit: Unit) -> tuple[Array, Array] | None:
        """Each ending's length and center, in standard deviations from their means."""
        length, center, _ = self.joint(unit)
        if np.ptp(length) == 0 or np.ptp(center) == 0:
            return None
        return self.length(unit).scores(length), self.center.scores(center)


@dataclass(frozen=True)
class Solution(Outcome[float]):
    """The exact answer."""

    @property
    def best_seats(self) -> tuple[int, ...]:
        """The seat most likely to win; several if they are level."""
        wins = self.wins
        return tuple(seat for seat, win in enumerate(wins) if win > max(wins) - _SAME_CHANCE)


@dataclass(frozen=True)
class Simulation(Outcome[Estimate]):
    """The tallies of many games."""

    games: int
    comeback: Estimate | None  # the share of winners who were once broke; None if nobody won

    @property
    def best_seats(self) -> tuple[int, ...]:
        """The seats that may be best."""
        return contenders(self.wins)


def _seat_rows(outcome: Outcome[Any], simulated: Simulation | None) -> Iterator[Row]:
    game, gains, split = outcome.game, outcome.gains, outcome.fair_split
    played = outcome if isinstance(outcome, Simulation) else simulated

    def chances(seat: int) -> Row:
        exact = outcome.winners.chance(seat) if isinstance(outcome, Solution) else None
        return exact, *estimate_cells(played.winners.chance(seat) if played else None)

    for seat, bills in enumerate(game.hands):
        yield seat + 1, bills, *chances(seat), float(gains[seat]), float(split[seat])
    if game.final_roll:
        yield "nobody", None, *chances(game.players), None, None


def _histogram_rows(
    outcome: Outcome[Any], simulated: Simulation | None, measures: Sequence[_Counted]
) -> Iterator[Row]:
    for measure in measures:
        counts = _histogram(simulated, measure) if simulated else None
        for row in _histogram(outcome, measure).table(counts).rows():
            yield measure, *row


def _histogram(outcome: Outcome[M], measure: _Counted) -> Histogram[M]:
    return outcome.center if measure == "center" else outcome.length(measure)
