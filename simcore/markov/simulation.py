"""Play a chain many times, as a walk in which each turn pays 1."""

from collections.abc import Sequence
from math import inf

import numpy as np

from simcore.base import limits
from simcore.errors import InputError
from simcore.markov.budget import Budget
from simcore.markov.exploring import State
from simcore.markov.results import Simulation
from simcore.markov.rewards.moves import FIRST_ENDING, Moves, exit_target
from simcore.markov.rewards.walks import STRIDES_PER_LOOK, Walk
from simcore.markov.table import Table
from simcore.stats import batches
from simcore.stats.batches import Progress, Tallies
from simcore.stats.estimate import Estimate
from simcore.stats.histogram import Counts

_BATCH = 5_000
_TOO_SLOW = f"That would take too long: the limit is {limits.SECONDS} seconds. Play fewer games."


def simulate(
    states: Sequence[State],
    table: Table,
    start: int,
    games: int,
    seed: int,
    max_turns: int,
    threads: int | None,
    progress: Progress | None,
) -> Simulation[State]:
    """Play each game until it ends, or can no longer end."""
    chain = _paying_turns(table)
    walk = Walk(chain, start)

    def play(rng: np.random.Generator, batch: range) -> Tallies:
        budget = Budget(limits.SECONDS / max(1, games / _BATCH), reason=_TOO_SLOW)
        ended = []
        for looks, (exits, turns) in enumerate(walk.play(rng, len(batch), budget)):
            # To leave a long game out would bias every figure.
            if looks * STRIDES_PER_LOOK >= max_turns or turns.max(initial=0) > max_turns:
                raise InputError(
                    f"A game passed the limit of {max_turns:,} turns. Raise max_turns."
                )
            ended.append((exits, turns))
        exits, turns = map(np.concatenate, zip(*ended, strict=True))
        return Counts.of(exits), Counts.of(turns[exits >= FIRST_ENDING])

    exits, length = batches.tally(play, games, _BATCH, seed, threads, progress)
    hits = dict(zip(exits.values.tolist(), exits.weights.tolist(), strict=True))
    endings = enumerate(np.flatnonzero(table.endings()).tolist(), start=FIRST_ENDING)
    may_never_end = np.any(chain.reached(start) & (chain.ways_out() < 0))
    return Simulation(
        games,
        {states[state]: Estimate.of_share(hits.get(way, 0), games) for way, state in endings},
        never=Estimate.of_share(games - length.games, games),
        mean_turns=Estimate(inf, 0.0, inf, inf) if may_never_end else length.mean(),
        length=length,
    )


def _paying_turns(table: Table) -> Moves:
    """The chain with an exit for each ending."""
    ends, targets = table.endings(), np.asarray(table.targets)
    exits = exit_target(FIRST_ENDING + ends.cumsum() - 1)
    return Moves(
        np.asarray(table.starts),
        np.where(ends[targets], exits[targets], targets),
        odds=np.arange(len(targets)),
        table=table.chances(),
        rewards=(~ends[table.sources()],),
        payouts=(np.zeros(FIRST_ENDING + ends.sum(), np.int64),),
        is_choice=np.zeros(len(table), bool),
    )
