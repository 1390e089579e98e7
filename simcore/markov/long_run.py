"""Where a chain spends its time in the long run.

The long-run shares p are steady, (I - M) p = 0, and differ from the start e only by something that
fades, e - p = (I - M) y. Together those equations fix p for any finite chain, whether it mixes,
cycles or ends in one of several ways. They leave y partly free, and any solution will do.
"""

from fractions import Fraction

import numpy as np

from simcore.histogram import Array


def exact_seconds(states: int) -> float:
    return 4e-6 * states**3 * (1 + states / 30)


def in_floats(matrix: Array, start: int) -> list[float]:
    system = _equations(matrix, start)
    shares = np.linalg.lstsq(system[:, :-1], system[:, -1])[0][: len(matrix)].clip(min=0)
    return list((shares / shares.sum()).tolist())


def in_fractions(matrix: Array, start: int) -> list[Fraction]:
    """Gauss-Jordan elimination. The unknowns of p come first, and each of them gets a pivot."""
    system = _equations(matrix, start) + Fraction(0)
    solved = 0
    for unknown in range(len(system)):
        candidates = solved + np.flatnonzero(system[solved:, unknown])
        if len(candidates):
            system[[solved, candidates[0]]] = system[[candidates[0], solved]]
            system[solved] /= system[solved, unknown]
            used = np.flatnonzero(system[solved])
            for row in np.flatnonzero(system[:, unknown]):
                if row != solved:
                    system[row, used] -= system[row, unknown] * system[solved, used]
            solved += 1
    return list(system[: len(matrix), -1])


def _equations(matrix: Array, start: int) -> Array:
    """The coefficients of p and y, with the right-hand side as a last column."""
    identity = np.identity(len(matrix), matrix.dtype)
    fading, zeros = identity - matrix, np.zeros_like(matrix)
    return np.block([[fading, zeros, zeros[:, :1]], [identity, fading, identity[:, [start]]]])
