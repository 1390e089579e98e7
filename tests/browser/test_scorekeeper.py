"""A whole game at the table, by taps on a phone."""

from contextlib import ExitStack
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from benchmarks.harness import serve, settle
from simcore import lcr
from simcore.lcr import score
from tests.browser.actions import field, go_back, type_in, wait_until_cut

PHONE = {"width": 390, "height": 664}
TABLE = "left_center_right?tab=position&die=boxed"


def tap(page, *names):
    for name in names:
        page.locator(".scorekeeper").get_by_role("button", name=name, exact=True).click()


def hands(page):
    return tuple(map(int, page.locator(".seat b").all_text_contents()))


def status(page):
    return page.locator(".scorekeeper .status")


def names_field(page):
    return page.get_by_role("textbox", name="Names")


def seated(page):
    return page.locator(".seat .name").all_text_contents()


def linked_positions(page):
    """Once the odds are in, the server has heard every tap."""
    expect(page.locator(".seat .chance").first).to_contain_text("%")
    settle(page)
    return score.read(parse_qs(urlsplit(page.url).query)["score"][0]).positions


def test_a_whole_game_with_an_undo_and_a_restart(visit):
    replay = lcr.play(lcr.Game(4, 3, lcr.BOXED), seed=3)
    names = ["Ann", "Bo", "<b>Cy</b>", "Di"]
    with ExitStack() as running:
        server = running.enter_context(serve())
        page = visit(f"{server.url}/{TABLE}&players=4", **PHONE)
        names_field(page).fill(", ".join(names))
        tap(page, "Start")
        for number, roll in enumerate(replay.rolls):
            if number == 3:
                tap(page, "Center", "Undo")
            if number == 6:
                running.close()
                wait_until_cut(page)
            if number == 8:
                running.enter_context(serve(port=server.port))
            expect(status(page)).to_contain_text(f"{names[roll.seat]} throws {len(roll.faces)}")
            tap(page, *(face.capitalize() for face in roll.faces))
            assert hands(page) == roll.hands

        winner = names[replay.winner]
        expect(status(page)).to_have_text(f"{winner} wins 12 bills!")
        expect(page.get_by_text(f"The game is over: {winner}")).to_be_visible(timeout=90_000)
        kept = [position.hands for position in linked_positions(page)]
        assert kept[1:] == [roll.hands for roll in replay.rolls]

        passed_round = visit(page.url, **PHONE)
        expect(status(passed_round)).to_have_text(f"{winner} wins 12 bills!")
        lines = passed_round.locator(".js-plotly-plot").evaluate(
            "chart => chart._fullData.map(line => [line.y.length, line.y.at(-1)])"
        )
        assert lines == [[len(kept), int(name == winner)] for name in names]

        tap(page, "New game", "Start")
        expect(page.locator(".seat b")).to_have_text(["3"] * 4)
        tap(page, "Undo")
        assert hands(page) == replay.rolls[-1].hands


def test_twelve_players_odds_and_buttons_share_a_screen_and_quick_taps_all_count(server, visit):
    page = visit(f"{server.url}/{TABLE}&players=12", **PHONE)
    tap(page, "Start")
    expect(page.locator(".seat")).to_have_count(12)
    expect(page.locator(".scorekeeper")).to_be_in_viewport(ratio=0.99)
    page.get_by_role("button", name="Center", exact=True).evaluate(
        """async button => { for (let tap = 0; tap < 20; tap++) {
            button.click()
            await new Promise(resolve => setTimeout(resolve, 7 * tap))
        } }"""
    )
    assert hands(page) == (0,) * 6 + (1,) + (3,) * 5
    page.wait_for_url(f"**m1-{'ccc-' * 6}cc&**")


def test_a_miscount_is_noticed_and_corrected(server, visit):
    page = visit(f"{server.url}/{TABLE}&position=3,1,3", **PHONE)
    notice = page.locator(".scorekeeper .miscount")
    expect(notice).to_contain_text("The bills add up to 7: 2 too few")
    tap(page, "Correct", "One more in the center", "One more for Seat 2", "One more for Seat 2")
    expect(notice).to_contain_text("1 too many")
    tap(page, "One fewer for Seat 3", "Seat 3", "Done")
    expect(notice).to_have_text("")
    expect(status(page)).to_have_text("Seat 3 throws 2 dice")
    assert linked_positions(page) == (score.Position((3, 3, 2), 1, 2),)
    tap(page, "Undo")
    assert linked_positions(page) == (score.Position((3, 1, 3), 0, 0),)
    tap(page, "Correct", "One more for Seat 1", "One more for Seat 1", "Undo")
    assert hands(page) == (4, 1, 3)
    for button in page.locator(".scorekeeper :is(.less, .more)").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44


def test_both_endings_of_a_final_roll(server, visit):
    page = visit(f"{server.url}/{TABLE}&final_roll=yes&position=0,1&pot=5", **PHONE)
    tap(page, "Keep")
    expect(page.get_by_text("The game is over: seat 2")).to_be_visible()
    expect(status(page)).to_have_text("Seat 2 wins 6 bills!")
    tap(page, "Undo", "Center")
    expect(status(page)).to_have_text("Nobody wins. The pot rolls over.")
    expect(page.get_by_text("The pot of 6 bills rolls over")).to_be_visible()
    tap(page, "New game", "Start", "New game", "Start")
    assert linked_positions(page) == (score.Position((3, 3), 6, 0),)
    expect(page.locator(".scorekeeper .miscount")).to_have_text("")


