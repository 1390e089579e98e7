"""The answer on the home page's card."""

from simcore import custom
from simcore.custom import tasks
from simcore.web.jobs import compute
from simcore.web.puzzles.custom.settings import PROGRAM, as_written
from simcore.web.site.puzzle import Headline

_MOST_ROLLS = 80


def show() -> Headline:
    """The game that the page opens on."""
    game = as_written(PROGRAM.default)
    exact = compute.result(tasks.with_distributions, compute.result(custom.solve, game))
    rolls = exact.distribution()
    return Headline(
        f"Seven lines of Python show that two sixes in a row take **{exact.mean_text()} rolls** on "
        "average.",
        {count: rolls.chance(count) for count in range(rolls.lowest, _MOST_ROLLS)},
        "The chance of each length, in rolls",
    )
