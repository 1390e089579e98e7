"""A game's answers as sentences."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import floor, isinf, isnan, log10

from simcore import custom, formats
from simcore.estimate import Measure
from simcore.web import text

_DIGITS = 7
_LONGEST_FRACTION = 45  # characters, which is a line on a phone
_MOST_STRINGS = 4
_MOST_DECIMALS = 4


def never_ends(exact: custom.Solution) -> bool:
    """Whether no game ends, as far as the error bound can tell."""
    return exact.never + exact.error >= 1


def exact_answer(exact: custom.Solution, fractions: Mapping[str, Fraction | None]) -> str:
    """A line for each result."""
    if never_ends(exact):
        return "**This game never ends.**"
    lines = [_exact_line(exact, name, fractions[name]) for name in exact.game.results]
    opening = "With best play, " if exact.game.has_choices else ""
    return opening + "  \n".join(lines)


def simulated_answer(simulated: custom.Simulation) -> str:
    """The same, with intervals."""
    return "  \n".join(_simulated_line(simulated, name) for name in simulated.game.results)


def conditions(exact: custom.Solution) -> Iterator[str]:
    """Which games the figures leave out."""
    if exact.left_out:
        share = _chance(exact.left_out, exact.error)
        yield f"{share} of games return `None`. The figures are for the rest."
    if exact.never and not never_ends(exact):
        share = _chance(exact.never, exact.error)
        yield f"**{share} of games never end.** The chances are for those that do."


def games_counted(simulated: custom.Simulation) -> str:
    """How many games a simulation's figures rest on, and what became of the others."""
    words = f"Of {formats.counted(simulated.games, 'simulated game')}, {simulated.counted:,} count."
    if simulated.left_out:
        words += f" {simulated.left_out:,} returned `None`."
    if simulated.cut_off:
        words += f" **{simulated.cut_off:,} ran too long and were cut off,** so the simulation"
        words += " leans towards short games."
    return words


def _exact_line(exact: custom.Solution, name: str, fraction: Fraction | None) -> str:
    if exact.kind(name) == "label":
        chances = exact.labels(name)
        return _strings(
            name, chances, {s: _chance(c, exact.label_error) for s, c in chances.items()}
        )
    mean, subject = exact.mean(name), text.quote(name)
    if isnan(mean):
        return f"{subject} has **no mean**."
    if isinf(mean):
        return f"{subject} has an **infinite** mean."
    has_fraction = fraction is not None and fraction.denominator > 1
    is_short = has_fraction and len(str(fraction)) <= _LONGEST_FRACTION
    also = f" ({fraction})".replace("-", "−") if is_short else ""
    if exact.kind(name) == "truth":
        return f"{subject} is true **{_chance(mean, exact.mean_error(name))}** of the time{also}."
    return f"{subject} averages **{exact.mean_text(name, _DIGITS)}**{also}."


def _simulated_line(simulated: custom.Simulation, name: str) -> str:
    if simulated.kind(name) == "label":
        chances = {v: c for v, c in simulated.chances(name).items() if isinstance(v, str)}
        return _strings(name, chances, {s: formats.chance(c) for s, c in chances.items()})
    if simulated.kind(name) == "truth":
        return f"{text.quote(name)} is true **{formats.chance(simulated.mean(name))}** of the time."
    return f"{text.quote(name)} averages **{formats.with_margin(simulated.mean(name), 4)}**."


def _strings(name: str, chances: Mapping[str, Measure], written: Mapping[str, str]) -> str:
    likeliest = sorted(chances, key=lambda string: -float(chances[string]))[:_MOST_STRINGS]
    parts = [f"{text.quote(string)} **{written[string]}**" for string in likeliest]
    return f"{text.quote(name)} is {formats.listing(parts)} of the time."


def _chance(chance: float, error: float) -> str:
    """With as many decimals as its error allows, and no zeros at its end."""
    certain = floor(-log10(200 * error)) if error else _MOST_DECIMALS
    written = formats.percent(chance, min(max(certain, 0), _MOST_DECIMALS))
    return written[:-1].rstrip("0").rstrip(".") + "%" if "." in written else written
