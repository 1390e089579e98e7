from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from simcore import baron
from tests.agreement import assert_near, assert_share_near

ORIGINAL = baron.Wager(start=2, sides=4, turns=16, price=3.5)


def test_the_original_wager():
    result = baron.solve(ORIGINAL)
    assert dict(result.piles.items()) == {
        2: Fraction(1, 2),
        3: Fraction(858993459, 2**32),
        5: Fraction(751717587, 2**32),
        7: Fraction(201338881, 2**31),
        11: Fraction(49155, 2**21),
        13: Fraction(49155, 2**23),
        17: Fraction(49155, 2**25),
        19: Fraction(49155, 2**27),
        23: Fraction(49155, 2**29),
    }
    assert result.expected_prize == Fraction(7514855751, 2147483648)
    assert float(result.expected_gain) == approx(-0.0006226, abs=1e-7)
    assert result.profit_chance == Fraction(1288490189, 2**32)
    assert result.prize_by_turn[1:5] == (3, Fraction(27, 8), Fraction(111, 32), Fraction(447, 128))
    assert round(result.games_needed, -6) == 49_000_000


def test_the_long_run():
    long_run = baron.long_run(ORIGINAL)
    assert long_run.is_exact
    assert long_run.expected_prize == Fraction(191101, 54610)
    turn = long_run.turns_to_forget(0.01)
    distances = [
        sum(abs(p - long_run.piles[pile]) for pile, p in ORIGINAL.chain().after(t).items()) / 2
        for t in (turn - 1, turn)
    ]
    assert distances[0] > 0.01 >= distances[1]


def test_a_large_chain_takes_its_long_run_in_floats():
    wager = baron.Wager(start=1000, sides=20, turns=200)
    long_run = baron.long_run(wager)
    assert not long_run.is_exact
    assert long_run.expected_prize == approx(float(baron.solve(wager).expected_prize), abs=1e-8)


@pytest.mark.parametrize(("sides", "piles", "largest"), [(4, 9, 23), (6, 24, 89), (20, 189, 1129)])
def test_reachable_piles(sides, piles, largest):
    states = baron.Wager(sides=sides).chain().states
    assert (len(states), max(states)) == (piles, largest)


def test_fair_prices_for_other_dice():
    prices = baron.fair_prices(start=2, turns=[2, 16])
    assert prices[4][2] == Fraction(27, 8)
    assert float(prices[6][16]) == approx(4.1964253808, abs=1e-10)


@pytest.mark.parametrize(("start", "sides"), [(2, 2), (9, 7), (2, 20), (1000, 20)])
def test_fair_prices_of_hundreds_of_digits_are_the_solvers(start, sides):
    turns = [1, 6, 7, 13, 100, 199, 200]
    by_turn = baron.solve(baron.Wager(start, sides, 200)).prize_by_turn
    assert baron.fair_prices(start, turns)[sides] == {turn: by_turn[turn] for turn in turns}


@pytest.mark.parametrize(("start", "sides"), [(1000, 8), (2, 14), (997, 20)])
def test_the_long_run_in_floats_has_even_the_rarest_piles_right(start, sides):
    wager = baron.Wager(start, sides)
    long_run = baron.long_run(wager)
    assert not long_run.is_exact
    assert long_run.piles == approx(wager.chain().long_run(), rel=1e-12, abs=0)


@pytest.mark.parametrize("price", [0.1, "0.1", " 0.10", Decimal("0.1"), Fraction(1, 10)])
def test_a_price_is_taken_as_written(price):
    assert baron.Wager(price=price).price == Fraction(1, 10)


def test_an_exactly_fair_wager():
    result = baron.solve(baron.Wager(turns=1, price=3))
    assert (result.expected_gain, result.games_needed) == (0, None)
    assert result.profit_chance == Fraction(1, 4)  # a pile equal to the price is no profit


def split(coins):
    most_piles = max(piles for piles in range(1, coins // 2 + 1) if coins % piles == 0)
    return coins // most_piles


@given(start=st.integers(2, 1000), sides=st.integers(2, 6), turns=st.integers(1, 4))
def test_powers_stepping_and_enumeration_agree(start, sides, turns):
    ends = Counter()
    for rolls in product(range(1, sides + 1), repeat=turns):
        pile = start
        for roll in rolls:
            pile = split(pile + roll)
        ends[pile] += Fraction(1, sides**turns)

    wager = baron.Wager(start, sides, turns)
    chain = wager.chain()
    column = chain.power(turns)[:, chain.states.index(start)]
    assert dict(baron.solve(wager).piles.items()) == ends
    assert +Counter(chain.after(turns)) == ends
    assert +Counter(dict(zip(chain.states, column, strict=True))) == ends


@given(start=st.integers(2, 1000), sides=st.integers(2, 5), turns=st.integers(5, 200))
def test_powers_and_stepping_agree_on_long_games(start, sides, turns):
    chain = baron.Wager(start, sides).chain()
    column = chain.power(turns)[:, chain.states.index(start)]
    assert list(column) == list(chain.after(turns).values())


@pytest.mark.parametrize("wager", [ORIGINAL, baron.Wager(1000, 20, 2, 7), baron.Wager(9, 17, 30)])
def test_the_simulation_agrees_with_the_solver(wager):
    exact, simulated = baron.solve(wager), baron.simulate(wager, 250_000)
    assert_near(simulated.expected_prize, exact.expected_prize)
    assert_share_near(simulated.profit_chance, exact.profit_chance, 250_000)
    last = simulated.running_mean[250_000]
    assert (last.value, last.error) == approx(
        (simulated.expected_prize.value, simulated.expected_prize.error)
    )
    for games, mean in simulated.running_mean.items():
        assert_near(mean, exact.expected_prize, exact.piles.deviation / games**0.5)
    assert simulated == baron.simulate(wager, 250_000, threads=1)


def test_one_game_follows_the_rules():
    turns = baron.play(baron.Wager(start=17, sides=6, turns=50), seed=3)
    assert (len(turns), turns[0].pile) == (50, 17)
    assert {turn.roll for turn in turns} == {1, 2, 3, 4, 5, 6}
    assert all(turn.kept == split(turn.pile + turn.roll) for turn in turns)
    assert all(turn.shares * turn.kept == turn.coins for turn in turns)
    assert all(before.kept == after.pile for before, after in pairwise(turns))
