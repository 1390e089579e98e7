"""Exact dice distributions, and the notation for them."""

from simcore.dice.distribution import Distribution
from simcore.dice.grammar import NotationError
from simcore.dice.notation import parse

__all__ = ["Distribution", "NotationError", "parse"]
