import numpy as np
import pytest
from pytest import approx

from simcore import InputError, lcr
from simcore.lcr import cost
from simcore.lcr.exact import solve_turns
from simcore.lcr.positions import Layout

# fmt: off
KNOWN = [
    (lcr.Game(2), 1, 1, 1, [0, 1]),
    (lcr.Game(3), 6.8726918092, 6.7920536324, 5.8036839144,
     [.2044394107, .2397301499, .5558304394]),
    (lcr.Game(6), 24.7409432250, 21.6645129035, 16.2437355885,
     [.1406084827, .1451272270, .1569741162, .1734400214, .1862902363, .1975599164]),
    (lcr.Game(2, die=lcr.BOXED), 5.8098862515, 5.8098862515, 2.4429659623,
     [.3820749173, .6179250827]),
    (lcr.Game(6, die=lcr.BOXED), 66.6470259333, 50.0633569356, 16.4245068785,
     [.1621176748, .1609890611, .1644041705, .1694001381, .1726190444, .1704699111]),
    (lcr.Game(4, (5, 0, 2, 1), lcr.BOXED, first=2), 25.0323889527, 19.9900501043, 5.7692698789,
     [.3830576210, .2028259378, .1870629132, .2270535280]),
    (lcr.Game(3, 2, lcr.Die(3, 1, 1, 1)), 9.7791808674, 9.5719672069, 3.2749665263,
     [.2948403075, .3155502471, .3896094454]),
    (lcr.Game(4, die=lcr.BOXED, final_roll=True), 41.7972966758, 33.2510201540, 10.9524585386,
     [.1930314242, .1941065786, .1984783822, .1998178611]),
]
# fmt: on


@pytest.mark.parametrize(("game", "turns", "rolls", "center", "wins"), KNOWN)
def test_known_answers(game, turns, rolls, center, wins):
    result = lcr.solve(game)
    means = (result.mean_turns, result.mean_rolls, result.mean_center)
    assert means == approx((turns, rolls, center), abs=3e-10)
    assert result.wins == approx(wins, abs=1e-10)
    assert result.rollover == approx(0.2145657538 if game.final_roll else 0, abs=1e-10)


@pytest.mark.parametrize("few_positions", [0, 40])
@pytest.mark.parametrize(
    "game",
    [
        lcr.Game(2, (4, 1), lcr.Die(2, 1, 1, 1), max_dice=2),
        lcr.Game(5, (0, 2, 0, 3, 1), lcr.Die(3, 1, 2, 0), first=2),
        lcr.Game(4, (0, 5, 0, 1), lcr.BOXED, first=3, final_roll=True),
    ],
)
def test_blocks_give_what_the_whole_matrix_gives(game, few_positions, monkeypatch):
    by_matrix = lcr.solve(game)
    monkeypatch.setattr("simcore.lcr.draining._FEW_POSITIONS", few_positions)
    by_blocks = lcr.solve(game)
    assert by_blocks.winners.weights == approx(by_matrix.winners.weights, abs=1e-14)
    for unit, endings in by_matrix.endings.items():
        assert by_blocks.endings[unit].chances_of(endings.outcomes) == approx(
            endings.chances, abs=1e-14
        )


@pytest.mark.parametrize("game", [lcr.Game(5, 4), lcr.Game(3, 2, lcr.BOXED, final_roll=True)])
def test_less_than_a_trillionth_is_left_out(game):
    for endings in lcr.solve(game).endings.values():
        assert 0 < 1 - endings.weights.sum() < 1e-12


def test_solving_for_turns_alone_changes_nothing_else():
    whole, part = lcr.solve(lcr.Game(4)), solve_turns(lcr.Game(4))
    assert (part.endings, part.winners) == ({"turns": whole.endings["turns"]}, whole.winners)
    assert "Mean turns" in str(part)
    assert {row[0] for row in part.table().rows()} == {"turns"}
    with pytest.raises(InputError, match="does not count rolls"):
        part.length("rolls")


@pytest.mark.slow
def test_seven_players_are_within_the_default_limit():
    shares = []
    result = lcr.solve(lcr.Game(7), progress=shares.append)
    means = (result.mean_turns, result.mean_rolls, result.mean_center)
    assert means == approx((30.9731968244, 26.2093831590, 19.3944108826), abs=3e-10)
    assert result.best_seats == (5,)
    assert result.wins[5] == approx(0.1626378999, abs=1e-10)
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_the_shape_of_the_riddlers_game():
    turns = lcr.solve(lcr.Game(6)).length("turns")
    assert turns.deviation() == approx(6.48418, abs=1e-5)
    assert turns.skewness() == approx(0.657, abs=1e-3)
    assert (turns.mode(), turns.quantile(0.5)) == (23, 24)
    assert turns.above(39) == approx(0.0237839, abs=1e-7)


def test_a_single_holder_has_already_won():
    result = lcr.solve(lcr.Game(3, (0, 4, 0), lcr.BOXED, pot=5))
    assert (result.mean_turns, result.wins, result.fair_split) == (0, (0, 1, 0), (0, 9, 0))


def test_a_single_holder_must_still_make_the_final_roll():
    game = lcr.Game(2, (1, 0), lcr.Die(0, 0, 1, 3), final_roll=True, pot=7)
    result = lcr.solve(game)
    assert (*result.wins, result.rollover) == approx((0.75, 0, 0.25))
    assert result.fair_split == approx((7, 1))
    assert result.gains == approx((5, 0))


def test_gains_cancel_out_and_the_split_shares_every_bill():
    result = lcr.solve(lcr.Game(4, (5, 0, 2, 1), lcr.BOXED, pot=4))
    assert sum(result.gains) == approx(4)
    assert sum(result.fair_split) == approx(12)


def test_correlation_is_that_of_the_joint_table():
    result = lcr.solve(lcr.Game(4))
    length, center, chances = result.joint("rolls")
    covariance = np.cov(length, center, aweights=chances, ddof=0)
    assert result.correlation("rolls") == approx(
        covariance[0, 1] / np.sqrt(covariance.diagonal().prod())
    )
    assert lcr.solve(lcr.Game(2)).correlation("turns") is None


def test_an_oversized_game_is_refused_with_its_state_count():
    with pytest.raises(InputError, match=r"10,518,300 states.*limit is 1,200,000"):
        lcr.solve(lcr.Game(8))


def test_the_caller_sets_the_limit():
    with pytest.raises(InputError, match="220 states"):
        lcr.solve(lcr.Game(3), max_states=219)
    assert lcr.solve(lcr.Game(3), max_states=220).mean_turns == approx(6.8726918092)
    cost.check_solvable(lcr.Game(8), 11_000_000)


def test_a_game_with_few_states_may_still_be_too_slow():
    with pytest.raises(InputError, match="takes the work of"):
        lcr.solve(lcr.Game(7, die=lcr.Die(50, 50, 1, 50), max_dice=1))


@pytest.mark.parametrize(("players", "most"), [(2, 5), (3, 4), (4, 6), (7, 3), (5, 0)])
def test_positions_are_numbered_without_gaps_or_repeats(players, most):
    layout = Layout(players, most)
    positions = layout.positions()
    assert len({tuple(column) for column in positions.T.tolist()}) == layout.size
    assert positions.sum(axis=0).max() == most
    assert layout.index(positions).tolist() == list(range(layout.size))
    turned = np.roll(positions, -1, axis=0)
    assert positions[:, layout.index(turned)].tolist() == turned.tolist()
