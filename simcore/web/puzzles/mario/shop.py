"""What to buy?"""

import streamlit as st

from simcore import formats, mario
from simcore.batches import Progress
from simcore.charts.mario import shop as charts
from simcore.mario import advisor
from simcore.mario.advisor import Option, Situation
from simcore.mario.shop_simulation import OptionSimulation, shopping_seconds, simulate_option
from simcore.web import compute, display, widgets
from simcore.web.download import Download
from simcore.web.link import Link
from simcore.web.puzzles.mario.settings import COINS, DISTANCE, HORIZON, INCOME, SHOP
from simcore.web.settings import GAMES, SEED

_USUAL_PURSE = 60
_LONG_SHOT = 0.05
_COLUMNS = "key,item,price,affordable,reach,buy,land,coins_left,spaces_per_coin,pick"


def show(link: Link) -> Download:
    shop = mario.Shop(**{setting.key: link[setting] for setting in SHOP})
    situation = Situation(link[DISTANCE], link[COINS], link[HORIZON], link[INCOME], shop)
    _controls(link, situation)
    options = compute.quick(advisor.rank, situation)
    best = options[0]
    if best.buy and best.coins_left is not None:
        display.answer(
            _recommendation(options, situation) + _edited_prices(link),
            display.chance("Buys the star", best.buy),
            display.chance("Reaches the star", best.reach),
            display.chance("Lands on its space", best.land),
            display.number("Coins left, on average", best.coins_left, 1),
        )
        st.caption(f"{_assumptions(situation)} {_simulation(link, situation)}")
    else:
        display.answer(_what_is_lacking(situation) + _edited_prices(link))
        st.caption(_assumptions(situation))
    with display.side_by_side():
        if reaching := sum(option.reach > 0 for option in options):
            display.chart(
                charts.item_chances(options),
                display.EXACT,
                f"Of the {len(options)} choices, {reaching} can reach the star and "
                f"{sum(option.buy > 0 for option in options)} can also pay for it.",
            )
        display.chart(
            charts.best_item_map(situation),
            display.EXACT,
            f"You are {situation.distance} away with {formats.counted(situation.coins, 'coin')}. "
            "The fainter the colour, the lower the chance; where it is blank, there is none.",
        )
    st.markdown(f"**Every item** {display.EXACT}")
    display.table(
        ["Item (price)", "Buy", "Reach", "Land", "Coins left", "Spaces a coin"], map(_row, options)
    )
    st.caption(
        "Buy: reach the star with enough to pay. Land: stop on its very space. Coins left: on "
        "average, after any star. Spaces a coin: extra spaces over the plain die, for its price."
    )
    records = [advisor.record(option) for option in options]
    return Download("mario_shop", _COLUMNS, lambda: (list(record.values()) for record in records))


def _controls(link: Link, situation: Situation) -> None:
    # The sliders span only what can change the advice, so that a finger can pick one coin.
    furthest = min(advisor.longest_move(situation) + 5, DISTANCE.high)
    richest = max(situation.shop.enough, _USUAL_PURSE)
    with st.container(gap="xsmall"):
        with widgets.row(2, narrowest=300):
            widgets.slider(link, DISTANCE, (DISTANCE.low, furthest))
            widgets.slider(link, COINS, (COINS.low, richest))
        with widgets.fold("More turns, income and prices"):
            with widgets.row(2):
                widgets.slider(link, HORIZON)
                widgets.slider(link, INCOME)
            with widgets.row(4):
                for setting in SHOP:
                    widgets.number(link, setting)
            with widgets.row(2):
                widgets.games(link, GAMES)
                widgets.number(link, SEED)
            st.caption(
                "These are the prices in Mario Party Superstars. They rest on the Super Mario Wiki "
                "alone, and the triple bonus is inferred from an earlier game, so edit any that "
                "differ from yours."
            )


def _edited_prices(link: Link) -> str:
    """A sentence to follow the answer, since the prices are folded away."""
    edits = [f"{each.label} {link[each]}" for each in SHOP if link[each] != each.default]
    return f" Your prices: {', '.join(edits)}." if edits else ""


def _play_best(situation: Situation, games: int, seed: int, progress: Progress) -> OptionSimulation:
    return simulate_option(advisor.rank(situation)[0], situation, games, seed, progress=progress)


def _simulation(link: Link, situation: Situation) -> str:
    games = link[GAMES]
    played = compute.long(
        _play_best,
        situation,
        games,
        link[SEED],
        seconds=shopping_seconds(situation, games),
        doing=f"Playing {games:,} games",
        remedy="Reduce the games.",
    )
    share = formats.with_margin(played.buy, 1, "%")
    return f"A simulation of {games:,} games buys it in {share} (95% interval)."


def _recommendation(options: list[Option], situation: Situation) -> str:
    best = options[0]
    if best.buy < _LONG_SHOT:
        chance = formats.percent(best.buy)
        return (
            f"**The star is a long shot:** the best chance is {chance}, with the {best.item.name}."
        )
    pick = f" and choose {best.pick}" if best.pick else ""
    action = f"**Buy the {best.item.name}{pick}:** that"
    if best.item.key == "none":
        action = "**Keep your coins:** the plain die"
    lead = f"{action} gets you the star {formats.percent(best.buy)} of the time"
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
    lacking = advisor.coins_lacking(situation)
    if lacking is None:
        longest = advisor.longest_move(situation)
        return (
            f"**No item gives a chance.** The star is "
            f"{formats.counted(situation.distance - longest, 'space')} beyond the longest possible "
            f"move of {longest}. Keep your coins, or allow more turns."
        )
    return (
        f"**No item gives a chance.** You need at least {formats.counted(lacking, 'more coin')} "
        "to reach the star and still have any hope of paying for it."
    )


def _assumptions(situation: Situation) -> str:
    star = f"A star costs {formats.counted(situation.shop.star, 'coin')}."
    if situation.turns == 1:
        return f"{star} This looks at one turn only."
    return (
        f"{star} Over {situation.turns} turns, you use the item now and the plain die afterwards, "
        f"and earn {formats.counted(situation.income, 'coin')} between turns. The star stays put, "
        "and you can buy it only as you first reach it."
    )


def _row(option: Option) -> list[str]:
    note = ", too dear" if not option.affordable else f", choose {option.pick}" * bool(option.pick)
    extras = ((option.coins_left, 1), (option.spaces_per_coin, 2))
    return [
        f"{option.item.name} ({option.item.price}{note})",
        *map(formats.percent, (option.buy, option.reach, option.land)),
        *("–" if value is None else formats.number(value, digits) for value, digits in extras),
    ]
