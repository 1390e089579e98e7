"""Play out the best policy die by die, as a check on the stars that it promises."""

import zlib
from collections.abc import Iterator

import numpy as np

from simcore.base import checks, limits, work
from simcore.base.operations import Cost, operation
from simcore.mario.plan_rules import RestOfGame, subsets, without
from simcore.mario.plan_solver import TIE, Solver
from simcore.mario.planning import Plan, planning_cost
from simcore.mario.shop import PLAIN_DIE
from simcore.mario.shop_simulation import use_item
from simcore.stats import batches
from simcore.stats.estimate import Estimate
from simcore.stats.histogram import Array

_BATCH = 50_000


class _Orders:
    """What to do on one turn, by [holding, distance - 1, coins].

    An order is the choice times the number of items, plus the item's index. Neighbours mostly
    agree, so they are kept compressed. In full, a long plan could fill 1 GB.
    """

    def __init__(self, table: Array) -> None:
        self._shape, self._packed = table.shape, zlib.compress(table.tobytes(), level=1)

    def at(self, holding: Array, distance: Array, coins: Array) -> Array:
        _, spaces, purses = self._shape
        cells = (holding * spaces + distance - 1) * purses + np.minimum(coins, purses - 1)
        orders: Array = np.frombuffer(zlib.decompress(self._packed), np.int8).take(cells)
        return orders


def _playing_cost(plan: Plan, games: int) -> Cost:
    solving = planning_cost(plan.rest, plan.coins).seconds
    seconds = solving + work.seconds(plan_move=plan.rest.turns * games)
    return Cost(seconds, f"Playing {games:,} games", "Reduce the games or the turns.")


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
    cost = _playing_cost(plan, games)
    cost.check()
    # A plan keeps only its first turn, so the orders for all of them are worked out again.
    solving = planning_cost(rest, plan.coins).seconds / cost.seconds
    policy: list[_Orders] = []
    for orders in _orders_from_the_end(rest, plan.coins):
        policy.insert(0, orders)
        report(solving * len(policy) / rest.turns)

    def play(rng: np.random.Generator, numbers: range) -> batches.Tallies:
        stars = _play_batch(plan, policy, len(numbers), rng)
        return int(stars.sum()), int((stars**2).sum())

    def report_games(share: float) -> None:
        report(1 - (1 - solving) * (1 - share))

    total, squares = batches.tally(play, games, _BATCH, seed, threads, report_games)
    return Estimate.of_sums(total, squares, games, (0, rest.turns))


def _orders_from_the_end(rest: RestOfGame, most_coins: int) -> Iterator[_Orders]:
    """A best move from every position, on the last turn, the one before, and so on."""
    solver = Solver(rest, most_coins)
    later = solver.empty_tables(0)
    for left in range(1, rest.turns + 1):
        tables = solver.empty_tables(left)
        codes = {held: np.zeros(table.shape, np.int8) for held, table in tables.items()}
        for use in solver.uses(later, left):
            best, orders = tables[use.held][:, use.price :], codes[use.held][:, use.price :]
            is_better = use.stars > best * (1 + TIE)
            choices = np.argmax([stars[is_better] for stars in use.by_choice], axis=0)
            orders[is_better] = choices * len(rest.shop.items) + use.item
            np.maximum(best, use.stars, out=best)
        yield _Orders(np.array(list(codes.values())))
        later = tables


def _play_batch(plan: Plan, policy: list[_Orders], games: int, rng: np.random.Generator) -> Array:
    """The stars bought in each game."""
    rest, shop, holdings = plan.rest, plan.rest.shop, subsets(plan.rest.held)
    distance, coins = np.full(games, plan.distance), np.full(games, plan.coins)
    holding, stars = np.zeros((2, games), int)
    for orders in policy:
        choices, chosen = np.divmod(orders.at(holding, distance, coins), len(shop.items))
        for index, item in enumerate(shop.items):
            users = np.flatnonzero(chosen == index)
            move, bonus = use_item(item, max(PLAIN_DIE) - choices[users], shop, len(users), rng)
            distance[users] -= move
            change = coins[users] - item.price
            if item.key in rest.held:
                kept = np.array([holdings.index(without(held, item.key)) for held in holdings])
                before = holding[users]
                holding[users] = kept[before]
                change[kept[before] != before] += item.price
            coins[users] = np.minimum(change + bonus, limits.COINS)
        buyers = np.flatnonzero((distance <= 0) & (coins >= shop.star))
        stars[buyers] += 1
        coins[buyers] -= shop.star
        distance[buyers] = rng.integers(1, rest.spaces + 1, len(buyers))
        distance = (distance - 1) % rest.spaces + 1
        coins = np.minimum(coins + rest.income, limits.COINS)
    return stars
