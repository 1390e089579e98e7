"""Which seat wins?"""

from collections.abc import Iterator
from dataclasses import replace

import streamlit as st

from simcore import formats, lcr
from simcore.batches import Progress
from simcore.charts.lcr import seats
from simcore.lcr import cost
from simcore.web import compute, display, download
from simcore.web.download import Download
from simcore.web.link import Link
from simcore.web.puzzles.lcr import settings
from simcore.web.puzzles.lcr.answers import (
    Answers,
    house_rules,
    leader,
    nobody_wins,
    rollover_figures,
    seat_names,
)
from simcore.web.settings import GAMES, SEED

_TABLE_SIZES = range(2, 11)
_GAMES_PER_SIZE = 100_000
_SECONDS_TO_SOLVE_A_SIZE = 0.6
_GAMES_TO_SETTLE = 1_000_000


def show(link: Link) -> Download:
    answers = Answers(link, settings.game(link))
    best = answers.best
    if not any(map(float, best.wins)):
        display.answer(nobody_wins(best) + house_rules(link), *rollover_figures(best))
        return seat_data("lcr_seats", answers)
    top, share = leader(best), best.fair_share
    display.answer(
        _verdict(best) + house_rules(link),
        *_leaders_figures(best),
        display.chance("A fair share", share, 2),
        *rollover_figures(best),
    )
    answers.explain(
        f"{formats.with_margin(answers.simulated.wins[top], 2, '%')} for seat {top + 1}"
    )
    _offer_more_games(link, answers)
    wins, gains = list(map(float, best.wins)), list(map(float, best.gains))
    with display.side_by_side():
        display.chart(
            seats.win_chances(answers.exact, answers.simulated),
            answers.marks,
            f"Chances run from {formats.percent(min(wins))} to {formats.percent(max(wins))}, "
            f"against a fair share of {formats.percent(share)}.",
        )
        display.chart(
            seats.gains(answers.exact, answers.simulated),
            answers.marks,
            f"The winner leaves with all {best.game.prize} bills. On average, seats gain between "
            f"{formats.number(min(gains), 1, True)} and {formats.number(max(gains), 1, True)}.",
        )
    _by_table_size(link, replace(best.game, bills=link[settings.BILLS]))
    return seat_data("lcr_seats", answers)


def seat_data(name: str, answers: Answers) -> Download:
    def rows() -> Iterator[tuple[object, ...]]:
        exact, simulated, game = answers.exact, answers.simulated, answers.game
        gains, split = answers.best.gains, answers.best.fair_split
        for seat, bills in enumerate(game.hands):
            chances = (exact and exact.wins[seat], *download.estimate(simulated.wins[seat]))
            yield seat + 1, bills, *chances, float(gains[seat]), float(split[seat])
        if game.final_roll:
            chances = (exact and exact.rollover, *download.estimate(simulated.rollover))
            yield "nobody", None, *chances, None, None

    columns = "seat,bills,exact_chance,simulated_chance,simulated_error,expected_gain,fair_split"
    return Download(name, columns, rows)


def _verdict(best: lcr.Solution | lcr.Simulation) -> str:
    leaders = seat_names(best.best_seats)
    if len(best.best_seats) == 1:
        return f"**{leaders.capitalize()} is best.** Play starts at seat 1."
    if isinstance(best, lcr.Solution):
        return f"**{leaders.capitalize()} are level best.** Play starts at seat 1."
    return f"**Too close to call.** After {best.games:,} games, any of {leaders} could be best."


def _leaders_figures(best: lcr.Solution | lcr.Simulation) -> list[display.Figure]:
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
        st.button(
            f"Play {_GAMES_TO_SETTLE:,} games", on_click=link.set, args=(GAMES, _GAMES_TO_SETTLE)
        )


def _by_table_size(link: Link, game: lcr.Game) -> None:
    games = tuple(replace(game, players=players) for players in _TABLE_SIZES)
    tables = compute.long(
        _table_sizes,
        games,
        link[SEED],
        seconds=sum(map(_seconds, games)),
        doing="Comparing table sizes",
        remedy="To compare table sizes, reduce the bills or give the die more center faces.",
    )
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
    display.chart(
        seats.advantage_by_table_size(tables),
        display.BOTH,
        f"With {formats.counted(game.hands[0], 'bill')} each, the last seat is clearly best at "
        f"{last} of these {len(tables)} sizes. Rows marked \\* are simulated from "
        f"{_GAMES_PER_SIZE:,} games and good to ± {100 * margin:.0f}; the rest are exact.",
    )


def _is_solved(game: lcr.Game) -> bool:
    return cost.is_quick(game) and cost.solving_seconds(game) <= _SECONDS_TO_SOLVE_A_SIZE


def _seconds(game: lcr.Game) -> float:
    if _is_solved(game):
        return cost.solving_seconds(game)
    return cost.simulating_seconds(game, _GAMES_PER_SIZE)


def _table_sizes(
    games: tuple[lcr.Game, ...], seed: int, progress: Progress
) -> list[lcr.Solution | lcr.Simulation]:
    tables: list[lcr.Solution | lcr.Simulation] = []

    def report(share: float) -> None:
        progress((len(tables) + share) / len(games))

    for game in games:
        if _is_solved(game):
            tables.append(lcr.solve(game, progress=report))
        else:
            tables.append(lcr.simulate(game, _GAMES_PER_SIZE, seed, progress=report))
    return tables
