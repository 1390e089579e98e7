"""The solver, the simulator, the replay and brute force all play the same game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from simcore import lcr
from simcore.lcr.rules import UNITS
from simcore.stats.estimate import Estimate
from tests.agreement import assert_near, assert_share_near
from tests.core.lcr_brute_force import brute_force

GAMES = 20_000


@st.composite
def small_games(draw):
    players = draw(st.integers(2, 5))
    seats = draw(st.lists(st.integers(0, players - 1), min_size=1, max_size=14 - 2 * players))
    faces = st.integers(0, 3)
    return lcr.Game(
        players,
        bills=[seats.count(seat) for seat in range(players)],
        die=lcr.Die(draw(faces), draw(faces), draw(st.integers(1, 3)), draw(faces)),
        max_dice=draw(st.integers(1, 5)),
        first=draw(st.integers(0, players - 1)),
        final_roll=draw(st.booleans()),
    )


@pytest.mark.slow
@settings(max_examples=120)
@given(small_games())
def test_solver_simulator_and_brute_force_agree(game):
    truth, exact, simulated = brute_force(game), lcr.solve(game), lcr.simulate(game, GAMES)
    for name in ("mean_turns", "mean_rolls", "mean_center"):
        assert getattr(exact, name) == approx(getattr(truth, name), abs=1e-8)
        assert_near(getattr(simulated, name), getattr(truth, name), truth_error=1 / GAMES)
    chances = [*truth.wins, truth.rollover]
    assert [*exact.wins, exact.rollover] == approx(chances, abs=1e-10)
    for estimate, chance in zip([*simulated.wins, simulated.rollover], chances, strict=True):
        assert_share_near(estimate, chance, GAMES)
    for unit in UNITS:
        for length, chance in enumerate(truth.first_chances[unit]):
            assert exact.length(unit).chance(length) == approx(chance, abs=1e-10)
            assert_share_near(simulated.length(unit).chance(length), chance, GAMES)


@pytest.mark.slow
@pytest.mark.parametrize("final_roll", [False, True])
def test_replayed_games_agree_with_the_solver_and_the_simulator(final_roll):
    game = lcr.Game(4, (3, 0, 2, 1), lcr.Die(2, 1, 1, 2), 2, first=1, final_roll=final_roll)
    replays = [lcr.play(game, seed) for seed in range(3000)]
    exact = lcr.solve(game)
    turns = [replay.rolls[-1].turn for replay in replays]
    assert_near(Estimate.of_sums(sum(turns), sum(t * t for t in turns), 3000), exact.mean_turns)
    for seat, chance in [*enumerate(exact.wins), (None, exact.rollover)]:
        won = sum(replay.winner == seat for replay in replays)
        assert_share_near(Estimate.of_share(won, 3000), chance, 3000)

    won = [replay for replay in replays if replay.winner is not None]
    comebacks = sum(
        game.hands[r.winner] == 0 or any(roll.hands[r.winner] == 0 for roll in r.rolls) for r in won
    )
    plain, fast = Estimate.of_share(comebacks, len(won)), lcr.simulate(game, 100_000).comeback
    assert_near(plain, fast.value, fast.error)
