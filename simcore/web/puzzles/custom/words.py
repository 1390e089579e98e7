"""A game's answers as sentences."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from math import floor, isinf, isnan, log10

from simcore import custom, formats
from simcore.histogram import M
from simcore.web import text

_LONGEST_NAME = 30
_LONGEST_FRACTION = 45  # characters, which is a line on a phone
_MOST_STRINGS = 4
_MOST_DECIMALS, _DECIMALS_IN_A_LIST = 6, 2


def never_ends(exact: custom.Solution) -> bool:
    """Whether no game ends, as far as the error bound can tell."""
    return exact.never + exact.error >= 1


def exact_answer(exact: custom.Solution, fractions: Mapping[str, Fraction | None]) -> list[str]:
    """A line for each result, after one on any games that are left out."""
    if never_ends(exact):
        return ["**This game never ends.** Check that its loop has a way out."]
    first, *rest = (_exact_line(exact, name, fractions[name]) for name in exact.game.results)
    opening = "With best play, " if exact.game.has_choices else ""
    return [*_conditions(exact), opening + first, *rest]


def simulated_answer(simulated: custom.Simulation) -> list[str]:
    """A line for each result, with its interval."""
    return [_simulated_line(simulated, name) for name in simulated.game.results]


def games_not_counted(simulated: custom.Simulation) -> Iterator[str]:
    """What became of the games that a simulation's figures do not rest on."""
    games = formats.counted(simulated.games, "simulated game")
    if simulated.left_out:
        yield f"{simulated.left_out:,} of the {games} returned `None` or nothing."
    if simulated.cut_off:
        yield (
            f"**{simulated.cut_off:,} of the {games} ran too long and were cut off,** so the "
            "simulation leans towards short games."
        )


def _conditions(exact: custom.Solution) -> Iterator[str]:
    if exact.never:
        share = _chance(exact.never, exact.error)
        yield f"**{share} of games never end.** Chances are for those that do."
    if exact.left_out:
        share = _chance(exact.left_out, exact.error)
        yield f"**Leaving out the {share} of games** that return `None` or nothing:"


def _subject(game: custom.Game, name: str) -> str:
    """A result goes by its expression, unless that is too long to read as a name."""
    if len(name) <= _LONGEST_NAME:
        return text.quote(name)
    return "The result" if len(game.results) == 1 else f"Result {game.place_of(name) + 1}"


def _exact_line(exact: custom.Solution, name: str, fraction: Fraction | None) -> str:
    subject = _subject(exact.game, name)
    if exact.kind(name) == "label":
        write = partial(_chance, error=exact.label_error, most=_DECIMALS_IN_A_LIST)
        return _strings(subject, exact.labels(name), write)
    mean = exact.mean(name)
    if isnan(mean):
        return f"{subject} has **no mean**."
    if isinf(mean):
        return f"{subject} has an **infinite** mean."
    is_whole = fraction is not None and fraction.denominator == 1
    is_short = fraction is not None and _is_short(fraction)
    also = f" ({fraction})".replace("-", "−") if is_short and not is_whole else ""
    if exact.kind(name) == "truth":
        return f"{subject} is true **{_chance(mean, exact.mean_error(name))}** of the time{also}."
    written = f"{int(fraction or 0):,}".replace("-", "−") if is_whole else exact.mean_text(name)
    return f"{subject} averages **{written}**{also}."


def _is_short(fraction: Fraction) -> bool:
    # Its size is checked first, since Python refuses to write out a number of over 4,300 digits.
    return fraction.denominator < 10**_LONGEST_FRACTION and len(str(fraction)) <= _LONGEST_FRACTION


def _simulated_line(simulated: custom.Simulation, name: str) -> str:
    subject = _subject(simulated.game, name)
    if simulated.kind(name) == "label":
        chances = simulated.chances(name).items()
        strings = {value: chance for value, chance in chances if isinstance(value, str)}
        return _strings(subject, strings, formats.chance)
    if simulated.kind(name) == "truth":
        return f"{subject} is true **{formats.chance(simulated.mean(name))}** of the time."
    return f"{subject} averages **{formats.with_margin(simulated.mean(name), 4)}**."


def _strings(subject: str, chances: Mapping[str, M], write: Callable[[M], str]) -> str:
    likeliest = sorted(chances, key=lambda string: -float(chances[string]))[:_MOST_STRINGS]
    parts = [f"{text.quote(string)} in **{write(chances[string])}**" for string in likeliest]
    return f"{subject} is {formats.listing(parts)} of games."


def _chance(chance: float, error: float, most: int = _MOST_DECIMALS) -> str:
    """With as many decimals as its error allows, and no zeros at its end."""
    certain = floor(-log10(200 * error)) if error else most
    written = formats.percent(chance, min(max(certain, 0), most))
    return written[:-1].rstrip("0").rstrip(".") + "%" if "." in written else written
