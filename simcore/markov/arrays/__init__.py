"""Chains as sparse arrays over numbered states, solved in floats with checked error bounds.

This is the only part of `simcore.markov` that needs SciPy to load. `rational.ExactFlow` answers the
same questions in fractions.
"""

from simcore.markov.arrays.bounded import Bounded
from simcore.markov.arrays.flow import Flow, Outcome

__all__ = ["Bounded", "Flow", "Outcome"]
