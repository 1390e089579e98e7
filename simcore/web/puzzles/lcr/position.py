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
from simcore.lcr.score import Position, Score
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
    with display.side_by_side():
        table, beside = st.container(gap="xxsmall"), st.container(gap="xsmall")
    with table:
        answers = _keep_score(link)
    so_far = settings.game_so_far(link)
    with beside:
        if answers is None:
            display.answer(_rolled_over(so_far.position))
            _chart_so_far(link, so_far, [0.0] * len(so_far.position.hands))
            return _nobody_holds_bills(so_far.position)
        _odds(link, answers, so_far)
    return answers.best.seat_table(answers.simulated)


def _keep_score(link: Link) -> Answers | None:
    """Show the scorekeeper, even if its odds are refused. A set-up does not wait for them."""
    kept = score.read(settings.score_text(link))
    if kept.next_pot is not None:
        scorekeeper.show(link, odds=[])
        return _answers(link)
    players = len(kept.position.hands)
    try:
        answers = _answers(link)
        wins = answers.best.wins if answers else (0.0,) * players
    except InputError:
        scorekeeper.show(link, ["?"] * players)
        raise
    scorekeeper.show(link, list(map(_odds_text, wins)))
    return answers


def _answers(link: Link) -> Answers | None:
    so_far = settings.game_so_far(link)
    if not so_far.position.holders:
        return None
    game = so_far.position.game(so_far.rules)
    return Answers(link, game, needs_rolls=settings.unit(link) == "rolls")


def _odds_text(win: Measure) -> str:
    return f"≈ {formats.percent(win)}" if isinstance(win, Estimate) else formats.percent(win)


def _odds(link: Link, answers: Answers, so_far: Score) -> None:
    best, is_over = answers.best, so_far.position.is_over(so_far.rules)
    verdict = _winner(link, so_far.position) if is_over else _favourite(link, best)
    when = "Before this throw: " if so_far.dice and not is_over else ""
    display.answer(when + verdict + house_rules(so_far.rules), display.mark(best.mean_turns))
    if len(so_far.positions) > 1:
        _chart_so_far(link, so_far, best.wins)
    elif not is_over:
        pictures.chart("wins", seats.win_chances(answers.exact, answers.simulated), verdict)
    if is_over:
        return
    unit, top = settings.unit(link), leader(best)
    length: Histogram[Any] = best.length(unit)
    to_come = display.number(f"{unit.capitalize()} to come", length.mean(), 1)
    display.metrics(to_come, *rollover_figures(best))
    with widgets.fold("Stop now", "payments"), st.container(key="payouts"):
        if so_far.dice:
            st.markdown("A throw is under way. Tap in the rest of its dice first, or undo it.")
        else:
            _payouts(link, best)
    share = formats.with_margin(answers.simulated.wins[top], 1, "%")
    answers.explain(f"{share} for {_name(link, top)}")


def _chart_so_far(link: Link, so_far: Score, newest: Sequence[Any]) -> None:
    earlier = so_far.positions[:-1]
    if not earlier:
        return
    # A stride that only ever doubles keeps the earlier points in the cache.
    stride = 2 ** (len(earlier) // _MOST_POINTS).bit_length()
    games = {
        throws: position.game(so_far.rules)
        for throws, position in enumerate(earlier)
        if throws % stride == 0 and position.holders
    }
    calls = [(game, link[SEED]) for game in games.values()]
    found = compute.results(score.quick_odds, calls, "Following the game so far")
    odds = {**dict(zip(games, found, strict=True)), len(earlier): tuple(map(float, newest))}
    is_exact = all(map(score.is_solved_quickly, games.values()))
    pictures.chart(
        "odds_so_far",
        charts.odds_so_far(settings.names(link, len(newest)), odds),
        f"The odds over {formats.counted(len(earlier), 'throw')}.",
        mark="" if is_exact else display.SIMULATED,
        caption="" if is_exact else "Earlier points are good to about ± 1.6%.",
    )


def _payouts(link: Link, best: Outcome[Any]) -> None:
    paid = score.whole_bills(list(map(float, best.fair_split)))

    def rows() -> Iterator[list[object]]:
        names = settings.names(link, len(paid)) if link[NAMES] else range(1, len(paid) + 1)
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
    return text.label(settings.names(link, seat + 1)[seat]) if link[NAMES] else f"seat {seat + 1}"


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
