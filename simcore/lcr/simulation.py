"""Simulate many games of Left, Center, Right, keeping only tallies."""

import numpy as np

from simcore.base.operations import operation
from simcore.lcr import cost
from simcore.lcr.kernel import play_batch
from simcore.lcr.results import Simulation, ending_code
from simcore.lcr.rules import Game
from simcore.stats import batches
from simcore.stats.estimate import Estimate
from simcore.stats.histogram import Counts


@operation(cost.of_simulating)
def simulate(
    game: Game,
    games: int = 10_000,
    seed: int = 1,
    *,
    threads: int | None = None,
    progress: batches.Progress | None = None,
) -> Simulation:
    """Play `games` games. The same seed gives the same result, on any number of threads."""
    games = batches.check(games, seed, threads, progress)
    cost.of_simulating(game, games).check()

    def play(rng: np.random.Generator, numbers: range) -> batches.Tallies:
        ended = play_batch(game, len(numbers), rng)
        center = game.in_play - ended.held.astype(np.int32)
        return (
            Counts.of(ending_code(game, ended.turns, center)),
            Counts.of(ending_code(game, ended.rolls, center)),
            Counts.of(ended.winner),
            np.count_nonzero(ended.comeback),
        )

    turns, rolls, winners, comebacks = batches.tally(
        play, games, cost.batch_size(game), seed, threads, progress
    )
    won = int(winners.weights[winners.values < game.players].sum())
    comeback = Estimate.of_share(int(comebacks), won) if won else None
    return Simulation(game, {"turns": turns, "rolls": rolls}, winners, games, comeback)
