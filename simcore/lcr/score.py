"""The score of a game at a real table, as text that fits in a link.

Each entry ends in "-". A position is the bills by seat, the center and the seat to throw, as in
"3.0.2p4m1", and starts with "n" if it begins a game. A throw has a letter for each die: b (back a
seat), f (forward a seat), c (center) or k (keep). Dice after the last "-" are an unfinished throw.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import floor

from simcore.base import checks, limits
from simcore.base.operations import Cost, operation
from simcore.errors import InputError
from simcore.lcr import cost
from simcore.lcr.exact import solve_turns
from simcore.lcr.rules import Game
from simcore.lcr.simulation import simulate
from simcore.stats.batches import Progress

QUICK_GAMES = 4_000
_SECONDS_TO_SOLVE_QUICKLY = 0.06
_POSITION = re.compile(r"(n?)([0-9]{1,4}(?:\.[0-9]{1,4})+)p([0-9]{1,5})m([0-9]{1,3})")
_THROW = re.compile(rf"[bfck]{{1,{limits.DICE_PER_TURN}}}")


@dataclass(frozen=True)
class Position:
    """The table between two throws. Seats count from 0, and a broke mover is skipped."""

    hands: tuple[int, ...]
    pot: int
    mover: int
    was_swept: bool = False  # a lone holder has just kept every die, which wins a final roll

    @property
    def holders(self) -> list[int]:
        """The seats that have bills, from the next to throw."""
        seats = [*range(self.mover, len(self.hands)), *range(self.mover)]
        return [seat for seat in seats if self.hands[seat]]

    def is_over(self, rules: Game) -> bool:
        """Whether play has stopped."""
        return self.was_swept or len(self.holders) <= rules.holders_at_end

    def game(self, rules: Game) -> Game:
        """The game from here on. Somebody must hold a bill."""
        return replace(
            rules,
            players=len(self.hands),
            bills=self.hands,
            first=self.mover,
            pot=self.pot,
            final_roll=rules.final_roll and not self.was_swept,
        )

    def after(self, dice: str) -> "Position":
        """The position after the next holder throws these dice."""
        holders, hands = self.holders, list(self.hands)
        if not holders or len(dice) > hands[holders[0]]:
            raise InputError(f"nobody has the bills to throw {checks.shown(dice)}")
        seat, next_seat = holders[0], (holders[0] + 1) % len(hands)
        hands[seat] -= len(dice) - dice.count("k")
        hands[seat - 1] += dice.count("b")
        hands[next_seat] += dice.count("f")
        was_swept = len(holders) == 1 and set(dice) == {"k"}
        return Position(tuple(hands), self.pot + dice.count("c"), next_seat, was_swept)


def read(score: str) -> list[Position]:
    """Every position of the newest game, before its first throw and after each."""
    *entries, unfinished = score.split("-")
    positions: list[Position] = []
    for entry in entries:
        if written := _POSITION.fullmatch(entry):
            position = _position(written)
            is_correction = bool(positions) and not written[1]
            if is_correction and len(position.hands) != len(positions[-1].hands):
                raise InputError("a correction changes the number of seats")
            positions = [*positions[:-1], position] if is_correction else [position]
        else:
            positions.append(_after_throw(positions, entry))
    if unfinished or not positions:
        _after_throw(positions, unfinished)
    return positions


def _position(written: re.Match[str]) -> Position:
    hands = tuple(map(int, written[2].split(".")))
    checks.whole("The seat to throw", int(written[4]), 1, len(hands))
    return Position(hands, int(written[3]), int(written[4]) - 1)


def _after_throw(positions: Sequence[Position], dice: str) -> Position:
    if not positions:
        raise InputError("it does not begin with a position")
    if not _THROW.fullmatch(dice):
        raise InputError("it holds something that is neither a position nor a throw")
    return positions[-1].after(dice)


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
