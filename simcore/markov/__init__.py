"""Finite Markov chains, built from a game's rules or a matrix, and solved exactly or in floats."""

from simcore.markov.chain import Chain
from simcore.markov.results import Simulation, Solution, StateClass

__all__ = ["Chain", "Simulation", "Solution", "StateClass"]
