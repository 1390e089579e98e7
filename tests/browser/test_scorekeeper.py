"""A whole game at the table, by taps on a phone."""

from contextlib import ExitStack
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from benchmarks.harness import serve, settle
from simcore import lcr
from simcore.lcr import score
from tests.browser.actions import click, open_folds, type_in, wait_until_cut

PHONE = {"width": 390, "height": 664}
TABLE = "left_center_right?tab=position&die=boxed"
# The boxed game goes round the other way, so its left is the library's next seat.
BUTTONS = {"right": "Left", "left": "Right", "center": "Center", "keep": "Keep"}


def tap(page, *names):
    for name in names:
        page.locator(".scorekeeper").get_by_role("button", name=name, exact=True).click()


def hands(page):
    return tuple(map(int, page.locator(".seat b").all_text_contents()))


def status(page):
    return page.locator(".scorekeeper .center p")


def linked_score(page):
    """Once the odds are in, the server has heard every tap."""
    expect(page.locator(".seat .chance").first).to_contain_text("%")
    settle(page)
    return parse_qs(urlsplit(page.url).query)["score"][0]


def test_a_whole_game_with_an_undo_and_a_restart(visit):
    replay = lcr.play(lcr.Game(4, 3, lcr.BOXED), seed=3)
    names = ["Ann", "Bo", "<b>Cy</b>", "Di"]
    with ExitStack() as running:
        server = running.enter_context(serve())
        page = visit(f"{server.url}/{TABLE}&players=4", **PHONE)
        open_folds(page)
        type_in(page, "Names", ", ".join(names))
        for number, roll in enumerate(replay.rolls):
            if number == 3:
                tap(page, "Center", "Undo")
            if number == 6:
                running.close()
                wait_until_cut(page)
            if number == 8:
                running.enter_context(serve(port=server.port))
            expect(status(page)).to_contain_text(f"{names[roll.seat]} throws {len(roll.faces)}")
            tap(page, *(BUTTONS[face] for face in roll.faces))
            assert hands(page) == roll.hands

        winner = names[replay.winner]
        expect(status(page)).to_have_text(f"{winner} wins 12 bills!")
        expect(page.get_by_text(f"The game is over: {winner}")).to_be_visible(timeout=90_000)
        kept = [position.hands for position in score.read(linked_score(page))]
        assert kept[1:] == [roll.hands for roll in replay.rolls]

        passed_round = visit(page.url, **PHONE)
        expect(status(passed_round)).to_have_text(f"{winner} wins 12 bills!")
        lines = passed_round.locator(".js-plotly-plot").evaluate(
            "chart => chart._fullData.map(line => [line.y.length, line.y.at(-1)])"
        )
        assert lines == [[len(kept), int(name == winner)] for name in names]

        tap(page, "New game")
        assert hands(page) == (3, 3, 3, 3)
        tap(page, "Undo")
        assert hands(page) == replay.rolls[-1].hands


def test_twelve_players_odds_and_buttons_share_a_screen_and_quick_taps_all_count(server, visit):
    page = visit(f"{server.url}/{TABLE}&players=12", **PHONE)
    page.locator(".scorekeeper").evaluate("table => table.scrollIntoView({block: 'end'})")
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
    notice = page.locator(".scorekeeper .notice")
    expect(notice).to_contain_text("The bills add up to 7: 2 too few")
    tap(page, "Correct", "One more in the center", "One more for Seat 2", "One more for Seat 2")
    expect(notice).to_contain_text("1 too many")
    tap(page, "One fewer for Seat 3", "Seat 3", "Done")
    expect(notice).to_have_text("")
    expect(status(page)).to_have_text("Seat 3 throws 2 dice")
    assert score.read(linked_score(page)) == [score.Position((3, 3, 2), 1, 2)]


def test_both_endings_of_a_final_roll(server, visit):
    page = visit(f"{server.url}/{TABLE}&final_roll=yes&position=0,1&pot=5", **PHONE)
    tap(page, "Keep")
    expect(page.get_by_text("The game is over: seat 2")).to_be_visible()
    expect(status(page)).to_have_text("Seat 2 wins 6 bills!")
    tap(page, "Undo", "Center")
    expect(status(page)).to_have_text("Nobody wins. The pot rolls over.")
    expect(page.get_by_text("The pot of 6 bills rolls over")).to_be_visible()
    click(page, "button", "New game")
    assert score.read(linked_score(page)) == [score.Position((3, 3), 6, 0)]
    expect(page.locator(".scorekeeper .notice")).to_have_text("")


def test_a_score_that_outgrows_a_link_loses_only_its_oldest_throws(server, visit):
    long_game = "n3.3p0m1-" + "kkk-" * 430
    page = visit(f"{server.url}/{TABLE}&score={long_game}", **PHONE)
    tap(page, "Center", "Keep", "Keep")
    positions = score.read(linked_score(page))
    assert (positions[-1].hands, positions[-1].mover) == ((2, 3), 1)
    assert len(positions) < 300
