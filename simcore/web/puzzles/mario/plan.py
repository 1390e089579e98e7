"""Save or spend?"""

import streamlit as st

from simcore import mario
from simcore.base.tables import DataTable
from simcore.charts.mario import planning as charts
from simcore.mario.plan_rules import RestOfGame
from simcore.mario.planning import solve_plans
from simcore.mario.shop import ITEM_NAMES
from simcore.stats import formats
from simcore.web.controls import sliders, widgets
from simcore.web.jobs import compute
from simcore.web.links.link import Link
from simcore.web.links.settings import GAMES, SEED
from simcore.web.puzzles.mario import shop
from simcore.web.puzzles.mario.settings import (
    COINS,
    DISTANCE,
    HELD,
    PLAN_INCOME,
    SPACES,
    TURNS_LEFT,
)
from simcore.web.views import display, pictures


def show(link: Link) -> DataTable:
    """What to buy now for the most stars by the end of the game."""
    _controls(link)
    spaces = max(link[SPACES], link[DISTANCE])
    rest = RestOfGame(link[TURNS_LEFT], link[PLAN_INCOME], spaces, shop.prices(link), link[HELD])
    plans = compute.result(solve_plans, rest, COINS.high)
    plan = plans.at(link[DISTANCE], link[COINS])
    advice = _advice(plan)
    display.answer(advice + _also_held(plan) + _larger_board(link) + shop.edited_prices(link))
    with display.side_by_side():
        pictures.chart("plan_items", charts.item_stars(plan), advice)
        pictures.chart(
            "plan_map",
            charts.best_item_map(plans, plan),
            f"You are {plan.distance} away with {formats.counted(plan.coins, 'coin')}.",
        )
        pictures.chart(
            "habits",
            charts.policy_and_habits(plan),
            f"Never buying gives {formats.number(plan.habits['never'])} stars.",
            caption="“Always” means whenever you can pay, once any held items are used.",
        )
        with st.container():
            st.markdown(_assumptions(rest))
            played = compute.result(mario.simulate_plan, plan, link[GAMES], link[SEED])
            st.caption(
                f"A simulation of {link[GAMES]:,} games on this plan gives "
                f"{formats.with_margin(played)} stars (95% interval)."
            )
    return plan.table()


def _controls(link: Link) -> None:
    shop.star_and_purse(link)
    with widgets.row(2):
        sliders.whole(link, TURNS_LEFT)
        sliders.whole(link, PLAN_INCOME)
    if drawer := widgets.drawer("Items you hold, board and prices"):
        with drawer:
            shop.tick_held(link)
            with widgets.row(2):
                sliders.whole(link, SPACES)
            shop.edit_prices(link)


def _advice(plan: mario.Plan) -> str:
    turns = formats.counted(plan.rest.turns, "turn")
    if not plan.stars[plan.best]:
        return f"**No star is within reach** in {turns}, whatever you buy."
    worth = f"**{_action(plan)}:** expect {formats.number(plan.stars[plan.best])} stars in {turns}"
    if plan.runner_up is None:
        return f"{worth}. You cannot pay for any item now."
    rival = "saving" if plan.runner_up == "none" else f"the {ITEM_NAMES[plan.runner_up]}"
    if not plan.lead:
        return f"{worth}, the same as with {rival}."
    return f"{worth}, about {formats.roughly(plan.lead)} more than with {rival}."


def _action(plan: mario.Plan) -> str:
    if plan.best == "none":
        return "Save your coins"
    verb = "Use your" if plan.best in plan.rest.held else "Buy the"
    pick = f" and choose {plan.pick}" if plan.best == "custom" else ""
    return f"{verb} {ITEM_NAMES[plan.best]}{pick}"


def _also_held(plan: mario.Plan) -> str:
    names = [ITEM_NAMES[key] for key in plan.rest.held if key != plan.best]
    return f" Hold on to your {formats.listing(names)} for later." if names else ""


def _larger_board(link: Link) -> str:
    """The star race shares the board's size, and may have left it below the distance."""
    if link[SPACES] >= link[DISTANCE]:
        return ""
    return f" The board is taken as {link[DISTANCE]} spaces, since {link[SPACES]} is too small."


def _assumptions(rest: RestOfGame) -> str:
    return f"""**What the plan assumes**
- You may buy one item each turn, and use it at once. After this turn you play best.
- An item that you hold may be used in place of a purchase, once and for nothing.
- You earn {formats.counted(rest.income, "coin")} after each move. A star costs {rest.shop.star}.
- A star that you buy moves to a random space on a loop of {rest.spaces}. One that you cannot pay
  for lies a lap ahead.
- There are no rivals or forks, and coins left at the end are worth nothing.
"""
