from fractions import Fraction
from itertools import accumulate, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from simcore import InputError, dice, mario
from simcore.mario import advisor
from simcore.mario.shop_simulation import simulate_item
from tests.agreement import assert_share_near

KEYS = ["none", "mushroom", "double", "triple", "custom"]
D10 = range(1, 11)


@pytest.mark.parametrize(
    ("distance", "coins", "reach", "buy", "best"),
    [
        (14, 28, [0, 0.2, 0.28, 0.717, 0], [0, 0.2, 0.28, 0.006, 0], "double"),
        (14, 30, [0, 0.2, 0.28, 0.717, 0], [0, 0.2, 0.28, 0.717, 0], "triple"),
        (8, 24, [0.3, 0.8, 0.79, 0.965, 1], [0.3, 0.8, 0.07, 0.008, 0], "mushroom"),
    ],
)
def test_known_answers(distance, coins, reach, buy, best):
    table = mario.advise(distance=distance, coins=coins)
    assert table.reach[KEYS].tolist() == approx(reach)
    assert table.buy[KEYS].tolist() == approx(buy)
    assert table.index[0] == best


def test_the_cheaper_item_wins_a_tie():
    assert mario.advise(distance=1, coins=99).index.tolist() == KEYS


def test_an_item_that_cannot_be_paid_for_counts_as_nothing():
    table = mario.advise(distance=14, coins=9)
    assert table.loc["triple", ["affordable", "reach", "buy", "land"]].tolist() == [False, 0, 0, 0]
    assert table.index[-2:].tolist() == ["triple", "custom"]


def test_extra_spaces_per_coin():
    per_coin = mario.advise(14, 28).spaces_per_coin[KEYS[1:]]
    assert per_coin.tolist() == approx([5 / 3, 5.5 / 5, 11 / 10, 4.5 / 12])


@pytest.mark.parametrize(("distance", "coins", "lacking"), [(14, 3, 7), (14, 28, 0), (31, 9, None)])
def test_what_is_lacking(distance, coins, lacking):
    assert advisor.coins_lacking(advisor.Situation(distance, coins)) == lacking


def test_a_held_item_costs_nothing():
    table = mario.advise(14, 28, held=["triple"])
    assert table.iloc[0][["item", "price", "buy"]].tolist() == ["Triple Dice", 0, 0.717]
    assert table.columns.tolist() == mario.advise(14, 28).columns.tolist()


def test_everything_about_a_situation_respects_what_is_held():
    situation = advisor.Situation(14, 20, held=["triple", "custom", "triple"])
    assert hash(situation) == hash(advisor.Situation(14, 20, held={"custom", "triple"}))
    options = advisor.rank(situation)
    assert {option.item.key for option in options if option.held} == {"triple", "custom"}
    assert advisor.best_items(situation, [14], [20]).ravel().tolist() == [3, 0.717]
    assert advisor.coins_lacking(advisor.Situation(14, 3, held=["triple"])) == 0
    assert_share_near(simulate_item(options[0].item.key, situation, 10_000, 1).buy, 0.717, 10_000)


def test_a_held_item_is_kept_if_the_plain_die_does_as_well():
    assert mario.advise(1, 99, held=["triple"]).index[:2].tolist() == ["none", "triple"]


@pytest.mark.parametrize("held", ["triple", ["Triple Dice"], ["star"], ["none"], [[]], None, 3])
def test_held_takes_a_list_of_item_keys(held):
    with pytest.raises(InputError, match="held"):
        mario.advise(14, 28, held=held)


def enumerate_item(key, situation):
    """Buy, reach, land and coins left, by playing out every roll."""
    shop, distance = situation.shop, situation.distance
    price = 0 if key in situation.held else getattr(shop, key, 0)
    if price > situation.coins:
        return 0, 0, 0, None
    triple = {n: shop.sevens_bonus if n == 7 else shop.triple_bonus for n in D10}
    choices = {
        "none": [[(a, 0) for a in D10]],
        "mushroom": [[(a + 5, 0) for a in D10]],
        "double": [[(a + b, shop.double_bonus if a == b else 0) for a, b in product(D10, D10)]],
        "triple": [
            [(a + b + c, triple[a] if a == b == c else 0) for a, b, c in product(D10, D10, D10)]
        ],
        "custom": [[(pick, 0)] for pick in D10],
    }[key]
    results = []
    for rolls in choices:
        games = []
        for (move, bonus), later in product(rolls, product(D10, repeat=situation.turns - 1)):
            spaces = list(accumulate([move, *later]))
            purse = situation.coins - price + bonus
            reach = spaces[-1] >= distance
            turns_short = sum(space < distance for space in spaces)
            buy = reach and purse + situation.income * turns_short >= shop.star
            left = purse + situation.income * len(later) - buy * shop.star
            games.append((buy, reach, distance in spaces, left))
        results.append(tuple(Fraction(sum(c), len(games)) for c in zip(*games, strict=True)))
    return max(results)


situations = st.builds(
    advisor.Situation,
    distance=st.integers(1, 35),
    coins=st.integers(0, 35),
    turns=st.integers(1, 3),
    income=st.integers(0, 6),
    shop=st.just(mario.Shop()) | st.builds(mario.Shop, *[st.integers(0, 25)] * 8),
    held=st.sets(st.sampled_from(KEYS[1:]), max_size=2),
)


@pytest.mark.slow
@given(situations)
def test_the_advisor_agrees_with_enumeration(situation):
    options = advisor.rank(situation)
    for option in options:
        figures = (option.buy, option.reach, option.land, option.coins_left)
        assert figures == enumerate_item(option.item.key, situation)
    place, chance = advisor.best_items(situation, [situation.distance], [situation.coins]).ravel()
    assert chance == approx(options[0].buy)
    assert place == (KEYS.index(options[0].item.key) if options[0].buy else advisor.NO_ITEM)


def test_five_turns_agree_with_a_plain_sum_of_dice():
    reach = mario.advise(distance=45, coins=99, turns=5).reach
    assert reach["triple"] == approx(dice.parse("7d10").at_least(45), abs=1e-15)
