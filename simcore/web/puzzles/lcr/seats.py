"""Which seat wins?"""

from dataclasses import replace
from functools import partial

from simcore import lcr
from simcore.base import limits
from simcore.base.tables import DataTable
from simcore.charts.lcr import seats
from simcore.lcr import sizes
from simcore.lcr.exact import solve_turns
from simcore.stats import formats
from simcore.web.controls import widgets
from simcore.web.jobs import compute
from simcore.web.links.link import Link
from simcore.web.links.settings import GAMES, SEED
from simcore.web.puzzles.lcr import settings
from simcore.web.puzzles.lcr.answers import (
    Answers,
    leader,
    nobody_wins,
    rollover_figures,
    seat_names,
)
from simcore.web.views import display, pictures

_GAMES_TO_SETTLE = 1_000_000


def show(link: Link) -> DataTable:
    """Each seat's chance and gain, and how the best seat moves with the size of the table."""
    answers = Answers(link, settings.game(link), needs_rolls=False)
    best = answers.best
    if not any(map(float, best.wins)):
        answers.say(nobody_wins(best))
        display.metrics(*rollover_figures(best))
        return best.seat_table(answers.simulated)
    answers.say(_verdict(best))
    _offer_more_games(link, answers)
    wins, gains = list(map(float, best.wins)), list(map(float, best.gains))
    with display.side_by_side():
        pictures.chart(
            "wins",
            seats.win_chances(answers.exact, answers.simulated),
            f"Chances run from {formats.percent(min(wins))} to {formats.percent(max(wins))}.",
        )
        pictures.chart(
            "gains",
            seats.gains(answers.exact, answers.simulated),
            f"On average, seats gain between {formats.number(min(gains), 1, True)} and "
            f"{formats.number(max(gains), 1, True)} bills.",
        )
    fair_share = display.chance("A fair share", best.fair_share, 2)
    display.metrics(*_leaders_figures(best), fair_share, *rollover_figures(best), columns=4)
    top = leader(best)
    answers.explain(
        f"{formats.with_margin(answers.simulated.wins[top], 2, '%')} for seat {top + 1}"
    )
    _by_table_size(link, replace(best.game, bills=link[settings.BILLS]))
    return best.seat_table(answers.simulated)


def _verdict(best: lcr.Solution | lcr.Simulation) -> str:
    leaders = seat_names(best.best_seats)
    if len(best.best_seats) == 1:
        return f"**{leaders.capitalize()} is best.** Play starts at seat 1."
    if isinstance(best, lcr.Solution):
        return f"**{leaders.capitalize()} are level best.** Play starts at seat 1."
    return f"**Too close to call.** After {best.games:,} games, any of {leaders} could be best."


def _leaders_figures(best: lcr.Solution | lcr.Simulation) -> list[display.Metric]:
    """None while the lead is in doubt, since the seat that is ahead may be so by luck."""
    if isinstance(best, lcr.Simulation) and len(best.best_seats) > 1:
        return []
    top = leader(best)
    return [
        display.chance(f"Seat {top + 1} wins", best.wins[top], 2),
        display.number(f"Seat {top + 1} gains, in bills", best.gains[top], signed=True),
    ]


def _offer_more_games(link: Link, answers: Answers) -> None:
    unsettled = not answers.exact and len(answers.simulated.best_seats) > 1
    if unsettled and link[GAMES] < _GAMES_TO_SETTLE:
        widgets.button(
            f"Play {_GAMES_TO_SETTLE:,} games", partial(link.set, GAMES, _GAMES_TO_SETTLE)
        )


def _by_table_size(link: Link, game: lcr.Game) -> None:
    tables = _every_size(game, link[SEED])
    settled = [table for table in tables if len(table.best_seats) == 1]
    last = sum(table.best_seats == (table.game.players - 1,) for table in settled)
    margin = max(
        (
            win.margin / float(table.fair_share)
            for table in tables
            if isinstance(table, lcr.Simulation) and float(table.fair_share)
            for win in table.wins
        ),
        default=0,
    )
    pictures.chart(
        "table_sizes",
        seats.advantage_by_table_size(tables),
        f"The last seat is clearly best at {last} of these {len(tables)} sizes.",
        caption=f"With {formats.counted(game.hands[0], 'bill')} each. Rows marked \\* are "
        f"simulated from {sizes.GAMES_PER_SEAT:,} games a seat and good to ± {100 * margin:.0f}.",
    )


def _every_size(game: lcr.Game, seed: int) -> list[lcr.Solution | lcr.Simulation]:
    """What `lcr.table_sizes` gives, as jobs that are each brief enough to keep their priority."""
    cost, games = sizes.comparing_cost(game), sizes.at_every_size(game)
    cost.check(limits.PAGE_SECONDS)
    small = [(each,) for each in games if sizes.is_solved(each)]
    large = [(each, sizes.games_for(each), seed) for each in games[len(small) :]]
    return [
        *compute.results(solve_turns, small, cost.doing),
        *compute.results(lcr.simulate, large, cost.doing),
    ]
