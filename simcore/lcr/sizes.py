"""The same game at every size of table, to see which seat is best at each."""

from dataclasses import replace

from simcore.base import checks, limits
from simcore.base.operations import Cost, operation
from simcore.base.results import Result, Summary, first_few
from simcore.base.tables import Rows, tabulated
from simcore.lcr import cost
from simcore.lcr.exact import solve_turns
from simcore.lcr.results import SEAT_COLUMNS, Simulation, Solution
from simcore.lcr.rules import Game
from simcore.lcr.simulation import simulate
from simcore.stats import batches

TABLE_SIZES = range(2, 11)
GAMES_PER_SEAT = 10_000  # which measures a seat's edge about equally well at every size
_SECONDS_TO_SOLVE_A_SIZE = 0.6


class TableSizes(tuple[Solution | Simulation, ...], Result):
    """An outcome for each number of players: exact where that is quick, and else simulated.

    The exact ones count turns, and not rolls.
    """

    def summary(self) -> Summary:
        """The seats that are best, or may be."""
        best = {f"{each.game.players} players": first_few(each.best_seats) for each in self}
        return Summary("Left, Center, Right: the best seats, counting from 0", best)

    @tabulated
    def table(self) -> Rows:
        """A row for each seat at each size."""
        yield "players", *SEAT_COLUMNS
        for outcome in self:
            for row in outcome.seat_table().rows():
                yield outcome.game.players, *row


def comparing_cost(game: Game) -> Cost:
    """Of all the sizes together."""
    return Cost(
        sum(map(_seconds, at_every_size(game))),
        "Comparing table sizes",
        "To compare table sizes, reduce the bills or give the die more center faces.",
    )


@operation(comparing_cost)
def table_sizes(
    game: Game, seed: int = 1, *, progress: batches.Progress | None = None
) -> TableSizes:
    """The game's rules and equal bills, with 2 to 10 players and seat 0 moving first."""
    batches.check(GAMES_PER_SEAT, seed, None, progress)
    comparing_cost(game).check()
    report = batches.reporter(progress)
    outcomes: list[Solution | Simulation] = []
    for each in at_every_size(game):
        part = batches.part_of(report, len(outcomes), len(TABLE_SIZES))
        if is_solved(each):
            outcomes.append(solve_turns(each, progress=part))
        else:
            outcomes.append(simulate(each, games_for(each), seed, progress=part))
    return TableSizes(outcomes)


def at_every_size(game: Game) -> list[Game]:
    """The games that `table_sizes` compares."""
    checks.whole("bills", checks.instance("game", game, Game).bills, 1, limits.BILLS)
    return [replace(game, players=players, first=0) for players in TABLE_SIZES]


def is_solved(game: Game) -> bool:
    """Whether it solves this one, rather than simulate it."""
    return cost.is_quick(game) and cost.solving_seconds(game) <= _SECONDS_TO_SOLVE_A_SIZE


def games_for(game: Game) -> int:
    """How many games it plays at a size that it does not solve."""
    return GAMES_PER_SEAT * game.players


def _seconds(game: Game) -> float:
    if is_solved(game):
        return cost.of_solving_turns(game).seconds
    return cost.of_simulating(game, games_for(game)).seconds
