"""Figures as text, with no more digits than are known."""

from collections.abc import Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from math import floor, isfinite, log10

from simcore.estimate import Estimate, Measure

_LONGEST_INTEGER = 12


def number(value: Measure, decimals: int = 2, signed: bool = False) -> str:
    """A figure. An estimate is cut to the digits that its interval supports."""
    text = f"{float(value):{'+' if signed else ''}z,.{_known_decimals(value, decimals)}f}"
    return text.replace("-", "−")


def percent(chance: Measure, decimals: int = 1) -> str:
    """A chance. One that is merely close to 0% or 100% is never shown as either."""
    points = chance * 100
    decimals = _known_decimals(points, decimals)
    step = 10.0**-decimals
    if 0 < _point(points) < step / 2:
        return f"<{step:.{decimals}f}%"
    if 0 < 100 - _point(points) < step / 2:
        return f">{100 - step:.{decimals}f}%"
    return (
        f"{float(points):.0f}%" if _point(points) in (0, 100) else f"{float(points):.{decimals}f}%"
    )


def margin(estimate: Estimate, decimals: int, unit: str = "") -> str:
    """The 95% margin, such as "± 0.13". With the unit "%", the estimate is a chance."""
    size = estimate.margin * (100 if unit == "%" else 1)
    # A second digit is given only if the figure itself goes that far.
    shown = min(_decimals_of(size), max(decimals, _decimals_of(2 * size)))
    return f"± {size:,.{shown}f}{unit}"


def with_margin(value: Measure, decimals: int = 2, unit: str = "", signed: bool = False) -> str:
    """A number or (with the unit "%") a chance, followed by its margin if it is simulated."""
    text = percent(value, decimals) if unit == "%" else number(value, decimals, signed)
    return f"{text} {margin(value, decimals, unit)}" if isinstance(value, Estimate) else text


def significant(value: Fraction | int, digits: int = 3) -> str:
    """An exact number to a few significant digits, however small or large it is."""
    with localcontext(prec=digits):
        rounded = (Decimal(value.numerator) / Decimal(value.denominator)).normalize()
    if -10 < rounded.adjusted() < _LONGEST_INTEGER:
        return f"{rounded:,f}".replace("-", "−")
    digits_text, power = f"{rounded:e}".split("e")
    raised = str(int(power)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{digits_text} × 10{raised}".replace("-", "−")


def decimal(value: Fraction, at_least: int = 0) -> str:
    """A fraction that was typed as a decimal, written out whole."""
    with localcontext(prec=100):
        exact = (Decimal(value.numerator) / Decimal(value.denominator)).normalize()
    return f"{exact:.{max(at_least, -int(exact.as_tuple().exponent))}f}"


def latex_fraction(value: Fraction) -> str:
    """A typeset fraction. Long numbers keep their two ends and state their length."""
    sign, top, bottom = "-" * (value < 0), abs(value.numerator), value.denominator
    if bottom == 1:
        return sign + _latex_integer(top)
    return rf"{sign}\frac{{{_latex_integer(top)}}}{{{_latex_integer(bottom)}}}"


def span(low: float, high: float) -> str:
    return number(low, 0) if low == high else f"{number(low, 0)} to {number(high, 0)}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listing(words: Sequence[str], joiner: str = "and") -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def _latex_integer(value: int) -> str:
    digits = str(value)
    if len(digits) <= _LONGEST_INTEGER:
        return digits
    return rf"{digits[:4]}\ldots{digits[-3:]}\,\scriptstyle\text{{({len(digits)} digits)}}"


def _point(value: Measure) -> float | Fraction:
    return value.value if isinstance(value, Estimate) else value


def _known_decimals(value: Measure, most: int) -> int:
    if isinstance(value, Estimate) and value.margin:
        return min(most, _decimals_of(value.margin))
    return most


def _decimals_of(margin: float) -> int:
    """Enough for one digit of a margin, or two if the first is a 1."""
    return max(0, -floor(log10(margin / 2))) if margin and isfinite(margin) else 0
