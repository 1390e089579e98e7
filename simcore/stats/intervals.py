"""The ends of 95% intervals, which must hold even when a rare outcome was never seen."""

from math import inf, isinf, sqrt

Z95 = 1.959963984540054  # 95% of a normal curve lies within this many deviations of its mean

_TAIL = 0.025
_DEVIATIONS_ASSUMED = 10  # how far from its mean a figure is taken to stray, if it has no bound


def highest_share(share: float, games: int) -> float:
    """The top of Wilson's interval, with the continuity correction that rare events need."""
    share += 0.5 / games
    if share >= 1:
        return 1.0
    pull = Z95**2 / games
    return (share + pull / 2 + sqrt(pull * share * (1 - share) + pull**2 / 4)) / (1 + pull)


def arm_of_mean(variance: float, room: float, games: int) -> float:
    """How far the true mean may lie to one side, where a game can stray by `room` at most.

    The most lopsided figure with this variance has two values, one of them at the bound. Its mean
    is a share in disguise, so the interval for a share applies.
    """
    if isinf(room):
        if variance == 0 or games == 1:
            return inf
        room = _DEVIATIONS_ASSUMED * sqrt(variance)
    if room <= 0:
        return 0.0
    share_at_bound = variance / (variance + room**2)
    gap_between_values = room + variance / room
    return gap_between_values * (highest_share(share_at_bound, games) - share_at_bound)


def quantile_ranks(level: float, games: int) -> tuple[int, int]:
    """The ranks, from 1, of the two games that enclose a quantile.

    The number of games under the true quantile is binomial. A rank of 0 or of `games` + 1 means
    that there are too few games to bound that side.
    """
    if level in (0, 1):
        return int(level * games), int(level * games) + 1
    import numpy as np  # so that `import simcore` stays light

    # SciPy has the binomial, but would cost a page a quarter of a second and 25 MB to load.
    reach = _DEVIATIONS_ASSUMED * (sqrt(games * level * (1 - level)) + 2)
    first, last = max(int(games * level - reach), 0), min(int(games * level + reach), games)
    under = np.arange(first, last)
    steps = np.log((games - under) / (under + 1) * (level / (1 - level)))
    logs = np.concatenate([[0], steps.cumsum()])
    at_most = np.exp(logs - logs.max()).cumsum()
    fewest, most = first + np.searchsorted(at_most / at_most[-1], [_TAIL, 1 - _TAIL])
    return int(fewest), int(most) + 1
