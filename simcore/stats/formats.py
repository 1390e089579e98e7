"""Figures as text, with no more digits than are known."""

from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from math import ceil, floor, isfinite, isinf, log10
from typing import TypeGuard

from simcore.stats.estimate import Estimate, Measure, value_of

_LONGEST_INTEGER = 12
_MOST_DECIMALS = 30
_LOPSIDED = 2  # an interval with one arm over this many times the other is given by its ends


def number(value: Measure, decimals: int = 2, signed: bool = False) -> str:
    """A figure. An estimate is cut to the digits that its interval supports."""
    decimals = _known_decimals(value, decimals)
    plus = "+" if signed and round(float(value), decimals) > 0 else ""
    return f"{plus}{float(value):z,.{decimals}f}".replace("-", "−")


def percent(chance: Measure, decimals: int = 1) -> str:
    """A chance. One that is merely close to 0% or 100% is never shown as either."""
    points = chance * 100
    decimals = _known_decimals(points, decimals)
    step = 10.0**-decimals
    if value_of(points) in (0, 100):
        return f"{float(points):.0f}%"
    text = f"{float(points):z.{decimals}f}"
    if float(text) == 0:
        return f"<{step:.{decimals}f}%"
    if float(text) == 100:
        return f">{100 - step:.{decimals}f}%"
    return f"{text}%"


def margin(estimate: Estimate, decimals: int, unit: str = "") -> str:
    """The 95% interval, as "± 0.13", "0.0 to 1.4" or "at least 45". A chance has the unit "%"."""
    if unit == "%":
        estimate *= 100
    if isinf(estimate.margin):
        return _open_interval(estimate, decimals, unit)
    size = estimate.margin
    # A second digit is given only if the figure itself goes that far.
    shown = min(_decimals_of(size), max(decimals, _decimals_of(2 * size)))
    if _is_balanced(estimate):
        return f"± {size:,.{shown}f}{unit}"
    if estimate.low % 1 == estimate.high % 1 == 0:
        shown = min(shown, decimals)
    return (
        f"{_rounded_down(estimate.low, shown)}{unit} to {_rounded_up(estimate.high, shown)}{unit}"
    )


def with_margin(value: Measure, decimals: int = 2, unit: str = "", signed: bool = False) -> str:
    """A number or (with the unit "%") a chance, followed by its interval if it is simulated."""
    text = percent(value, decimals) if unit == "%" else number(value, decimals, signed)
    if not isinstance(value, Estimate):
        return text
    interval = margin(value, decimals, unit)
    return f"{text} {interval}" if interval.startswith("±") else f"{text} ({interval})"


def chance(value: Measure) -> str:
    """A chance as a printed result gives it, with its interval if it is simulated."""
    return with_margin(value, 2, "%")


def significant(value: Fraction | float, digits: int = 3) -> str:
    """An exact number to a few significant digits, but never short of its units and tenths."""
    size = abs(Fraction(value))
    if not 1 <= size < 10**_LONGEST_INTEGER:
        return roughly(value, digits)
    decimals = max(1, digits - len(str(floor(size))))
    text = number(value, decimals)
    # Trailing zeros stay only as a sign that more digits follow.
    return text.rstrip("0").rstrip(".") if round(size, decimals) == size else text


def rounded(value: Fraction | float, digits: int) -> Decimal:
    """To so many significant digits, however large or small it is."""
    numerator, denominator = Fraction(value).as_integer_ratio()
    with localcontext(prec=digits):
        return (Decimal(numerator) / Decimal(denominator)).normalize()


