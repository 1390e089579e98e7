from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from simcore import InputError, dice, mario
from simcore.mario.racers import racer
from tests.agreement import assert_near, assert_share_near

ARTICLE = ["1d10", "2d10", "3d10", "10"]


def listed(faces):
    return f"d{{{','.join(map(str, faces))}}}"


def test_known_distance_races():
    duel = mario.distance_race(["2d10", "10"], turns=20)
    assert (*duel.wins, duel.tie) == approx((0.8579209810, 0.1300565203, 0.0120224986), abs=1e-10)
    assert mario.distance_race(["3d10", "2d10", "10"]).wins[0] == approx(0.9999373668, abs=1e-10)


@given(st.lists(st.lists(st.integers(-2, 4), min_size=1, max_size=3), min_size=2, max_size=4))
def test_distance_race_agrees_with_enumeration_and_simulation(field):
    racers = list(map(listed, field))
    race = mario.distance_race(racers, turns=2)
    for turn in (1, 2):
        games = list(product(*([sum(r) for r in product(faces, repeat=turn)] for faces in field)))
        leaders = Counter(g.index(max(g)) if g.count(max(g)) == 1 else "tie" for g in games)
        chances = [leaders[who] / len(games) for who in [*range(len(field)), "tie"]]
        assert [*race.leads[turn - 1], race.ties[turn - 1]] == approx(chances, abs=1e-12)
    simulated = mario.simulate_distance_race(racers, turns=2, games=20_000)
    for estimate, chance in zip([*simulated.wins, simulated.tie], chances, strict=True):
        assert_share_near(estimate, chance, 20_000)


def test_wide_dice_agree_with_exact_fractions():
    race = mario.distance_race(["d900", "2d400"], turns=3)
    first, second = dice.parse("3d900"), dice.parse("6d400")
    assert race.wins == approx((first.beats(second), second.beats(first)), abs=1e-12)
    assert race.boxes[-1, 1].tolist() == [
        second.quantile(q) for q in (0.025, 0.25, 0.5, 0.75, 0.975)
    ]


def test_the_line_is_least_squares_and_its_error_is_across_games():
    result = mario.simulate_distance_race(["2d10-3", "10"], turns=20, games=100)
    turn, paths = np.arange(1, 21), result.paths[0]
    x, y = turn.repeat(100), paths.ravel()
    line = result.lines[0]
    assert (line.slope.value, line.intercept.value) == approx(np.polyfit(x, y, 1))
    assert line.r_squared == approx(np.corrcoef(x, y)[0, 1] ** 2)
    assert line.slope.error == approx(np.polyfit(turn, paths, 1)[0].std(ddof=1) / 10)
    assert (result.lines[1].slope.value, result.lines[1].slope.error) == (10, 0)


def test_known_star_races():
    result = mario.star_race(ARTICLE, turns=60, spaces=80, games=200_000)
    for estimate, mean in zip(result.mean_stars, [4.335, 10.241, 15.860, 8.326], strict=True):
        assert_near(estimate, mean, 0.001)
    chances = [0.0001, 0.0791, 0.8484, 0.0210, 0.0515]
    for estimate, chance in zip([*result.wins, result.tie], chances, strict=True):
        assert_near(estimate, chance, 0.0001)
    small = mario.star_race(["d4", "3"], turns=5, spaces=8, games=400_000)
    assert_near(small.mean_stars[0], 1.8170077270)
    assert_near(small.mean_stars[1], 2.0197188333)


def exact_star_scores(field, turns, spaces):
    """The chance of each final score, by walking space by space through every game."""
    nobody = (0,) * len(field)
    states = {(nobody, nobody, star): 1 / spaces for star in range(spaces)}
    for _, (who, faces) in product(range(turns), enumerate(field)):
        following = Counter()
        for ((at, stars, star), chance), roll in product(states.items(), faces):
            visited = {(at[who] + step) % spaces for step in range(1, roll + 1)} - {at[who]}
            took = star in visited
            moved = (*at[:who], (at[who] + roll) % spaces, *at[who + 1 :])
            scored = (*stars[:who], stars[who] + took, *stars[who + 1 :])
            places = range(spaces) if took else [star]
            for place in places:
                following[moved, scored, place] += chance / len(faces) / len(places)
        states = following
    return [(stars, chance) for (_, stars, _), chance in states.items()]


@given(
    field=st.lists(st.lists(st.integers(0, 25), min_size=1, max_size=3), min_size=2, max_size=3),
    spaces=st.integers(4, 9) | st.just(17),
)
def test_star_race_agrees_with_brute_force_for_zeros_and_laps(field, spaces):
    scores = exact_star_scores(field, 2, spaces)
    result = mario.star_race(map(listed, field), turns=2, spaces=spaces, games=20_000)
    for who in range(len(field)):
        assert_near(result.mean_stars[who], sum(s[who] * p for s, p in scores))
        first = [(s.count(max(s)), p) for s, p in scores if s[who] == max(s)]
        assert_share_near(result.wins[who], sum(p for n, p in first if n == 1), 20_000)
        assert_share_near(result.shared_wins[who], sum(p for n, p in first if n > 1), 20_000)


@pytest.mark.slow
def test_replays_agree_with_the_fast_race_on_the_largest_board():
    race = {"racers": ["d{0,499,500,1700}", "d400"], "turns": 6, "spaces": 500}
    stars = np.array([mario.play_star_race(**race, seed=s).moves[-1].stars for s in range(1000)])
    result = mario.star_race(**race, games=250_000)
    for estimate, samples in zip(result.mean_stars, stars.T, strict=True):
        assert_near(estimate, samples.mean(), samples.std() / 1000**0.5)
    assert result == mario.star_race(**race, games=250_000, threads=1)


@pytest.mark.parametrize(
    ("faces", "spaces"), [((0, 84, 169), 85), ((1, 171), 86), ((127, 128), 127), ((3, 128), 128)]
)
def test_star_races_at_the_edge_of_what_a_byte_holds(faces, spaces):
    field = [faces, (spaces - 1,)]
    scores = exact_star_scores(field, 2, spaces)
    result = mario.star_race(map(listed, field), turns=2, spaces=spaces, games=200_000)
    for who, estimate in enumerate(result.mean_stars):
        assert_near(estimate, sum(s[who] * p for s, p in scores))


def test_a_racer_can_take_more_stars_than_a_byte_holds():
    result = mario.star_race(["9", "9"], turns=500, spaces=10, games=1000)
    for estimate in result.mean_stars:
        assert estimate.value > 256


def test_the_star_race_refuses_dice_that_move_backwards():
    with pytest.raises(InputError, match=r"d6-2 can roll -1.*backwards"):
        mario.star_race(["d6", "d6-2"])


def test_the_same_dice_twice_are_two_racers():
    race = mario.distance_race(["2d10", "2D10", "double dice"])
    assert race.labels == ("2d10", "2d10 (2)", "Double Dice")
    assert race.wins[0] == approx(race.wins[1])


def test_character_dice():
    assert sum(preset.mean_coins is not None for preset in mario.PRESETS.values()) == 20
    assert racer("bowser jr").distribution() == dice.parse("d{1,1,1,4,4,9}")
    assert racer("Wario").distribution() == dice.parse("d{0,0,6,6,6,6}")
    assert racer("Wario").mean_coins == Fraction(-2, 3)
    assert racer("Donkey Kong").mean_coins == Fraction(5, 6)
