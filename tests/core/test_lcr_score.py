import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from simcore import InputError, lcr
from simcore.charts.lcr.score import odds_so_far
from simcore.lcr import score

LETTERS = {"left": "b", "right": "f", "center": "c", "keep": "k"}
CASES = json.loads((Path(__file__).parents[1] / "score_cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_cases_that_the_browser_passes(case):
    kept = score.read(case["score"])
    assert case["game"] == {
        "hands": list(kept.position.hands),
        "pot": kept.position.pot,
        "thrower": next(iter(kept.position.holders), None),
        "dice": kept.dice,
        "isOver": kept.position.is_over(kept.rules),
        "nextPot": kept.next_pot,
        "maxDice": kept.rules.max_dice,
    }


def test_a_score_gives_back_the_game_whose_rules_it_took():
    game = lcr.Game(3, (2, 0, 5), lcr.Die(4, 3, 2, 1), max_dice=2, final_roll=True)
    kept = score.read(score.with_rules("2.0.5p0m1-", game))
    assert kept.position.game(kept.rules) == game


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("players", [2, 5])
def test_a_score_follows_a_played_game_to_its_end(players, seed):
    game = lcr.Game(players, 3, lcr.BOXED, final_roll=seed % 2 == 0)
    replay = lcr.play(game, seed)
    throws = ["".join(LETTERS[face] for face in roll.faces) + "-" for roll in replay.rolls]
    kept = score.read(score.with_rules(f"n{'.'.join('3' * players)}p0m1-{''.join(throws)}", game))
    *during, last = kept.positions
    assert [each.holders[0] for each in during] == [roll.seat for roll in replay.rolls]
    assert not any(each.is_over(kept.rules) for each in during)
    assert last.is_over(kept.rules)
    assert (last.hands, last.pot + sum(last.hands)) == (replay.rolls[-1].hands, game.prize)
    assert last.holders == ([] if replay.winner is None else [replay.winner])


def test_corrections_replace_a_position_and_a_new_game_forgets_the_old():
    assert score.read("n3.3p0m1-c-1.3p2m2-b").positions == (
        score.Position((3, 3), 0, 0),
        score.Position((1, 3), 2, 1),
    )
    assert score.read("n3.3p0m1-c-n2.2p6m1-").positions == (score.Position((2, 2), 6, 0),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ccc-", "does not begin with a position"),
        ("n1.1p0m1-cc-", "nobody has the bills"),
        ("n0.0p0m1-c", "nobody has the bills"),
        ("n1.1p0m3-", "seat to throw"),
        ("n1.1p0m1-x-", "neither a position nor a throw"),
        ("n1.1p0m1-1.1.1p0m1-", "number of seats"),
        ("n2.2p0m1-cc1.2p0m1-", "nobody has the bills"),
        ("n1.1p0m1--", "nobody has the bills"),
        ("n1.1p0m1-s0-c", "has not started"),
        ("g2d1.1.1t3r0n1.1p0m1-", "rules cannot be read"),
        ("g2d1.1.0.1t3r0n1.1p0m1-", "center face"),
        ("g2d1.1.1.1t0r0n1.1p0m1-", "most dice"),
    ],
)
def test_a_bad_score_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        score.read(text)


@given(st.lists(st.integers(0, 50), min_size=2, max_size=12).filter(any), st.integers(1, 99))
def test_payouts_are_whole_near_their_dues_and_add_up(weights, prize):
    dues = [prize * weight / sum(weights) for weight in weights]
    paid = score.whole_bills(dues)
    assert sum(paid) == prize
    assert all(abs(pay - due) < 1 for pay, due in zip(paid, dues, strict=True))


def test_the_odd_bill_goes_to_whoever_lost_most_by_rounding():
    assert score.whole_bills([4.6, 2.43, 2.25, 2.72]) == [5, 2, 2, 3]


@pytest.mark.parametrize("players", [3, 6])
def test_quick_odds_are_near_the_exact_ones(players):
    game = lcr.Game(players, 3, lcr.BOXED)
    within = 1e-12 if score.is_solved_quickly(game) else 0.025
    assert score.quick_odds(game, 1) == approx(lcr.solve(game).wins, abs=within)


def test_the_chart_has_a_line_for_each_player():
    figure = odds_so_far(["Ann", "<b>"], {0: (0.4, 0.6), 2: (1, 0)})
    assert [(line.name, line.x, line.y) for line in figure.data] == [
        ("Ann", (0, 2), (0.4, 1)),
        ("&lt;b&gt;", (0, 2), (0.6, 0)),
    ]
