from fractions import Fraction
from math import inf

import pytest

from simcore.stats import formats
from simcore.stats.estimate import Estimate


def estimate(value, margin):
    return Estimate(value, margin / 2, value - margin, value + margin)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (estimate(24.7531, 0.127), "24.75 ± 0.13"),
        (estimate(24.7531, 0.42), "24.8 ± 0.4"),
        (estimate(1770.87, 12.9), "1,771 ± 13"),
        (estimate(24.7531, 0.004), "24.75 ± 0.004"),
        (estimate(16.2612, 0.0196), "16.26 ± 0.02"),
        (-0.0001, "0.00"),
        (Fraction(-7, 2), "−3.50"),
    ],
)
def test_no_more_digits_than_are_known(value, text):
    assert formats.with_margin(value) == text


def test_zero_has_no_sign():
    signed = [formats.number(value, signed=True) for value in (0, 0.004, 0.006, -0.004, -1)]
    assert signed == ["0.00", "0.00", "+0.01", "0.00", "−1.00"]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Fraction(-7, 2), r"= -\frac{7}{2}"),
        (Fraction(3), "= 3"),
        (Fraction(10**17, 3 * 10**17 + 1), r"\approx 0.3333333"),
        (Fraction(-2, 3 * 10**400), r"\approx -6.666667 \times 10^{-401}"),
    ],
)
def test_only_a_short_fraction_is_typeset_as_one(value, text):
    assert formats.latex_equals(value) == text


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (Fraction(1), "100%"), (1e-9, "<0.1%"), (1 - Fraction(1, 10**40), ">99.9%")],
)
def test_nearly_certain_is_not_certain(chance, text):
    assert formats.percent(chance) == text


@pytest.mark.parametrize(
    ("value", "decimals", "unit", "text"),
    [
        (Estimate(0, 0, 0, 1.43), 2, "", "0.0 (0.0 to 1.5)"),
        (Estimate(24, 0.3, 24, 25), 0, "", "24 (24 to 25)"),
        (Estimate(48, inf, 45, inf), 0, "", "48 (at least 45)"),
        (Estimate(9, inf, -inf, 11.2), 1, "", "9 (at most 12)"),
        (Estimate(3, inf, -inf, inf), 2, "", "3 (margin unknown)"),
        (Estimate.of_share(0, 100), 1, "%", "0% (0% to 5%)"),
        (Estimate.of_share(10_000, 10_000), 2, "%", "100% (99.95% to 100.00%)"),
    ],
)
def test_lopsided_and_open_intervals(value, decimals, unit, text):
    assert formats.with_margin(value, decimals, unit) == text


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (Fraction("-19996.5006"), 4, "−19,996.5"),
        (Fraction("19999.97"), 4, "20,000.0"),
        (20_000, 2, "20,000"),
        (Fraction(7, 2), 4, "3.5"),
        (Fraction(10, 3), 4, "3.333"),
    ],
)
def test_an_exact_figure_keeps_its_whole_digits(value, digits, text):
    assert formats.significant(value, digits) == text


def test_rough_figures_have_no_exponent_at_ordinary_sizes():
    assert [formats.roughly(value) for value in (141.7, 0.00123, 0.0)] == ["140", "0.0012", "0"]


def test_exact_numbers_of_any_size():
    assert formats.significant(Fraction(-1337017, 2**31), 4) == "−0.0006226"
    assert formats.significant(Fraction(1, 3 * 10**400), 2) == "3.3 × 10⁻⁴⁰¹"
    assert formats.roughly(49_098_817) == "49,000,000"
    assert formats.decimal(Fraction("3.5"), 2) == "3.50"
    assert formats.decimal(Fraction(1000)) == "1000"
    assert formats.decimal(Fraction("1e-20")) == "0." + "0" * 19 + "1"


def test_repeated_labels_are_numbered():
    labels = ["a", "b", "a", "a (2)", "a"]
    assert formats.distinct(labels) == ["a", "b", "a (2)", "a (2) (1)", "a (3)"]
    assert formats.distinct(labels, by_position=True) == ["a", "b", "a (3)", "a (2)", "a (5)"]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0"),
        (0.12345, "0.123"),
        (-42.0, "−42"),
        (1554, "1.55k"),
        (999_999, "1M"),
        (3e18, "3e18"),
    ],
)
def test_compact(value, text):
    assert formats.compact(value) == text
