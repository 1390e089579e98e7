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
from simcore.web.lcr import controls, settings
from simcore.web.lcr.answers import Answers, leader, rollover_figures, seat_names
from simcore.web.lcr.seats import seat_data
from simcore.web.lcr.settings import MOVER, POSITION, POT
from simcore.web.link import Link


def show(link: Link) -> Download:
    def hands() -> tuple[int, ...]:
        return link[POSITION] or settings.starting_hands(link)

    headline = st.container()
    st.markdown("**Enter the bills that each player holds now**")
    with widgets.row(6):
        controls.hands(link, POSITION, hands)
        widgets.number(link, POT)
        widgets.menu(link, MOVER, len(hands()), "Seat {}".format)

    game = replace(settings.game(link, hands()), first=link[MOVER] - 1, pot=link[POT])
    answers, unit = Answers(link, game), settings.unit(link)
    with headline:
        best = answers.best
        st.markdown(f"{_verdict(best)} {display.mark(best.mean_turns)}")
    length: Histogram[Any] = best.length(unit)
    top = leader(best)
    with display.side_by_side():
        with st.container():
            display.table(["Seat", "Bills", "Chance", "Fair split"], _rows(best))
            shared = ", with a pot that would roll over shared evenly" * game.final_roll
            st.caption(f"The fair split divides all {game.prize} bills by chance to win{shared}.")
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


def _rows(best: Outcome[Any]) -> Iterator[list[object]]:
    by_seat = zip(best.game.hands, best.wins, best.fair_split, strict=True)
    for seat, (bills, win, due) in enumerate(by_seat, start=1):
        yield [seat, bills, formats.with_margin(win, 1, "%"), formats.with_margin(due)]


def _verdict(best: lcr.Solution | lcr.Simulation) -> str:
    top = leader(best)
    if sum(map(bool, best.game.hands)) <= best.game.holders_at_end:
        return f"**The game is over:** seat {top + 1} is the only holder, and takes the center."
    if not float(best.wins[top]):
        return "**Nobody wins** from here, and the pot rolls over."
    chance = formats.with_margin(best.wins[top], 1, "%")
    if len(best.best_seats) == 1:
        return f"**Seat {top + 1} is the favourite,** with a chance of {chance}."
    return f"**{seat_names(best.best_seats).capitalize()} are about level,** at up to {chance}."


def _broke_players(best: lcr.Solution | lcr.Simulation) -> str:
    broke = [seat for seat, bills in enumerate(best.game.hands) if not bills]
    if not broke:
        return f"Everyone holds bills, and seat {best.game.first + 1} throws next."
    chance = formats.percent(sum(float(best.wins[seat]) for seat in broke))
    return f"A player who is broke now ({seat_names(broke)}) goes on to win {chance} of the time."
