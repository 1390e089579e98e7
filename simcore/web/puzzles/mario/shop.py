"""What to buy?"""

from dataclasses import replace

import plotly.graph_objects as go
import streamlit as st

from simcore import mario
from simcore.base.tables import DataTable
from simcore.charts.mario import shop as charts
from simcore.mario import advisor
from simcore.mario.advisor import Option, Situation
from simcore.mario.shop import FOR_SALE, ITEM_NAMES
from simcore.mario.shop_simulation import simulate_item
from simcore.stats import formats
from simcore.web.controls import sliders, widgets
from simcore.web.jobs import compute
from simcore.web.links.link import Link
from simcore.web.links.settings import GAMES, SEED
from simcore.web.puzzles.mario.settings import COINS, DISTANCE, HELD, HORIZON, INCOME, SHOP
from simcore.web.views import display, pictures

_LONG_SHOT = 0.05


def show(link: Link) -> DataTable:
    """The item that gives the best chance at the next star."""
    situation = Situation(
        link[DISTANCE], link[COINS], link[HORIZON], link[INCOME], prices(link), link[HELD]
    )
    star_and_purse(link)
    if drawer := widgets.drawer("Items you hold, more turns and prices"):
        with drawer:
            tick_held(link)
            with widgets.row(2):
                sliders.whole(link, HORIZON)
                sliders.whole(link, INCOME)
            edit_prices(link)
    options = compute.result(advisor.rank, situation)
    best = options[0]
    advice = (
        _recommendation(options, _within(situation)) if best.buy else _what_is_lacking(situation)
    )
    display.answer(advice + _also_held(options) + edited_prices(link))
    with display.side_by_side():
        if reaching := sum(option.reach > 0 for option in options):
            pictures.chart(
                "items",
                charts.item_chances(options),
                f"Of the {len(options)} choices, {reaching} can reach the star and "
                f"{sum(option.buy > 0 for option in options)} can also pay for it.",
                caption=f"{_assumptions(situation)} {_simulation(link, situation, best)}",
            )
        pictures.chart(
            "best_item",
            _best_item_map(situation),
            f"You are {situation.distance} away with {formats.counted(situation.coins, 'coin')}.",
            caption="The fainter the colour, the lower the chance. Blank means none.",
        )
    display.table(
        ["Item (price)", "Buy", "Reach", "Land", "Coins left", "Spaces a coin"], map(_row, options)
    )
    st.caption(
        "Buy: reach the star with enough to pay. Land: stop on its very space. Coins left: on "
        "average, after any star. Spaces a coin: extra spaces over the plain die, for its price."
    )
    return advisor.table(options)


def _best_item_map(situation: Situation) -> go.Figure:
    anywhere = replace(situation, distance=1, coins=0)  # so that the two sliders find it cached
    found = compute.result(advisor.best_items, anywhere, *charts.map_ranges(situation))
    return charts.best_item_map(situation, found)


def prices(link: Link) -> mario.Shop:
    """The shop that the link describes."""
    return mario.Shop(**{setting.key: link[setting] for setting in SHOP})


def star_and_purse(link: Link) -> None:
    """The two main sliders. Each has its own line on a phone, for a finger to pick one coin."""
    with widgets.row(2, narrowest=300):
        sliders.over(link, DISTANCE, (*range(1, 31), 35, 40, 50, 60, DISTANCE.high))
        sliders.over(link, COINS, (*range(36), 40, 50, 100, COINS.high))


def tick_held(link: Link) -> None:
    """A tick for each item that the player may already hold."""
    widgets.ticks(link, HELD, {key: ITEM_NAMES[key] for key in FOR_SALE})


def edit_prices(link: Link) -> None:
    """A field for each price and bonus, and the simulation's controls."""
    with widgets.row(4):
        for setting in SHOP:
            widgets.number(link, setting)
    st.caption(
        "These are the prices in Mario Party Superstars. They rest on the Super Mario Wiki alone, "
        "and the triple bonus is inferred from an earlier game, so edit any that differ from yours."
    )
    with widgets.row(2, widgets.WIDE):
        sliders.games(link, GAMES)
        widgets.number(link, SEED)


