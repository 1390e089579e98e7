"""A page says no more than is known, and names whatever its answer rests on."""

import re

import pytest

import simcore
from tests.pages.visit import TABS, Visit

pytestmark = pytest.mark.slow

LCR, MARIO, BARON = "/left_center_right", "/mario_party", "/barons_wager"


def test_a_seat_that_never_won_still_has_a_margin():
    visit = Visit(f"{LCR}?tab=position&players=8&position=30,0,0,0,1,0,0,0&games=100")
    assert re.search(r"<td>0\.0+ \(0\.0+ to [0-9.]*[1-9]", visit.text)
    assert "± 0<" not in visit.text


@pytest.mark.parametrize("seed", [1, 2, 3, 4])
def test_a_simulated_mode_is_a_range(seed):
    text = Visit(f"{LCR}?players=12&die=boxed&seed={seed}").text
    low, high = re.search(r"likeliest length is somewhere from (\d+) to (\d+)", text).groups()
    assert int(low) < 162 < int(high)


@pytest.mark.parametrize("link", [link for link in TABS if link.startswith(LCR)])
def test_every_answer_names_the_house_rules(link):
    table = f"{link}&players=3&die=boxed&cell_games=100"
    named = "House rules: the final roll and up to 2 dice."
    assert named in Visit(f"{table}&final_roll=yes&max_dice=2").text
    assert "House rules" not in Visit(table).text


def test_the_shop_names_edited_prices():
    assert "Your prices: Star 10, Mushroom 4." in Visit(f"{MARIO}?star=10&mushroom=4").text


def test_a_close_race_names_its_seats_and_gives_none_a_large_figure():
    visit = Visit(f"{LCR}?players=12&die=boxed&tab=seats")
    assert re.search(r"any of seats \d[\d, andto]+ could be best", visit.text)
    assert [each.label for each in visit.app.metric] == ["A fair share"]


def test_the_formula_states_its_range():
    assert "for 3 to 10 players with 2 to 10 bills each" in Visit(f"{LCR}?tab=grid").text


def test_a_band_that_misses_the_truth_says_so():
    assert "the one miss in twenty" in Visit(f"{BARON}?seed=32&tab=simulation").text
    assert "the one miss in twenty" not in Visit(f"{BARON}?seed=1&tab=simulation").text


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (f"{BARON}?price=20000", "−19,996.5"),
        (f"{BARON}?start=921&sides=20&turns=1&tab=long_run", "about 140 coins"),
        (LCR, "to the left in the boxed game"),
        (MARIO, "A simulation of 10,000 games buys it in 2"),
        (f"{MARIO}?tab=rolls", "10,000 throws of 2d10 reaches 10 in 6"),
    ],
)
def test_words(link, words):
    assert words in Visit(link).text


def test_a_near_certainty_is_not_shown_as_one():
    assert "higher >99.9% of the time" in Visit(f"{MARIO}?tab=rolls&dice=10d10;d20").alt


def test_the_field_says_how_its_dice_were_read():
    visit = Visit(f"{MARIO}?tab=rolls&dice=5d10x10;d66;Normal Dice;Fixed 10")
    readings = re.findall(r"\*\* is (.*?)\.", visit.plain_text)
    assert len(readings) == 4
    assert "times 10" in readings[0]
    assert "66" in readings[1]
    assert visit.notice == ""


@pytest.mark.slow
def test_the_map_of_seats_is_the_one_that_the_library_gives():
    drawn = Visit("/left_center_right?tab=seats&bills=2&seed=5").charts[-1].data[0]
    expected = simcore.plot(simcore.lcr.table_sizes(simcore.lcr.Game(bills=2), seed=5)).data[0]
    assert (drawn.y, drawn.text) == (expected.y, expected.text)
    assert any("*" in row for row in drawn.y)
