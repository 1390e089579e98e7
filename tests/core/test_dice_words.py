"""Dice are said back in words, and the names that the pages show can be typed."""

import pytest

from simcore import dice
from simcore.mario.racers import PRESETS, racer


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("d66", "one 66-sided die"),
        ("10", "always 10"),
        ("0d6", "no dice, so always 0"),
        ("4dF", "the sum of 4 dice with faces −1, 0, 1"),
        ("5d10x10", "(the sum of 5 dice of 10 sides) times 10"),
        ("3d6kh2dl1", "3 dice of 6 sides, keeping the highest 2, then dropping the lowest"),
        (
            "4d6!kh3",
            "the sum of 4 dice of 6 sides, each rolled again and added to on every 6, "
            "keeping the highest 3",
        ),
        ("d6-d4+1", "one 6-sided die minus one 4-sided die plus 1"),
        ("d6-(d4+1)", "one 6-sided die minus (one 4-sided die plus 1)"),
        ("2*d4+1", "(2 times one 4-sided die) plus 1"),
        ("2*(d4+1)", "2 times (one 4-sided die plus 1)"),
        ("(d4+1)*2", "(one 4-sided die plus 1) times 2"),
        ("-d4+1", "(minus one 4-sided die) plus 1"),
        ("Mushroom", "one 10-sided die plus 5"),
        ("Mario", "one die with faces 1, 3, 3, 3, 5, 6"),
        ("Boo", "one die with faces 0, 0, 5, 5, 7, 7 (a face that pays or takes coins moves 0)"),
    ],
)
def test_words(text, words):
    assert racer(text).words == words


@pytest.mark.parametrize("text", [*PRESETS, "10", "0", "2 D10 + 1", "4df"])
def test_a_label_can_be_typed_back(text):
    first = racer(text)
    again = racer(first.label)
    assert (again.label, again.distribution()) == (first.label, first.distribution())


def test_normal_dice_are_the_plain_die():
    assert racer("Normal Dice").label == "Plain die"


@pytest.mark.parametrize("text", ["Fixed", "Fixed 1.5", "Fixed d6"])
def test_fixed_takes_only_a_whole_number(text):
    with pytest.raises(dice.NotationError):
        racer(text)
