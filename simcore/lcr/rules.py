"""The rules of Left, Center, Right, as validated values."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from math import comb, gcd, log
from typing import Literal

from simcore.base import checks, limits
from simcore.errors import InputError

Unit = Literal["turns", "rolls"]
"""The two measures of length: turns count a broke player's skipped turn, and rolls do not."""

UNITS: tuple[Unit, ...] = ("turns", "rolls")


@dataclass(frozen=True)
class Die:
    """How many faces send a bill left, right or to the center, or let the mover keep it."""

    left: int
    right: int
    center: int
    keep: int = 0

    def __post_init__(self) -> None:
        faces = (0, limits.FACES)
        checks.whole_fields(self, left=faces, right=faces, center=faces, keep=faces)
        if not self.center:
            raise InputError("The die needs at least one center face, or a game need never end.")

    @property
    def faces(self) -> int:
        """How many faces there are in all."""
        return self.left + self.right + self.center + self.keep

    def in_lowest_terms(self) -> "Die":
        """The smallest die with the same chances."""
        counts = astuple(self)
        return Die(*(count // gcd(*counts) for count in counts))


RIDDLER = Die(left=2, right=2, center=2, keep=0)
BOXED = Die(left=1, right=1, center=1, keep=3)


@dataclass(frozen=True)
class Game:
    """A table and its rules, at the start of a game or part of the way through one.

    `bills` is one number for everybody, or one per seat. Seats count from 0, `first` moves first,
    and `pot` is what already lies in the center.
    """

    players: int = 6
    bills: int | Sequence[int] = 3
    die: Die = RIDDLER
    max_dice: int = 3
    first: int = 0
    final_roll: bool = False
    pot: int = 0

    def __post_init__(self) -> None:
        checks.whole_fields(
            self,
            players=(2, limits.PLAYERS),
            max_dice=(1, limits.DICE_PER_TURN),
            pot=(0, limits.POT),
        )
        checks.whole_fields(self, first=(0, self.players - 1))
        checks.instance("die", self.die, Die)
        checks.instance("final_roll", self.final_roll, bool)
        object.__setattr__(self, "bills", self._checked_bills())

    def _checked_bills(self) -> int | tuple[int, ...]:
        if isinstance(self.bills, str) or not isinstance(self.bills, Iterable):
            return checks.whole("bills", self.bills, 1, limits.BILLS)
        entries = checks.listed("bills", self.bills, 1, limits.PLAYERS)
        if len(entries) != self.players:
            raise InputError(f"bills lists {len(entries)} seats for {self.players} players.")
        hands = tuple(checks.whole("bills", entry, 0, limits.BILLS) for entry in entries)
        if not any(hands):
            raise InputError("Nobody holds any bills. Give at least one player a bill.")
        return hands

    @property
    def hands(self) -> tuple[int, ...]:
        """The bills at each seat."""
        return (self.bills,) * self.players if isinstance(self.bills, int) else tuple(self.bills)

    @property
    def in_play(self) -> int:
        """The bills that the players hold between them."""
        return sum(self.hands)

    @property
    def prize(self) -> int:
        """What the winner leaves with: every bill on the table."""
        return self.in_play + self.pot

    @property
    def states(self) -> int:
        """The number of ways to spread at most the bills in play over the seats."""
        return comb(self.in_play + self.players, self.players)

    @property
    def holders_at_end(self) -> int:
        """Play stops when this few players hold bills, unless a final roll wins first."""
        return 0 if self.final_roll else 1

    @property
    def rough_turns(self) -> float:
        """A generous guess at a long game's length, for estimating work."""
        throws_per_bill = self.die.faces / self.die.center
        # Large hands drain a few dice a round; then the last bills thin out geometrically.
        draining = max(self.hands) / self.max_dice
        thinning = log(min(self.in_play, self.players * self.max_dice)) + 1
        return self.players * throws_per_bill * (draining + thinning)
