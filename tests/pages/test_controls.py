"""What happens when a visitor uses the controls."""

import re
from itertools import product

import pytest

from simcore.web.settings import Whole
from tests.pages.visit import FORMS, TABS, Visit


def test_a_large_table_is_solved_only_on_request():
    visit = Visit("/left_center_right?players=7")
    assert "simulated)" in visit.text
    assert "too slow to follow a slider" in visit.text
    assert "Mean turns: 30.97 (exact)" in visit.click("Solve exactly").text
    assert "exact=no" in visit.set("slider", "Bills each", 2).shared_link


def test_a_close_race_names_no_seat_until_more_games_settle_it():
    visit = Visit("/left_center_right?tab=seats&players=8&games=1000")
    assert "Too close to call" in visit.text
    assert "Seat 7 is best" in visit.click("Play 1,000,000 games").text


def test_a_position_follows_the_fields_and_the_number_of_players():
    visit = Visit("/left_center_right?tab=position&players=3&mover=3")
    assert "position=3,0,3&" in visit.set("number_input", "Seat 2", 0).shared_link
    link = visit.set("slider", "Players", 2).shared_link
    assert "position=3,0&position_aside=3,0,3&pot=0&mover=1&mover_aside=3&" in link
    assert visit.notice == ""
    assert "Nobody holds any bills" in visit.set("number_input", "Seat 1", 0).error
    assert "The game is over" in visit.set("number_input", "Seat 2", 1).text


def test_seats_keep_their_bills_while_the_table_is_briefly_smaller():
    visit = Visit("/left_center_right?tab=position&position=5,0,2,1").set("slider", "Players", 2)
    assert "position=5,0,2,1,3&" in visit.set("slider", "Players", 5).shared_link


def test_missing_bills_can_be_put_in_the_center():
    visit = Visit("/left_center_right?tab=position&position=5,0,2,1&pot=1")
    assert "pot=4&" in visit.click("Put the missing 3 in the center").shared_link


def test_dice_can_be_carried_to_another_tab():
    visit = Visit("/mario_party?tab=stars&dice=Wario;Boo").click("Use the dice that you compared")
    assert "star_racers=Wario;Boo&" in visit.shared_link


def test_unequal_bills_start_from_the_equal_ones():
    visit = Visit("/left_center_right?players=3").set("toggle", "Unequal starting bills", True)
    assert "stakes=3,5,3&" in visit.set("number_input", "Seat 2", 5).shared_link


def test_the_sliders_rewrite_the_first_dice():
    visit = Visit("/mario_party?tab=rolls").set("slider", "Number of dice", 3)
    assert "dice=3d6;d6;1d10;3d10&" in visit.set("slider", "Sides", 6).shared_link
    assert "Mean: 10.50" in visit.text


def test_the_turn_comes_back_with_its_seat():
    visit = Visit("/left_center_right?tab=position&players=4&mover=4").set("slider", "Players", 2)
    assert visit.set("slider", "Players", 4).widget("selectbox", "Next to throw").value == 4


def test_mistyped_dice_stay_in_their_field_and_the_place_is_shown():
    visit = Visit("/mario_party?tab=distance&turns=7").set("text_input", "Dice 2", "2d6 foo")
    for each in (visit, Visit(visit.shared_link)):
        assert "'f' does not belong here (at character 5)" in each.plain_text
        assert each.widget("text_input", "Dice 2").value == "2d6 foo"
    assert "perhaps you mean Wario" in visit.set("text_input", "Dice 2", "Warrio").plain_text
    assert "After 7 turns" in visit.set("text_input", "Dice 2", "luigi").text
    assert "racers=2d10;luigi;d6&" in visit.click("Add dice").shared_link


def test_a_mistyped_price_leaves_the_old_one():
    visit = Visit("/barons_wager").set("text_input", "Exact price", "0.1")
    assert "at a price of 0.10" in visit.text
    assert "Using `0.1`" in visit.set("text_input", "Exact price", "cheap").text
    assert "price=0.1&price_typed=cheap&" in visit.shared_link


