"""A control for each of the program's parameters, and those that several tabs use."""

from __future__ import annotations

from functools import partial

from simcore import custom
from simcore.web.controls import sliders, widgets
from simcore.web.links.link import Link
from simcore.web.links.settings import Flag, Label
from simcore.web.puzzles.custom import settings, stops
from simcore.web.puzzles.custom.settings import RESULT

_LONGEST_SHORT_NAME = 11


def show(link: Link) -> None:
    """A number gets a slider, True or False a switch, and a string a field."""
    parameters = settings.parameters(link)
    if not parameters:
        return
    narrowest = widgets.WIDE if max(map(len, parameters)) > _LONGEST_SHORT_NAME else widgets.NARROW
    with widgets.row(min(len(parameters), 3), narrowest):
        for name, setting in parameters.items():
            if isinstance(setting, Flag):
                widgets.toggle(link, setting)
            elif isinstance(setting, Label):
                with widgets.around_number(link, setting, "field"):
                    widgets.field(link, setting)
            else:
                sliders.over(link, setting, stops.of(name, setting.default, settings.example(link)))


def result(link: Link, game: custom.Game) -> str:
    """A menu of the results, if there are several. Returns the name of the one chosen."""
    if len(game.results) > 1:
        numbered = dict(enumerate(game.results, start=1))
        widgets.menu(
            link, "result", RESULT.label, link[RESULT], numbered, partial(link.set, RESULT)
        )
    return game.results[link[RESULT] - 1]
