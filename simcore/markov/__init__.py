"""Finite Markov chains, built from a game's rules and solved in exact fractions."""

from simcore.markov.chain import Chain

__all__ = ["Chain"]
