"""One game, around the table and over time."""

import numpy as np
import plotly.graph_objects as go

from simcore.charts import animation, style
from simcore.charts.style import Trace
from simcore.lcr import Replay

_MOST_SEATS_IN_LEGEND = 8


def table(replay: Replay) -> go.Figure:
    game, rolls = replay.game, replay.rolls
    seats = np.arange(game.players)
    size = min(50, 640 // game.players)
    # Seats run anticlockwise, so that each player's right hand faces the next seat.
    x, y = style.around(-seats, game.players)
    names = [f"{'Seat ' * (game.players <= 12)}{seat + 1}" for seat in seats]
    label_ring = style.around(-seats, game.players, 1.1 + size / 200)
    still = [
        style.line("", *style.around(range(61), 60), style.pale(style.GREY), ""),
        style.dots("", *label_ring, {}, "", mode="text", text=names),
    ]
    fill = [style.pale(style.colour_at(seat), 0.55) for seat in range(game.players)]
    looks: list[Trace] = [
        style.dots(
            "",
            [],
            [],
            {"size": size + 12, "symbol": "circle-open", "color": style.GREY, "line": {"width": 3}},
            "",
        ),
        style.dots(
            "",
            x,
            y,
            {"size": size, "color": fill},
            "%{text} bills",
            mode="markers+text",
            textfont={"size": max(10, size // 3)},
        ),
        style.dots("", [0], [0], {}, "", mode="text", textfont={"size": 14}),
    ]

    def moving(step: int) -> list[Trace]:
        roll = rolls[step - 1] if step else None
        hands, mover = (roll.hands, roll.seat) if roll else (game.hands, game.first)
        story = [f"<b>Center: {game.prize - sum(hands)}</b>"]
        if roll:
            thrown = [", ".join(roll.faces[i : i + 3]) for i in range(0, len(roll.faces), 3)]
            story += [f"Seat {mover + 1} throws", *thrown]
        if step == len(rolls):
            won = "Nobody" if replay.winner is None else f"Seat {replay.winner + 1}"
            story.append(f"<b>{won} wins</b>")
        ring = {"x": [x[mover]], "y": [y[mover]]}
        return [ring, {"text": list(map(str, hands))}, {"text": ["<br>".join(story)]}]

    return animation.animated(
        "Bills around the table",
        still,
        moving,
        len(rolls),
        "Roll",
        looks=looks,
        reach=1.6,
        milliseconds=900,
        showlegend=False,
    )


def bills_over_time(replay: Replay, by_turn: bool = False) -> go.Figure:
    steps = animation.shown_steps(len(replay.rolls))
    hands = np.array([replay.game.hands, *(roll.hands for roll in replay.rolls)])[steps]
    turns = np.array([0, *(roll.turn for roll in replay.rolls)])[steps]
    unit = "Turn" if by_turn else "Roll"
    traces = [
        style.line(
            f"Seat {seat + 1}",
            turns if by_turn else steps,
            bills,
            style.colour_at(seat),
            f"{unit} %{{x}}: %{{y}} bills",
            stackgroup="bills",
            fillcolor=style.pale(style.colour_at(seat), 0.6),
            line={"width": 0.5, "color": style.colour_at(seat), "shape": "hv"},
        )
        for seat, bills in enumerate(hands.T)
    ]
    return style.figure(
        "Each player's bills over time, stacked",
        traces,
        style.count_axis(unit, len(steps)),
        style.count_axis("Bills", replay.game.in_play),
        showlegend=replay.game.players <= _MOST_SEATS_IN_LEGEND,
        legend_traceorder="normal",
        height=480,
    )
