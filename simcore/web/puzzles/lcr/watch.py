"""Watch a game."""

import streamlit as st

from simcore import lcr
from simcore.base.tables import DataTable
from simcore.charts import style
from simcore.charts.lcr import replay as charts
from simcore.stats import formats
from simcore.web.jobs import compute
from simcore.web.links.link import Link
from simcore.web.links.settings import SEED
from simcore.web.puzzles.lcr import settings
from simcore.web.puzzles.lcr.answers import house_rules
from simcore.web.views import display, pictures, player


def show(link: Link) -> DataTable:
    """One game, roll by roll."""
    replay = compute.result(lcr.play, settings.game(link), link[SEED])
    rolls = len(replay.rolls)
    with display.side_by_side():
        caption = house_rules(replay.game, link[settings.STAKES]).strip()
        player.show(link, "table", "Bills around the table", _scene(replay), caption=caption)
        with st.container(gap="xsmall"):
            player.game_buttons(link, rolls)
            if player.may_tell(link, rolls):
                bills = charts.bills_over_time(replay, by_turn=settings.unit(link) == "turns")
                pictures.chart("bills", bills, _winners_path(replay))
            else:
                st.caption("When the game ends, a chart of everyone’s bills appears here.")
    return replay.table()


def _scene(replay: lcr.Replay) -> player.Scene:
    game, rolls = replay.game, replay.rolls
    result = "Nobody wins" if replay.winner is None else f"Seat {replay.winner + 1} wins"
    turns = formats.counted(rolls[-1].turn if rolls else 0, "turn")
    data = {
        "hands": game.hands,
        "prize": game.prize,
        "first": game.first,
        "colours": [style.tint(style.colour_at(seat)) for seat in range(game.players)],
        # A game can run to thousands of rolls, so each is only its seat and a letter for each die.
        "rolls": "".join(f"{r.seat}{''.join(face[0] for face in r.faces)}" for r in rolls),
        "winner": replay.winner,
        "result": result,
        "ending": f"{result}, after {turns} ({formats.counted(len(rolls), 'roll')}).",
    }
    alt = f"The bills at each of {game.players} seats, and the newest roll."
    return player.Scene(
        script="table", data=data, stops=range(len(rolls) + 1), step_name="Roll", alt=alt
    )


def _winners_path(replay: lcr.Replay) -> str:
    if replay.winner is None:
        return f"All {replay.game.in_play} bills end in the center."
    held = [hands[replay.winner] for hands in (replay.game.hands, *(r.hands for r in replay.rolls))]
    low = f"never held fewer than {min(held)}" if min(held) else "was broke along the way"
    return f"The winner {low}, and ends with {formats.counted(held[-1], 'bill')} in hand."
