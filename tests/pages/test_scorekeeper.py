"""The server's side of a game at the table."""

from urllib.parse import parse_qs

import pytest
from pytest import approx

from simcore import custom, lcr
from simcore.web.links.link import Link
from simcore.web.puzzles.lcr import PUZZLE
from tests.pages.visit import Visit

TABLE = "/left_center_right?tab=position&die=boxed"


def test_the_odds_are_those_of_the_newest_position():
    visit = Visit(f"{TABLE}&score=n5.1.2.1p3m2-c-bk")
    data = visit.component("scorekeeper")
    assert data["linked"]["value"]["score"] == "g12d1.1.1.3t3r0n5.1.2.1p3m2-c-bk"
    assert data["odds"] == ["38.3%", "20.3%", "18.7%", "22.7%"]
    assert "Before this throw: **The favourite is seat 1" in visit.text
    assert visit.notice == ""


def test_stopping_now_pays_whole_bills():
    text = Visit(f"{TABLE}&position=5,0,2,1&mover=3&pot=4&names=Ann,,<i>").text
    assert "<td>Ann</td><td>5</td><td>38.3%</td><td>4.60</td><td>5</td>" in text
    assert "<td>Seat 2</td><td>0</td><td>20.3%</td><td>2.43</td><td>2</td>" in text
    assert "<td>&lt;i&gt;</td>" in text


def test_a_rollover_is_an_answer():
    visit = Visit(f"{TABLE}&final_roll=yes&position=0,0,0&pot=9")
    assert ("Nobody wins" in visit.text, visit.error) == (True, "")
    assert visit.csv[-1][:3] == ["nobody", "", "1.0"]


def test_nothing_is_paid_in_the_middle_of_a_throw():
    assert "<th>Pay</th>" in Visit(f"{TABLE}&score=n3.3p0m1-ckk-").text
    text = Visit(f"{TABLE}&score=n3.3p0m1-ck").text
    assert ("<th>Pay</th>" in text, "A throw is under way" in text) == (False, True)


def test_a_game_keeps_its_throws_and_rules_whatever_the_controls_say():
    visit = Visit(f"{TABLE}&score=n3.3.3p0m1-cfk-")
    before = visit.component("scorekeeper")
    visit.type("Players", 6).type("Bills each", 1).type("Most dice in a throw", 1)
    visit.set("toggle", "Final roll", True).set("segmented_control", "Die", "custom")
    for each in (visit, Visit(visit.shared_link)):
        after = each.component("scorekeeper")
        assert (after["linked"]["value"], after["odds"]) == (
            before["linked"]["value"],
            before["odds"],
        )
        assert after["nextGame"]["hands"] == [1] * 6
        assert "House rules" not in each.text
    assert visit.type("Center faces", 0).component("scorekeeper")["odds"] == before["odds"]


def test_a_score_without_rules_keeps_its_bills_at_a_table_of_another_size():
    visit = Visit(f"{TABLE}&players=4&score=n3.3.3p0m1-cfk-")
    assert "position=1,4,3,3&pot=1&mover=2&score=&" in visit.spelled_out
    assert "3 seats for 4 players" in visit.notice


def test_a_set_up_has_the_odds_of_the_controls_and_the_pot_that_rolled_over():
    visit = Visit(f"{TABLE}&players=2&bills=5&score=g3d1.1.1.3t3r1n0.0.0p3m1-s3-")
    assert [row[1] for row in visit.csv[1:]] == ["5", "5"]
    assert "divides 13 bills" in visit.text


@pytest.mark.parametrize(
    ("names", "cause", "shown"),
    [
        ("Ann,Bartholomew Featherstonehaugh", "over 20 letters", "Bartholomew Feathers"),
        ("Ann,Bo" + ",Cy" * 29, "more than 30 names", "Bo"),
    ],
)
def test_names_that_do_not_fit_are_all_kept(names, cause, shown):
    visit = Visit(f"{TABLE}&players=2&names={names}")
    assert cause in visit.notice
    for each in (visit, Visit(visit.shared_link)):
        assert each.component("scorekeeper")["linked"]["value"]["names"] == names
        assert "<td>Ann</td>" in each.text
        assert f"<td>{shown}</td>" in each.text


def changed_rules(query):
    return custom.solve(custom.Game(PUZZLE.as_program(Link(PUZZLE.form, parse_qs(query)))))


def test_change_the_rules_has_the_open_tabs_measure():
    page = lcr.solve(lcr.Game(3, 2))
    assert changed_rules("players=3&bills=2&unit=rolls").mean("rolls") == approx(page.mean_rolls)
    assert changed_rules("players=3&bills=2&tab=center").mean("center") == approx(page.mean_center)


@pytest.mark.parametrize(
    "query", ["die=boxed&position=1,0,2&mover=2", "score=g9d1.1.1.3t3r0n2.0.2p5m1-ck-"]
)
def test_change_the_rules_has_the_game_in_progress(query):
    page = lcr.solve(lcr.Game(3, (1, 0, 2), lcr.BOXED, first=1))
    program = changed_rules(f"tab=position&{query}")
    assert program.mean("turns") == approx(page.mean_turns)
    assert program.chance("seat 3", "winner") == approx(page.wins[2])


def test_a_bad_score_is_named_and_the_rest_is_kept():
    visit = Visit(f"{TABLE}&players=3&score=n1.1.1p0m1-ccc-")
    assert "nobody has the bills to throw" in visit.notice.replace("\\", "")
    assert visit.shared_link == "/left_center_right?players=3&die=boxed&tab=position"


def test_the_table_stays_when_its_odds_are_refused():
    visit = Visit(f"{TABLE}&players=30&bills=20&mover=2&games=10000000")
    assert "Reduce the games" in visit.error
    assert visit.component("scorekeeper")["odds"] == ["?"] * 30
