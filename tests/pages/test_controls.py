"""What happens when a visitor uses the controls."""

import pytest

from simcore.web.views.display import EXACT, SIMULATED
from tests.pages.visit import Visit


@pytest.mark.slow
def test_a_large_table_is_solved_only_on_request():
    visit = Visit("/left_center_right?players=7")
    assert f"on average. {SIMULATED}" in visit.text
    assert "too slow to follow a slider" in visit.text
    assert f"**30.97 turns** on average. {EXACT}" in visit.click("Solve exactly").text
    assert "exact=no" in visit.set("select_slider", "Bills each", 2).spelled_out


@pytest.mark.slow
def test_a_close_race_names_no_seat_until_more_games_settle_it():
    visit = Visit("/left_center_right?tab=seats&stakes=3,3,3,3,3,3,4,3&games=1000")
    assert "Too close to call" in visit.text
    assert "Seat 7 is best" in visit.click("Play 1,000,000 games").text


def test_a_shared_link_leaves_out_the_defaults():
    visit = Visit("/barons_wager?start=2&sides=6").type("Turns", 3)
    assert visit.shared_link == "/barons_wager?sides=6&turns=3"
    assert visit.type("Sides of the die", 4).shared_link == "/barons_wager?turns=3"


def test_a_shared_link_never_ends_in_punctuation():
    assert Visit("/mario_party?dice=Bowser Jr.").shared_link.endswith("Jr.&tab=shop")


def test_any_value_can_be_typed_and_the_slider_gains_a_stop_for_it():
    visit = Visit("/barons_wager").type("Turns", 137)
    assert visit.widget("select_slider", "Turns").value == 137
    assert visit.set("select_slider", "Turns", 2).widget("text_input", "Turns, typed").value == "2"
    assert "with 163 coins" in Visit("/mario_party").type("Coins in hand", 163).alt


@pytest.mark.parametrize(("typed", "used"), [("5000", "100"), ("2.7", "20"), ("", "20")])
def test_a_mistyped_number_stays_in_its_field_with_the_reason(typed, used):
    visit = Visit("/mario_party").type("Star", typed)
    for each in (visit, Visit(visit.shared_link)):
        assert each.widget("text_input", "Star").value == typed
        assert f"That is not a whole number from 0 to 100. Using {used}." in each.text
        assert f"A star costs {used} coins" in each.text


def test_seats_keep_their_bills_and_their_turn_while_the_table_is_briefly_smaller():
    visit = Visit("/left_center_right?tab=position&position=5,0,2,1&mover=4").type("Players", 2)
    assert "position=5,0&position_aside=5,0,2,1&pot=0&mover=1&" in visit.spelled_out
    assert visit.notice == ""
    assert "position=5,0,2,1,3&pot=0&mover=4&" in visit.type("Players", 5).spelled_out


def test_dice_can_be_carried_to_another_tab():
    visit = Visit("/mario_party?tab=stars&dice=Wario;Boo").click("Use the dice that you compared")
    assert "star_racers=Wario;Boo&" in visit.shared_link


def test_unequal_bills_set_the_number_of_players():
    visit = Visit("/left_center_right").type("Unequal starting bills", "3, 5, 3")
    assert visit.shared_link == "/left_center_right?players=3&stakes=3,5,3"
    assert "3 bills each" in visit.type("Unequal starting bills", "").text


def test_the_sliders_rewrite_the_first_dice():
    visit = Visit("/mario_party?tab=rolls").set("select_slider", "Dice", 3)
    assert "dice=3d6;d6;1d10;3d10&" in visit.set("select_slider", "Sides", 6).shared_link
    assert "<td>3d6</td><td>10.50</td>" in visit.text


def test_mistyped_dice_stay_in_their_field_and_the_place_is_shown():
    field = "Racers, with ; between"
    visit = Visit("/mario_party?tab=distance&turns=7").type(field, "2d10; 2d6 foo")
    for each in (visit, Visit(visit.shared_link)):
        assert "'f' does not belong here (at character 5)" in each.plain_text
        assert each.widget("text_input", field).value == "2d10; 2d6 foo"
    assert "perhaps you mean Wario" in visit.type(field, "2d10; Warrio").plain_text
    assert "After 7 turns" in visit.type(field, "2d10; luigi").text
    assert "racers=2d10;luigi&" in visit.shared_link


def test_a_mistyped_price_leaves_the_old_one():
    visit = Visit("/barons_wager").type("Price", "0.1")
    assert "at a price of 0.10" in visit.text
    assert "Using 0.10" in visit.type("Price", "cheap").plain_text
    assert visit.shared_link.endswith("price=0.1&price_typed=cheap")


def test_a_price_with_no_last_decimal_stays_a_fraction():
    visit = Visit("/barons_wager").type("Price", "10/3")
    assert "at a price of 10/3" in Visit(visit.shared_link).text


def test_an_item_that_is_held_costs_nothing():
    visit = Visit("/mario_party").set("pills", "Items that you already hold", ["triple"])
    assert "**Use your Triple Dice:** that gets you the star 71.7%" in visit.text
    assert visit.shared_link == "/mario_party?held=triple"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("", "**Save your coins:** expect 2.15 stars in 10 turns, about 0.021 more than"),
        ("coins=12", "**Save your coins:** expect 1.44 stars"),
        ("turns_left=1&plan_income=0", "**Buy the Double Dice:** expect 0.28 stars"),
        ("coins=0", "You cannot pay for any item now"),
        ("coins=0&plan_income=0", "No star is within reach"),
    ],
)
def test_the_plan_says_what_to_buy_or_to_save(query, advice):
    assert advice in Visit(f"/mario_party?tab=plan&{query}").text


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
