"""Get the best answer that a visitor need not wait for, and say which kind it is."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from simcore import lcr
from simcore.base import limits
from simcore.lcr import cost, score
from simcore.lcr.exact import solve_turns
from simcore.lcr.results import Outcome
from simcore.stats import formats
from simcore.stats.histogram import Histogram
from simcore.web.controls import widgets
from simcore.web.jobs import compute
from simcore.web.links.link import Link
from simcore.web.links.settings import GAMES, SEED
from simcore.web.puzzles.lcr.settings import MAX_DICE, SOLVE_LARGE, STAKES
from simcore.web.views import display

_SHORTEST_RUN = 3  # of seats that are named by their ends


class Answers:
    """A game's exact solution if that is quick or was asked for, and its simulation."""

    def __init__(self, link: Link, game: lcr.Game, needs_rolls: bool = True) -> None:
        self.link, self.game = link, game
        is_quick = cost.is_quick(game)
        wanted = is_quick or (link[SOLVE_LARGE] and self._can_solve)
        # A slow game is solved whole, so that no other tab has to wait for it again.
        solve = solve_turns if is_quick and not needs_rolls else lcr.solve
        self.exact = compute.result(solve, game) if wanted else None
        self._simulated: lcr.Simulation | None = None

    @property
    def simulated(self) -> lcr.Simulation:
        """Run when first needed, so that an exact headline does not wait for it."""
        if not self._simulated:
            self._simulated = compute.result(
                lcr.simulate, self.game, self.link[GAMES], self.link[SEED]
            )
        return self._simulated

    @property
    def best(self) -> lcr.Solution | lcr.Simulation:
        """The exact answer if there is one."""
        return self.exact or self.simulated

    def say(self, sentence: str) -> None:
        """Show the view's answer, with any house rules that it rests on."""
        unusual = house_rules(self.game, self.link[STAKES])
        display.answer(sentence + unusual, display.mark(self.best.mean_turns))

    @property
    def _can_solve(self) -> bool:
        fits = cost.states_needed(self.game) <= limits.STATES
        return fits and cost.solving_seconds(self.game) <= limits.PAGE_SECONDS

    def explain(self, check: str) -> None:
        """Set the simulation's `check` beside an exact answer, or say why there is none."""
        games = f"{self.simulated.games:,} games"
        if self.exact:
            st.caption(f"A simulation of {games} gives {check} (95% interval).")
            return
        positions = formats.roughly(self.game.states, 3)
        too_much = "too slow to follow a slider" if self._can_solve else "too much to solve here"
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(
                f"Simulated from {games}, with 95% intervals. An exact answer has to follow "
                f"about {positions} positions, which is {too_much}."
            )
            if self._can_solve:
                widgets.button("Solve exactly", partial(self.link.set, SOLVE_LARGE, True))


def describe(game: lcr.Game) -> str:
    """The table, as in "6 players with 3 bills each"."""
    if isinstance(game.bills, int):
        return f"{game.players} players with {formats.counted(game.bills, 'bill')} each"
    return f"{game.players} players with {formats.counted(game.in_play, 'bill')} between them"


def house_rules(rules: lcr.Game | score.Rules, stakes: Sequence[int] = ()) -> str:
    """A sentence to follow an answer, since the controls of these rules are folded away."""
    unusual = []
    if rules.final_roll:
        unusual.append("the final roll")
    if rules.max_dice != MAX_DICE.default:
        unusual.append("one die a throw" if rules.max_dice == 1 else f"up to {rules.max_dice} dice")
    if stakes:
        unusual.append(f"starting bills of {', '.join(map(str, stakes))}")
    return f" House rules: {formats.listing(unusual)}." if unusual else ""


def seat_names(seats: Sequence[int]) -> str:
    """Seats that count from 0, as in "seat 3" or "seats 1 and 6 to 12"."""
    names: list[str] = []
    for run in np.split(np.add(seats, 1), np.flatnonzero(np.diff(seats) > 1) + 1):
        names += [f"{run[0]} to {run[-1]}"] if len(run) >= _SHORTEST_RUN else map(str, run)
    return f"{'seat' if len(seats) == 1 else 'seats'} {formats.listing(names)}"


def likeliest(histogram: Histogram[Any]) -> str:
    """The mode, or the range that a simulation leaves for it."""
    low, high = histogram.likeliest()
    return f"{low:,}" if low == high else f"somewhere from {formats.span(low, high)}"


def leader(outcome: Outcome[Any]) -> int:
    """The seat that wins most often."""
    wins = outcome.wins
    return max(range(len(wins)), key=lambda seat: float(wins[seat]))


def nobody_wins(best: lcr.Solution | lcr.Simulation) -> str:
    """The answer for a game that has no winner."""
    if not best.game.die.keep:
        return "**Nobody can win:** the final roll needs a die with keep faces, like the boxed one."
    if isinstance(best, lcr.Simulation):
        return f"**Nobody won** in {best.games:,} games: the pot always rolled over."
    return "**A win is too rare to measure:** the pot all but always rolls over."


def rollover_figures(outcome: Outcome[Any]) -> list[display.Metric]:
    """The chance that nobody wins, if the rules allow that."""
    if not outcome.game.final_roll:
        return []
    return [display.chance("The pot rolls over", outcome.rollover)]
