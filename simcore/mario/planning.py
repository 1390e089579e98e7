"""Save or spend: the best policy for the rest of the game, and simple habits beside it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import TypeVar

import numpy as np

from simcore.base import checks, limits, work
from simcore.base.operations import Cost, operation
from simcore.base.results import Result, Summary
from simcore.base.tables import Rows, tabulated
from simcore.mario import advisor
from simcore.mario.plan_rules import RestOfGame
from simcore.mario.plan_solver import TIE, Solver, cheapest_best
from simcore.mario.shop import FOR_SALE, ITEM_NAMES, STANDARD_SHOP, Shop, held_keys
from simcore.stats import formats
from simcore.stats.batches import Progress, reporter
from simcore.stats.histogram import Array

T = TypeVar("T")

_SHARE_OF_A_HOLDING = 0.4  # of the work with nothing held, most of which is for the habits

HABITS = (
    {"never": "Never buy"}
    | {key: f"Always {ITEM_NAMES[key]}" for key in FOR_SALE}
    | {"advice": "One-star advice"}
)
"""Each habit's name. "Always" means whenever the item can be paid for, after any that are held."""


@dataclass(frozen=True)
class Plan(Result):
    """What to do now, and what it is worth in expected stars."""

    distance: int
    coins: int
    rest: RestOfGame
    # From using each item now and playing best afterwards; 0 if it is too dear.
    stars: dict[str, float] = field(hash=False)
    affordable: tuple[str, ...]  # the keys of the items that can be paid for, the best first
    pick: int | None  # the Custom Dice Block's best roll, if it can be paid for
    habits: dict[str, float] = field(hash=False)  # from following each of HABITS on every turn

    @property
    def best(self) -> str:
        """The key of the item to use now. "none" means to save."""
        return self.affordable[0]

    @property
    def runner_up(self) -> str | None:
        """The key of the next best item, if another can be paid for."""
        return self.affordable[1] if len(self.affordable) > 1 else None

    @property
    def lead(self) -> float | None:
        """How many stars the best item is worth over the runner-up. A tie gives exactly 0."""
        if self.runner_up is None:
            return None
        lead = self.stars[self.best] - self.stars[self.runner_up]
        return lead if lead > TIE * self.stars[self.best] else 0.0

    def summary(self) -> Summary:
        """The stars to expect after each item that can be paid for, the best first."""
        figures = {ITEM_NAMES[key]: formats.number(self.stars[key], 4) for key in self.affordable}
        turns = formats.counted(self.rest.turns, "turn")
        return Summary(f"Mario Party: stars to expect in {turns}, by the item used now", figures)

    @tabulated
    def table(self) -> Rows:
        """A row for each item, and then for each habit."""
        yield "kind", "key", "name", "expected_stars"
        for key, name in ITEM_NAMES.items():
            yield "item", key, name, self.stars[key] if key in self.affordable else None
        for key, name in HABITS.items():
            yield "habit", key, name, self.habits[key]


@dataclass(frozen=True, eq=False)
class Plans:
    """The plan for every distance, and for every purse up to `most_coins`.

    Tables end in [distance - 1, coins]. Their last column stands for any larger purse.
    """

    rest: RestOfGame
    most_coins: int
    stars: Array  # for each item of the shop
    picks: Array
    habits: Array  # for each of HABITS

    def at(self, distance: int, coins: int) -> Plan:
        """One position's plan, which takes no time to speak of."""
        distance, coins = self.rest.position(distance, coins, self.most_coins)
        row, column = distance - 1, min(coins, self.picks.shape[1] - 1)
        items = self.rest.items
        stars = {item.key: float(self.stars[i, row, column]) for i, item in enumerate(items)}
        left, ranked = [item for item in items if item.price <= coins], []
        while left:
            best = cheapest_best(np.array([stars[item.key] for item in left]), left)
            ranked.append(left.pop(best).key)
        pick = int(self.picks[row, column]) if "custom" in ranked else None
        habits = dict(zip(HABITS, self.habits[:, row, column].tolist(), strict=True))
        return Plan(distance, coins, self.rest, stars, tuple(ranked), pick, habits)

    def best_items(self, furthest: int, richest: int) -> tuple[Array, Array]:
        """The best item's index in the shop, and its stars, each by [distance - 1, coins]."""
        furthest, richest = self.rest.position(furthest, richest, self.most_coins)
        stars = self.stars[:, :furthest].take(range(richest + 1), axis=2, mode="clip")
        return cheapest_best(stars, self.rest.items), stars.max(axis=0)


def plan(
    distance: int,
    coins: int,
    turns: int,
    income: int,
    spaces: int,
    shop: Shop = STANDARD_SHOP,
    held: Collection[str] = (),
    *,
    progress: Progress | None = None,
) -> Plan:
    """What to buy now for the most stars over the `turns` that are left, on a loop of `spaces`.

    Each of the items `held`, by key, can be used once for nothing.
    """
    rest = RestOfGame(turns, income, spaces, shop, held_keys(held, limits.PLAN_HELD_ITEMS))
    distance, coins = rest.position(distance, coins)
    return solve_plans(rest, coins, progress=progress).at(distance, coins)


def planning_cost(rest: RestOfGame, most_coins: int) -> Cost:
    """What `solve_plans` takes. The limits keep it to about half a minute."""
    positions = (rest.spaces + 10) * sum(rest.purse_bounds(rest.shop.items, most_coins))
    passes = 1 + _SHARE_OF_A_HOLDING * (len(rest.holdings(0)) - 1)
    seconds = work.seconds(plan=1, plan_turn=passes * rest.turns, plan_position=passes * positions)
    return Cost(seconds, f"Planning {rest.turns} turns", "Reduce the turns or the board.")


@operation(planning_cost)
def solve_plans(
    rest: RestOfGame, most_coins: int = limits.COINS, *, progress: Progress | None = None
) -> Plans:
    """The dear part of `plan`. A lower `most_coins` makes it quicker, and its result smaller."""
    checks.instance("rest", rest, RestOfGame)
    most_coins = checks.whole("most_coins", most_coins, 0, limits.COINS)
    report, steps = reporter(progress), count(1)

    def work_back(turns: Iterator[T]) -> T:
        for turn in turns:
            earliest = turn
            report(next(steps) / (rest.turns * (1 + len(HABITS))))
        return earliest

    solver = Solver(rest, most_coins)
    best = solver.first_turn(work_back(solver.later_turns()))
    purses = range(best.stars.shape[2])
    habits = (work_back(solver.habit_turns(_habit(key, rest))) for key in HABITS)
    widened = np.array([stars.take(purses, axis=1, mode="clip") for stars in habits])
    return Plans(rest, most_coins, best.stars, best.picks(), widened)


def _habit(key: str, rest: RestOfGame) -> Array:
    """The index in the shop of the item that a habit uses, by [distance - 1, coins]."""
    habit = np.zeros((rest.spaces, limits.COINS + 1), np.int8)  # the plain die comes first
    if key == "advice":
        situation = advisor.Situation(1, 0, shop=rest.shop)
        reach = min(advisor.longest_move(situation), rest.spaces)
        advice, _ = advisor.best_items(situation, range(1, reach + 1), range(limits.COINS + 1))
        habit[:reach] = np.where(advice == advisor.NO_ITEM, 0, advice)
    for index, item in enumerate(rest.shop.items):
        if item.key == key:
            habit[:, item.price :] = index
    return habit
