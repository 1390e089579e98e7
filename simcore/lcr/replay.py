"""One game, played die by die, as the rules read."""

from dataclasses import astuple, dataclass
from itertools import count

from simcore.base import checks, limits
from simcore.base.results import Result, Summary
from simcore.base.tables import Rows, tabulated
from simcore.errors import InputError
from simcore.lcr.rules import Game
from simcore.stats import batches

_FACES = ("left", "right", "center", "keep")


@dataclass(frozen=True)
class Roll:
    """One throw of the dice, and what it left."""

    turn: int  # from 1, counting skipped turns
    seat: int
    faces: tuple[str, ...]
    hands: tuple[int, ...]  # after the roll


@dataclass(frozen=True)
class Replay(Result):
    """One game, roll by roll."""

    game: Game
    rolls: tuple[Roll, ...]
    winner: int | None  # None if the pot rolls over

    def summary(self) -> Summary:
        """Who won, and how long it took."""
        figures = {
            "Winner": "nobody" if self.winner is None else f"seat {self.winner}, counting from 0",
            "Turns": self.rolls[-1].turn if self.rolls else 0,
            "Rolls": len(self.rolls),
        }
        return Summary(f"Left, Center, Right: one game of {self.game.players} players", figures)

    @tabulated
    def table(self) -> Rows:
        """A row for each roll. Seats count from 1, as on the page."""
        yield "roll", "turn", "seat", "faces", "center", "bills_by_seat"
        for number, roll in enumerate(self.rolls, start=1):
            center, hands = self.game.prize - sum(roll.hands), " ".join(map(str, roll.hands))
            yield number, roll.turn, roll.seat + 1, " ".join(roll.faces), center, hands


def play(game: Game, seed: int = 1) -> Replay:
    """Every roll of one seeded game."""
    if checks.instance("game", game, Game).rough_turns > limits.REPLAY_TURNS:
        raise InputError(
            f"This game may last {game.rough_turns:,.0f} turns, and a replay's limit is "
            f"{limits.REPLAY_TURNS:,}. Reduce the players or bills, or add center faces."
        )
    rng = batches.generator(seed)
    die = [
        face for face, sides in zip(_FACES, astuple(game.die), strict=True) for _ in range(sides)
    ]
    hands, rolls = list(game.hands), []
    for turn in count():
        holders = [seat for seat, bills in enumerate(hands) if bills]
        if len(holders) <= game.holders_at_end:
            break
        seat = (game.first + turn) % game.players
        if not hands[seat]:
            continue
        faces = tuple(die[i] for i in rng.integers(len(die), size=min(hands[seat], game.max_dice)))
        hands[seat] -= len(faces) - faces.count("keep")
        hands[seat - 1] += faces.count("left")
        hands[(seat + 1) % game.players] += faces.count("right")
        rolls.append(Roll(turn + 1, seat, faces, tuple(hands)))
        if holders == [seat] and set(faces) == {"keep"}:
            break
    return Replay(game, tuple(rolls), holders[0] if holders else None)
