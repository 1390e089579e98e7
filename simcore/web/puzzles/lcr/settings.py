"""What the page's link carries, and the game that it describes."""

import re
from contextlib import suppress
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
from simcore.web.text import label, quote
from simcore.web.views import player

LONGEST_NAME = 20
_ROOM_FOR_RULES = 30  # characters, which a score gains if its link had none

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
        fitted = tuple(name[:LONGEST_NAME].rstrip() for name in names[: PLAYERS.high])
        if len(names) > PLAYERS.high:
            raise BadValueError(f"lists more than {PLAYERS.high} names", fitted)
        if too_long := [name for name in names if len(name) > LONGEST_NAME]:
            complaint = f"has a name of over {LONGEST_NAME} letters, {quote(too_long[0])}"
            raise BadValueError(complaint, fitted)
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
            positions = score.read(text).positions
        except InputError as error:
            raise BadValueError(f"is not a score: {label(str(error).rstrip('.'))}") from None
        if positions and len(positions[-1].hands) > PLAYERS.high:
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
SCORE = Score("score", "The game so far", "", longest=limits.LINK_CHARACTERS + _ROOM_FOR_RULES)
NAMES = Names("names", "Names", (), keeps_text=True)
PASSES = Choice(
    "passes", "The dice pass", "right", {"right": "To the right", "left": "To the left"}
)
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
    PASSES,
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
    lacks_rules = values[SCORE] and not score.has_rules(values[SCORE])
    scored = score.read(values[SCORE]).position if lacks_rules else None
    if changed is STAKES and values[STAKES]:
        values[PLAYERS] = len(values[STAKES])
        values.aside.pop(STAKES, None)
    if changed is None and PLAYERS not in values.given:
        listed = scored.hands if scored else values[POSITION] or values[STAKES]
        values[PLAYERS] = len(listed) or values[PLAYERS]
    if values[SCORE]:
        _clear_position(values)
    _fit_hands(values, STAKES, changed)
    if scored:
        _give_rules(values, scored)
    _fit_hands(values, POSITION, changed)
    _fit_mover(values, changed)


def _clear_position(values: Values) -> None:
    superseded: tuple[Setting[Any], ...] = (POSITION, POT, MOVER)
    for setting in superseded:
        values[setting] = setting.default
        values.aside.pop(setting, None)


def _give_rules(values: Values, newest: score.Position) -> None:
    """A score with no rules takes the link's for good. At a table of another size, it cannot."""
    if len(newest.hands) == values[PLAYERS]:
        with suppress(InputError):  # the view says what is wrong with them
            values[SCORE] = score.with_rules(values[SCORE], game(values))
    else:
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


def game(link: Link | Values) -> lcr.Game:
    """The game that the controls describe, at its start."""
    named = {"riddler": lcr.RIDDLER, "boxed": lcr.BOXED}
    die = named.get(link[DIE]) or lcr.Die(*(link[face] for face in FACES))
    bills = link[STAKES] if link[STAKES] else link[BILLS]
    return lcr.Game(link[PLAYERS], bills, die, link[MAX_DICE], final_roll=link[FINAL_ROLL])


def score_text(link: Link) -> str:
    """The score, with its rules. A link that has none stands for a position, or for a set-up."""
    if score.has_rules(link[SCORE]):
        return link[SCORE]
    if all(link[setting] == setting.default for setting in _IN_PROGRESS):
        return score.FIRST_SET_UP
    usual = game(link)
    opening = score.Position(link[POSITION] or usual.hands, link[POT], link[MOVER] - 1)
    return score.with_rules(link[SCORE] or f"{opening}-", usual)


def game_so_far(link: Link) -> score.Score:
    """The scorekeeper's game. While one is being set up, that is the game of the controls."""
    so_far = score.read(score_text(link))
    if so_far.next_pot is None:
        return so_far
    coming = game(link)
    return score.Score(score.Rules.of(coming), (score.Position(coming.hands, so_far.next_pot, 0),))


def as_program(link: Link) -> str:
    """The open tab's game and measure, written out for a visitor to change."""
    tab = link[link.form.tab]
    if tab == "position":
        so_far = game_so_far(link)
        shown = so_far.position.game(so_far.rules)
    else:
        shown = game(link)
    left, right, center, keep = astuple(shown.die)
    return gallery.left_center_right(
        shown.hands,
        left,
        right,
        center,
        keep,
        shown.max_dice,
        shown.final_roll,
        first=shown.first,
        measure="center" if tab == "center" else unit(link),
    )


def names(link: Link, players: int) -> list[str]:
    """Each player's name, or else their seat."""
    given = dict(enumerate(link[NAMES]))
    return [given.get(seat) or f"Seat {seat + 1}" for seat in range(players)]
