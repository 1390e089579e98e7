"""What the wager pays: at the end, turn by turn, in the long run and for other dice."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np
import plotly.graph_objects as go

from simcore.baron import FairPrices, LongRun, Replay, Simulation, Solution, Turn, Wager
from simcore.charts import style
from simcore.charts.plotting import plots
from simcore.charts.shared.bars import likeliest, paired_bars
from simcore.stats import formats
from simcore.stats.estimate import Measure

_MOST_BARS = 16
_PILE_HOVER = "Pile of %{x}: %{customdata}"


@plots(Solution, Simulation)
def final_piles(exact: Solution | None, simulated: Simulation | None = None) -> go.Figure:
    """The chance of each of the likeliest prizes."""
    chances = dict[int, Measure](style.best_of(exact, simulated).piles.items())
    piles = likeliest(chances, _MOST_BARS)
    return paired_bars(
        "Chance of each final pile",
        list(map(str, piles)),
        list(map(exact.piles.chance, piles)) if exact else None,
        list(map(simulated.piles.chance, piles)) if simulated else None,
        style.category_axis(style.likeliest_title("Pile", len(piles), len(chances))),
        hover=_PILE_HOVER,
        decimals=4,
    )


def prize_by_turn(exact: Solution) -> go.Figure:
    """The expected prize after each turn, against the price."""
    prizes = list(map(float, exact.prize_by_turn[1:]))
    turns, hover = list(range(1, len(prizes) + 1)), "Turn %{x}: %{y:.7f} coins"
    mode = "lines+markers" if len(turns) <= 40 else "lines"
    return style.figure(
        "Expected prize by turn",
        [style.line("Expected prize", turns, prizes, style.EXACT_COLOUR, hover, mode=mode)],
        style.count_axis("Turn", len(turns)),
        style.axis("Coins"),
        shapes=[_price_line(exact.wager)],
        showlegend=True,
    )


@plots(LongRun)
def stationary(long_run: LongRun) -> go.Figure:
    """The long-run share of each of the likeliest piles."""
    piles = likeliest(long_run.piles, _MOST_BARS)
    shares = [long_run.piles[pile] for pile in piles]
    bars = style.measured_bars(
        "", list(map(str, piles)), shares, style.EXACT_COLOUR, _PILE_HOVER, 4
    )
    x = style.category_axis(style.likeliest_title("Pile", len(piles), len(long_run.piles)))
    return style.figure(
        "The stationary distribution", [bars], x, style.chance_axis("Share of turns")
    )


def forgetting(long_run: LongRun) -> go.Figure:
    """The distance from the long run, turn by turn."""
    distances = long_run.distances.clip(min=1e-10)
    turns, hover = np.arange(len(distances)), "Turn %{x}: %{text}"
    texts = [formats.roughly(distance, 3) for distance in long_run.distances.tolist()]
    return style.figure(
        "How fast the chain forgets its start",
        [
            style.line(
                "", turns, distances, style.EXACT_COLOUR, hover, mode="lines+markers", text=texts
            )
        ],
        style.count_axis("Turn", len(turns)),
        style.axis("Distance from the long run", type="log", exponentformat="power", dtick=2),
    )


def fair_price_map(prices: Mapping[int, Mapping[int, Fraction]], wager: Wager) -> go.Figure:
    """Whether each die and length is worth the wager's price."""
    turns = list(prices[wager.sides])
    gains = [[price - wager.price for price in row.values()] for row in prices.values()]
    tints = [list(map(_tint, row)) for row in gains]
    cells = style.heatmap(
        list(map(str, turns)),
        list(prices),
        np.round(tints, 2),
        "d%{y}, %{x} turns: fair price %{customdata:.5f}",
        customdata=[list(map(float, row.values())) for row in prices.values()],
        colorscale=style.DIVERGING,
        zmin=-1,
        zmax=1,
        colorbar={"tickvals": [-0.8, 0, 0.8], "ticktext": ["Decline", "Fair", "Accept"]},
    )
    return style.figure(
        "Which wagers are worth the price",
        [cells],
        style.category_axis("Turns", tickangle=0, tickfont={"size": 10}, showgrid=False),
        style.axis("Sides of the die", showgrid=False),
        shapes=[style.cell_outline(turns.index(wager.turns), wager.sides)],
    )


@plots(FairPrices)
def fair_price_table(prices: FairPrices) -> go.Figure:
    """The fair price for each die and number of turns, with no price to compare it to."""
    cells = style.heatmap(
        list(map(str, next(iter(prices.values())))),
        list(prices),
        [list(map(float, row.values())) for row in prices.values()],
        "d%{y}, %{x} turns: fair price %{z:.5f}",
        "Coins",
    )
    x = style.category_axis("Turns", showgrid=False)
    return style.figure("Fair prices", [cells], x, style.axis("Sides of the die", showgrid=False))


def running_mean(exact: Solution, simulated: Simulation) -> go.Figure:
    """The simulated mean and its interval, closing in on the exact one."""
    games, means = list(simulated.running_mean), list(simulated.running_mean.values())
    low, middle, high = ([getattr(m, part) for m in means] for part in ("low", "value", "high"))
    texts = [formats.with_margin(mean, 4) for mean in means]
    truth, ends = float(exact.expected_prize), [games[0], games[-1]]
    return style.figure(
        "The running mean of the prize",
        [
            style.area("95% band", games + games[::-1], high + low[::-1], style.SIMULATED_COLOUR),
            style.line(
                "Simulated",
                games,
                middle,
                style.SIMULATED_COLOUR,
                "%{x:,} games: %{text}",
                text=texts,
            ),
            style.line("Exact", ends, [truth, truth], style.EXACT_COLOUR, "%{y:.7f}"),
        ],
        style.axis("Games played", type="log", dtick=1),
        style.axis("Coins"),
        shapes=[_price_line(exact.wager)],
        height=380,
    )


@plots(Replay)
def one_game(turns: Sequence[Turn], *, wager: Wager | None = None) -> go.Figure:
    """The pile after each turn, against the price if the wager is given."""
    story = [f"{t.pile} + {t.roll} = {t.coins} = {t.shares} × {t.kept}" for t in turns]
    numbers, kept = list(range(1, len(turns) + 1)), [turn.kept for turn in turns]
    bars = style.bars(
        "Pile kept",
        numbers,
        kept,
        style.SIMULATED_COLOUR,
        "Turn %{x}: %{customdata}",
        customdata=story,
    )
    return style.figure(
        "The pile after each turn",
        [bars],
        style.count_axis("Turn", len(turns)),
        style.axis("Coins"),
        showlegend=True,
        shapes=[_price_line(wager)] if wager else None,
    )


def _price_line(wager: Wager) -> style.Trace:
    return style.guide(float(wager.price), "Price", along="y")


def _tint(gain: Fraction) -> float:
    """Any gain, however slight, gets a clear tint: its sign is the verdict."""
    if gain == 0:
        return 0.0
    strength = 0.3 + 0.7 * min(1.0, float(abs(gain)) / 3)
    return strength if gain > 0 else -strength
