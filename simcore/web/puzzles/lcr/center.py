"""How big is the pot?"""

from simcore import lcr
from simcore.base.tables import DataTable
from simcore.charts.lcr import lengths
from simcore.lcr.rules import Unit
from simcore.stats import formats
from simcore.web.links.link import Link
from simcore.web.puzzles.lcr import settings
from simcore.web.puzzles.lcr.answers import Answers, likeliest
from simcore.web.views import display, pictures


def show(link: Link) -> DataTable:
    """The bills that end in the center, and their link with the game's length."""
    answers, unit = Answers(link, settings.game(link)), settings.unit(link)
    best = answers.best
    answers.say(
        f"On average, **{formats.with_margin(best.mean_center)}** of the {best.game.in_play} bills "
        "end in the center."
    )
    with display.side_by_side():
        pictures.chart(
            "center",
            lengths.center_histogram(answers.exact, answers.simulated),
            f"The likeliest pot is {likeliest(best.center)}.",
        )
        relation = _link_with_center(best, unit)
        pictures.chart(
            "length_and_center",
            lengths.length_against_center(best, unit),
            relation,
            caption=relation,
        )
    answers.explain(f"{formats.with_margin(answers.simulated.mean_center)} bills")
    return best.center_table(answers.simulated)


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
