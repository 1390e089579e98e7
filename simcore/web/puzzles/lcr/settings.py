"""What the page's link carries, and the game that it describes."""

import re
from dataclasses import astuple, dataclass, replace
from typing import Any

from typing_extensions import override

from simcore import InputError, lcr
from simcore.base import limits
from simcore.custom import gallery
from simcore.lcr import score
from simcore.lcr.rules import Unit
from simcore.web.links import settings
from simcore.web.links.form import Values
from simcore.web.links.link import Link
from simcore.web.links.settings import (
    FILLED,
    GAMES,
    SEED,
    STEP,
    BadValueError,
    Choice,
    Flag,
    Setting,
    Whole,
)
from simcore.web.text import label
from simcore.web.views import player

_LONGEST_NAME = 20

PLAYERS = Whole("players", "Players", 6, 2, 30)
HAND = Whole("hand", "Bills", 0, 0, limits.BILLS)


@dataclass(frozen=True, eq=False)
class Hands(Setting[tuple[int, ...]]):
    """Bills seat by seat, or a word that stands for the usual ones."""

    usual: str

    @override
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

    @override
    def write(self, value: tuple[int, ...]) -> str:
        return ",".join(map(str, value)) or self.usual

    @override
    def show(self, value: tuple[int, ...]) -> str:
        return ", ".join(map(str, value))


@dataclass(frozen=True, eq=False)
class Names(Setting[tuple[str, ...]]):
    """The players' names, with commas between. An empty one leaves its seat a number."""

    @override
    def read(self, text: str) -> tuple[str, ...]:
        names = tuple(" ".join(name.split()) for name in text.rstrip(", ").split(","))
        if len(names) > PLAYERS.high or max(map(len, names)) > _LONGEST_NAME:
            wanted = f"up to {PLAYERS.high} names of up to {_LONGEST_NAME} letters"
            raise BadValueError(f"does not list {wanted}, with commas between")
        return names if any(names) else ()

    @override
    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)

    @override
    def show(self, value: tuple[str, ...]) -> str:
        return ", ".join(value)


@dataclass(frozen=True, eq=False)
class Score(Setting[str]):
    """A game so far, as `simcore.lcr.score` describes it."""

    @override
    def read(self, text: str) -> str:
        if not (text := settings.plain(text)):
            return text
        try:
            seats = len(score.read(text)[-1].hands)
        except InputError as error:
            raise BadValueError(f"is not a score: {label(str(error).rstrip('.'))}") from None
        if seats > PLAYERS.high:
            raise BadValueError(f"has more than {PLAYERS.high} seats")
        return text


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
PAST = Whole("past", "A long game", 40, 0, 1_000_000)
PACE = Whole("pace", "Seconds a roll", 10, 1, 60)
POSITION = Hands("position", "Bills now", (), "start")
POT = Whole("pot", "In the center", 0, 0, limits.POT)
MOVER = Whole("mover", "Next to throw", 1, 1, PLAYERS.high)
SCORE = Score("score", "The game so far", "")
NAMES = Names("names", "Names", (), keeps_text=True)
CELL_GAMES = replace(settings.games("cell_games", 1000, 100_000), label="Games in each cell")
DRAWN = Choice(
    "drawn",
    "Draw it as",
    "map",
    {"map": "A map", "lines": "Lines", "panels": "Panels"},
)

_RULES: tuple[Setting[Any], ...] = (PLAYERS, BILLS, DIE, *FACES, MAX_DICE, FINAL_ROLL, STAKES)
_IN_PROGRESS: tuple[Setting[Any], ...] = (POSITION, POT, MOVER, SCORE)
ALL = (
    *_RULES,
    UNIT,
    GAMES,
    SEED,
    SOLVE_LARGE,
    PAST,
    PACE,
    *_IN_PROGRESS,
    NAMES,
    CELL_GAMES,
    DRAWN,
    STEP,
    FILLED,
)


def reconcile(values: Values, changed: Setting[Any] | None) -> None:
    """Keep the lists of seats in step with the number of players."""
    player.rewind(values, changed, _RULES)
    if changed in (*_RULES, *_IN_PROGRESS):
        values[SOLVE_LARGE] = False  # a long solve starts only when someone asks for it
    scored = score.read(values[SCORE])[-1] if values[SCORE] else None
    if changed is STAKES and values[STAKES]:
        values[PLAYERS] = len(values[STAKES])
        values.aside.pop(STAKES, None)
    if changed is None and PLAYERS not in values.given:
        listed = scored.hands if scored else values[POSITION] or values[STAKES]
        values[PLAYERS] = len(listed) or values[PLAYERS]
    if scored:
        _fit_score(values, scored)
    _fit_hands(values, STAKES, changed)
    _fit_hands(values, POSITION, changed)
    _fit_mover(values, changed)


def _fit_score(values: Values, newest: score.Position) -> None:
    """A score takes over from the position. At a table of another size, only its bills remain."""
    superseded: tuple[Setting[Any], ...] = (POSITION, POT, MOVER)
    for setting in superseded:
        values[setting] = setting.default
        values.aside.pop(setting, None)
    if len(newest.hands) != values[PLAYERS]:
        values[SCORE] = ""
        values[POSITION] = tuple(min(bills, HAND.high) for bills in newest.hands)
        values[POT], values[MOVER] = min(newest.pot, POT.high), newest.mover + 1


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
    if changed is PLAYERS:
        values[MOVER] = values.aside.pop(MOVER, values[MOVER])
    mover, players = values[MOVER], values[PLAYERS]
    if mover > players:
        if changed is PLAYERS:
            values.aside[MOVER] = mover
        values.replace(MOVER, f"there is no seat {mover} among {players} players", 1)


def unit(link: Link) -> Unit:
    """What length is counted in."""
    return "rolls" if link[UNIT] == "rolls" else "turns"


def starting_hands(link: Link) -> tuple[int, ...]:
    """The bills at each seat when a game begins."""
    return link[STAKES] or (link[BILLS],) * link[PLAYERS]


def game(link: Link) -> lcr.Game:
    """The game at its start."""
    named = {"riddler": lcr.RIDDLER, "boxed": lcr.BOXED}
    die = named.get(link[DIE]) or lcr.Die(*(link[face] for face in FACES))
    bills = link[STAKES] if link[STAKES] else link[BILLS]
    return lcr.Game(link[PLAYERS], bills, die, link[MAX_DICE], final_roll=link[FINAL_ROLL])


def as_program(link: Link) -> str:
    """The same game, written out for a visitor to change."""
    rules = game(link)
    left, right, center, keep = astuple(rules.die)
    return gallery.left_center_right(
        rules.hands, left, right, center, keep, rules.max_dice, rules.final_roll
    )


def opening(link: Link) -> score.Position:
    """The table before any score is kept."""
    return score.Position(link[POSITION] or starting_hands(link), link[POT], link[MOVER] - 1)


def positions(link: Link) -> list[score.Position]:
    """Every position of the game in progress."""
    return score.read(link[SCORE]) if link[SCORE] else [opening(link)]


def names(link: Link) -> list[str]:
    """Each player's name, or else their seat."""
    given = dict(enumerate(link[NAMES]))
    return [given.get(seat) or f"Seat {seat + 1}" for seat in range(link[PLAYERS])]
