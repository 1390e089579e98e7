"""One game, around the table and over time."""

import numpy as np
import plotly.graph_objects as go

from simcore.charts import animation, style
from simcore.charts.plotting import plots
from simcore.charts.style import Trace
from simcore.lcr import Replay

_MOST_SEATS_IN_LEGEND = 8
_MOST_SEATS_NAMED = 12
_OUTWARD = (
    *("top center", "top center", "middle left", "bottom center"),
    *("bottom center", "bottom center", "middle right", "top center"),
)


@plots(Replay)
def table(replay: Replay) -> go.Figure:
    """Everyone's bills, with a frame for each roll."""
    game, rolls = replay.game, replay.rolls
    seats = np.arange(game.players)
    size = min(50, 640 // game.players)
    # Seats run anticlockwise, so that each player's right hand faces the next seat.
    x, y = style.around(-seats, game.players)
    prefix = "Seat " if game.players <= _MOST_SEATS_NAMED else ""
    names = [f"{prefix}{seat + 1}" for seat in seats]
    outward = [_OUTWARD[round(8 * seat / game.players) % 8] for seat in range(game.players)]
    unseen = {"size": size + 6, "opacity": 0}  # keeps each name clear of its seat
    still = [
        style.area("", *style.around(range(60), 60), style.GREY),
        style.dots("", x, y, unseen, "", mode="markers+text", text=names, textposition=outward),
    ]
    ring = {"size": size + 10, "symbol": "circle-open", "color": style.GREY, "line": {"width": 3}}
    discs = {"size": size, "color": [style.tint(style.colour_at(s)) for s in range(game.players)]}
    bills = {"size": max(10, size // 3), "color": style.INK}
    looks = [
        style.dots("", [], [], ring, ""),
        style.dots("", x, y, discs, "%{text} bills", mode="markers+text", textfont=bills),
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
        marked = {"x": [x[mover]], "y": [y[mover]]}
        return [marked, {"text": list(map(str, hands))}, {"text": ["<br>".join(story)]}]

    return animation.animated(
        "Bills around the table",
        still,
        moving,
        len(rolls),
        "Roll",
        looks=looks,
        reach=1.65,
        milliseconds=900,
        showlegend=False,
    )


def bills_over_time(replay: Replay, by_turn: bool = False) -> go.Figure:
    """Everyone's bills, stacked, by roll or by turn."""
    steps = animation.shown_steps(len(replay.rolls))
    hands = np.array([replay.game.hands, *(roll.hands for roll in replay.rolls)])[steps]
    turns = np.array([0, *(roll.turn for roll in replay.rolls)])[steps]
    at = turns if by_turn else np.array(steps)
    # One more point gives the final position a step of its own.
    at, hands = np.append(at, at[-1] + 1), np.vstack([hands, hands[-1]])
    unit = "Turn" if by_turn else "Roll"
    traces = [
        style.line(
            f"Seat {seat + 1}",
            at,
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
    )
