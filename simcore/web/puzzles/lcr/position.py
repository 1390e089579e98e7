"""Who wins from here? A game in progress."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import streamlit as st

from simcore import formats, lcr
from simcore.charts.lcr import seats
from simcore.histogram import Histogram
from simcore.lcr.results import Outcome
from simcore.web import display, widgets
from simcore.web.download import Download
from simcore.web.link import Link
from simcore.web.puzzles.lcr import controls, settings
from simcore.web.puzzles.lcr.answers import (
    Answers,
    house_rules,
    leader,
    nobody_wins,
    rollover_figures,
    seat_names,
)
from simcore.web.puzzles.lcr.seats import seat_data
from simcore.web.puzzles.lcr.settings import MOVER, POSITION, POT


def show(link: Link) -> Download:
    def hands() -> tuple[int, ...]:
        return link[POSITION] or settings.starting_hands(link)

    headline = st.container(key="headline")
    st.markdown("**Enter the bills that each player holds now**")
    with widgets.row(6):
        controls.hands(link, POSITION, hands)
        widgets.number(link, POT)
        widgets.menu(link, MOVER, len(hands()), "Seat {}".format)
    with st.container():
        _reminders(link, hands())

    game = replace(settings.game(link, hands()), first=link[MOVER] - 1, pot=link[POT])
    answers, unit = Answers(link, game), settings.unit(link)
    with headline:
        best = answers.best
        rules = house_rules(link, uses_stakes=False)
        st.markdown(f"{_verdict(best)}{rules} {display.mark(best.mean_turns)}")
    if _is_over(game):
        return seat_data("lcr_position", answers)
    length: Histogram[Any] = best.length(unit)
    top = leader(best)
    with display.side_by_side():
        with st.container():
            display.table(["Seat", "Bills", "Chance", "Fair split"], _rows(best))
            prize = formats.counted(game.prize, "bill")
            shared = ", with a pot that would roll over shared evenly" * game.final_roll
            st.caption(f"The fair split divides {prize} by chance to win{shared}.")
            display.figures(
                display.number(f"{unit.capitalize()} to come", length.mean(), 1),
                *rollover_figures(best),
                columns=2,
            )
        display.chart(
            seats.win_chances(answers.exact, answers.simulated),
            answers.marks,
            _broke_players(best),
        )
    answers.explain(
        f"{formats.with_margin(answers.simulated.wins[top], 1, '%')} for seat {top + 1}"
    )
    return seat_data("lcr_position", answers)


def _reminders(link: Link, hands: tuple[int, ...]) -> None:
    missing = sum(settings.starting_hands(link)) - sum(hands) - link[POT]
    if missing > 0:
        label = f"Put the missing {missing} in the center"
        st.button(label, on_click=link.set, args=(POT, link[POT] + missing))
    if link[settings.DIE] == "riddler":
        st.caption(
            "These odds are for the Riddler’s die. For the game sold in shops, choose Boxed."
        )


def _is_over(game: lcr.Game) -> bool:
    return sum(map(bool, game.hands)) <= game.holders_at_end


def _rows(best: Outcome[Any]) -> Iterator[list[object]]:
    by_seat = zip(best.game.hands, best.wins, best.fair_split, strict=True)
    for seat, (bills, win, due) in enumerate(by_seat, start=1):
        yield [seat, bills, formats.with_margin(win, 1, "%"), formats.with_margin(due)]


def _verdict(best: lcr.Solution | lcr.Simulation) -> str:
    top = leader(best)
    if _is_over(best.game):
        return f"**The game is over:** seat {top + 1} is the only holder, and takes the center."
    if not float(best.wins[top]):
        return nobody_wins(best)
    chance, leaders = formats.with_margin(best.wins[top], 1, "%"), seat_names(best.best_seats)
    if len(best.best_seats) == 1:
        return f"**Seat {top + 1} is the favourite,** with a chance of {chance}."
    if isinstance(best, lcr.Solution):
        return f"**{leaders.capitalize()} are level,** with {chance} each."
    return f"**Too close to call** between {leaders}, at up to {chance}."


def _broke_players(best: lcr.Solution | lcr.Simulation) -> str:
    broke = [seat for seat, bills in enumerate(best.game.hands) if not bills]
    if not broke:
        return f"Everyone holds bills, and seat {best.game.first + 1} throws next."
    wins = best.wins
    chance = formats.percent(sum(float(wins[seat]) for seat in broke))
    return f"A player who is broke now ({seat_names(broke)}) goes on to win {chance} of the time."
