"""The server's side of a game at the table."""

from tests.pages.visit import Visit

TABLE = "/left_center_right?tab=position&die=boxed"


def test_the_odds_are_those_of_the_newest_position():
    visit = Visit(f"{TABLE}&score=n5.1.2.1p3m2-c-bk")
    data = visit.component("scorekeeper")
    assert data["oddsFor"] == "5.0.2.1p4m3"
    assert data["odds"] == ["38.3%", "20.3%", "18.7%", "22.7%"]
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


def test_another_number_of_players_keeps_the_bills():
    visit = Visit(f"{TABLE}&score=n3.3.3p0m1-cfk-").type("Players", 4)
    assert "position=1,4,3,3&pot=1&mover=2&score=&" in visit.spelled_out


def test_a_bad_score_is_named_and_the_rest_is_kept():
    visit = Visit(f"{TABLE}&players=3&score=n1.1.1p0m1-ccc-")
    assert "nobody has the bills to throw" in visit.notice.replace("\\", "")
    assert visit.shared_link == "/left_center_right?players=3&die=boxed&tab=position"


def test_the_table_stays_when_its_odds_are_refused():
    visit = Visit(f"{TABLE}&players=30&bills=20&games=10000000")
    assert "Reduce the games" in visit.error
    assert visit.component("scorekeeper")["odds"] == ["?"] * 30
