"""How long?"""

from typing import Any

import streamlit as st

from simcore.base.tables import DataTable
from simcore.charts.lcr.lengths import length_histogram
from simcore.lcr.rules import Unit
from simcore.stats import formats
from simcore.stats.estimate import Measure
from simcore.stats.histogram import Counts, Histogram
from simcore.web.controls import sliders, widgets
from simcore.web.links.link import Link
from simcore.web.puzzles.lcr import settings
from simcore.web.puzzles.lcr.answers import Answers, describe, likeliest
from simcore.web.puzzles.lcr.settings import PACE, PAST
from simcore.web.views import convergence, display

_TRAILS_OFF = 1e-9
_USUAL_LIMITS = (5, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500)


def show(link: Link) -> DataTable:
    """The length of a game, and what that means in minutes."""
    answers, unit = Answers(link, settings.game(link)), settings.unit(link)
    best = answers.best
    length: Histogram[Any] = best.length(unit)
    answers.say(
        f"A game of {describe(best.game)} lasts **{formats.with_margin(length.mean())} {unit}** "
        "on average."
    )
    with display.side_by_side():
        shape = _shape(length, unit)
        figure = length_histogram(answers.exact, answers.simulated, unit)
        convergence.chart(link, "length", figure, answers.simulated.games, shape, caption=shape)
        with st.container(gap="xsmall"):
            display.metrics(
                display.number(f"Median {unit}", length.quantile(0.5), 0),
                display.number("90% are over within", length.quantile(0.9), 0),
            )
            _planning(link, answers, length, unit)
    answers.explain(f"{formats.with_margin(answers.simulated.length(unit).mean())} {unit}")
    return best.table(answers.simulated)


def _planning(link: Link, answers: Answers, length: Histogram[Any], unit: Unit) -> None:
    with widgets.row(2):
        sliders.whole(link, PACE)
        sliders.over(link, PAST, _USUAL_LIMITS)
    rolls: Histogram[Any] = answers.best.length("rolls")
    minutes_per_roll = link[PACE] / 60  # a skipped turn takes no time
    long_game = f"More than {formats.counted(link[PAST], unit[:-1])}"
    metrics = [
        display.number("Mean minutes", rolls.mean() * minutes_per_roll, 1),
        display.chance(long_game, _longer_than(length, link[PAST]), 2),
        display.number("Minutes for 90%", rolls.quantile(0.9) * minutes_per_roll, 1),
    ]
    if (comeback := answers.simulated.comeback) is not None:
        metrics.append(display.chance("Winner was once broke", comeback))
    display.metrics(*metrics)


def _longer_than(length: Histogram[Any], limit: int) -> Measure:
    """The solver stops where games become negligibly rare, which does not make them impossible."""
    chance: Measure = length.above(limit)
    rarest = float(length.chances[-1])
    return rarest if chance == 0 and rarest < _TRAILS_OFF else chance


def _shape(length: Histogram[Any], unit: Unit) -> str:
    if len(length.values) == 1:
        every = "Every game played lasted" if isinstance(length, Counts) else "Every game lasts"
        return f"{every} {formats.counted(length.mode(), unit[:-1])}."
    facts = [f"The likeliest length is {likeliest(length)}"]
    if (deviation := length.measured_deviation()) is not None:
        facts.append(f"the standard deviation is {formats.with_margin(deviation, 1)}")
    if (skewness := length.measured_skewness()) is not None:
        facts.append(
            f"lengths {_lean(float(skewness))} (skewness {formats.with_margin(skewness, 1)})"
        )
    return f"{formats.listing(facts)}."


def _lean(skewness: float) -> str:
    if abs(skewness) <= 0.1:
        return "are nearly symmetric"
    return "lean right" if skewness > 0 else "lean left"
