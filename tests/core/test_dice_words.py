"""Dice are said back in words, and the names that the pages show can be typed."""

from fractions import Fraction

import pytest

from simcore import dice
from simcore.mario import PRESETS
from simcore.mario.racers import racer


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
        ("d6ro1", "one 6-sided die, rerolled once if it shows 1"),
        (
            "2d6r<2r>=6",
            "the sum of 2 dice of 6 sides, each rerolled for as long as it shows less than 2 or "
            "6 or more",
        ),
        ("4d6>=4", "how many of 4 dice of 6 sides show 4 or more"),
        ("4d6kl2<=3", "how many of 4 dice of 6 sides, keeping the lowest 2, show 3 or less"),
        ("5+d20>15", "5 plus (1 if one 20-sided die shows more than 15, and otherwise 0)"),
        (
            "2d6!!=7",
            "how many of 2 dice of 6 sides, each rolled again and added to on every 6, come to 7",
        ),
        ("max(d4,d6)", "the higher of one 4-sided die and one 6-sided die"),
        ("min(d4,2,d6+1)", "the lowest of one 4-sided die, 2 and (one 6-sided die plus 1)"),
        ("3d8min2", "the sum of 3 dice of 8 sides, each counting as at least 2"),
        ("d8max5min0", "one 8-sided die, counting as at least 0 and at most 5"),
        ("d8xo", "one 8-sided die, rolled again and added to, once only, if it shows 8"),
        (
            "(2d6)r<5",
            "(the sum of 2 dice of 6 sides), all rerolled for as long as it comes to less than 5",
        ),
        ("d20+5>=15", "1 if (one 20-sided die plus 5) comes to 15 or more, and otherwise 0"),
        ("d{1..6}", "one 6-sided die"),
        ("d{-2..9,12,1..2}", "one die with faces −2 to 9, 12, 1, 2"),
        ("(d4)d6", "the sum of N dice of 6 sides, where N is one 4-sided die"),
        ("(d4)d6kh", "N dice of 6 sides, keeping the highest, where N is one 4-sided die"),
        ("d6/2+1", "(one 6-sided die divided by 2, rounded down) plus 1"),
        ("(d6+1)/2", "(one 6-sided die plus 1) divided by 2, rounded down"),
        ("d8 [cold] # a note", "one 8-sided die"),
        ("2*Mushroom", "2 times (one 10-sided die plus 5)"),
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


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("5 D10 x 10", "5d10*10"),
        ("MAX(4df, 2d6 ≥ 5) ÷ 2", "max(4dF,2d6>=5)/2"),
        ("(2D8 XO 8 MIN 2) R 4 ≥ 9", "(2d8xo8min2)r4>=9"),
        ("d{1…4}", "d{1..4}"),
        ("bowserjr + D2", "Bowser Jr.+d2"),
        ("fixed10 + d2", "Fixed 10+d2"),
        ("1d8 [<b>cold</b>] + 2 # =SUM(A1)", "1d8+2"),
        ("wario # mine", "Wario"),
    ],
)
def test_a_label_has_the_usual_spelling_and_no_text_of_the_users(text, label):
    assert racer(text).label == racer(label).label == label


def test_a_character_in_a_sum_still_pays_coins():
    assert racer("Wario+2d2").mean_coins == Fraction(-2, 3)
    assert racer("Wario+Donkey Kong").mean_coins == Fraction(1, 6)
    assert racer("(Wario)r0").mean_coins is None
    assert racer("Mushroom+d2").mean_coins is None


def test_normal_dice_are_the_plain_die():
    assert racer("Normal Dice").label == "Plain die"


@pytest.mark.parametrize("text", ["Fixed", "Fixed 1.5", "Fixed d6"])
def test_fixed_takes_only_a_whole_number(text):
    with pytest.raises(dice.NotationError):
        racer(text)
