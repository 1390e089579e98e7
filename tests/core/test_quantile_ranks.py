import pytest
from scipy.stats import binom

from simcore.stats.intervals import quantile_ranks


@pytest.mark.parametrize("games", [1, 2, 7, 100, 10_000, 10**9])
@pytest.mark.parametrize("level", [0, 1e-7, 0.01, 0.3, 0.5, 0.9, 0.9999, 1])
def test_the_ranks_are_the_binomial_ones(level, games):
    fewest, most = binom.ppf([0.025, 0.975], games, level)
    assert quantile_ranks(level, games) == (fewest, most + 1)
