"""The table that a family taps at. It runs in the browser, and edits the link's score and names."""

from functools import partial
from typing import Any

from simcore import InputError
from simcore.base import limits
from simcore.charts import style
from simcore.lcr import score
from simcore.web.controls import session
from simcore.web.links.link import Link
from simcore.web.puzzles.lcr import settings
from simcore.web.puzzles.lcr.answers import describe
from simcore.web.puzzles.lcr.settings import NAMES, PASSES, PLAYERS, SCORE


def show(link: Link, odds: list[str]) -> None:
    """The table, with these words for each seat's chance in the newest position."""
    data = {
        "odds": odds,
        "colours": [style.colour_at(seat) for seat in range(PLAYERS.high)],
        "nextGame": _next_game(link),
        "seatsControl": session.visit().listen("seats", partial(link.type, PLAYERS)),
        "limits": {
            "bills": limits.BILLS,
            "pot": limits.POT,
            "seats": PLAYERS.high,
            "name": settings.LONGEST_NAME,
            "score": limits.LINK_CHARACTERS,
        },
    }
    session.control("scorekeeper/scorekeeper", _sheet(link), partial(_edit, link), data)


def _sheet(link: Link) -> dict[str, str]:
    """The text of all that the scorekeeper edits, by its key in links."""
    slip = link.slip(NAMES)
    return {
        SCORE.key: settings.score_text(link),
        NAMES.key: slip.text if slip else NAMES.write(link[NAMES]),
        PASSES.key: link[PASSES],
    }


def _edit(link: Link, sent: dict[str, str]) -> None:
    before = _sheet(link)
    for setting in (SCORE, NAMES, PASSES):
        if sent[setting.key] != before[setting.key]:
            link.type(setting, sent[setting.key])


def _next_game(link: Link) -> dict[str, Any] | None:
    """What the controls describe. If that is no game, the one in progress still goes on."""
    try:
        game = settings.game(link)
    except InputError:
        return None
    return {"hands": game.hands, "rules": str(score.Rules.of(game)), "words": describe(game)}
