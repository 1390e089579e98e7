from fractions import Fraction

import pytest

from simcore import formats
from simcore.estimate import Estimate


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


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (Fraction(1), "100%"), (1e-9, "<0.1%"), (1 - Fraction(1, 10**40), ">99.9%")],
)
def test_nearly_certain_is_not_certain(chance, text):
    assert formats.percent(chance) == text


def test_exact_numbers_of_any_size():
    assert formats.significant(Fraction(-1337017, 2**31), 4) == "−0.0006226"
    assert formats.significant(Fraction(1, 3 * 10**400), 2) == "3.3 × 10⁻⁴⁰¹"
    assert formats.significant(49_098_817, 2) == "49,000,000"
    assert formats.decimal(Fraction("3.5"), 2) == "3.50"
    assert formats.decimal(Fraction(1000)) == "1000"
    assert formats.decimal(Fraction("1e-20")) == "0." + "0" * 19 + "1"
