"""How big is the pot?"""

from simcore import formats
from simcore.charts.lcr import lengths
from simcore.web import display
from simcore.web.download import Download
from simcore.web.lcr import settings
from simcore.web.lcr.answers import Answers
from simcore.web.link import Link


def show(link: Link) -> Download:
    answers, unit = Answers(link, settings.game(link)), settings.unit(link)
    best = answers.best
    display.answer(
        f"On average, **{formats.with_margin(best.mean_center)}** of the {best.game.in_play} bills "
        f"end in the center. {display.mark(best.mean_center)}"
    )
    answers.explain(f"{formats.with_margin(answers.simulated.mean_center)} bills")
    likeliest = best.center.mode()
    with display.side_by_side():
        display.chart(
            lengths.center_histogram(answers.exact, answers.simulated),
            answers.marks,
            f"The likeliest pot is {likeliest}, in "
            f"{formats.with_margin(best.center.chance(likeliest), 1, '%')} of games.",
        )
        display.chart(
            lengths.length_against_center(best, unit),
            display.mark(best.mean_center),
            _link_with_center(best.correlation(unit)),
        )
    return answers.histogram_data("lcr_center", "center")


def _link_with_center(correlation: float | None) -> str:
    if correlation is None:
        return "One of the two never varies, so there is no link to measure."
    if abs(correlation) < 0.05:
        return "Length says almost nothing about the center."
    amount = "more" if correlation > 0 else "less"
    return (
        f"Longer games leave {amount} in the center (correlation {formats.number(correlation, 1)})."
    )
