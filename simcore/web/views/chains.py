"""Any chain on a page, as a diagram and as a matrix. Its states may be a visitor's own text.

A page that uses these carries STEP, STATE and MATRIX in its link.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from simcore.charts.shared import chains as charts
from simcore.markov import Chain
from simcore.stats import formats
from simcore.stats.histogram import Array
from simcore.web import text
from simcore.web.controls import widgets
from simcore.web.links.link import Link
from simcore.web.links.settings import MATRIX, STATE
from simcore.web.views import display, pictures, player

_MOST_SHOWN_WHOLE = 30
_LARGEST_DENOMINATOR = 100  # of a chance that is written as a fraction
_LONGEST_NAME = 100
_MATRIX_HEIGHT = 380
_TALL_MATRIX_HEIGHT = 520


def diagram(
    link: Link,
    chain: Chain[Any],
    turns: int = charts.USUAL_TURNS,
    *,
    noun: str = "state",
    name: Callable[[Any], str] = str,
) -> None:
    """The states and their moves, with a player for the chances over the first turns."""
    chances = charts.follow(chain, turns)
    indices = _indices_on_show(chances)
    names = _link_names(name(chain.states[index]) for index in indices)
    notes = []
    if link[STATE] and link[STATE] not in names:
        link.correct(STATE, f"the diagram has no {noun} {text.quote(link[STATE])}", "")
    # The states without room share a node, so that no probability goes missing.
    members = np.equal.outer(indices, np.arange(len(chain.states)))
    if left_out := len(chain.states) - len(indices):
        members, names = np.vstack([members, ~members.any(axis=0)]), _link_names([*names, "rest"])
        notes.append(f"“Rest” stands for {left_out:,} rarer {noun}s, whose moves are not drawn.")
    moves = (members @ chain.matrix[:, indices]).T
    data = {
        "noun": noun,
        "names": names,
        "moves": [
            {"from": source, "to": target, "chance": chance, "text": _written(chance)}
            for source, row in enumerate(moves.tolist())
            for target, chance in enumerate(row)
            if chance
        ],
        "chances": _compact(chances @ members.T),
    }
    scene = player.Scene(
        script="diagram",
        data=data,
        stops=range(turns + 1),
        step_name="Turn",
        alt=f"The moves among {formats.counted(len(chain.states), noun)}.",
        choice=STATE,
    )
    title = f"{noun.capitalize()}s and moves"
    player.show(link, "diagram", title, scene, caption=" ".join(notes))


def matrix_switch(link: Link) -> None:
    """The choice of where a matrix has the current state."""
    widgets.choice(link, MATRIX, label_visibility="collapsed")


def matrix(
    link: Link,
    chain: Chain[Any],
    turns: int = charts.USUAL_TURNS,
    *,
    noun: str = "state",
    name: Callable[[Any], str] = str,
    power: int | None = None,
) -> None:
    """The transition matrix or a power of it, for the states that the diagram has."""
    indices = _indices_on_show(charts.follow(chain, turns))
    chances = np.linalg.matrix_power(chain.matrix, power or 1)[np.ix_(indices, indices)]
    figure = charts.matrix(
        [name(chain.states[index]) for index in indices],
        chances,
        f"The matrix to the power {power}" if power else "The transition matrix",
        noun=noun,
        height=_MATRIX_HEIGHT if len(indices) <= charts.MOST_LABELLED else _TALL_MATRIX_HEIGHT,
        by_rows=link[MATRIX] == "rows",
    )
    notes = []
    if power:
        notes.append(f"The more alike the {link[MATRIX]} are, the less the start matters.")
    if len(indices) < len(chain.states):
        notes.append(
            f"Only the likeliest {len(indices)} of the {len(chain.states):,} {noun}s are shown."
        )
    pictures.chart(
        "matrix_power" if power else "matrix",
        figure,
        f"The chance of going from each {noun} to each, with the first in the {link[MATRIX]}.",
        mark=display.FLOATS if power else "",
        caption=" ".join(notes),
    )


def _indices_on_show(chances_by_turn: Array) -> list[int]:
    is_small = chances_by_turn.shape[1] <= _MOST_SHOWN_WHOLE
    return charts.busiest(chances_by_turn, _MOST_SHOWN_WHOLE if is_small else charts.MATRIX_STATES)


def _link_names(labels: Iterable[str]) -> list[str]:
    """Names by which a link can pick a state. An empty one would pick none."""
    short = (
        label[:_LONGEST_NAME] or f" ({number})" for number, label in enumerate(labels, start=1)
    )
    return formats.distinct(short, by_position=True)


@lru_cache(256)  # a chain has few different chances, and many moves
def _written(chance: float) -> str:
    fraction = Fraction(chance).limit_denominator(_LARGEST_DENOMINATOR)
    is_exact = 0 < fraction < 1 and abs(fraction - chance) < 1e-15
    return str(fraction) if is_exact or chance == 1 else formats.percent(chance)


def _compact(chances: Array) -> list[list[float]]:
    """Rounded to be sent, but never to impossible or to certain."""
    is_sure = np.count_nonzero(chances, axis=1, keepdims=True) == 1
    rounded = np.where(is_sure, 1, chances.round(7).clip(1e-7, 0.9999999))
    rows: list[list[float]] = np.where(chances > 0, rounded, 0).tolist()
    return rows
