"""What will I roll?"""

import re
from functools import partial
from typing import cast

import streamlit as st

from simcore import mario
from simcore.base.tables import DataTable
from simcore.charts.mario import rolls as charts
from simcore.dice import Distribution
from simcore.mario.racers import Racer, line_up
from simcore.stats import formats
from simcore.web import text
from simcore.web.controls import sliders, widgets
from simcore.web.jobs import compute
from simcore.web.links.link import Link
from simcore.web.links.settings import GAMES, SEED
from simcore.web.puzzles.mario import controls
from simcore.web.puzzles.mario.settings import DICE, THRESHOLD, VIEW
from simcore.web.views import display, pictures

_COUNTS, _SIDES = range(1, 11), (2, 3, 4, 5, 6, 8, 10, 12, 20, 100)  # any others can be typed
_MOST_THRESHOLDS = 30
_QUANTILES = (0.05, 0.25, 0.5, 0.75, 0.95)


def show(link: Link) -> DataTable:
    """The totals of some dice, side by side."""
    racers = compute.result(line_up, link[DICE])
    with widgets.row(2, narrowest=300):
        _first_dice_sliders(link)
        sliders.over(link, THRESHOLD, _thresholds(racers[0]))
    controls.edit_dice(link, DICE)
    dice = compute.result(mario.compare, link[DICE])
    threshold, first = link[THRESHOLD], dice.rolls[0]
    names = list(map(text.label, dice.labels))
    chances = [formats.percent(roll.at_least(threshold)) for roll in dice.rolls]
    display.answer(f"With {names[0]}, you roll {threshold:,} or more **{chances[0]}** of the time.")
    with display.side_by_side():
        summed = ", ".join(f"{name}: {chance}" for name, chance in zip(names, chances, strict=True))
        added_up = f"The coloured bars add up to {summed}."
        pictures.chart("totals", charts.totals(dice, threshold), added_up, caption=added_up)
        with st.container(gap="xsmall"):
            widgets.choice(link, VIEW, label_visibility="collapsed")
            pictures.chart(
                "curves",
                charts.curves(dice, cast(charts.View, link[VIEW]), threshold),
                f"With {names[0]}, exactly {threshold:,} comes up "
                f"{formats.percent(first.probability(threshold))} of the time.",
            )
        with st.container(gap="xsmall"):
            _summary(names, dice, racers)
            st.caption(_simulation(link, names[0]))
        if len(names) > 1:
            pictures.chart("head_to_head", charts.head_to_head(dice), _head_to_head(names, dice))
    return dice.table()


def _thresholds(dice: Racer) -> range:
    lowest, highest = dice.bounds
    return range(lowest, highest + 2, 1 + (highest - lowest) // _MOST_THRESHOLDS)


def _simulation(link: Link, name: str) -> str:
    games = link[GAMES]
    thrown = compute.result(mario.simulate_rolls, link[DICE][:1], games, link[SEED]).rolls[0]
    share = formats.with_margin(thrown.above(link[THRESHOLD] - 1), 1, "%")
    return (
        f"A simulation of {games:,} throws of {name} reaches {link[THRESHOLD]:,} in {share}, with "
        f"a mean of {formats.with_margin(thrown.mean())} (95% intervals)."
    )


def _first_dice_sliders(link: Link) -> None:
    """They rewrite the first dice, and show nothing while those are anything but plain NdS."""

    def count_and_sides() -> tuple[int, int] | None:
        first = link[DICE][0].lower()
        is_in_field = controls.entries(link, DICE)[:1] == link[DICE][:1]
        match = re.fullmatch(r"([1-9][0-9]?)?d([1-9][0-9]{0,2})", first)
        return (int(match[1] or 1), int(match[2])) if match and is_in_field else None

    def change(index: int, number: int) -> None:
        count, sides = widgets.replaced(count_and_sides() or (1, 6), index, number)
        first, typed = f"{count}d{sides}", controls.entries(link, DICE)
        # The dice in use change first, since a slip further along the field would hold them back.
        for others in (link[DICE][1:], typed[1:]):
            link.type(DICE, DICE.show((first, *others)))

    with widgets.row(2):
        if numbers := count_and_sides():
            sliders.bare(link, "count", "Dice", numbers[0], _COUNTS, partial(change, 0))
            sliders.bare(link, "sides", "Sides", numbers[1], _SIDES, partial(change, 1))
        else:
            st.slider("Dice", disabled=True, format="–")
            st.slider("Sides", disabled=True, format="–")


def _summary(names: list[str], dice: mario.Comparison, racers: tuple[Racer, ...]) -> None:
    st.markdown("**Mean, spread and quantiles**")
    header = ["Dice", "Mean", "Std. dev.", "Median", "Middle 50%", "Middle 90%"]
    display.table(header, map(_summary_row, dice.labels, dice.rolls))
    coins = [
        f"{name} {formats.number(each.mean_coins, signed=True)}"
        for name, each in zip(names, racers, strict=True)
        if each.mean_coins
    ]
    if coins:
        st.caption(f"Coins per roll, on average: {', '.join(coins)}.")
    with widgets.fold("How each mean is worked out", "function"):
        named = zip(names, dice.rolls, strict=True)
        sums = [f"{name}: ${_mean_as_sum(roll)}$" for name, roll in named]
        st.markdown("\n\n".join(["Multiply each total by its chance, and add them up.", *sums]))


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
        return rf"{written} \cdot {formats.latex(roll.probability(total))}"

    totals = roll.outcomes
    terms = (
        [*map(term, totals[:2]), r"\dots", term(totals[-1])]
        if len(totals) > 3
        else map(term, totals)
    )
    return f"{' + '.join(terms)} {formats.latex_equals(roll.mean)}"


def _head_to_head(names: list[str], dice: mario.Comparison) -> str:
    ahead, behind = dice.beats[0][1], dice.beats[1][0]
    return (
        f"Against {names[1]}, {names[0]} is higher {formats.percent(ahead)} of the time, lower "
        f"{formats.percent(behind)} and level {formats.percent(1 - ahead - behind)}."
    )