def test_a_price_with_no_last_decimal_stays_a_fraction():
    visit = Visit("/barons_wager").set("text_input", "Exact price", "10/3")
    assert "at a price of 10/3" in Visit(visit.shared_link).text


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("/left_center_right?die=custom&center=0", "at least one center face"),
        ("/left_center_right?players=30&bills=20&games=10000000", "Reduce the games"),
        ("/mario_party?tab=stars&star_racers=d6;4dF", "backwards"),
        ("/mario_party?tab=distance&racers=d6;99999*d6", "Reduce the turns or the dice"),
    ],
)
def test_a_refusal_says_what_to_change(link, cause):
    assert cause in Visit(link).error


# For each tab, the settings whose ends are walked in every combination.
CORNERS = {
    "left_center_right": {
        "length": "players bills max_dice final_roll",
        "seats": "players bills final_roll",
        "position": "players bills pot final_roll",
        "center": "players bills final_roll",
        "grid": "max_dice final_roll",
        "watch": "players bills max_dice final_roll",
    },
    "mario_party": {
        "shop": "distance coins horizon income star",
        "rolls": "threshold",
        "distance": "turns",
        "pace": "turns",
        "stars": "star_turns spaces",
        "watch": "star_turns spaces",
    },
    "barons_wager": dict.fromkeys(FORMS["barons_wager"].tab.options, "start sides turns"),
}
ODD_DICE = ["0;0", "1d2;10d20", "100d100;d{0,999}", "Wario;Wario;d%25;2*d6*2;3d6!;1"]


def ends(setting):
    return (setting.low, setting.high) if isinstance(setting, Whole) else ("no", "yes")


def assert_answers_or_advises(link):
    visit = Visit(link)
    assert visit.notice == "", link
    if visit.error:
        assert re.search("[Rr]educe|center face", visit.error), link
    else:
        assert visit.app.get("plotly_chart") or "Nobody can win" in visit.text, link
        assert not re.search(r"\b(nan|inf|None)\b", visit.text), link
        assert visit.csv, link


@pytest.mark.parametrize("link", TABS)
def test_every_corner_answers_or_says_what_to_reduce(link):
    name, tab = link[1:].split("?tab=")
    settings = {setting.key: setting for setting in FORMS[name].settings}
    keys = CORNERS[name][tab].split()
    for corner in product(*(ends(settings[key]) for key in keys)):
        values = "&".join(f"{key}={value}" for key, value in zip(keys, corner, strict=True))
        assert_answers_or_advises(f"{link}&games=100&cell_games=100&{values}")


@pytest.mark.parametrize("end", [0, 1], ids=["low", "high"])
@pytest.mark.parametrize("link", TABS)
def test_all_numbers_at_one_end(link, end):
    numbers = [each for each in FORMS[link[1:].split("?")[0]].settings if isinstance(each, Whole)]
    # The most games are only slow. Their refusal is tested above.
    values = "&".join(f"{n.key}={ends(n)[end * ('games' not in n.key)]}" for n in numbers)
    assert_answers_or_advises(f"{link}&{values}&die=custom&price={(0, 1_000_000)[end]}")


@pytest.mark.parametrize("tab", ["rolls", "distance", "pace", "stars", "watch"])
@pytest.mark.parametrize("dice", ODD_DICE)
def test_odd_dice(tab, dice):
    lists = f"dice={dice}&racers={dice}&star_racers={dice}"
    assert_answers_or_advises(f"/mario_party?tab={tab}&games=100&turns=3&{lists}")


@pytest.mark.parametrize(
    "link",
    [link for link in TABS if link.endswith(("length", "center", "pace", "stars", "simulation"))],
)
def test_the_data_sent_to_the_browser_does_not_grow_with_the_games(link):
    few, many = (
        sum(len(chart.proto.spec) for chart in Visit(f"{link}&games={n}").app.get("plotly_chart"))
        for n in (10_000, 1_000_000)
    )
    assert many < 1.2 * few
