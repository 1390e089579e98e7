"""Work in a form that a cache or another process can take: plain arguments in, one value out."""

from simcore.base import limits
from simcore.custom.game import Game
from simcore.custom.ir.settings import Setting
from simcore.custom.results.simulation import Simulation, simulate
from simcore.custom.results.solution import Solution
from simcore.custom.results.sweeps import Sweep, sweep
from simcore.stats.batches import Progress


def with_distributions(solution: Solution, *, progress: Progress | None = None) -> Solution:
    """The solution, once it has found each result's chances or given up on them."""
    for name in solution.game.results:
        solution.has_distribution(name, progress=progress)
    return solution


def simulate_briefly(
    game: Game, games: int, seed: int, *, progress: Progress | None = None
) -> Simulation:
    """A simulation that only stands beside an exact answer, and so is worth less of a wait."""
    return simulate(game, games, seed, progress=progress, patience=limits.GAME_CHECK_SECONDS)


def sweep_over(
    game: Game,
    axes: tuple[tuple[str, tuple[Setting, ...]], ...],
    seconds: float,
    *,
    progress: Progress | None = None,
) -> Sweep:
    """A sweep, from pairs of names and values."""
    return sweep(game, dict(axes), seconds=seconds, progress=progress)
