"""Play the wager: one game turn by turn, or many games at once."""

from dataclasses import dataclass
from math import floor

import numpy as np

from simcore import batches, checks, limits
from simcore.baron.rules import Wager, smallest_factor
from simcore.estimate import Estimate
from simcore.histogram import Counts
from simcore.sampling import uniform

_BATCH = 100_000
_SMALLEST_PILE = 2
_CHECKPOINTS = 80
_FIRST_CHECKPOINT = 30
_NEGLIGIBLE_GAMES = 0.01  # a pile expected this seldom in a whole run cannot sway its mean


@dataclass(frozen=True)
class Turn:
    pile: int
    roll: int

    def __post_init__(self) -> None:
        checks.whole_fields(self, pile=(2, 10 * limits.PILE), roll=(1, limits.WAGER_SIDES))

    @property
    def coins(self) -> int:
        return self.pile + self.roll

    @property
    def kept(self) -> int:
        return smallest_factor(self.coins)

    @property
    def shares(self) -> int:
        return self.coins // self.kept


def play(wager: Wager, seed: int = 1) -> tuple[Turn, ...]:
    """Every turn of one seeded game."""
    checks.instance("wager", wager, Wager)
    turns: list[Turn] = []
    for roll in batches.generator(seed).integers(1, wager.sides + 1, wager.turns).tolist():
        turns.append(Turn(turns[-1].kept if turns else wager.start, roll))
    return tuple(turns)


@dataclass(frozen=True)
class Simulation:
    wager: Wager
    piles: Counts
    running_mean: dict[int, Estimate]  # by the number of games played so far

    @property
    def expected_prize(self) -> Estimate:
        return self.piles.mean()

    @property
    def profit_chance(self) -> Estimate:
        return self.piles.above(floor(self.wager.price))


def simulating_seconds(wager: Wager, games: int) -> float:
    return games * (3e-9 * wager.turns + 3e-8)


def simulate(
    wager: Wager,
    games: int = 10_000,
    seed: int = 1,
    *,
    threads: int | None = None,
    progress: batches.Progress | None = None,
) -> Simulation:
    """Play `games` games. The same seed gives the same result, on any number of threads."""
    checks.instance("wager", wager, Wager)
    games = batches.check(games, seed, threads, progress)
    checks.work(simulating_seconds(wager, games), "Reduce the games or the turns.")
    largest = max(wager.chain().states)
    # Indexed by a pile plus a roll that counts from 0.
    kept = np.array([smallest_factor(i + 1) for i in range(largest + wager.sides)], np.uint16)
    spaced = np.geomspace(min(_FIRST_CHECKPOINT, games), games, _CHECKPOINTS)
    checkpoints = np.unique(spaced.round().astype(int))

    def play_batch(rng: np.random.Generator, numbers: range) -> batches.Tallies:
        piles = np.full(len(numbers), wager.start, np.uint16)
        for _ in range(wager.turns):
            piles = kept.take(piles + uniform(rng, len(piles), wager.sides), mode="wrap")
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
