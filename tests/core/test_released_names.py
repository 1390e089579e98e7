"""Every name of release 1.0 can be used as it was. released_program.md runs its examples."""

import json
from pathlib import Path

import pytest

from simcore import mario
from tests.core.released import lookup, members, parameters

RELEASED = json.loads(Path(__file__).with_name("released_names.json").read_text())


def assert_accepts_the_same_calls(now, then):
    for place, old in enumerate(then):
        if old.startswith("*"):
            assert old in now
        else:
            assert now[place] == old or now[place].startswith(f"{old}=")
    assert all("=" in new for new in now if new not in then)


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_name(name):
    thing, then = lookup(name), RELEASED[name]
    if then["parameters"] is not None:
        assert_accepts_the_same_calls(parameters(thing), then["parameters"])
    for member, old in then["members"].items():
        now = members(thing)[member]
        if old is None:
            assert now is None, member
        else:
            assert_accepts_the_same_calls(now, old)


def test_the_older_spellings_of_the_races():
    duel = ["d6", "2d4"]
    race, chase = mario.Race(duel, 7), mario.StarChase(duel, 7, 11)
    assert mario.distance_race(iter(duel), 7).wins == mario.solve(race).wins
    assert mario.simulate_distance_race(duel, 7, 300, 4).wins == mario.simulate(race, 300, 4).wins
    assert mario.star_race(duel, 7, 11, 300, 4) == mario.simulate(chase, 300, 4)
    assert mario.play_star_race(duel, 7, 11, 4) == mario.play(chase, 4)
