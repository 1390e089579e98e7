"""The plan for the rest of the game, against known answers, a plain recursion and played games."""

import pickle
from collections import Counter
from functools import cache
from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pytest import approx

from simcore import InputError, mario
from simcore.mario import advisor
from simcore.mario.plan_rules import RestOfGame
from simcore.mario.planning import HABITS, solve_plans
from tests.agreement import assert_near

KEYS = ["none", "mushroom", "double", "triple", "custom"]
D10 = range(1, 11)
KNOWN = {
    (14, 28, 1, 0, 80): ([0, 0.2, 0.28, 0.006, 0], "double"),
    (14, 28, 10, 5, 80): ([2.14881404, 2.12774719, 2.04912897, 1.32464351, 1.80285437], "none"),
    (14, 12, 10, 5, 80): ([1.43693848, 0.97526649, 1.00921701, 0.95169199, 0.72253188], "none"),
    (8, 24, 5, 3, 40): ([1.03173556, 1.00747397, 0.77959007, 0.58374816, 0.18740206], "none"),
}


@pytest.mark.parametrize("arguments", KNOWN, ids=str)
def test_known_answers(arguments):
    stars, best = KNOWN[arguments]
    plan = mario.plan(*arguments)
    assert plan.stars == approx(dict(zip(KEYS, stars, strict=True)), abs=5e-9)
    assert plan.best == best
    assert plan.lead == approx(sorted(stars)[-1] - sorted(stars)[-2], abs=1e-8)


class Recursion:
    """The rules, one position at a time."""

    def __init__(self, rest):
        self.rest, shop = rest, rest.shop
        triple = {n: shop.sevens_bonus if n == 7 else shop.triple_bonus for n in D10}
        threes = product(D10, D10, D10)
        self.rolls = {
            "none": Counter((a, 0) for a in D10),
            "mushroom": Counter((a + 5, 0) for a in D10),
            "double": Counter(
                (a + b, shop.double_bonus if a == b else 0) for a, b in product(D10, D10)
            ),
            "triple": Counter((a + b + c, triple[a] if a == b == c else 0) for a, b, c in threes),
        }
        self.stars, self.advice = cache(self.stars), cache(self.advice)
        self.arrive = cache(self.arrive)

    def price(self, key, held):
        return 0 if key in held else getattr(self.rest.shop, key, 0)

    def advice(self, distance, coins):
        return advisor.rank(advisor.Situation(distance, coins, shop=self.rest.shop))[0].item.key

    def stars(self, policy, distance, coins, turns, held):
        if turns == 0:
            return 0
        keys = [key for key in KEYS if self.price(key, held) <= coins]
        if policy != "best" and held:
            keys = held[:1]
        elif policy == "advice":
            keys = [self.advice(distance, min(coins, self.rest.shop.enough))]
        elif policy != "best":
            keys = [policy if policy in keys else "none"]
        return max(self.use(key, policy, distance, coins, turns, held) for key in keys)

    def pay(self, key, coins, held):
        return coins - self.price(key, held), tuple((Counter(held) - Counter([key])).elements())

    def use(self, key, policy, distance, coins, turns, held):
        coins, held = self.pay(key, coins, held)
        if key == "custom":
            return max(self.arrive(policy, distance - pick, coins, turns, held) for pick in D10)
        rolls = self.rolls[key]
        total = sum(
            ways * self.arrive(policy, distance - move, min(coins + bonus, 999), turns, held)
            for (move, bonus), ways in rolls.items()
        )
        return total / rolls.total()

    def arrive(self, policy, to_go, coins, turns, held):
        spaces, income = self.rest.spaces, self.rest.income
        if to_go <= 0 and coins >= self.rest.shop.star:
            coins = min(coins - self.rest.shop.star + income, 999)
            aheads = range(1, spaces + 1)
            later = (self.stars(policy, ahead, coins, turns - 1, held) for ahead in aheads)
            return 1 + sum(later) / spaces
        while to_go <= 0:
            to_go += spaces
        return self.stars(policy, to_go, min(coins + income, 999), turns - 1, held)


@pytest.mark.slow
@settings(max_examples=15)
@given(
    st.integers(1, 12),
    st.integers(0, 70),
    st.builds(
        RestOfGame,
        turns=st.integers(1, 3),
        income=st.integers(0, 12),
        spaces=st.integers(4, 12),
        shop=st.just(mario.Shop()) | st.builds(mario.Shop, *[st.integers(0, 25)] * 8),
        held=st.lists(st.sampled_from(KEYS[1:]), max_size=4),
    ),
)
@example(33, 24, RestOfGame(3, 4, 35))
@example(33, 9, RestOfGame(3, 6, 35, held=KEYS[1:]))
@example(8, 0, RestOfGame(4, 0, 9, mario.Shop(star=12, double=25), ["double", "double"]))
@example(7, 999, RestOfGame(4, 2, 9))
@example(9, 990, RestOfGame(3, 400, 12, mario.Shop(star=700, double_bonus=600)))
@example(5, 999, RestOfGame(2, 999, 6, mario.Shop(star=999)))
def test_a_plan_agrees_with_a_plain_recursion(distance, coins, rest):
    distance, recursion = min(distance, rest.spaces), Recursion(rest)
    affordable = [key for key in KEYS if recursion.price(key, rest.held) <= coins]
    position = distance, coins, rest.turns, rest.held
    stars = dict.fromkeys(KEYS, 0) | {
        key: recursion.use(key, "best", *position) for key in affordable
    }
    habits = {habit: recursion.stars(habit, *position) for habit in HABITS}
    for most_coins in (coins, 999):
        plan = solve_plans(rest, most_coins).at(distance, coins)
        assert plan.stars == approx(stars, abs=1e-12)
        assert plan.habits == approx(habits, abs=1e-12)
        assert sorted(plan.affordable) == sorted(affordable)
        assert stars[plan.best] == approx(max(stars.values()))
        if "custom" in affordable:
            change, kept = recursion.pay("custom", coins, rest.held)
            picked = recursion.arrive("best", distance - plan.pick, change, rest.turns, kept)
            assert picked == approx(stars["custom"])


