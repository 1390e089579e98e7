"""Rerolls, counting, max and min, ranges, rolled counts, division, labels and presets."""

from fractions import Fraction

import pytest
from pytest import approx

from simcore import dice, mario
from simcore.dice import arithmetic, grammar, notation


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("d6ro1", "47/12"),
        ("4d6>=4", "2"),
        ("4d6>4", "4/3"),
        ("4d6<4", "2"),
        ("4d6<=4", "8/3"),
        ("4d6=4", "2/3"),
        ("(2d2)d6", "21/2"),
        ("d6/2", "3/2"),
        ("Mario+2d2", "13/2"),
        ("1000d10>=8", "300"),
        ("3d8min2", "13.875"),
        ("3d8max7", "13.125"),
        ("(2d6)r<5", "116/15"),
        ("d8xo", "81/16"),
        ("d8xo8", "81/16"),
        ("d20+5>=15", "11/20"),
        ("5+d20>=15", "53/10"),
        ("(2d6)>=7", "7/12"),
        ("2d6>=7", "0"),
    ],
)
def test_exact_means(text, mean):
    assert dice.parse(text).mean == Fraction(mean)


@pytest.mark.parametrize(
    ("text", "mean"),
    [("4d6r1k3", 13.434), ("max(1d4!, 1d6!)", 5.292), ("min(1d4!, 1d6!)", 10 / 3 + 4.2 - 5.292)],
)
def test_rounded_means(text, mean):
    assert dice.parse(text).mean == approx(mean, abs=5e-4)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("d{1..6}", "d6"),
        ("d{-1..1, 5, 1...2}", "d{-1,0,1,5,1,2}"),
        ("4d6!!kh3", "4d6!kh3"),
        ("1d8 [cold] + 2 # a note", "1d8+2"),
        ("d8 [((# d4] + 2 # [ + d4", "d8+2"),
        ("d8 # first line\n+ 2", "d8+2"),
        ("d6r1r2", "d{3..6}"),
        ("d6r<3", "d{3..6}"),
        ("d6r7", "d6"),
        ("4d8k2!", "4d8!k2"),
        ("4d8dl1xo", "4d8xodl1"),
        ("d8x8", "d8*8"),
        ("d8xo-1", "(d8xo8)-1"),
        ("4d6k3k", "4d6k"),
        ("3d6dldl", "3d6k"),
        ("Double Dice>=10", "(2d10)>=10"),
        ("d6ro<=6", "d6"),
        ("4dFr-1", "4d{0,1}"),
        ("d6r1-1", "d5"),
        ("4d6>=4+1", "4d2-3"),
        ("max(d20,d20)", "2d20kh"),
        ("min(d6,d6,d6)", "3d6kl"),
        ("(1+2)d6", "3d6"),
        ("-d2/2", "-1"),
        ("-(d2/2)", "d{0,-1}"),
        ("d6*3/2", "d{1,3,4,6,7,9}"),
        ("Bowser Jr. + d2", "d{1,1,1,4,4,9}+d2"),
        ("bowser+d2", "d{0,0,1,8,9,10}+d2"),
        ("Daisy-Dry Bones", "d{3,3,4}-d{1,6}"),
        ("Mushroomx2", "2*d10+10"),
        ("max(Double Dice, Fixed 10)", "max(2d10,10)"),
    ],
)
def test_two_ways_to_write_the_same_roll(text, same):
    assert dice.parse(text) == dice.parse(same)


@pytest.mark.parametrize("name", mario.PRESETS)
def test_every_preset_can_stand_in_a_sum(name):
    assert dice.parse(f"1-{name}+d2") == dice.parse(f"1-({mario.PRESETS[name].notation})+d2")


