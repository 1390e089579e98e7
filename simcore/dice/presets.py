"""Dice that have names: the items of Mario Party's shop, and its characters' dice."""

from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction

# A face such as "+2c" pays or takes coins, and moves 0.
_CHARACTER_FACES = {
    "Boo": "-2c -2c 5 5 7 7",
    "Bowser": "-3c -3c 1 8 9 10",
    "Bowser Jr.": "1 1 1 4 4 9",
    "Daisy": "3 3 3 3 4 4",
    "Diddy Kong": "+2c 0 0 7 7 7",
    "Donkey Kong": "+5c 0 0 0 10 10",
    "Dry Bones": "1 1 1 6 6 6",
    "Goomba": "+2c +2c 3 4 5 6",
    "Hammer Bro": "+3c 1 1 5 5 5",
    "Koopa Troopa": "1 1 2 3 3 10",
    "Luigi": "1 1 1 5 6 7",
    "Mario": "1 3 3 3 5 6",
    "Monty Mole": "+1c 2 3 4 5 6",
    "Peach": "0 2 4 4 4 6",
    "Pom Pom": "0 3 3 3 3 8",
    "Rosalina": "+2c +2c 2 3 4 8",
    "Shy Guy": "0 4 4 4 4 4",
    "Waluigi": "-3c 1 3 5 5 7",
    "Wario": "-2c -2c 6 6 6 6",
    "Yoshi": "0 1 3 3 5 7",
}


@dataclass(frozen=True)
class Preset:
    """What a name stands for."""

    notation: str
    mean_coins: Fraction | None = None  # per roll, for a character's die


def _character(listing: str) -> Preset:
    faces = listing.split()
    moves = ",".join("0" if face.endswith("c") else face for face in faces)
    coins = sum(int(face[:-1]) for face in faces if face.endswith("c"))
    return Preset(f"d{{{moves}}}", Fraction(coins, len(faces)))


PRESETS = {
    "Plain die": Preset("1d10"),
    "Mushroom": Preset("1d10+5"),
    "Double Dice": Preset("2d10"),
    "Triple Dice": Preset("3d10"),
    "Custom Dice Block": Preset("10"),
} | {name: _character(listing) for name, listing in _CHARACTER_FACES.items()}
"""Each name, with the notation that it stands for."""


def _squeezed(name: str) -> str:
    return name.replace(" ", "").replace(".", "").lower()


_OTHER_NAMES = {"Normal Dice": "Plain die", "Normal Die": "Plain die", "Plain Dice": "Plain die"}
_NAMES = {_squeezed(name): _OTHER_NAMES.get(name, name) for name in [*PRESETS, *_OTHER_NAMES]}


def name_pattern() -> str:
    """A regular expression for any name in lower case, whatever its spaces and dots."""
    longest_first = sorted(_NAMES, key=len, reverse=True)  # or "Bowser" would hide "Bowser Jr."
    names = "|".join("[ .]*".join(name) for name in longest_first)
    # No letter may follow, except the "x" that multiplies.
    return rf"(?:\.[ .]*)?(?:{names})(?![a-wyz])[ .]*"


def proper_name(typed: str) -> str:
    """The key in `PRESETS` of a name that `name_pattern` matched."""
    return _NAMES[_squeezed(typed)]


def closest_name(typed: str) -> str | None:
    """The preset that a misspelt name probably means."""
    matches = get_close_matches(_squeezed(typed), _NAMES, n=1)
    return _NAMES[matches[0]] if matches else None
