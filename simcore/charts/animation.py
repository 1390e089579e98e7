"""A replay with plotly's own buttons, for `simcore.plot`. A page has a player: see `frames`."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from simcore.charts import style
from simcore.charts.style import Trace

HEIGHT = 520
MOST_FRAMES = 600  # each is most of a kilobyte to send


class _Animation(go.Figure):  # type: ignore[misc]
    """Keeps its frames as plain dicts. plotly would take a millisecond to validate each one."""

    _plain_frames: Sequence[dict[str, Any]] = ()

    def to_dict(self) -> dict[str, Any]:
        parts: dict[str, Any] = super().to_dict()
        if self._plain_frames:
            parts["frames"] = list(self._plain_frames)
        return parts

    def __getitem__(self, key: Any) -> Any:
        # Whoever reads the frames, as a copy does, gets real ones from then on.
        if key == "frames" and self._plain_frames:
            frames, self._plain_frames = self._plain_frames, ()
            self.frames = frames
        return super().__getitem__(key)


def shown_steps(steps: int) -> list[int]:
    """Every step from 0 to `steps`, or evenly spaced ones if there are too many."""
    return list(np.linspace(0, steps, min(steps, MOST_FRAMES) + 1).round().astype(int).tolist())


def animated(
    title: str,
    still: Sequence[Trace],
    moving: Callable[[int], list[Trace]],
    steps: int,
    step_name: str,
    *,
    looks: Sequence[Trace],
    reach: float,
    milliseconds: int,
    **layout: Any,
) -> go.Figure:
    """A square drawing. `moving(step)` gives what changes in the traces that `looks` styles."""
    shown = shown_steps(steps)
    names = [str(step) for step in shown]
    indices = list(range(len(still), len(still) + len(looks)))
    frames = [
        {
            "name": names[frame],
            "data": [{"type": "scatter"} | trace for trace in moving(step)],
            "traces": indices,
            # plotly has no "next frame" command, so each frame re-aims the step buttons.
            "layout": {"updatemenus": [_step_buttons(names, frame)]},
        }
        for frame, step in enumerate(shown)
    ]
    slider = {
        "steps": [_jump(name, [name]) for name in names],
        "currentvalue": {"prefix": f"{step_name} ", "xanchor": "right", "offset": 22},
        "y": 0,
        "pad": {"t": 6, "l": 6, "r": 6},
        "bgcolor": style.tint(style.GREY),
        "ticklen": 0,
        "minorticklen": 0,
    }
    play = [_jump("Play", None, milliseconds), _jump("Pause", [None])]
    settings = style.layout(
        title,
        # By default plotly keeps a drawing square by widening a range, which it never undoes.
        style.hidden_axis(reach, constrain="domain"),
        style.hidden_axis(reach, constrain="domain", scaleanchor="x"),
        updatemenus=[_step_buttons(names, 0) | _menu(136), {"buttons": play} | _menu(0)],
        sliders=[slider],
        height=HEIGHT,
        margin=style.MARGIN | {"b": 84},
        **layout,
    )
    figure = _Animation([*still, *looks], settings)
    for index, first in zip(indices, moving(0), strict=True):
        figure.data[index].update(first)
    figure._plain_frames = frames
    return figure


def _step_buttons(names: list[str], frame: int) -> dict[str, Any]:
    before, after = names[max(frame - 1, 0)], names[min(frame + 1, len(names) - 1)]
    return {"buttons": [_jump("Back", [before]), _jump("Step", [after])]}


def _jump(label: str, frames: list[Any] | None, milliseconds: int = 0) -> dict[str, Any]:
    """A control that goes to a frame. None plays on from here, and [None] stops."""
    how = {"mode": "immediate", "frame": {"duration": milliseconds}, "transition": {"duration": 0}}
    return {
        "label": label,
        "method": "animate",
        "args": [frames, how | {"fromcurrent": not frames}],
    }


def _menu(indent: int) -> dict[str, Any]:
    # plotly paints a hovered button pale whatever the theme, so its text must always be dark.
    return {
        "type": "buttons",
        "direction": "right",
        "showactive": False,
        "x": 0,
        "xanchor": "left",
        "y": 0,
        "yanchor": "top",
        "pad": {"l": indent},
        "bgcolor": "#EAF3FB",
        "font": {"color": style.INK},
    }