def edited_prices(link: Link) -> str:
    """A sentence to follow the answer, since the prices are folded away."""
    edits = [f"{each.label} {link[each]}" for each in SHOP if link[each] != each.default]
    return f" Your prices: {', '.join(edits)}." if edits else ""


def _also_held(options: list[Option]) -> str:
    names = [option.item.name for option in options[1:] if option.held]
    return f" That allows for your {formats.listing(names)}." if names else ""


def _simulation(link: Link, situation: Situation, best: Option) -> str:
    games = link[GAMES]
    played = compute.result(simulate_item, best.item.key, situation, games, link[SEED])
    share = formats.with_margin(played.buy, 1, "%")
    return f"A simulation of {games:,} games buys it in {share} (95% interval)."


def _within(situation: Situation) -> str:
    return f" within {situation.turns} turns" if situation.turns > 1 else ""


def _recommendation(options: list[Option], within: str) -> str:
    best = options[0]
    if best.buy < _LONG_SHOT:
        chance, whose = formats.percent(best.buy), "your" if best.held else "the"
        return (
            f"**The star is a long shot:** the best chance{within} is {chance}, with {whose} "
            f"{best.item.name}. See “Save or spend?” first."
        )
    pick = f" and choose {best.pick}" if best.pick else ""
    action = f"**Buy the {best.item.name}{pick}:** that"
    if best.held:
        action = f"**Use your {best.item.name}{pick}:** that"
    if best.item.key == "none":
        action = "**Keep your coins:** the plain die"
    lead = f"{action} gets you the star{within} {formats.percent(best.buy)} of the time"
    furthest = max(options, key=lambda option: option.reach)
    if furthest.reach > best.reach and furthest.buy < best.buy:
        paying = f"leave enough to pay in only {formats.percent(furthest.buy)}"
        return (
            f"{lead}, while the {furthest.item.name} would reach it "
            f"{formats.percent(furthest.reach)} of the time but "
            f"{paying if furthest.buy else 'never leave enough to pay'}."
        )
    second = options[1]
    if second.buy == best.buy:
        return f"{lead}, and nothing dearer does better."
    if not second.buy:
        return f"{lead}, and nothing else gives a chance with what you have."
    return f"{lead}, against {formats.percent(second.buy)} with the {second.item.name}."


def _what_is_lacking(situation: Situation) -> str:
    lacking = compute.result(advisor.coins_lacking, situation)
    lead = f"**No item gives a chance{_within(situation)}.**"
    if lacking is None:
        longest = advisor.longest_move(situation)
        return (
            f"{lead} The star is "
            f"{formats.counted(situation.distance - longest, 'space')} beyond the longest possible "
            f"move of {longest}. Keep your coins, or allow more turns."
        )
    return (
        f"{lead} You need at least {formats.counted(lacking, 'more coin')} "
        "to reach the star and still have any hope of paying for it."
    )


def _assumptions(situation: Situation) -> str:
    star = f"A star costs {formats.counted(situation.shop.star, 'coin')}."
    if situation.turns == 1:
        return f"{star} This looks at one turn and one star only."
    return (
        f"{star} Over {situation.turns} turns, you use the item now and the plain die afterwards, "
        f"and earn {formats.counted(situation.income, 'coin')} between turns. The star stays put, "
        "and you can buy it only as you first reach it."
    )


def _row(option: Option) -> list[str]:
    note = f", choose {option.pick}" if option.pick else ""
    if not option.affordable:
        note = ", too dear"
    price = "held" if option.held else option.item.price
    extras = ((option.coins_left, 1), (option.spaces_per_coin, 2))
    return [
        f"{option.item.name} ({price}{note})",
        *map(formats.percent, (option.buy, option.reach, option.land)),
        *("–" if value is None else formats.number(value, digits) for value, digits in extras),
    ]
