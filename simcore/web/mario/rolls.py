"""What will I roll?"""

import re
from collections.abc import Iterator
from typing import cast

import streamlit as st

from simcore import formats, mario
from simcore.charts.mario import rolls as charts
from simcore.dice import Distribution
from simcore.mario.comparison import comparing_seconds
from simcore.mario.racers import Racer
from simcore.web import compute, display, text, widgets
from simcore.web.download import Download
from simcore.web.link import Link
from simcore.web.mario import controls
from simcore.web.mario.settings import DICE, THRESHOLD, VIEW

_MOST_DICE, _MOST_SIDES = 10, 20  # on the sliders; more can be typed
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
    with display.side_by_side():
        summed = ", ".join(f"{name}: {chance}" for name, chance in zip(names, chances, strict=True))
        display.chart(
            charts.totals(dice, threshold), display.EXACT, f"The coloured bars add up to {summed}."
        )
        with st.container(gap="xsmall"):
            steadiest = min(range(len(names)), key=lambda place: dice.rolls[place].variance)
            display.chart(
                charts.curves(dice, cast(charts.View, link[VIEW]), threshold),
                display.EXACT,
                f"The least spread belongs to {names[steadiest]}.",
            )
            widgets.choice(link, VIEW, label_visibility="collapsed")
        with st.container(gap="xsmall"):
            _summary(names, dice, racers)
        if len(names) > 1:
            display.chart(charts.head_to_head(dice), display.EXACT, _head_to_head(names, dice))
    return Download("mario_rolls", "dice,total,exactly,at_least,at_most", lambda: _rows(dice))


def _controls(link: Link) -> tuple[Racer, ...]:
    with st.container(gap="xsmall"):
        sliders = st.grid(3, min_column_width=105)
        with sliders:
            _first_dice_sliders(link)
        racers = controls.edit_dice(link, DICE, "Choose or type dice to compare", seeded=False)
        ends = [link[THRESHOLD], *(end for each in racers for end in each.bounds)]
        with sliders:
            widgets.slider(link, THRESHOLD, (min(min(ends), max(ends) - 1), max(ends)))
    return racers


def _first_dice_sliders(link: Link) -> None:
    """They rewrite the first dice, and rest while those are anything but plain NdS."""

    def current() -> tuple[int, int] | None:
        match = re.fullmatch(r"([1-9][0-9]?)?d([1-9][0-9]{0,2})", link[DICE][0].strip().lower())
        return (int(match[1] or 1), int(match[2])) if match else None

    def change(place: int, number: int) -> None:
        count, sides = widgets.replaced(current() or (1, 6), place, number)
        link.set(DICE, widgets.replaced(link[DICE], 0, f"{count}d{sides}"))

    count, sides = current() or (1, 6)
    resting = current() is None
    tied = link.bind("count", count, lambda number: change(0, number))
    st.slider("Number of dice", 1, max(count, _MOST_DICE), disabled=resting, **tied)
    tied = link.bind("sides", sides, lambda number: change(1, number))
    st.slider("Sides", min(sides, 2), max(sides, _MOST_SIDES), disabled=resting, **tied)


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