def test_a_score_that_outgrows_a_link_loses_only_its_oldest_throws(server, visit):
    long_game = "n3.3p0m1-" + "kkk-" * 496
    page = visit(f"{server.url}/{TABLE}&score={long_game}", **PHONE)
    tap(page, "Center", "Keep", "Keep")
    positions = linked_positions(page)
    assert (positions[-1].hands, positions[-1].mover) == ((2, 3), 1)
    assert len(positions) < 300


def test_a_new_game_takes_the_controls_and_undo_brings_back_the_old_one_whole(server, visit):
    page = visit(f"{server.url}/{TABLE}&score=n3.3.3p0m1-cfk-c&names=Ann,Bo,Cy", **PHONE)
    type_in(page, "Players", "2")
    assert hands(page) == (1, 3, 3)
    tap(page, "New game")
    names_field(page).fill("Cy\nDi")
    field(page, "Bills each").fill("5")  # and no Enter
    tap(page, "Start")
    expect(page.locator(".seat b")).to_have_text(["5", "5"])
    tap(page, "Center")
    assert (linked_positions(page), seated(page)) == ((score.Position((5, 5), 0, 0),), ["Cy", "Di"])
    page.reload()
    tap(page, "Undo", "Undo")
    assert (hands(page), seated(page)) == ((1, 3, 3), ["Ann", "Bo", "Cy"])


def test_names_that_do_not_fit_are_kept_and_long_ones_are_shown_whole(server, visit):
    names = ["Grandmother Margaret", "Grandmother Marjorie", "Cy", "Di"]
    page = visit(f"{server.url}/{TABLE}&players=2", **PHONE)
    complaint, typed = page.locator(".complaint"), ", ".join(names)
    names_field(page).fill(f"Great-{typed}")
    expect(complaint).to_contain_text("over 20 letters")
    settle(page)
    expect(names_field(visit(page.url))).to_have_value(f"Great-{typed}")
    names_field(page).fill(typed)
    expect(complaint).to_contain_text("Cy and Di have no seat")
    expect(page.get_by_role("button", name="Start", exact=True)).to_be_disabled()
    tap(page, "Make it 4 players", "Start")
    expect(page.locator(".seat .name")).to_have_text(names)
    is_cut = "each => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight"
    assert not any(each.evaluate(is_cut) for each in page.locator(".seat, .faces button").all())


def test_seat_2_is_on_the_right_hand_of_seat_1_as_in_the_replay(server, visit):
    def across(page):
        first, second = (page.locator(".seat").nth(seat).bounding_box() for seat in (0, 1))
        return second["x"] - first["x"]

    page = visit(f"{server.url}/{TABLE}&position=3,3,3,3")
    assert across(page) < 0
    expect(page.get_by_role("button", name="Right", exact=True)).to_contain_text("to Seat 2")
    tap(page, "Correct")
    page.get_by_role("combobox", name="The dice pass").select_option("left")
    assert across(page) > 0
    expect(page.get_by_role("button", name="Left", exact=True)).to_contain_text("to Seat 2")
    page.get_by_role("tab", name="Watch a game").click()
    expect(page.locator("g.seat")).to_have_count(4)
    settle(page)
    assert across(page) < 0


def test_back_leaves_the_scorekeeper_and_the_game_can_be_taken_up_again(server, visit):
    page = visit(f"{server.url}/left_center_right?players=3&die=boxed", **PHONE)
    page.get_by_role("tab", name="Who wins from here?").click()
    names_field(page).fill("Ann, Bo, Cy")
    for button in ("Start", "Center", "Right"):
        tap(page, button)
        settle(page)
    go_back(page)
    assert page.url.endswith("?players=3&die=boxed")
    page.get_by_role("tab", name="Who wins from here?").click()
    tap(page, "Carry on where Ann, Bo and Cy left off")
    assert hands(page) == (1, 4, 3)


def test_an_older_address_offers_the_game_last_played_and_does_not_displace_it(server, visit):
    carry_on = "Carry on where Ann, Bo, Cy and Di left off"
    page = visit(f"{server.url}/{TABLE}", **PHONE)
    names_field(page).fill("Ann, Bo, Cy, Di")
    tap(page, "Start with 6 seats")
    assert linked_positions(page)[0].hands == (3,) * 6
    abandoned = page.url
    tap(page, "New game")
    settle(page)
    tap(page, "Start with 4 players", "Center", "Right")
    settle(page)
    page.reload()
    settle(page)
    expect(page.locator(".scorekeeper .faces")).to_be_in_viewport(ratio=0.99)

    go_back(page)
    expect(page.get_by_role("button", name=carry_on)).to_be_visible()
    expect(page.get_by_role("button", name="Back to the game")).to_be_hidden()
    page.goto(abandoned)
    tap(page, "Correct")
    page.get_by_role("combobox", name="The dice pass").select_option("left")
    settle(page)
    page.goto(f"{server.url}/{TABLE}")
    tap(page, carry_on)
    assert hands(page) == (1, 4, 3, 3)


def test_back_over_another_control_takes_back_no_die(server, visit):
    page = visit(f"{server.url}/{TABLE}&position=3,3,3", **PHONE)
    tap(page, "Center")
    settle(page)
    type_in(page, "Bills each", "2")
    tap(page, "Right")
    settle(page)
    go_back(page)
    expect(field(page, "Bills each")).to_have_value("3")
    page.wait_for_url("**m1-cf&**")
    assert hands(page) == (1, 4, 3)
