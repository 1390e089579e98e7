"""What the page's link carries, and the game that it describes."""

import re
from dataclasses import dataclass, replace
from typing import Any

from simcore import lcr, limits
from simcore.lcr.rules import Unit
from simcore.web import settings
from simcore.web.form import Values
from simcore.web.link import Link
from simcore.web.settings import GAMES, SEED, STEP, BadValueError, Choice, Flag, Setting, Whole

PLAYERS = Whole("players", "Players", 6, 2, 30)
HAND = Whole("hand", "Bills", 0, 0, limits.BILLS)


@dataclass(frozen=True, eq=False)
class Hands(Setting[tuple[int, ...]]):
    """Bills seat by seat, or a word that stands for the usual ones."""

    usual: str

    def read(self, text: str) -> tuple[int, ...]:
        if (text := settings.plain(text)) in ("", self.usual):
            return ()
        try:
            hands = tuple(HAND.read(part) for part in re.split(r"\s*[,;]\s*|\s+", text))
        except BadValueError:
            hands = ()
        if not PLAYERS.low <= len(hands) <= PLAYERS.high:
            seats = f"{PLAYERS.low} to {PLAYERS.high} seats"
            raise BadValueError(f"does not list 0 to {HAND.high} bills for each of {seats}")
        return hands

    def write(self, value: tuple[int, ...]) -> str:
        return ",".join(map(str, value)) or self.usual


BILLS = Whole("bills", "Bills each", 3, 1, 20)
DIE = Choice("die", "Die", "riddler", {"riddler": "Riddler", "boxed": "Boxed", "custom": "Custom"})
FACES = tuple(
    Whole(face, f"{face.capitalize()} faces", count, 0, limits.FACES)
    for face, count in vars(lcr.BOXED).items()
)
MAX_DICE = Whole("max_dice", "Most dice in a throw", 3, 1, limits.DICE_PER_TURN)
FINAL_ROLL = Flag("final_roll", "Final roll", False)
STAKES = Hands("stakes", "Starting bills", (), "equal")
UNIT = Choice("unit", "Count in", "turns", {"turns": "Turns", "rolls": "Rolls"})
SOLVE_LARGE = Flag("exact", "Solve a large table exactly", False)
PAST = Whole("past", "A long game lasts more than", 40, 0, 1_000_000)
PACE = Whole("pace", "Seconds per roll", 10, 1, 60)
POSITION = Hands("position", "Bills now", (), "start")
POT = Whole("pot", "In the center", 0, 0, limits.POT)
MOVER = Whole("mover", "Next to throw", 1, 1, PLAYERS.high)
CELL_GAMES = replace(settings.games("cell_games", 1000, 100_000), label="Games in each cell")

_RULES: tuple[Setting[Any], ...] = (PLAYERS, BILLS, DIE, *FACES, MAX_DICE, FINAL_ROLL, STAKES)
ALL = (*_RULES, UNIT, GAMES, SEED, SOLVE_LARGE, PAST, PACE, POSITION, POT, MOVER, CELL_GAMES, STEP)


def reconcile(values: Values, changed: Setting[Any] | None) -> None:
    """Keep the lists of seats in step with the number of players."""
    if changed in (*_RULES, POSITION, MOVER):
        values[SOLVE_LARGE] = False  # a long solve starts only when someone asks for it
    if changed is None and PLAYERS not in values.given:
        values[PLAYERS] = len(values[POSITION] or values[STAKES]) or values[PLAYERS]
    _fit_hands(values, STAKES, changed)
    _fit_hands(values, POSITION, changed)
    _fit_mover(values, changed)


def _fit_hands(values: Values, setting: Hands, changed: Setting[Any] | None) -> None:
    """Seats that the slider takes away are set aside, and come back with their bills."""
    hands, players = values[setting], values[PLAYERS]
    if not hands:
        values.aside.pop(setting, None)
    elif len(hands) != players:
        known = hands + values.aside.pop(setting, ())[len(hands) :]
        if len(known) > players and changed is PLAYERS:
            values.aside[setting] = known
        fitted = (known + (values[BILLS],) * players)[:players]
        values.replace(setting, f"it lists {len(hands)} seats for {players} players", fitted)


def _fit_mover(values: Values, changed: Setting[Any] | None) -> None:
    """So is the turn of a seat that is taken away."""
    if changed is MOVER:
        values.aside.pop(MOVER, None)
    if changed is PLAYERS:
        values[MOVER] = values.aside.pop(MOVER, values[MOVER])
    mover, players = values[MOVER], values[PLAYERS]
    if mover > players:
        if changed is PLAYERS:
            values.aside[MOVER] = mover
        values.replace(MOVER, f"there is no seat {mover} among {players} players", 1)


def unit(link: Link) -> Unit:
    return "rolls" if link[UNIT] == "rolls" else "turns"


def starting_hands(link: Link) -> tuple[int, ...]:
    return link[STAKES] or (link[BILLS],) * link[PLAYERS]


def game(link: Link, hands: tuple[int, ...] = ()) -> lcr.Game:
    """The game at its start, or with other hands."""
    named = {"riddler": lcr.RIDDLER, "boxed": lcr.BOXED}
    die = named.get(link[DIE]) or lcr.Die(*(link[face] for face in FACES))
    unequal = hands or link[STAKES]
    bills = unequal if unequal else link[BILLS]
    return lcr.Game(link[PLAYERS], bills, die, link[MAX_DICE], final_roll=link[FINAL_ROLL])
