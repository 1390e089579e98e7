"""How does the pile move?"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from simcore import baron, formats
from simcore.charts.baron import chain as charts
from simcore.charts.baron.piles import likeliest
from simcore.web import display, widgets
from simcore.web.download import Download
from simcore.web.link import Link
from simcore.web.puzzles.baron import answers
from simcore.web.settings import STEP


def show(link: Link) -> Download:
    exact = answers.solve(link)
    chain, sides = exact.chain, exact.wager.sides
    rest = f" All but the likeliest {charts.GRAPH_PILES} are drawn together as “rest”."
    rest *= len(chain.states) > charts.GRAPH_PILES
    with display.side_by_side():
        display.chart(
            charts.graph(exact, link[STEP]),
            display.EXACT,
            f"Press Play to follow the chance of each of the {len(chain.states)} piles. Each arrow "
            f"grows with the chance about to move along it.{rest}",
        )
        display.chart(
            charts.matrix(exact),
            display.EXACT,
            f"Read down a column for where the {sides} faces send that pile."
            f"{piles_left_out(exact)}",
        )
    widgets.stepper(link, "Turn", exact.wager.turns, partial(_story, exact))

    def rows() -> Iterator[tuple[object, ...]]:
        ways = chain.ways.T
        for source, target in np.argwhere(ways):
            count = ways[source, target] * sides // chain.denominator
            yield chain.states[source], chain.states[target], count, count / sides

    return Download("baron_chain", "from_pile,to_pile,ways,chance", rows)


def _story(exact: baron.Solution, turn: int) -> str:
    chances = dict(zip(exact.chain.states, exact.chances_by_turn[turn].tolist(), strict=True))
    piles = [pile for pile in likeliest(chances, charts.GRAPH_PILES) if chances[pile]]
    return "; ".join(f"pile {pile}: {formats.percent(chances[pile])}" for pile in piles)


def piles_left_out(exact: baron.Solution) -> str:
    piles = len(exact.chain.states)
    if piles <= charts.MATRIX_PILES:
        return ""
    return f" Only the likeliest {charts.MATRIX_PILES} of the {piles} piles are shown."
