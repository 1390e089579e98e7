"""The controls that every tab shares."""

from fractions import Fraction

from simcore.web.controls import sliders, widgets
from simcore.web.links.link import Link
from simcore.web.links.settings import GAMES, SEED
from simcore.web.puzzles.baron import verdict
from simcore.web.puzzles.baron.settings import PRICE, SIDES, START, TURNS

_USUAL_PRICES = [Fraction(halves, 2) for halves in range(17)]


def show(link: Link) -> None:
    """The wager's four numbers, and the verdict on it."""
    with widgets.row(4):
        sliders.whole(link, START)
        sliders.whole(link, SIDES)
        sliders.whole(link, TURNS)
        sliders.over(link, PRICE, _USUAL_PRICES)
    if drawer := widgets.drawer("Simulation"):
        with drawer, widgets.row(4, widgets.WIDE):
            sliders.games(link, GAMES)
            widgets.number(link, SEED)
    verdict.show_answer(link)