@pytest.mark.parametrize(
    ("text", "position", "cause"),
    [
        ("d6r<7", 2, "thrown for ever"),
        ("d2r1!", 4, "explode for ever"),
        ("d6r6!", 4, "always rerolled"),
        ("d6r", 3, "a number is missing"),
        ("d6r1ro2", 4, "both r and ro"),
        ("4d6k3r1", 5, "rerolls come first"),
        ("d6!r1", 3, "rerolls come first"),
        ("d6!!!", 4, "already explode"),
        ("d6!>4", 3, "only the highest face explodes"),
        ("d20+>=15", 4, "between a roll and a number"),
        ("d20+5>=d20", 7, "only with a number"),
        ("d20+5>=10+5", 9, "does not belong"),
        ("d6>2 <5", 5, "put it in brackets"),
        ("2d20kk", 5, "slip"),
        ("2d20kkl", 5, "slip"),
        ("2d20khkh1", 6, "slip"),
        ("4d8!k2!", 6, "already explode"),
        ("d8xo!", 4, "already explode"),
        ("d8xo9", 2, "no 9 to explode on"),
        ("d8xo>6", 4, "name it"),
        ("4d8k2!>6", 6, "only the highest face explodes"),
        ("d8min2!", 6, "then min and max"),
        ("4d8k2min2", 5, "then min and max"),
        ("d8min2min3", 6, "already have a min"),
        ("d8min5max4", 6, "min of 5 is above the max of 4"),
        ("d8min", 5, "a number is missing"),
        ("(2d6)r<13", 5, "thrown for ever"),
        ("(2d6)r2ro3", 7, "both r and ro"),
        ("(9d6)r<54", 0, "limit of 2,000 dice"),
        ("(500d6)r<3000", 0, "limit of 2,000 dice"),
        ("(((d20)r<20+d20)r<40+d20)r<60", 0, "limit of 2,000 dice"),
        ("d1,000", 2, "a thousand as 1000"),
        ("4d6>=", 5, "a number is missing"),
        ("1+max(2d6)", 2, "two or more rolls"),
        ("max(d4,d6", 9, "closing bracket"),
        ("d{6..1}", 2, "from low to high"),
        ("(d4-2)d6", 0, "could be -1"),
        ("(d4)d6kh2", 6, "too few dice to keep 2 of 1"),
        ("d6/0", 0, "divided by 0"),
        ("d6/d2", 0, "not by dice"),
        ("d6 [cold", 3, "no closing bracket"),
        ("d6 [a;b]", 5, "semicolon"),
        ("d6 # a;b", 6, "semicolon"),
        ("# nothing", 9, "no dice"),
        ("1[a]0", 4, "does not belong"),
        ("d2 + Donky Kong", 5, "perhaps you mean Donkey Kong"),
        ("Marioo", 0, "perhaps you mean Mario"),
        ("Mario d6", 6, "'d' does not belong"),
    ],
)
def test_refusals_name_the_cause_and_the_place(text, position, cause):
    with pytest.raises(dice.NotationError) as caught:
        dice.parse(text)
    assert cause in caught.value.cause
    assert caught.value.position == position


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("d{1..99999999999999999999}", "limit of 10,000"),
        ("d{1..6000,1..6000}", "limit of 10,000"),
        ("d10000r1r2r3r4r5", "50,000 faces"),
        ("d{1,9999999999}>1", "limit of 1,000,000,000"),
        ("(d2000)d6", "1,000 dice"),
        ("(d1000)d100", "limit is 50,000"),
        ("(d999)d1+(d999)d1+(d999)d1", "2,000 cases"),
        ("(d1000)d6", "seconds"),
        ("(99+d100)d20kh50", "seconds"),
        ("1000d6kh500=3", "seconds"),
        ("900d6ro1", "digits"),
        ("(d1000+d1000)r2", "100 milliseconds"),
        ("d1000+d1000+0=7", "100 milliseconds"),
        ("d6max99999999999999999999", "limit of 1,000,000,000"),
        ("max(900d6,900d6)", "digits"),
    ],
)
def test_what_is_too_dear_is_refused_before_it_is_computed(text, limit, monkeypatch):
    for work in ("add", "repeat", "keep", "higher", "mix", "count_successes"):
        monkeypatch.delattr(arithmetic, work)
    with pytest.raises(dice.NotationError, match=limit):
        notation.read(text)


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("4d6kh3, 2d20kl", ("4d6kh3", "2d20kl")),
        ("d6,d8; 10,100d2,", ("d6", "d8", "10", "100d2")),
        ("d{1,2},max(d4,d6)\uff0cd6 [a,b]", ("d{1,2}", "max(d4,d6)", "d6 [a,b]")),
        ("d6 # hit, then run; d8 [(], d4", ("d6 # hit, then run", "d8 [(]", "d4")),
        ("max(d4, d6; d8, d4", ("max(d4, d6", "d8", "d4")),
        ("d1,000, 100", ("d1,000", "100")),
    ],
)
def test_a_list_is_split_between_its_dice(text, entries):
    assert grammar.split_list(text) == entries


@pytest.mark.parametrize(
    ("text", "lowest", "highest", "mean"),
    [("d6", 1, 6, 3.5), ("10", 10, 10, 10), ("d{1,3,3,3,5,6}", 1, 6, 3.5), ("d{0..9}", 0, 9, 4.5)],
)
def test_the_plainest_forms(text, lowest, highest, mean):
    roll = dice.parse(text)
    assert (roll.lowest, roll.highest, roll.mean) == (lowest, highest, mean)
