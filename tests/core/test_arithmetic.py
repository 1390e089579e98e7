"""Estimates behave like numbers, and distributions like dice."""

import operator
from fractions import Fraction
from math import inf, sqrt

import numpy as np
import pytest
from pytest import approx

from simcore import Estimate, InputError
from simcore.dice import Distribution, parse
from tests.core.samples import pairs

LOPSIDED = Estimate(4.0, 1.0, 2.0, 8.0)
D6, D8 = parse("d6"), parse("d8")


def test_an_estimate_formats_as_its_value():
    share = Estimate.of_share(256, 1000)
    assert (f"{share:.2f}", f"{share:.1%}", round(share, 1), round(share)) == (
        "0.26",
        "25.6%",
        0.3,
        0,
    )
    assert f"{share}" == "0.256 (95%: 0.229 to 0.284)"
    assert repr(Estimate(3, inf, 1, inf)) == "3 (95%: 1 to inf)"


def test_an_estimate_is_ordered_by_its_value():
    comparisons = (operator.lt, operator.le, operator.gt, operator.ge)
    for compare in comparisons:
        for other in (3, 4, Fraction(9, 2)):
            assert compare(LOPSIDED, other) == compare(4, other)
            assert compare(other, LOPSIDED) == compare(other, 4)
            assert compare(LOPSIDED, Estimate(float(other), 9, -9, 9)) == compare(4, other)
    assert [number in LOPSIDED for number in (1.9, 2, 8, 8.1)] == [False, True, True, False]


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (LOPSIDED + 1, (5, 1, 3, 9)),
        (np.float64(1) + LOPSIDED, (5, 1, 3, 9)),
        (LOPSIDED - Fraction(1, 2), (3.5, 1, 1.5, 7.5)),
        (10 - LOPSIDED, (6, 1, 2, 8)),
        (-2 * LOPSIDED, (-8, 2, -16, -4)),
        (LOPSIDED / -2, (-2, 0.5, -4, -1)),
        (8 / LOPSIDED, (2, 0.5, 1, 4)),
        (abs(-LOPSIDED), (4, 1, 2, 8)),
        (abs(LOPSIDED - 5), (1, 1, 0, 3)),
        (LOPSIDED + LOPSIDED, (8, sqrt(2), 8 - sqrt(8), 8 + sqrt(32))),
        (LOPSIDED - LOPSIDED, (0, sqrt(2), -sqrt(20), sqrt(20))),
        (LOPSIDED * Estimate.certain(3), (12, 3, 6, 24)),
        (Estimate.certain(3) * LOPSIDED, (12, 3, 6, 24)),
        (Estimate.certain(8) / LOPSIDED, (2, 0.5, 1, 4)),
        (1 / (LOPSIDED - 3), (1, 1, -inf, inf)),
        (LOPSIDED / (LOPSIDED - 3), (4, sqrt(17), -inf, inf)),
        (Estimate.certain(0) / (LOPSIDED - 3), (0, 0, -inf, inf)),
        (Estimate(3, inf, 1, inf) * 0, (0, 0, 0, 0)),
        (Estimate.certain(inf) + LOPSIDED, (inf, 0, inf, inf)),
    ],
)
def test_estimate_arithmetic(result, expected):
    assert (result.value, result.error, result.low, result.high) == approx(expected)


@pytest.mark.parametrize("combine", [operator.add, operator.sub, operator.mul, operator.truediv])
def test_combined_intervals_hold_the_truth(combine):
    hits = np.random.default_rng(1).binomial(400, [0.3, 0.6], (1000, 2)).tolist()
    shares = ([Estimate.of_share(count, 400) for count in pair] for pair in hits)
    assert 930 < sum(combine(0.3, 0.6) in combine(*pair) for pair in shares) < 985


@pytest.mark.parametrize(
    ("roll", "notation"),
    [
        (D6 + D8, "d6+d8"),
        (D6 - D8, "d6-d8"),
        (10 - D6, "10-d6"),
        (D6 - 2, "d6-2"),
        (-D6, "-d6"),
        (3 * D6, "3*d6"),
        (D6 * 0, "0"),
        (sum([D6] * 3), "3d6"),
        (parse("2d6").map(lambda total: total // 7), "d{0,0,0,0,0,1,1,1,1,1,1,1}"),
        (D6.map(lambda face: face > 4), "d{0,0,1}"),
    ],
)
def test_dice_arithmetic(roll, notation):
    assert roll == parse(notation)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: D6 * 0.5, "whole number"),
        (lambda: D6 * D6, "whole number"),
        (lambda: D6 + "d6", "whole number"),
        (lambda: D6 * 10**9, "too large: a total"),
        (lambda: parse("d9999") + parse("d9999"), "too large: .* seconds"),
        (lambda: parse("d300") * 1000 + parse("d300"), "too large: .* 90,000 totals"),
        (lambda: D6.map(lambda face: face / 2), "1 became 0.5"),
        (lambda: D6.map(lambda face: 10**10), "outcome"),
        (lambda: sum([Distribution({0: 1, 1: 10**600})] * 2), "too large: .* 1,200 digits"),
        (lambda: D6.map(2), "function"),
    ],
)
def test_dice_arithmetic_keeps_to_the_limits(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_both_kinds_of_distribution_answer_to_the_same_words():
    roll = Distribution({1: 1, 2: 5, 4: 2, 9: 2})
    for each in (roll, roll.histogram()):
        assert (each.outcomes, each.values.tolist()) == ((1, 2, 4, 9), [1, 2, 4, 9])
        assert each.chances == approx([0.1, 0.5, 0.2, 0.2])
        assert (each.lowest, each.highest, each.mode(), each.likeliest()) == (1, 9, 2, (2, 2))
        asked = (
            each.chance(2),
            each.probability(2),
            each.above(2),
            each.at_least(2),
            each.at_most(2),
        )
        assert list(map(float, asked)) == approx([0.5, 0.5, 0.4, 0.9, 0.6])
        assert (each.quantile(0.6), float(dict(each.items())[4])) == approx((2, 0.2))
    assert roll.skewness() == approx(roll.histogram().skewness())


def test_counting_games():
    roll, counts = pairs()["distribution"]
    assert counts.games == 2000
    assert roll.mean in counts.mean()


@pytest.mark.parametrize(
    ("power", "expected"),
    [
        (2, (16, 4, 0, 81)),
        (3, (64, 24, -1, 729)),
        (0.5, (2, 0.125, 0, 3)),
        (0, (1, 0, 1, 1)),
        (-1, (0.25, 0.5 / 16, float("-inf"), float("inf"))),
    ],
)
def test_a_power_of_an_estimate(power, expected):
    assert Estimate(4, 0.5, -1, 9) ** power == Estimate(*expected)