def roughly(value: Fraction | float, digits: int = 2) -> str:
    """A number of any size, rounded to significant digits. It belongs after the word "about"."""
    near = rounded(value, digits)
    if _is_written_out(near):
        return f"{near:,f}".replace("-", "−")
    digits_text, power = f"{near:e}".split("e")
    raised = str(int(power)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{digits_text} × 10{raised}".replace("-", "−")


def compact(value: float) -> str:
    """A number in about five characters, such as "0.25", "1.55k" or "3e18"."""
    size = float(f"{abs(value):.3g}")
    if size >= 1e15 or 0 < size < 0.001:
        digit, power = f"{value:.0e}".split("e")
        return f"{digit}e{int(power)}".replace("-", "−")
    if size < 1:
        return roughly(round(value, 3), 3)
    thousands = floor(log10(size)) // 3
    return roughly(value / 1000**thousands, 3) + ("", "k", "M", "B", "T")[thousands]


def decimal(value: Fraction, at_least: int = 0) -> str:
    """A number written out whole: as a decimal if that ends, and otherwise as in "10/3"."""
    if 10**_MOST_DECIMALS % value.denominator:
        return f"{value.numerator}/{value.denominator}"
    exact = rounded(value, 100)
    return f"{exact:.{max(at_least, -int(exact.as_tuple().exponent))}f}"


def is_short_fraction(value: Fraction | float) -> TypeGuard[Fraction]:
    """Whether a number is a fraction that can be read at a glance."""
    return (
        isinstance(value, Fraction)
        and max(abs(value.numerator), value.denominator) < 10**_LONGEST_INTEGER
    )


def latex(value: Fraction) -> str:
    """A typeset fraction, or a rounded decimal if the fraction is too long to read."""
    if not is_short_fraction(value):
        return latex_decimal(value)
    if value.denominator == 1:
        return str(value)
    return rf"{'-' if value < 0 else ''}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"


def latex_equals(value: Fraction) -> str:
    """The same, after the sign that says whether it is rounded."""
    return ("= " if is_short_fraction(value) else r"\approx ") + latex(value)


def latex_decimal(value: Fraction, digits: int = 7) -> str:
    """A typeset number of any size, rounded to significant digits."""
    near = rounded(value, digits)
    if _is_written_out(near):
        return f"{near:f}"
    leading, power = f"{near:e}".split("e")
    return rf"{leading} \times 10^{{{int(power)}}}"


def span(low: float, high: float) -> str:
    """A range of whole numbers: "3 to 7", or "3" if its ends are equal."""
    return number(low, 0) if low == high else f"{number(low, 0)} to {number(high, 0)}"


def counted(count: int, noun: str) -> str:
    """A count with its noun: "1 game" or "1,000 games"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listing(words: Sequence[str], joiner: str = "and") -> str:
    """Words as a phrase: "a, b and c"."""
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def distinct(labels: Iterable[str], *, by_position: bool = False) -> list[str]:
    """Labels with a number after each repeat: how often it has come, or its position among all."""
    uses: Counter[str] = Counter()
    names: dict[str, None] = {}
    for position, label in enumerate(labels, start=1):
        uses[label] += 1
        name = label
        while name in names:  # a numbered label may itself be taken
            name = f"{name} ({position if by_position else uses[label]})"
        names[name] = None
    return list(names)


def _is_written_out(value: Decimal) -> bool:
    """As opposed to having a power of ten."""
    return -10 < value.adjusted() < _LONGEST_INTEGER


def _is_balanced(estimate: Estimate) -> bool:
    shorter_arm = min(estimate.high - estimate.value, estimate.value - estimate.low)
    return estimate.margin <= _LOPSIDED * shorter_arm


def _open_interval(estimate: Estimate, decimals: int, unit: str) -> str:
    shown = _known_decimals(estimate, decimals)
    if isfinite(estimate.low):
        return f"at least {_rounded_down(estimate.low, shown)}{unit}"
    if isfinite(estimate.high):
        return f"at most {_rounded_up(estimate.high, shown)}{unit}"
    return "margin unknown"


def _rounded_down(end: float, decimals: int) -> str:
    return number(floor(_in_steps(end, decimals)) / 10**decimals, decimals)


def _rounded_up(end: float, decimals: int) -> str:
    return number(ceil(_in_steps(end, decimals)) / 10**decimals, decimals)


def _in_steps(end: float, decimals: int) -> float:
    """In units of the last digit shown, without the float noise that would add a step."""
    return round(end * 10.0**decimals, 6)


def _known_decimals(value: Measure, most: int) -> int:
    if isinstance(value, Estimate) and value.margin:
        return min(most, _decimals_of(value.margin))
    return most


def _decimals_of(margin: float) -> int:
    """Enough for one digit of a margin, or two if the first is a 1."""
    return max(0, -floor(log10(margin / 2))) if margin and isfinite(margin) else 0
