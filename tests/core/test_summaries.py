"""What a result prints is its own figures. released_tour.md pins the other results."""

from simcore import baron
from simcore.stats import formats
from tests.core.samples import results


def figures(name):
    return results()[name].summary().figures


def test_replays():
    replay = results()["lcr replay"]
    assert figures("lcr replay") == {
        "Winner": f"seat {replay.winner}, counting from 0",
        "Turns": replay.rolls[-1].turn,
        "Rolls": len(replay.rolls),
    }
    assert figures("race replay")["Fixed 4"] == "24 spaces"
    assert figures("star replay")["2d10"] == f"{results()['star replay'].moves[-1].stars[1]} stars"
    one_turn = baron.Replay([baron.Turn(pile=17, roll=1)])
    assert one_turn.summary().figures == {"Prize": 2, "Piles kept": "2"}


def test_exact_results():
    assert figures("rolls exact")["2d4"] == "mean 5.00, 2 to 8"
    assert figures("histogram exact") == {"Mean": "4.4722", "Median": "5", "Middle 90%": "2 to 6"}
    assert figures("long run")["Expected prize"] == "3.4993774"
    assert figures("prices")["d4"] == "3.00, 3.38, 3.50"
    assert figures("markov exact") == {
        "Mean turns": "3.4000",
        "Ends at 0": "46.67%",
        "Ends at 4": "53.33%",
    }


def test_simulated_results():
    race, wager = results()["race simulated"], results()["baron simulated"]
    assert figures("race simulated")["d8 wins"] == formats.chance(race.wins[1])
    assert figures("baron simulated")["Chance of a profit"] == formats.chance(wager.profit_chance)
