"""Watch a game."""

from functools import partial

from simcore import formats, lcr
from simcore.charts.lcr import replay as charts
from simcore.tables import DataTable
from simcore.web import compute, display, pictures, widgets
from simcore.web.link import Link
from simcore.web.puzzles.lcr import settings
from simcore.web.puzzles.lcr.answers import house_rules
from simcore.web.settings import SEED, STEP


def show(link: Link) -> DataTable:
    """One game, roll by roll."""
    replay = compute.result(lcr.play, settings.game(link), link[SEED])
    rolls = len(replay.rolls)
    turns = replay.rolls[-1].turn if rolls else 0
    winner = "Nobody" if replay.winner is None else f"Seat {replay.winner + 1}"
    widgets.one_game(
        link,
        f"**{winner} wins** this game, after {formats.counted(turns, 'turn')} "
        f"({formats.counted(rolls, 'roll')}).{house_rules(link)}",
    )
    with display.side_by_side():
        pictures.chart("table", charts.table(replay, link[STEP]), "The table, roll by roll.")
        pictures.chart(
            "bills",
            charts.bills_over_time(replay, by_turn=settings.unit(link) == "turns"),
            _winners_path(replay),
        )
    widgets.stepper(link, "Roll", rolls, partial(_story, replay))
    return replay.table()


def _story(replay: lcr.Replay, step: int) -> str:
    roll = replay.rolls[step - 1] if step else None
    thrown = f"Seat {roll.seat + 1} throws {', '.join(roll.faces)}. " if roll else ""
    hands = roll.hands if roll else replay.game.hands
    return f"{thrown}Bills by seat: {', '.join(map(str, hands))}."


def _winners_path(replay: lcr.Replay) -> str:
    if replay.winner is None:
        return f"All {replay.game.in_play} bills end in the center."
    held = [hands[replay.winner] for hands in (replay.game.hands, *(r.hands for r in replay.rolls))]
    low = f"never held fewer than {min(held)}" if min(held) else "was broke along the way"
    return f"The winner {low}, and ends with {formats.counted(held[-1], 'bill')} in hand."
