"""The simulations of the rolls and of the shop agree with the exact answers."""

from itertools import product

import pytest

from simcore import InputError, dice, mario
from simcore.mario import advisor
from simcore.mario.advisor import Situation
from simcore.mario.roll_simulation import simulate_rolls
from simcore.mario.shop_simulation import simulate_item
from tests.agreement import assert_near, assert_share_near

GAMES = 50_000


@pytest.mark.parametrize(
    "racers",
    [
        ["2d10", "Fixed 10", "Donkey Kong", dice.Distribution({1: 3, 20: 1})],
        ["4d6!kh3", "2d2!", "3d6kh2dl1", "5d6dh1kl2", "d{1,6,6}!"],
        ["2*(d4+1)-d6", "-d4", "4dF", "0d6", "d%", "d1*d6"],
    ],
)
def test_thrown_dice_agree_with_their_distributions(racers):
    exact, simulated = mario.compare(racers), simulate_rolls(racers, GAMES)
    assert simulated.labels == exact.labels
    for roll, tally in zip(exact.rolls, simulated.rolls, strict=True):
        assert set(tally.values.tolist()) <= set(roll.outcomes)
        assert_near(tally.mean(), roll.mean)
        for total, chance in roll.items():
            assert_share_near(tally.chance(total), chance, GAMES)
    for i, j in product(range(len(racers)), repeat=2):
        if i != j:
            assert_share_near(simulated.beats[i][j], exact.beats[i][j], GAMES)


def test_the_seed_alone_decides_the_rolls():
    shares = []
    first = simulate_rolls(["d6!"], 250_000, threads=1, progress=shares.append)
    assert first == simulate_rolls(["d6!"], 250_000, threads=2)
    assert first != simulate_rolls(["d6!"], 250_000, seed=2)
    assert (first.rolls[0].games, shares[-1]) == (250_000, 1)


def test_too_many_throws_are_refused():
    with pytest.raises(InputError, match="Reduce the games"):
        simulate_rolls(["1000d6"], 10**9)


@pytest.mark.parametrize(
    "situation",
    [
        Situation(14, 28),
        Situation(8, 4),
        Situation(22, 17, turns=4, income=3),
        Situation(20, 12, turns=2, shop=mario.Shop(star=40, triple_bonus=0)),
    ],
)
def test_played_items_agree_with_the_advisor(situation):
    for option in advisor.rank(situation):
        played = simulate_item(option.item.key, situation, GAMES, 1)
        for figure in ("reach", "buy", "land"):
            assert_share_near(getattr(played, figure), getattr(option, figure), GAMES)
