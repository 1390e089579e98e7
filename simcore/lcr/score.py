"""The score of a game at a real table, as text that fits in a link.

docs/links.md gives the format. The browser writes it, and reads it by the same rules as these
(web/browser/scorekeeper/score.js). Both are held to tests/score_cases.json.
"""

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from math import floor

from simcore.base import checks, limits
from simcore.base.operations import Cost, operation
from simcore.errors import InputError
from simcore.lcr import cost
from simcore.lcr.exact import solve_turns
from simcore.lcr.rules import Die, Game
from simcore.lcr.simulation import simulate
from simcore.stats.batches import Progress

FIRST_SET_UP = "s0-"
QUICK_GAMES = 4_000
_SECONDS_TO_SOLVE_QUICKLY = 0.06

_DICE = re.compile(r"[bfck]*")
_SET_UP = re.compile(r"s([0-9]{1,5})")
_RULES = re.compile(r"g([0-9]{1,5})d([0-9]{1,2}(?:\.[0-9]{1,2}){3})t([0-9])r([01])")
_POSITION = re.compile(r"([0-9]{1,4}(?:\.[0-9]{1,4})+)p([0-9]{1,5})m([0-9]{1,3})")


@dataclass(frozen=True)
class Rules:
    """What stays put from the start of a game to its end."""

    stakes: int  # the bills that the players brought, between them
    die: Die
    max_dice: int
    final_roll: bool

    @staticmethod
    def of(game: Game) -> "Rules":
        """The rules of a game that is yet to begin."""
        return Rules(game.in_play, game.die, game.max_dice, game.final_roll)

    def __str__(self) -> str:
        faces = _dotted(astuple(self.die))
        return f"g{self.stakes}d{faces}t{self.max_dice}r{self.final_roll:d}"


@dataclass(frozen=True)
class Position:
    """The table between two throws. Seats count from 0, and a broke mover is skipped."""

    hands: tuple[int, ...]
    pot: int
    mover: int
    swept: tuple[int, ...] = ()  # the hands, if the last throw was a lone holder's and kept all

    def __str__(self) -> str:
        return f"{_dotted(self.hands)}p{self.pot}m{self.mover + 1}"

    @property
    def holders(self) -> list[int]:
        """The seats that have bills, from the next to throw."""
        seats = [*range(self.mover, len(self.hands)), *range(self.mover)]
        return [seat for seat in seats if self.hands[seat]]

    def needs_final_roll(self, rules: Rules) -> bool:
        """A final roll that was won stays won, unless a correction has changed a hand."""
        return rules.final_roll and self.hands != self.swept

    def is_over(self, rules: Rules) -> bool:
        """Whether play has stopped."""
        return len(self.holders) <= (0 if self.needs_final_roll(rules) else 1)

    def game(self, rules: Rules) -> Game:
        """The game from here on. Somebody must hold a bill."""
        return Game(
            players=len(self.hands),
            bills=self.hands,
            die=rules.die,
            max_dice=rules.max_dice,
            first=self.mover,
            final_roll=self.needs_final_roll(rules),
            pot=self.pot,
        )

    def after(self, dice: str) -> "Position":
        """The position after the next holder throws these dice."""
        holders, hands = self.holders, list(self.hands)
        if not holders or not 0 < len(dice) <= min(hands[holders[0]], limits.DICE_PER_TURN):
            raise InputError(f"nobody has the bills to throw {checks.shown(dice)}")
        seat, next_seat = holders[0], (holders[0] + 1) % len(hands)
        hands[seat] -= len(dice) - dice.count("k")
        hands[seat - 1] += dice.count("b")
        hands[next_seat] += dice.count("f")
        swept = self.hands if len(holders) == 1 and set(dice) == {"k"} else ()
        return Position(tuple(hands), self.pot + dice.count("c"), next_seat, swept)


@dataclass(frozen=True)
class Score:
    """The newest game of a score."""

    rules: Rules
    positions: tuple[Position, ...] = ()  # before its first throw, and after each
    dice: str = ""  # of an unfinished throw
    next_pot: int | None = None  # what the next game starts with, if that is being set up

    @property
    def position(self) -> Position:
        """The newest."""
        if not self.positions:
            raise InputError("it does not begin with a position")
        return self.positions[-1]


