"""The Mario Party page: its lists of dice, its advice, and what its tabs share."""

import pytest

from tests.pages.visit import Visit

MARIO = "/mario_party"
DICE_FIELD = "Dice, with ; between"


def test_a_list_of_dice_takes_commas():
    visit = Visit(f"{MARIO}?tab=rolls").type(DICE_FIELD, "4d6kh3, 2d20kl, d{1,2}")
    assert "dice=4d6kh3;2d20kl;d{1,2}&" in visit.spelled_out


@pytest.mark.parametrize("typed", ["foo", "d4, foo", "", "1,2,3,4,5,6,7"])
def test_a_bad_list_leaves_the_last_good_dice(typed):
    visit = Visit(f"{MARIO}?tab=rolls&dice=d8;d12").type(DICE_FIELD, typed)
    for each in (visit, Visit(visit.shared_link)):
        assert {row[0] for row in each.csv[1:]} == {"d8", "d12"}
        assert each.widget("text_input", DICE_FIELD).value == typed


def test_the_plan_counts_held_items():
    link = f"{MARIO}?tab=plan&distance=14&coins=22&turns_left=1"
    assert "Buy the Double Dice" in Visit(link).text
    assert "**Use your Triple Dice:** expect 0.72 stars" in Visit(f"{link}&held=triple").text
    assert "Hold on to your Mushroom for later." in Visit(f"{link}&held=mushroom,triple").text


def test_a_board_too_small_for_the_distance_still_gives_a_plan():
    visit = Visit(f"{MARIO}?tab=plan&spaces=12")
    assert not visit.error
    assert "The board is taken as 14 spaces" in visit.text
    assert visit.csv == Visit(f"{MARIO}?tab=plan&spaces=14").csv


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("horizon=3", "gets you the star within 3 turns "),
        ("distance=48&horizon=3&coins=30", "the best chance within 3 turns is "),
        ("distance=70&horizon=3", "**No item gives a chance within 3 turns.**"),
        ("distance=29&held=triple", "with your Triple Dice. See “Save or spend?” first."),
    ],
)
def test_the_shops_answer_names_the_turns_and_what_is_held(settings, said):
    assert said in Visit(f"{MARIO}?{settings}").text


def test_coins_are_given_only_for_dice_that_pay_or_take_some():
    assert "on average: Wario −0.67." in Visit(f"{MARIO}?tab=rolls&dice=Mario;Wario").text
    assert "Coins per roll" not in Visit(f"{MARIO}?tab=rolls&dice=Mario").text


def test_a_long_fraction_is_shown_as_a_decimal():
    text = Visit(f"{MARIO}?tab=rolls&dice=30d6kh").text
    assert r"1 \cdot 4.523374 \times 10^{-24} + " in text
    assert r"\approx 5.995782$" in text
