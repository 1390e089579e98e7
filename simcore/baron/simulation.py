"""Play the wager: one game turn by turn, or many games at once."""

from dataclasses import dataclass
from math import floor

import numpy as np

from simcore.baron.rules import Wager, smallest_factor
from simcore.base import checks, limits, work
from simcore.base.operations import Cost, operation
from simcore.base.results import Result, Summary, first_few
from simcore.base.tables import Rows, tabulated
from simcore.stats import batches, formats
from simcore.stats.estimate import Estimate, estimate_cells
from simcore.stats.histogram import Counts
from simcore.stats.sampling import uniform

PILE_COLUMNS = (
    "pile",
    "exact_chance",
    "numerator",
    "denominator",
    "simulated_chance",
    "simulated_error",
)
_BATCH = 100_000
_SMALLEST_PILE = 2
_CHECKPOINTS = 80
_FIRST_CHECKPOINT = 30
_NEGLIGIBLE_GAMES = 0.01  # a pile expected this seldom in a whole run cannot sway its mean


@dataclass(frozen=True)
class Turn:
    """A pile, and the roll that is added to it."""

    pile: int
    roll: int

    def __post_init__(self) -> None:
        checks.whole_fields(self, pile=(2, 10 * limits.PILE), roll=(1, limits.WAGER_SIDES))

    @property
    def coins(self) -> int:
        """The pile with the roll added."""
        return self.pile + self.roll

    @property
    def kept(self) -> int:
        """The pile after the split."""
        return smallest_factor(self.coins)

    @property
    def shares(self) -> int:
        """How many equal piles the coins split into."""
        return self.coins // self.kept


class Replay(tuple[Turn, ...], Result):
    """The turns of one game, in order."""

    def summary(self) -> Summary:
        """The prize, and the way to it."""
        figures = {"Prize": self[-1].kept, "Piles kept": first_few(turn.kept for turn in self)}
        return Summary(
            f"The Baron's wager: one game of {formats.counted(len(self), 'turn')}", figures
        )

    @tabulated
    def table(self) -> Rows:
        """A row for each turn."""
        yield "turn", "pile", "roll", "coins", "piles", "kept"
        for number, turn in enumerate(self, start=1):
            yield number, turn.pile, turn.roll, turn.coins, turn.shares, turn.kept


def play(wager: Wager, seed: int = 1) -> Replay:
    """Every turn of one seeded game."""
    checks.instance("wager", wager, Wager)
    turns: list[Turn] = []
    for roll in batches.generator(seed).integers(1, wager.sides + 1, wager.turns).tolist():
        turns.append(Turn(turns[-1].kept if turns else wager.start, roll))
    return Replay(turns)


def earlier_prizes(wager: Wager, seed: int, games: int) -> list[int]:
    """The prizes in the games of the seeds just before this one, the oldest first."""
    seeds = ((seed - back) % (limits.SEED + 1) for back in range(games, 0, -1))
    return [play(wager, earlier)[-1].kept for earlier in seeds]


@dataclass(frozen=True)
class Simulation(Result):
    """The tallies of many games."""

    wager: Wager
    piles: Counts
    running_mean: dict[int, Estimate]  # by the number of games played so far

    @property
    def expected_prize(self) -> Estimate:
        """The mean prize."""
        return self.piles.mean()

    @property
    def profit_chance(self) -> Estimate:
        """The share of games with a prize above the price."""
        return self.piles.above(floor(self.wager.price))

    def summary(self) -> Summary:
        """What the wager paid."""
        figures = {
            "Expected prize": formats.with_margin(self.expected_prize, 4),
            "Chance of a profit": formats.chance(self.profit_chance),
        }
        price, games = float(self.wager.price), formats.counted(self.piles.games, "game")
        return Summary(
            f"The Baron's wager at a price of {price:g}: simulated from {games}", figures
        )

    @tabulated
    def table(self) -> Rows:
        """A row for each final pile that was seen, in the columns that a solution has."""
        yield PILE_COLUMNS
        for pile, share in self.piles.items():
            yield pile, None, None, None, *estimate_cells(share)

    @tabulated
    def running_table(self) -> Rows:
        """The mean prize as the games add up."""
        yield "games", "mean_prize", "error"
        for games, mean in self.running_mean.items():
            yield games, *estimate_cells(mean)


def _simulating_cost(wager: Wager, games: int) -> Cost:
    turns, games = checks.instance("wager", wager, Wager).turns, batches.check_games(games)
    seconds = work.seconds(wager_game=games, wager_turn=games * turns)
    return Cost(seconds, f"Playing {games:,} games", "Reduce the games or the turns.")


@operation(_simulating_cost)
def simulate(
    wager: Wager,
    games: int = 10_000,
    seed: int = 1,
    *,
    threads: int | None = None,
    progress: batches.Progress | None = None,
) -> Simulation:
    """Play `games` games. The same seed gives the same result, on any number of threads."""
    games = batches.check(games, seed, threads, progress)
    _simulating_cost(wager, games).check()
    largest = max(wager.chain().states)
    # Indexed by a pile plus a roll that counts from 0.
    kept = np.array([smallest_factor(i + 1) for i in range(largest + wager.sides)], np.uint16)
    spaced = np.geomspace(min(_FIRST_CHECKPOINT, games), games, _CHECKPOINTS)
    checkpoints = np.unique(spaced.round().astype(int))

    def play_batch(rng: np.random.Generator, numbers: range) -> batches.Tallies:
        piles = np.full(len(numbers), wager.start, np.uint16)
        for _ in range(wager.turns):
            piles = kept.take(piles + uniform(rng, len(piles), wager.sides))
        played = (checkpoints - numbers.start).clip(0, len(numbers))
        prizes = np.concatenate([[0.0], piles])
        return Counts.of(piles), prizes.cumsum()[played], (prizes**2).cumsum()[played]

    piles, sums, squares = batches.tally(play_batch, games, _BATCH, seed, threads, progress)
    piles = piles.within(_SMALLEST_PILE, _largest_plausible_pile(wager, games))
    running_mean = {
        played: Estimate.of_sums(total, total_of_squares, played, piles.reach)
        for played, total, total_of_squares in zip(checkpoints.tolist(), sums, squares, strict=True)
    }
    return Simulation(wager, piles, running_mean)


def _largest_plausible_pile(wager: Wager, games: int) -> int:
    """The intervals allow for this prize. The largest possible would make them needlessly wide."""
    chain = wager.chain()
    piles, matrix = np.array(chain.states), chain.matrix
    chances = (piles == wager.start).astype(float)
    for _ in range(wager.turns):
        chances = matrix @ chances
    return int(piles[chances * games >= _NEGLIGIBLE_GAMES].max(initial=_SMALLEST_PILE))
