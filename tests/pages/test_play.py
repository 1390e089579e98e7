"""What the pages give to the pictures that play in the browser, and what they hold back."""

import re
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from simcore import baron
from simcore.charts.shared import convergence
from tests.pages.visit import TABS, Visit

pytestmark = pytest.mark.slow

BARON = "/barons_wager"


@pytest.mark.parametrize("link", [link for link in TABS if link.startswith(BARON)])
def test_a_hidden_verdict_is_nowhere_on_the_page(link):
    visit = Visit(f"{link}&hide_verdict=yes&step=16")
    components = [each.proto.json for each in visit.app.get("bidi_component")]
    shown = " ".join([visit.text, visit.alt, *visit.pictures.values(), *components])
    assert not re.search(r"Decline|3\.499\d\b|3\.49937|0\.00062|7514855751|Expected prize", shown)
    assert visit.data is None or "expected_prize" not in visit.data.to_csv()
    assert "Decline" in visit.click("Reveal the verdict").text


def test_a_hidden_chart_cannot_be_embedded():
    assert "no chart" in Visit(f"{BARON}?hide_verdict=yes&chart=prize_by_turn").notice


def test_the_running_total_holds_the_games_of_the_seeds_before():
    visit = (
        Visit(f"{BARON}?tab=play&seed=4294967295&price=1")
        .click("Another game")
        .click("Another game")
    )
    prizes = [baron.play(baron.Wager(), seed)[-1].kept for seed in (4294967295, 0)]
    assert visit.component("wager")["scene"]["earlierPrizes"] == prizes
    assert visit.component("wager")["scene"]["totalBefore"] == (
        f"{sum(prizes) - 2}.00 up in 2 games: won {sum(prizes)}, paid 2.00"
    )
    assert visit.type("Turns", 3).component("wager")["scene"]["earlierPrizes"] == []


def test_a_full_total_says_so():
    visit = Visit(f"{BARON}?tab=play&played=199")
    assert visit.widget("button", "Another game").disabled
    assert "200 games" in visit.text


@pytest.mark.parametrize(
    ("link", "before", "after"),
    [
        ("/left_center_right?tab=watch", {"table"}, {"bills"}),
        ("/mario_party?tab=watch", {"board"}, {"race_stars", "race_rolls"}),
        (f"{BARON}?tab=play", {"game"}, {"one_game"}),
    ],
)
def test_charts_that_tell_the_result_wait_for_the_end(link, before, after):
    visit = Visit(link)
    assert set(visit.pictures) == before
    assert set(visit.click("Skip to the result").pictures) == before | after
    assert set(visit.click("Another game").pictures) == before
    assert not any(Visit(f"{link}&chart={key}").notice for key in after)


def test_a_matrix_by_rows_is_the_transpose():
    for tab, power in [("chain", 1), ("working", 16)]:
        links = (f"{BARON}?tab={tab}{way}" for way in ("", "&matrix=rows"))
        columns, rows = (Visit(link).charts[0] for link in links)
        assert (columns.layout.xaxis.title.text, rows.layout.yaxis.title.text) == ("From pile",) * 2
        from_2 = baron.Wager().chain().after(power).values()
        written = [f"{float(p):.2f}"[1:] if p >= 0.005 else "" for p in from_2]
        assert list(rows.data[0].text[0]) == [row[0] for row in columns.data[0].text] == written
    assert r"2 & 2 & 1 & 1 & \cdot" in Visit(f"{BARON}?tab=working&matrix=rows").text


def test_the_diagram_loses_no_probability_and_invents_no_certainty():
    scene = Visit(f"{BARON}?tab=chain&sides=20").component("diagram")["scene"]
    assert scene["names"][-1] == "rest"
    assert np.sum(scene["chances"], axis=1) == approx(1, abs=1e-5)
    sources, chances = zip(*((m["from"], m["chance"]) for m in scene["moves"]), strict=True)
    assert np.bincount(sources, chances) == approx([1] * 24)
    assert [max(turn) == 1 for turn in scene["chances"]] == [True] + [False] * 16


def test_a_pile_that_the_diagram_lacks_is_named():
    assert "no pile `4`" in Visit(f"{BARON}?tab=chain&state=4").notice


def test_games_are_dealt_one_after_another():
    tallies = convergence.deal(np.array([600, 0, 400]), 1000, seed=1)
    assert [sum(bars) for bars in tallies.values()] == list(tallies)
    assert (min(tallies), list(tallies[1000])) == (1, [600, 0, 400])
    assert all(np.all(np.less_equal(*pair)) for pair in pairwise(tallies.values()))
    assert convergence.deal(np.array([60]), 100, seed=1)[100] == [60]


def test_the_first_games_are_a_fair_sample():
    firsts = [convergence.deal(np.array([600, 400]), 1000, seed)[10][0] for seed in range(300)]
    assert np.mean(firsts) == approx(6, abs=0.35)
    assert np.var(firsts) == approx(2.4, abs=0.7)
