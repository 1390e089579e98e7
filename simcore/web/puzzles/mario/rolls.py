"""What will I roll?"""

import re
from collections.abc import Iterator
from functools import partial
from typing import cast

import streamlit as st

from simcore import formats, mario
from simcore.charts.mario import rolls as charts
from simcore.dice import Distribution
from simcore.mario.comparison import comparing_seconds
from simcore.mario.racers import Racer, line_up
from simcore.mario.roll_simulation import rolling_seconds, simulate_rolls
from simcore.web import compute, display, text, widgets
from simcore.web.download import Download
from simcore.web.link import Link
from simcore.web.puzzles.mario import controls
from simcore.web.puzzles.mario.settings import DICE, THRESHOLD, VIEW, fault
from simcore.web.settings import GAMES, SEED

_COUNTS, _SIDES = (1, 10), (2, 20)  # on the sliders; more can be typed
_QUANTILES = (0.05, 0.25, 0.5, 0.75, 0.95)


def show(link: Link) -> Download:
    racers = _controls(link)
    dice = compute.long(
        mario.compare,
        link[DICE],
        seconds=comparing_seconds(racers),
        doing="Counting the ways",
        remedy="Use smaller dice.",
    )
    threshold, first = link[THRESHOLD], dice.rolls[0]
    names = list(map(text.label, dice.labels))
    chances = [formats.percent(roll.at_least(threshold)) for roll in dice.rolls]
    display.answer(
        f"With {names[0]}, you roll {threshold:,} or more **{chances[0]}** of the time.",
        display.chance(f"At least {threshold:,}", first.at_least(threshold)),
        display.chance(f"Exactly {threshold:,}", first.probability(threshold)),
        display.number("Mean", first.mean),
        display.number("Standard deviation", first.deviation),
    )
    _simulation(link, racers)
    with display.side_by_side():
        summed = ", ".join(f"{name}: {chance}" for name, chance in zip(names, chances, strict=True))
        display.chart(
            charts.totals(dice, threshold), display.EXACT, f"The coloured bars add up to {summed}."
        )
        with st.container(gap="xsmall"):
            widgets.choice(link, VIEW, label_visibility="collapsed")
            steadiest = min(range(len(names)), key=lambda place: dice.rolls[place].variance)
            display.chart(
                charts.curves(dice, cast(charts.View, link[VIEW]), threshold),
                display.EXACT,
                f"The least spread belongs to {names[steadiest]}.",
            )
        with st.container(gap="xsmall"):
            _summary(names, dice, racers)
        if len(names) > 1:
            display.chart(charts.head_to_head(dice), display.EXACT, _head_to_head(names, dice))
    return Download("mario_rolls", "dice,total,exactly,at_least,at_most", lambda: _rows(dice))


def _simulation(link: Link, racers: tuple[Racer, ...]) -> None:
    games = link[GAMES]
    thrown = compute.long(
        simulate_rolls,
        link[DICE][:1],
        games,
        link[SEED],
        seconds=rolling_seconds(racers[:1], games),
        doing=f"Throwing the dice {games:,} times",
        remedy="Reduce the games or the dice.",
    ).rolls[0]
    share = formats.with_margin(thrown.above(link[THRESHOLD] - 1), 1, "%")
    st.caption(
        f"A simulation of {games:,} throws gives {share}, and a mean of "
        f"{formats.with_margin(thrown.mean())} (95% intervals)."
    )


def _controls(link: Link) -> tuple[Racer, ...]:
    with st.container(gap="xsmall"):
        totals = [end for each in line_up(link[DICE], DICE.fewest) for end in each.bounds]
        with widgets.row(3, narrowest=105):
            _first_dice_sliders(link)
            widgets.slider(link, THRESHOLD, (min(*totals, max(totals) - 1), max(totals)))
        return controls.edit_dice(link, DICE, "Choose or type dice to compare")


def _first_dice_sliders(link: Link) -> None:
    """They rewrite the first dice, and show nothing while those are anything but plain NdS."""

    def count_and_sides() -> tuple[int, int] | None:
        first = controls.fields(link, DICE)[0].strip().lower()
        match = re.fullmatch(r"([1-9][0-9]?)?d([1-9][0-9]{0,2})", first)
        return (int(match[1] or 1), int(match[2])) if match and not fault(first) else None

    def change(place: int, number: int) -> None:
        count, sides = widgets.replaced(count_and_sides() or (1, 6), place, number)
        controls.retype(link, DICE, 0, f"{count}d{sides}")

    count, sides = count_and_sides() or (1, 2)
    resting = {} if count_and_sides() else {"disabled": True, "format": "–"}
    widgets.slide(link, "count", "Number of dice", count, _COUNTS, partial(change, 0), **resting)
    widgets.slide(link, "sides", "Sides", sides, _SIDES, partial(change, 1), **resting)


def _summary(names: list[str], dice: mario.Comparison, racers: tuple[Racer, ...]) -> None:
    st.markdown(f"**Mean, spread and quantiles** {display.EXACT}")
    header = ["Dice", "Mean", "Std. dev.", "Median", "Middle 50%", "Middle 90%"]
    display.table(header, map(_summary_row, dice.labels, dice.rolls))
    coins = [
        f"{name} {formats.number(each.mean_coins, signed=True)}"
        for name, each in zip(names, racers, strict=True)
        if each.mean_coins is not None
    ]
    if coins:
        st.caption(f"Coins per roll, on average: {', '.join(coins)}.")
    with widgets.fold("How each mean is worked out", "function"):
        st.markdown("Multiply each total by its chance, and add them up.")
        for name, roll in zip(names, dice.rolls, strict=True):
            st.markdown(f"{name}: ${_mean_as_sum(roll)}$")


def _summary_row(label: str, roll: Distribution) -> list[str]:
    q5, q25, median, q75, q95 = map(roll.quantile, _QUANTILES)
    mean, deviation = formats.number(roll.mean), formats.number(roll.deviation)
    return [
        label,
        mean,
        deviation,
        formats.number(median, 0),
        formats.span(q25, q75),
        formats.span(q5, q95),
    ]


def _mean_as_sum(roll: Distribution) -> str:
    def term(total: int) -> str:
        written = f"({total})" if total < 0 else str(total)
        return rf"{written} \cdot {formats.latex_fraction(roll.probability(total))}"

    totals = roll.outcomes
    terms = (
        [*map(term, totals[:2]), r"\dots", term(totals[-1])]
        if len(totals) > 3
        else map(term, totals)
    )
    return f"{' + '.join(terms)} = {formats.latex_fraction(roll.mean)}"


def _head_to_head(names: list[str], dice: mario.Comparison) -> str:
    ahead, behind = dice.beats[0][1], dice.beats[1][0]
    return (
        f"Against {names[1]}, {names[0]} is higher {formats.percent(ahead)} of the time, lower "
        f"{formats.percent(behind)} and level {formats.percent(1 - ahead - behind)}."
    )


def _rows(dice: mario.Comparison) -> Iterator[tuple[object, ...]]:
    for label, roll in zip(dice.labels, dice.rolls, strict=True):
        below, ways = 0, roll.denominator
        for total, weight in zip(roll.outcomes, roll.weights, strict=True):
            yield label, total, weight / ways, (ways - below) / ways, (below + weight) / ways
            below += weight
