"""Play out the best policy die by die, as a check on the stars that it promises."""

from typing import NamedTuple

import numpy as np

from simcore.base import checks, limits
from simcore.base.operations import Cost, operation
from simcore.mario.plan_solver import Solver, cheapest_best
from simcore.mario.planning import Plan, planning_seconds
from simcore.mario.shop_simulation import use_item
from simcore.stats import batches
from simcore.stats.estimate import Estimate
from simcore.stats.histogram import Array

_BATCH = 50_000


class _Orders(NamedTuple):
    """What to do on one turn, by [distance - 1, coins]."""

    items: Array
    picks: Array


def playing_seconds(plan: Plan, games: int) -> float:
    """About how long `simulate_plan` takes."""
    return planning_seconds(plan.rest, plan.coins) + 1e-7 * plan.rest.turns * games


def _playing_cost(plan: Plan, games: int) -> Cost:
    remedy = "Reduce the games or the turns."
    return Cost(playing_seconds(plan, games), f"Playing {games:,} games", remedy)


@operation(_playing_cost)
def simulate_plan(
    plan: Plan,
    games: int = 10_000,
    seed: int = 1,
    *,
    threads: int | None = None,
    progress: batches.Progress | None = None,
) -> Estimate:
    """The mean stars from following a plan to the end. The seed alone decides the result."""
    rest = checks.instance("plan", plan, Plan).rest
    games, report = batches.check(games, seed, threads, progress), batches.reporter(progress)
    _playing_cost(plan, games).check()
    # A plan keeps only its first turn, since the orders for all of them can fill 100 MB.
    solving = planning_seconds(rest, plan.coins) / playing_seconds(plan, games)
    policy: list[_Orders] = []
    for turn in Solver(rest, plan.coins).best_turns():
        orders = _Orders(cheapest_best(turn.stars, rest.shop.items), turn.picks())
        policy.insert(0, orders)
        report(solving * len(policy) / rest.turns)

    def play(rng: np.random.Generator, numbers: range) -> batches.Tallies:
        stars = _play_batch(plan, policy, len(numbers), rng)
        return int(stars.sum()), int((stars**2).sum())

    def report_games(share: float) -> None:
        report(1 - (1 - solving) * (1 - share))

    total, squares = batches.tally(play, games, _BATCH, seed, threads, report_games)
    return Estimate.of_sums(total, squares, games, (0, rest.turns))


def _play_batch(plan: Plan, policy: list[_Orders], games: int, rng: np.random.Generator) -> Array:
    """The stars bought in each game."""
    rest, shop = plan.rest, plan.rest.shop
    distance, coins = np.full(games, plan.distance), np.full(games, plan.coins)
    stars = np.zeros(games, int)
    for orders in policy:
        position = distance - 1, np.minimum(coins, orders.items.shape[1] - 1)
        chosen, picks = orders.items[position], orders.picks[position]
        for place, item in enumerate(shop.items):
            users = np.flatnonzero(chosen == place)
            move, bonus = use_item(item, picks[users], shop, len(users), rng)
            distance[users] -= move
            coins[users] = np.minimum(coins[users] - item.price + bonus, limits.COINS)
        buyers = np.flatnonzero((distance <= 0) & (coins >= shop.star))
        stars[buyers] += 1
        coins[buyers] -= shop.star
        distance[buyers] = rng.integers(1, rest.spaces + 1, len(buyers))
        distance = (distance - 1) % rest.spaces + 1
        coins = np.minimum(coins + rest.income, limits.COINS)
    return stars
