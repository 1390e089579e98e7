"""The charts that any puzzle can use draw what they are given."""

from fractions import Fraction
from math import sqrt

import numpy as np
from pytest import approx

import simcore
from simcore import dice, markov
from simcore.charts import style
from simcore.charts.shared import chains
from tests.core.samples import pairs, results, ruin
from tests.core.traces import assert_draws, assert_same, named

FACES = range(1, 7)


def test_a_distribution_a_histogram_and_a_quantity():
    chances, counts = [Fraction(2 * n - 1, 36) for n in FACES], pairs()["histogram"][1]
    for name in ("distribution", "histogram", "quantity"):
        exact, simulated = pairs()[name]
        for figure in (simcore.plot(exact), simcore.plot(exact, simulated)):
            assert_draws(named(figure)["Exact"], FACES, chances)
        for figure in (simcore.plot(simulated), simcore.plot(exact, simulated)):
            assert_draws(named(figure)["Simulated"], FACES, list(map(counts.chance, FACES)))
    assert (figure.layout.title.text, figure.layout.xaxis.title.text) == ("Best of two", "Pips")


def test_a_wide_distribution_is_binned():
    figure = simcore.plot(dice.parse("d999"))
    assert_draws(figure.data[0], range(2, 1000, 3), [1 / 333] * 333)
    assert figure.layout.xaxis.title.text == "Value (3 to a bar)"


def test_an_estimate():
    estimate = results()["estimate"]
    assert_draws(simcore.plot(estimate).data[0], ["Estimate"], [estimate])


def test_endings():
    moves = {"start": ["win", "lose", "lose", "a", "a", "a"], "a": ["b"], "b": ["a"]}
    chain = markov.Chain("start", lambda state: moves.get(state, [state]))
    played, labels = chain.simulate(500), ["lose", "win", "Never ends"]
    exact, simulated = simcore.plot(chain.solve(), played).data
    assert_draws(exact, labels, [2 / 6, 1 / 6, 3 / 6])
    assert_draws(simulated, labels, [played.endings["lose"], played.endings["win"], played.never])
    assert exact.marker.color == style.EXACT_COLOUR
    assert simulated.marker.color == style.pale(style.SIMULATED_COLOUR)


def test_the_matrix_of_a_chain():
    (cells,) = chains.matrix(ruin().states, ruin().matrix).data
    assert cells.x == cells.y == tuple("01234")
    assert_same(np.nan_to_num(cells.z), ruin().matrix)
    assert (cells.text[2][1], cells.text[1][2]) == (".67", ".33")


def test_the_diagram_of_a_chain():
    chain = ruin()
    figure = simcore.plot(chain)
    moves = [tuple(map(int, text.split(" → "))) for text in figure.data[1].text]
    assert sorted(moves) == [(source, target) for source, target, _ in chain.table().rows()]
    assert len(figure.frames) == 21
    for turn, frame in enumerate(figure.frames):
        arrows, nodes, _ = frame.data
        chances = chain.after(turn)
        flows = [chances[source] * chain.matrix[target, source] for source, target in moves]
        assert arrows.marker.size == approx([6 + 40 * sqrt(flow) for flow in flows], abs=0.5)
        assert nodes.marker.size == approx([30 + 30 * sqrt(p) for p in chances.values()], abs=0.5)


def test_states_without_room_share_a_node():
    chain = markov.Chain(0, lambda state: {n: n for n in range(1, 21)})
    figure = simcore.plot(chain)
    assert figure.data[2].text == ("0", *map(str, range(10, 21)), "rest")
    assert figure.frames[1].data[2].text[-1] == "21.4%"  # 1 + 2 + ... + 9, out of 210


def test_states_that_print_alike_keep_their_own_names():
    assert style.distinct_names([1, "1"]) == ["1", "1 (2)"]


def test_arrows_point_the_way_that_play_moves():
    figure = simcore.plot(markov.Chain(0, lambda state: [1]))  # from the top to the bottom
    arrows = figure.data[1]
    assert abs(arrows.marker.angle[arrows.text.index("0 → 1")]) == 180


def test_the_matrix_says_which_way_to_read_it():
    layout = chains.matrix(ruin().states, ruin().matrix).layout
    assert (layout.xaxis.title.text, layout.yaxis.title.text) == ("From state", "To state")


def test_only_the_least_likely_endings_are_left_out():
    chain = markov.Chain(0, lambda state: [state] if state else {n: n for n in range(1, 31)})
    assert simcore.plot(chain.solve()).data[0].x == tuple(map(str, range(7, 31)))


def test_a_simulated_mean_has_its_margin_in_the_legend():
    exact, simulated = pairs()["histogram"]
    assert " ± " in simcore.plot(simulated).layout.shapes[0].name
    assert simcore.plot(exact, simulated).layout.shapes[0].name == "Mean 4.47"
