"""The table that a family taps at. It runs in the browser, and edits the link's score."""

from collections.abc import Sequence
from functools import partial

from simcore import lcr
from simcore.base import limits
from simcore.charts import style
from simcore.lcr.score import Position
from simcore.web.controls import session
from simcore.web.links.link import Link
from simcore.web.puzzles.lcr import settings
from simcore.web.puzzles.lcr.settings import SCORE

_ROOM_FOR_AN_ENTRY = 300  # characters


def show(link: Link, odds: Sequence[str]) -> None:
    """The table, with these words for each seat's chance in the newest position."""
    rules, opening = settings.game(link), settings.opening(link)
    passes_left = link[settings.DIE] == "boxed"
    data = {
        "names": settings.names(link),
        "colours": [style.colour_at(seat) for seat in range(rules.players)],
        "passesLeft": passes_left,
        "faces": _faces(rules.die, passes_left),
        "odds": list(odds),
        "oddsFor": _written(settings.positions(link)[-1]),
        "rules": {
            "opening": {"hands": opening.hands, "pot": opening.pot, "mover": opening.mover},
            "stakes": rules.hands,
            "maxDice": rules.max_dice,
            "holdersAtEnd": rules.holders_at_end,
            "mostBills": limits.BILLS,
            "mostInPot": limits.POT,
            "longest": SCORE.longest - _ROOM_FOR_AN_ENTRY,
        },
    }
    session.control("scorekeeper/scorekeeper", link[SCORE], partial(link.type, SCORE), data)


def _faces(die: lcr.Die, passes_left: bool) -> list[tuple[str, str]]:
    """The letter and the label of each face. The boxed game goes round the other way."""
    left, right = ("f", "b") if passes_left else ("b", "f")
    faces = [
        (left, "Left", die.left),
        ("c", "Center", die.center),
        (right, "Right", die.right),
        ("k", "Keep", die.keep),
    ]
    return [(letter, label) for letter, label, sides in faces if sides]


def _written(position: Position) -> str:
    return f"{'.'.join(map(str, position.hands))}p{position.pot}m{position.mover + 1}"