def read(text: str) -> Score:
    """A score that names no rules is taken to have the usual ones."""
    *entries, unfinished = text.split("-")
    score = Score(Rules.of(Game()))
    for entry in entries:
        rest = entry.lstrip("bfck")
        score = _after(_with_dice(score, entry.removesuffix(rest)), rest)
    return _with_dice(score, unfinished)


def has_rules(text: str) -> bool:
    """Whether a score begins as the scorekeeper begins one, with a set-up or with its rules."""
    return text.startswith(("s", "g"))


def with_rules(text: str, game: Game) -> str:
    """A score that has no rules, given those of a game."""
    return f"{Rules.of(game)}n{text.removeprefix('n')}"


def _with_dice(score: Score, dice: str) -> Score:
    if not _DICE.fullmatch(dice):
        raise InputError("it holds something that is neither a position nor a throw")
    if dice and score.next_pot is not None:
        raise InputError("it has a throw in a game that has not started")
    if score.dice + dice:
        score.position.after(score.dice + dice)  # which refuses too many
    return replace(score, dice=score.dice + dice)


def _after(score: Score, entry: str) -> Score:
    if not entry:
        return Score(score.rules, (*score.positions, score.position.after(score.dice)))
    if set_up := _SET_UP.fullmatch(entry):
        return replace(score, next_pot=int(set_up[1]))
    rules, starts_game, written = entry.rpartition("n")
    position = _position(written)
    if starts_game or not (score.positions or score.next_pot is not None):
        return Score(_rules(rules) if rules else score.rules, (position,))
    if len(position.hands) != len(score.position.hands):
        raise InputError("a correction changes the number of seats")
    corrected = replace(position, swept=score.position.swept)
    return replace(score, positions=(*score.positions[:-1], corrected))


def _position(text: str) -> Position:
    if not (written := _POSITION.fullmatch(text)):
        raise InputError("it holds something that is neither a position nor a throw")
    hands = _undotted(written[1])
    mover = checks.whole("The seat to throw", int(written[3]), 1, len(hands))
    return Position(hands, int(written[2]), mover - 1)


def _rules(text: str) -> Rules:
    if not (written := _RULES.fullmatch(text)):
        raise InputError("a game's rules cannot be read")
    max_dice = checks.whole("The most dice", int(written[3]), 1, limits.DICE_PER_TURN)
    return Rules(int(written[1]), Die(*_undotted(written[2])), max_dice, written[4] == "1")


def _dotted(numbers: Sequence[int]) -> str:
    return ".".join(map(str, numbers))


def _undotted(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split(".")))


def whole_bills(dues: Sequence[float]) -> list[int]:
    """Dues that add up to a whole number, rounded so that they still do.

    Each is rounded down, and the bills left over go to those who lost most by that.
    """
    paid = [floor(due) for due in dues]
    most_owed = sorted(range(len(dues)), key=lambda seat: paid[seat] - dues[seat])
    for seat in most_owed[: round(sum(dues)) - sum(paid)]:
        paid[seat] += 1
    return paid


def is_solved_quickly(game: Game) -> bool:
    """Whether `quick_odds` is exact for this game."""
    return cost.is_quick(game) and cost.solving_seconds(game) <= _SECONDS_TO_SOLVE_QUICKLY


def _quick_cost(game: Game) -> Cost:
    if is_solved_quickly(game):
        return cost.of_solving_turns(game)
    return cost.of_simulating(game, QUICK_GAMES)


@operation(_quick_cost)
def quick_odds(game: Game, seed: int, *, progress: Progress | None = None) -> tuple[float, ...]:
    """Each seat's chance, cheaply enough to find for every position of a game."""
    if is_solved_quickly(game):
        return solve_turns(game, progress=progress).wins
    return tuple(map(float, simulate(game, QUICK_GAMES, seed, progress=progress).wins))
