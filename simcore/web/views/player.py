"""The one player of every replay. It draws in the browser, and its step travels in the link."""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import Any
from urllib.parse import parse_qsl, urlencode

import plotly.graph_objects as go
import streamlit as st

from simcore.charts import style
from simcore.stats import formats
from simcore.web.controls import session, widgets
from simcore.web.links.form import Values
from simcore.web.links.link import Link
from simcore.web.links.settings import CHART, SEED, STEP, Setting
from simcore.web.views import pictures

_PALETTE = {
    "exact": style.EXACT_COLOUR,
    "simulated": style.SIMULATED_COLOUR,
    "flow": style.ORANGE,
    "grey": style.GREY,
    "ink": style.INK,
    "gold": style.GOLD,
}


@dataclass(frozen=True, kw_only=True)
class Scene:
    """What a script in `browser` draws at each step. All of its words are plain text."""

    script: str  # in `browser/scenes`
    data: Mapping[str, object]
    stops: Sequence[int]  # what the link holds at each step, in rising order
    step_name: str
    alt: str
    milliseconds: int = 900  # between steps, while it plays
    forward: str = ""  # a word for the forward button, if that is the main one
    position: Setting[int] = STEP
    choice: Setting[str] | None = None  # what a tap on the drawing sets


def frames(words: Sequence[str], headings: Sequence[str] = (), **scene: Any) -> Scene:
    """The scene for a plotly figure's frames, with the words for each."""
    captions = [
        {"words": said, "heading": heading} for said, heading in zip_longest(words, headings)
    ]
    return Scene(script="frames", data={"captions": captions}, **scene)


def show(link: Link, key: str, title: str, scene: Scene, *, caption: str = "") -> None:
    """A drawn scene and its controls, in a picture's frame."""
    if pictures.is_wanted(key):
        with pictures.frame(key, title, caption=caption):
            _mount(link, key, scene, title)


def show_chart(
    link: Link, key: str, figure: go.Figure, scene: Scene, *, mark: str = "", caption: str = ""
) -> None:
    """The same for a figure with frames."""
    controls = partial(_mount, link, key, scene)
    pictures.chart(key, figure, scene.alt, mark=mark, caption=caption, beneath=controls)


def _mount(link: Link, key: str, scene: Scene, title: str) -> None:
    last = len(scene.stops) - 1
    if link[scene.position] > scene.stops[last]:
        steps = formats.counted(last, scene.step_name.lower())
        link.correct(scene.position, f"this replay has only {steps}", scene.stops[last])

    def edit(sent: dict[str, Any]) -> None:
        if sent["view"] != _view(link, scene):
            return  # the step was taken in a game that has since been left
        link.set(scene.position, scene.stops[min(max(int(sent["step"]), 0), last)])
        if scene.choice:
            link.type(scene.choice, str(sent["choice"]))

    value = {
        "view": _view(link, scene),
        "step": bisect_left(scene.stops, link[scene.position]),
        "choice": link[scene.choice] if scene.choice else "",
    }
    data = {
        "scene": scene.data,
        "last": last,
        "stepName": scene.step_name,
        "title": title,
        "alt": scene.alt,
        "milliseconds": scene.milliseconds,
        "forward": scene.forward,
        "palette": _PALETTE,
    }
    path = f"scenes/{scene.script}"
    session.control(path, value, edit, data, key=f"player_{key}", markup="player/player")


def another_game(link: Link) -> None:
    """Move on to the next seed's game, which `rewind` starts afresh."""
    link.set(SEED, (link[SEED] + 1) % (SEED.high + 1))


def game_buttons(link: Link, steps: int) -> None:
    """Buttons for the next game, and for the end of this one."""
    with st.container(horizontal=True, gap="xsmall"):
        widgets.button("Another game", partial(another_game, link), icon=":material/casino:")
        skip_button(link, steps)


def skip_button(link: Link, steps: int) -> None:
    """A button for the end of the game, and so for the charts that wait for it."""
    # It is never disabled, since that would take the focus from whoever has just pressed it.
    skip = partial(link.set, STEP, steps)
    widgets.button("Skip to the result", skip, "skip", icon=":material/flag:")


def may_tell(link: Link, steps: int) -> bool:
    """Whether charts may give the result away: at the end, or if one is asked for alone."""
    return link[STEP] >= steps or bool(link[CHART])


def rewind(values: Values, changed: Setting[Any] | None, rules: Collection[Setting[Any]]) -> None:
    """For a page's `reconcile`: with other rules, or on another tab, a replay starts at 0."""
    if changed is not None and (changed in (*rules, SEED) or changed.key == "tab"):
        values[STEP] = 0


def _view(link: Link, scene: Scene) -> str:
    """All that the link says, apart from what the player itself edits."""
    own = {setting.key for setting in (scene.position, scene.choice) if setting}
    others = {key: text for key, text in parse_qsl(link.shared()) if key not in own}
    return urlencode(others | {"tab": link[link.form.tab]})
