"""Each table holds its result's own figures, in the right cells."""

from fractions import Fraction

import numpy as np
from pytest import approx

from simcore import baron, lcr, mario
from tests.core.samples import CHASE, GAME, RACE, WAGER, pairs, results


def rows(table):
    return [tuple(row) for row in table.rows()]


def cells(estimate):
    return estimate.value, estimate.error


def test_lengths_and_the_center():
    exact, simulated = pairs()["lcr"]
    for unit in ("turns", "rolls"):
        row = unit, 9, exact.length(unit).chance(9), *cells(simulated.length(unit).chance(9))
        assert row in rows(exact.table(simulated))
    share = cells(simulated.center.chance(4))
    assert ("center", 4, exact.center.chance(4), *share) in rows(exact.center_table(simulated))
    assert ("center", 4, None, *share) in rows(simulated.center_table(simulated))


def test_seats():
    exact, simulated = pairs()["lcr"]
    _, second, _, nobody = rows(exact.seat_table(simulated))
    chances = exact.wins[1], *cells(simulated.wins[1])
    assert second == (2, GAME.hands[1], *chances, exact.gains[1], exact.fair_split[1])
    assert nobody == ("nobody", None, exact.rollover, *cells(simulated.rollover), None, None)
    assert rows(simulated.seat_table())[1][2:5] == (None, *chances[1:])


def test_table_sizes():
    sizes = results()["sizes"]
    assert [each.game.players for each in sizes] == list(range(2, 11))
    assert rows(sizes.table())[4][:4] == (3, 3, 1, sizes[1].wins[2])


def test_a_game_of_left_center_right():
    replay = results()["lcr replay"]
    roll, hands = replay.rolls[-1], " ".join(map(str, replay.rolls[-1].hands))
    center, faces = 8 - sum(roll.hands), " ".join(roll.faces)
    last = len(replay.rolls), roll.turn, roll.seat + 1, faces, center, hands
    assert rows(replay.table())[-1] == last


def test_rolls():
    exact, _ = pairs()["rolls"]
    assert rows(exact.table())[1] == ("d6", 2, 1 / 6, 5 / 6, 2 / 6)


def test_the_distance_race():
    exact, simulated = pairs()["race"]
    table = rows(exact.table(simulated))
    assert table[1] == (1, "d8", exact.leads[0, 1], None, None)
    assert table[-1] == (6, "tie", exact.tie, *cells(simulated.tie))
    assert table[-4] == (6, "2d4", exact.wins[0], *cells(simulated.wins[0]))
    pace = rows(exact.pace_table(simulated))
    assert pace[7] == ("d8", 2, 9.0, 3, 7, 9, 11, 15, simulated.paths[1, 1, 0])


def test_one_distance_race():
    frame = results()["race replay"].to_frame()
    assert frame.turn.tolist() == np.repeat(range(1, 7), 3).tolist()
    assert frame.distance.tolist() == frame.groupby("dice").roll.cumsum().tolist()
    assert set(frame.roll[frame.dice == "Fixed 4"]) == {4}
    long_race = mario.play(mario.Race(RACE.racers, 500), seed=2)
    assert long_race.rolls.mean(axis=1) == approx([5, 4.5, 4], abs=0.4)
    assert (long_race.rolls[0] == 5).mean() == approx(1 / 4, abs=0.07)


def test_the_star_race():
    race, replay = results()["stars"], results()["star replay"]
    figures = (*cells(race.mean_stars[1]), *cells(race.wins[1]), *cells(race.shared_wins[1]))
    assert rows(race.table())[1] == ("2d10", *figures)
    move = replay.moves[-2]
    last = CHASE.turns, "2d10", move.roll, move.spaces[1], move.stars[1], move.star
    assert rows(replay.table())[-2] == last


def test_the_wager():
    wager = baron.Wager(turns=1)  # 2 becomes 3, 2, 5 or 2
    exact, simulated = baron.solve(wager), baron.simulate(wager, 100)
    assert rows(exact.table(simulated))[1] == (3, 0.25, 1, 4, *cells(simulated.piles.chance(3)))
    assert rows(exact.chain_table())[:3] == [(2, 2, 2, 0.5), (2, 3, 1, 0.25), (2, 5, 1, 0.25)]
    assert rows(exact.working_table())[2:] == [
        ("chance", 5, 0.25, 1, 4),
        ("expected_prize", None, 3, 3, 1),
        ("expected_gain", None, -0.5, -1, 2),
        ("profit_chance", None, 0.25, 1, 4),
    ]
    assert rows(simulated.running_table())[-1] == approx((100, *cells(simulated.expected_prize)))
    assert rows(baron.long_run(wager).table(leading_up=exact))[:4] == [
        ("expected_prize", 0, None, 2, 2, 1),
        ("expected_prize", 1, None, 3, 3, 1),
        ("long_run_prize", None, None, 191101 / 54610, 191101, 54610),
        ("stationary_chance", None, 2, 0.5, 1, 2),
    ]
    assert (4, 2, 3.375, 27, 8) in rows(results()["prices"].table())


def test_one_wager():
    turns = baron.play(WAGER)
    assert turns == tuple(turns)
    turn = turns[1]
    assert rows(turns.table())[1] == (2, turn.pile, turn.roll, turn.coins, turn.shares, turn.kept)


def test_a_chain():
    assert rows(results()["chain"].table())[:3] == [(0, 0, 1), (1, 0, 1 / 3), (1, 2, 2 / 3)]
    exact, simulated = pairs()["markov"]
    assert rows(exact.table(simulated))[1] == (4, Fraction(8, 15), *cells(simulated.endings[4]))


def test_a_histogram_has_a_row_for_values_that_no_game_gave():
    exact, simulated = pairs()["lcr"]
    table = rows(exact.length("turns").table(simulated.length("turns")))
    assert [row[0] for row in table] == list(exact.length("turns").outcomes)
    assert table[-1][2:] == (0, 0)


def test_table_sizes_follow_the_seed_and_report_steady_progress(monkeypatch):
    monkeypatch.setattr("simcore.lcr.sizes.GAMES_PER_SEAT", 10)
    shares = []
    sizes = lcr.table_sizes(lcr.Game(bills=20, max_dice=5), seed=5, progress=shares.append)
    assert sizes[-1] == lcr.simulate(lcr.Game(10, 20, max_dice=5), 100, seed=5)
    assert (shares[-1], shares) == (1, sorted(shares))
