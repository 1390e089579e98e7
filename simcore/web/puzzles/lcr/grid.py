"""X players, Y bills?"""

from dataclasses import replace
from math import ceil

import streamlit as st

from simcore import formats
from simcore.charts.lcr import grid
from simcore.lcr.formula import Formula, fit_formula
from simcore.lcr.grid import COLUMNS, grid_seconds, simulate_grid
from simcore.lcr.rules import Unit
from simcore.web import compute, display, widgets
from simcore.web.download import Download
from simcore.web.link import Link
from simcore.web.puzzles.lcr import settings
from simcore.web.puzzles.lcr.answers import house_rules
from simcore.web.puzzles.lcr.settings import BILLS, CELL_GAMES, PLAYERS
from simcore.web.settings import SEED

_PLAYERS, _BILLS = range(2, 11), range(1, 11)


def show(link: Link) -> Download:
    game, unit, games = settings.game(link), settings.unit(link), link[CELL_GAMES]
    with widgets.row(3):
        widgets.games(link, CELL_GAMES)
    rules = replace(game, players=2, bills=1)  # the visitor's own table does not affect the grid
    table = compute.long(
        simulate_grid,
        rules,
        _PLAYERS,
        _BILLS,
        games,
        link[SEED],
        seconds=grid_seconds(rules, _PLAYERS, _BILLS, games),
        doing=f"Playing {games:,} games in each cell",
        remedy="Reduce the games in each cell, or give the die more center faces.",
    )
    rules_named = house_rules(link, uses_stakes=False)
    st.markdown(f"{_claim(fit_formula(table, unit), unit)}{rules_named} {display.SIMULATED}")
    means = table.means[unit]
    display.chart(
        grid.mean_heatmap(table, unit, link[PLAYERS], link[BILLS]),
        display.SIMULATED,
        f"Means run from {means.min():,.0f} to {means.max():,.0f} {unit}. Point at a cell for its "
        "95% interval. Your table is outlined if it is on the grid.",
    )
    across: grid.Across
    with display.side_by_side():
        for across, other, by_step in (("players", "bills", means), ("bills", "players", means.T)):
            slopes = (by_step[-1] - by_step[0]) / (len(by_step) - 1)
            extra = f"extra {across[:-1]}{' each' * (across == 'bills')}"
            display.chart(
                grid.mean_lines(table, unit, across),
                display.SIMULATED,
                f"An {extra} adds about {slopes[0]:.1f} {unit} with the fewest {other}, and "
                f"{slopes[-1]:.1f} with the most.",
            )
            display.chart(
                grid.mean_panels(table, unit, across),
                display.SIMULATED,
                f"The same {len(slopes)} lines, on one scale up to {means.max():,.0f} {unit}.",
            )
    return Download("lcr_grid", ",".join(COLUMNS), table.rows)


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
    terms = (
        f"{'−' if factor < 0 else '+'} {abs(factor):g}{f'·{name}' if name else ''}"
        for name, factor in formula.terms.items()
        if factor
    )
    return " ".join(terms).removeprefix("+ ")
