"""Who wins from here? The score and the odds of a game in progress."""

from collections.abc import Iterator, Sequence
from typing import Any

import streamlit as st

from simcore import InputError, lcr
from simcore.base.tables import DataTable
from simcore.charts.lcr import score as charts
from simcore.charts.lcr import seats
from simcore.lcr import score
from simcore.lcr.results import SEAT_COLUMNS, Outcome
from simcore.lcr.score import Position
from simcore.stats import formats
from simcore.stats.estimate import Estimate, Measure
from simcore.stats.histogram import Histogram
from simcore.web import text
from simcore.web.controls import widgets
from simcore.web.jobs import compute
from simcore.web.links.link import Link
from simcore.web.links.settings import SEED
from simcore.web.puzzles.lcr import scorekeeper, settings
from simcore.web.puzzles.lcr.answers import (
    Answers,
    house_rules,
    leader,
    nobody_wins,
    rollover_figures,
    seat_names,
)
from simcore.web.puzzles.lcr.settings import NAMES
from simcore.web.views import display, pictures

_MOST_POINTS = 160  # on the chart of the game so far


def show(link: Link) -> DataTable:
    """The scorekeeper, and what follows from its position."""
    position = settings.positions(link)[-1]
    with display.side_by_side():
        table, beside = st.container(gap="xxsmall"), st.container(gap="xsmall")
    try:
        game = position.game(settings.game(link)) if position.holders else None
        answers = Answers(link, game, needs_rolls=settings.unit(link) == "rolls") if game else None
        wins = answers.best.wins if answers else (0.0,) * len(position.hands)
    except InputError:
        with table:
            _table(link, ["?"] * len(position.hands))
        raise
    with table:
        _table(link, list(map(_odds_text, wins)))
    with beside:
        if answers is None:
            display.answer(_rolled_over(position))
            _so_far(link, wins)
            return _nobody_holds_bills(position)
        _odds(link, answers, position)
    return answers.best.seat_table(answers.simulated)


def _table(link: Link, odds: Sequence[str]) -> None:
    scorekeeper.show(link, odds)
    with widgets.fold("Name the players", "badge"):
        widgets.field(link, NAMES, placeholder="In the order of play, with commas between")
        widgets.field_note(link, NAMES, "")


def _odds_text(win: Measure) -> str:
    return f"≈ {formats.percent(win)}" if isinstance(win, Estimate) else formats.percent(win)


def _odds(link: Link, answers: Answers, position: Position) -> None:
    best, is_over = answers.best, position.is_over(settings.game(link))
    verdict = _winner(link, position) if is_over else _favourite(link, best)
    display.answer(verdict + house_rules(link, uses_stakes=False), display.mark(best.mean_turns))
    if len(settings.positions(link)) > 1:
        _so_far(link, best.wins)
    elif not is_over:
        pictures.chart("wins", seats.win_chances(answers.exact, answers.simulated), verdict)
    if is_over:
        return
    unit, top = settings.unit(link), leader(best)
    length: Histogram[Any] = best.length(unit)
    to_come = display.number(f"{unit.capitalize()} to come", length.mean(), 1)
    display.metrics(to_come, *rollover_figures(best))
    with widgets.fold("Stop now", "payments"):
        _payouts(link, best)
    share = formats.with_margin(answers.simulated.wins[top], 1, "%")
    answers.explain(f"{share} for {_name(link, top)}")


def _so_far(link: Link, newest: Sequence[Any]) -> None:
    rules, (*earlier, _) = settings.game(link), settings.positions(link)
    if not earlier:
        return
    # A stride that only ever doubles keeps the earlier points in the cache.
    stride = 2 ** (len(earlier) // _MOST_POINTS).bit_length()
    games = {
        throws: position.game(rules)
        for throws, position in enumerate(earlier)
        if throws % stride == 0 and position.holders
    }
    calls = [(game, link[SEED]) for game in games.values()]
    found = compute.results(score.quick_odds, calls, "Following the game so far")
    odds = {**dict(zip(games, found, strict=True)), len(earlier): tuple(map(float, newest))}
    is_exact = all(map(score.is_solved_quickly, games.values()))
    pictures.chart(
        "odds_so_far",
        charts.odds_so_far(settings.names(link), odds),
        f"The odds over {formats.counted(len(earlier), 'throw')}.",
        mark="" if is_exact else display.SIMULATED,
        caption="" if is_exact else "Earlier points are good to about ± 1.6%.",
    )


def _payouts(link: Link, best: Outcome[Any]) -> None:
    paid = score.whole_bills(list(map(float, best.fair_split)))

    def rows() -> Iterator[list[object]]:
        names = settings.names(link) if link[NAMES] else range(1, len(paid) + 1)
        by_seat = zip(names, best.game.hands, best.wins, best.fair_split, paid, strict=True)
        for name, bills, win, due, pay in by_seat:
            yield [name, bills, formats.with_margin(win, 1, "%"), formats.with_margin(due), pay]

    display.table(["Seat", "Bills", "Chance", "Fair split", "Pay"], rows())
    shared = ", with a pot that would roll over shared evenly" if best.game.final_roll else ""
    st.caption(
        f"The fair split divides {formats.counted(best.game.prize, 'bill')} by chance to "
        f"win{shared}. Pay rounds it to whole bills that add up to the same."
    )


def _name(link: Link, seat: int) -> str:
    return text.label(settings.names(link)[seat]) if link[NAMES] else f"seat {seat + 1}"


def _winner(link: Link, position: Position) -> str:
    winner = _name(link, position.holders[0])
    return f"**The game is over:** {winner} is the only holder, and takes the center."


def _rolled_over(position: Position) -> str:
    pot = formats.counted(position.pot, "bill")
    return f"**Nobody wins:** no one holds a bill. The pot of {pot} rolls over to a new game."


def _nobody_holds_bills(position: Position) -> DataTable:
    rows: list[Sequence[object]] = [
        (seat, 0, 0.0, 0.0, 0.0, 0.0, position.pot / len(position.hands))
        for seat in range(1, len(position.hands) + 1)
    ]
    return DataTable(SEAT_COLUMNS, lambda: [*rows, ("nobody", None, 1.0, 1.0, 0.0, None, None)])


def _favourite(link: Link, best: lcr.Solution | lcr.Simulation) -> str:
    top = leader(best)
    if not float(best.wins[top]):
        return nobody_wins(best)
    chance, leaders = formats.with_margin(best.wins[top], 1, "%"), seat_names(best.best_seats)
    if link[NAMES]:
        leaders = formats.listing([_name(link, seat) for seat in best.best_seats])
    if len(best.best_seats) == 1:
        return f"**The favourite is {leaders},** with a chance of {chance}."
    if isinstance(best, lcr.Solution):
        return f"**The lead is level** between {leaders}, with {chance} each."
    return f"**Too close to call** between {leaders}, at up to {chance}."
