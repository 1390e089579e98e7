"""X players, Y bills?"""

from dataclasses import replace
from math import ceil
from typing import get_args

from simcore.base.tables import DataTable
from simcore.charts.lcr import grid
from simcore.lcr.formula import Formula, fit_formula
from simcore.lcr.grid import Grid, simulate_grid
from simcore.lcr.rules import Unit
from simcore.stats import formats
from simcore.web.controls import sliders, widgets
from simcore.web.jobs import compute
from simcore.web.links.link import Link
from simcore.web.links.settings import SEED
from simcore.web.puzzles.lcr import settings
from simcore.web.puzzles.lcr.answers import house_rules
from simcore.web.puzzles.lcr.settings import BILLS, CELL_GAMES, DRAWN, PLAYERS
from simcore.web.views import display, pictures

_PLAYERS, _BILLS = range(2, 11), range(1, 11)


def show(link: Link) -> DataTable:
    """Mean lengths over a grid of tables, and a formula for them."""
    unit = settings.unit(link)
    rules = replace(settings.game(link), players=2, bills=1)  # the grid has its own tables
    with widgets.row(3, widgets.WIDE):
        widgets.choice(link, DRAWN, size="small")
        sliders.games(link, CELL_GAMES)
    table = compute.result(simulate_grid, rules, _PLAYERS, _BILLS, link[CELL_GAMES], link[SEED])
    claim = _claim(fit_formula(table, unit), unit) + house_rules(settings.game(link))
    display.answer(claim, display.SIMULATED)
    if link[DRAWN] == "map":
        means = table.means[unit]
        pictures.chart(
            "grid",
            grid.mean_heatmap(table, unit, link[PLAYERS], link[BILLS]),
            f"Means run from {means.min():,.0f} to {means.max():,.0f} {unit}.",
            caption="Point at a cell for its 95% interval.",
        )
    else:
        draw = grid.mean_lines if link[DRAWN] == "lines" else grid.mean_panels
        with display.side_by_side():
            for across in get_args(grid.Across):
                slopes = _slopes(table, unit, across)
                pictures.chart(f"by_{across}", draw(table, unit, across), slopes, caption=slopes)
    return table.table()


def _slopes(table: Grid, unit: Unit, across: grid.Across) -> str:
    means, extra, other = table.means[unit], "player", "bills"
    if across == "bills":
        means, extra, other = means.T, "bill each", "players"
    slopes = (means[-1] - means[0]) / (len(means) - 1)
    return (
        f"An extra {extra} adds about {slopes[0]:.1f} {unit} with the fewest {other}, and "
        f"{slopes[-1]:.1f} with the most."
    )


def _claim(formula: Formula, unit: Unit) -> str:
    tables = f"{formats.span(*formula.players)} players with {formats.span(*formula.bills)} bills"
    error = f"{ceil(100 * formula.worst_share)}%"
    if not formula.holds:
        return (
            f"No simple formula fits this die. The closest, for {tables} each, is "
            f"**{_spelled(formula)}** {unit}, and that can be out by {error}."
        )
    return (
        f"With X players and Y bills each, a game lasts about **{_spelled(formula)}** {unit}. "
        f"That holds to within {error} for {tables} each."
    )


def _spelled(formula: Formula) -> str:
    terms = []
    for name, factor in formula.terms.items():
        size = f"{abs(factor):g}·{name}" if name else f"{abs(factor):g}"
        if factor:
            terms.append(f"− {size}" if factor < 0 else f"+ {size}")
    return " ".join(terms).removeprefix("+ ")
