"""How does the pile move?"""

from functools import partial

from simcore import baron, formats
from simcore.charts.baron import chain as charts
from simcore.charts.baron.piles import likeliest
from simcore.tables import DataTable
from simcore.web import display, pictures, widgets
from simcore.web.link import Link
from simcore.web.puzzles.baron import answers
from simcore.web.settings import STEP


def show(link: Link) -> DataTable:
    """The chain, as a diagram and as a matrix."""
    exact = answers.solve(link)
    with display.side_by_side():
        piles = len(exact.chain.states)
        pictures.chart(
            "diagram", charts.graph(exact, link[STEP]), f"The moves among {piles} piles."
        )
        pictures.chart(
            "matrix",
            charts.matrix(exact),
            "The chance of each move.",
            caption=f"Read down a column for where the die sends that pile.{piles_left_out(exact)}",
        )
    widgets.stepper(link, "Turn", exact.wager.turns, partial(_story, exact))
    return exact.chain_table()


def _story(exact: baron.Solution, turn: int) -> str:
    chances = dict(zip(exact.chain.states, exact.chances_by_turn[turn].tolist(), strict=True))
    piles = [pile for pile in likeliest(chances, charts.GRAPH_PILES) if chances[pile]]
    return "; ".join(f"pile {pile}: {formats.percent(chances[pile])}" for pile in piles)


def piles_left_out(exact: baron.Solution) -> str:
    """A sentence for a matrix that has no room for every pile."""
    piles = len(exact.chain.states)
    if piles <= charts.MATRIX_PILES:
        return ""
    return f" Only the likeliest {charts.MATRIX_PILES} of the {piles} piles are shown."