@pytest.mark.parametrize(
    "arguments",
    [
        *KNOWN,
        (60, 0, 30, 8, 80),
        (3, 40, 12, 1, 5),
        (9, 990, 6, 400, 30, mario.Shop(star=700, double_bonus=600)),
        (20, 25, 15, 6, 30, mario.Shop(custom=0, double=40, triple=40, mushroom=40)),
        (14, 22, 8, 4, 60, mario.Shop(), KEYS[1:]),
        (25, 20, 3, 9, 40, mario.Shop(), ["triple", "triple"]),
        (25, 20, 2, 9, 40, mario.Shop(), KEYS[1:]),
    ],
    ids=lambda arguments: str(arguments[:5]),
)
def test_played_games_agree_with_the_plan(arguments):
    plan = mario.plan(*arguments)
    assert_near(mario.simulate_plan(plan, 30_000), plan.stars[plan.best])


def test_the_seed_alone_decides_the_games():
    plan, shares = mario.plan(14, 28, 3, 5, 40), []
    first = mario.simulate_plan(plan, 120_000, threads=1, progress=shares.append)
    assert first == mario.simulate_plan(plan, 120_000, threads=2)
    assert first != mario.simulate_plan(plan, 120_000, seed=2)
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_no_habit_beats_the_best_policy():
    plans = solve_plans(RestOfGame(12, 5, 60))
    assert (plans.habits <= plans.stars.max(axis=0) + 1e-12).all()


def test_a_tie_goes_to_the_cheaper_item_despite_rounding():
    # Every roll reaches the star, and the coins never run out.
    plan = mario.plan(1, 999, 20, 50, 80, mario.Shop(mushroom=6, custom=4))
    assert len(set(plan.stars.values())) > 1
    assert plan.affordable == ("none", "custom", "double", "mushroom", "triple")
    assert (plan.lead, plan.pick) == (0, 1)


def test_a_held_item_is_free():
    plan = mario.plan(14, 22, 1, 0, 80, held={"triple"})
    assert (plan.best, plan.stars["triple"]) == ("triple", approx(0.717))
    assert ("item", "triple", "Triple Dice", approx(0.717)) in list(plan.table().rows())


def test_a_held_item_is_used_only_once():
    dear = mario.Shop(star=0, mushroom=99, double=99, triple=99, custom=99)
    one, two = (mario.plan(20, 0, 2, 0, 80, dear, ["custom"] * count) for count in (1, 2))
    assert (one.stars[one.best], two.stars[two.best]) == (approx(0.1), approx(1))


def test_a_held_item_is_kept_if_it_gains_nothing():
    assert mario.plan(1, 20, 1, 0, 80, held=["mushroom"]).best == "none"


def test_a_player_who_can_pay_for_nothing():
    plan = mario.plan(14, 2, 10, 5, 80)
    assert (plan.affordable, plan.runner_up, plan.lead, plan.pick) == (("none",), None, None, None)
    assert [key for key, stars in plan.stars.items() if stars > 0] == ["none"]


def test_the_pick_stops_short_of_a_star_that_cannot_be_paid_for_yet():
    plan = mario.plan(8, 24, 2, 8, 80)
    assert (plan.pick, plan.stars["custom"]) == (7, approx(1))


def test_the_map_agrees_with_each_plan_and_survives_a_cache():
    plans = pickle.loads(pickle.dumps(solve_plans(RestOfGame(2, 5, 20), 70)))
    best, stars = plans.best_items(18, 70)
    assert best.shape == (18, 71)
    for distance, coins in product(range(1, 19), range(0, 71, 2)):
        plan, cell = plans.at(distance, coins), (distance - 1, coins)
        assert (KEYS[best[cell]], stars[cell]) == (plan.best, approx(plan.stars[plan.best]))


def test_progress_rises_to_one():
    shares = []
    mario.plan(14, 28, 3, 5, 80, progress=shares.append)
    assert shares == sorted(set(shares))
    assert shares[-1] == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mario.plan(81, 28, 10, 5, 80), "81 spaces away on a board of 80"),
        (lambda: mario.plan(0, 28, 10, 5, 80), "distance"),
        (lambda: mario.plan(14, 1000, 10, 5, 80), "^coins"),
        (lambda: mario.plan(14, 28, 101, 5, 80), "turns .* 1 to 100"),
        (lambda: mario.plan(14, 28, 10, 1.5, 80), "income"),
        (lambda: mario.plan(14, 28, 10, 5, 501), "spaces"),
        (lambda: mario.plan(14, 28, 10, 5, 80, shop={}), "must be a Shop"),
        (lambda: mario.plan(14, 28, 10, 5, 80, held=["none"]), "held may list"),
        (lambda: mario.plan(14, 28, 10, 5, 80, held=["double"] * 5), "held .* 4"),
        (lambda: solve_plans(RestOfGame(1, 0, 9), 50).at(1, 51), "coins .* 0 to 50"),
        (lambda: mario.simulate_plan("plan"), "must be a Plan"),
        (lambda: mario.simulate_plan(mario.plan(1, 1, 9, 0, 9), 10**9), "limit is 120"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
