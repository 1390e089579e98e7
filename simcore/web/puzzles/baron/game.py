"""Play it: one game turn by turn, and a running total over the games before it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

import streamlit as st

from simcore import baron
from simcore.baron.simulation import earlier_prizes
from simcore.base.tables import DataTable
from simcore.charts.baron import prizes
from simcore.stats import formats
from simcore.web.controls import widgets
from simcore.web.jobs import compute
from simcore.web.links.link import Link
from simcore.web.links.settings import SEED
from simcore.web.puzzles.baron import answers, settings
from simcore.web.puzzles.baron.settings import PLAYED
from simcore.web.views import display, pictures, player


def show(link: Link) -> DataTable:
    """The game of the link's seed. The games already played are those of the seeds before it."""
    wager = settings.wager(link)
    turns = compute.result(baron.play, answers.unpriced(wager), link[SEED])
    earlier = compute.result(earlier_prizes, answers.unpriced(wager), link[SEED], link[PLAYED])
    with display.side_by_side():
        player.show(
            link,
            "game",
            f"Game {len(earlier) + 1}, with a d{wager.sides}",
            _scene(wager, turns, earlier),
        )
        with st.container(gap="xsmall"):
            _buttons(link, len(turns))
            if player.may_tell(link, len(turns)):
                _record(wager, turns)
            else:
                st.caption(
                    "A game that you leave unfinished is played out, and counts. Other rules or "
                    "another price clear the total."
                )
    return turns.table()


def _buttons(link: Link, turns: int) -> None:
    def play_on() -> None:
        played = link[PLAYED]
        player.another_game(link)
        link.set(PLAYED, min(played + 1, PLAYED.high))

    with st.container(horizontal=True, gap="xsmall"):
        is_full = link[PLAYED] == PLAYED.high
        widgets.button("Another game", play_on, icon=":material/casino:", disabled=is_full)
        player.skip_button(link, turns)
        # It is always there, since a button that vanishes takes the focus with it.
        clear = partial(player.another_game, link)
        widgets.button("Clear the total", clear, icon=":material/restart_alt:")
    if is_full:
        st.caption(f"A total holds {PLAYED.high + 1} games. Clear it to play on.")


def _scene(wager: baron.Wager, turns: baron.Replay, earlier: list[int]) -> player.Scene:
    prize = turns[-1].kept
    profit = prize - wager.price
    result = f"a {'profit' if profit > 0 else 'loss'} of {formats.decimal(abs(profit), 2)}"
    data = {
        "start": wager.start,
        "turns": [
            {"pile": t.pile, "roll": t.roll, "shares": t.shares, "kept": t.kept} for t in turns
        ],
        "price": float(wager.price),
        "priceText": f"Price {formats.decimal(wager.price, 2)}",
        "earlierPrizes": earlier,
        "totalBefore": _total(earlier, wager.price),
        "totalAfter": _total([*earlier, prize], wager.price),
        "ending": f"This game pays {prize} coins, {result if profit else 'just its price'}.",
    }
    return player.Scene(
        script="wager",
        data=data,
        stops=range(len(turns) + 1),
        step_name="Turn",
        alt="The newest roll, the coins in their piles, and the prize of each game so far.",
        milliseconds=1200,
        forward="Roll",
    )


def _total(won: Sequence[int], price: Fraction) -> str:
    if not won:
        return "No prizes yet"
    paid = price * len(won)
    gain = sum(won) - paid
    standing = (
        f"{formats.decimal(abs(gain), 2)} {'up' if gain > 0 else 'down'}" if gain else "level"
    )
    games = formats.counted(len(won), "game")
    return f"{standing.capitalize()} in {games}: won {sum(won):,}, paid {formats.decimal(paid, 2)}"


def _record(wager: baron.Wager, turns: baron.Replay) -> None:
    largest = f"The largest pile kept along the way is {max(turn.kept for turn in turns)}."
    pictures.chart("one_game", prizes.one_game(turns, wager=wager), largest)
    rows = (
        [
            number,
            f"{t.pile} + {t.roll} = {t.coins}",
            f"{formats.counted(t.shares, 'pile')} of {t.kept}",
            t.kept,
        ]
        for number, t in enumerate(turns, start=1)
    )
    with widgets.fold("Every turn", "table_rows"):
        display.table(["Turn", "Pile + roll", "Split", "Kept"], rows)
