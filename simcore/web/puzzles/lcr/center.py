"""How big is the pot?"""

from simcore import formats, lcr
from simcore.charts.lcr import lengths
from simcore.lcr.rules import Unit
from simcore.web import display
from simcore.web.download import Download
from simcore.web.link import Link
from simcore.web.puzzles.lcr import settings
from simcore.web.puzzles.lcr.answers import Answers, house_rules, likeliest


def show(link: Link) -> Download:
    answers, unit = Answers(link, settings.game(link)), settings.unit(link)
    best = answers.best
    display.answer(
        f"On average, **{formats.with_margin(best.mean_center)}** of the {best.game.in_play} bills "
        f"end in the center.{house_rules(link)} {display.mark(best.mean_center)}"
    )
    answers.explain(f"{formats.with_margin(answers.simulated.mean_center)} bills")
    with display.side_by_side():
        display.chart(
            lengths.center_histogram(answers.exact, answers.simulated),
            answers.marks,
            f"The likeliest pot is {likeliest(best.center)}.",
        )
        display.chart(
            lengths.length_against_center(best, unit),
            display.mark(best.mean_center),
            _link_with_center(best, unit),
        )
    return answers.histogram_data("lcr_center", "center")


def _link_with_center(best: lcr.Solution | lcr.Simulation, unit: Unit) -> str:
    correlation = best.measured_correlation(unit)
    if correlation is None and isinstance(best, lcr.Simulation):
        return "These games are too few, or too alike, to measure a link between the two."
    if correlation is None:
        return "One of the two never varies, so there is no link to measure."
    figure = f"(correlation {formats.with_margin(correlation, 1)})"
    if abs(float(correlation)) < 0.05:
        return f"Length says almost nothing about the center {figure}."
    amount = "more" if float(correlation) > 0 else "less"
    return f"Longer games leave {amount} in the center {figure}."
