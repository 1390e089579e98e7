"""A game's parameters are its settings. Each keeps to the kind of its default."""

from collections.abc import Mapping
from typing import Any

from simcore.base import checks, limits
from simcore.custom.ir.values import LARGEST
from simcore.errors import InputError

Setting = bool | int | float | str


def checked_settings(settings: object, defaults: Mapping[str, Setting]) -> dict[str, Setting]:
    """Some settings, if the game has them and each is of its default's kind."""
    if settings is None:
        return {}
    if not isinstance(settings, Mapping):
        raise InputError(f"settings must map names to values, not {checks.shown(settings)}.")
    for name in settings:
        if name not in defaults:
            known = ", ".join(defaults) or "none"
            raise InputError(f"There is no setting {checks.shown(name)}. This game has {known}.")
    return {name: _like(defaults[name], name, value) for name, value in settings.items()}


def _like(default: Setting, name: str, value: Any) -> Setting:
    """`value`, if it is of the same kind as the default."""
    if isinstance(default, bool):
        return checks.instance(name, value, bool)
    if isinstance(default, int):
        return checks.whole(name, value, -LARGEST, LARGEST)
    if isinstance(default, str):
        if len(text := checks.instance(name, value, str)) > limits.GAME_ENTRIES:
            raise InputError(f"{name} is limited to {limits.GAME_ENTRIES} characters.")
        return str(text)
    return float(checks.number(name, value, -LARGEST, LARGEST))
