"""Compare simulated figures with the truth."""

from math import sqrt

# Wide enough that thousands of comparisons pass by chance, and narrow enough to catch a rule.
ERRORS_ALLOWED = 5


def assert_near(estimate, truth, truth_error=0.0):
    allowed = ERRORS_ALLOWED * sqrt(estimate.error**2 + truth_error**2) + 1e-9
    assert abs(estimate.value - truth) <= allowed, f"{estimate} is far from {float(truth)}"


def assert_share_near(estimate, chance, games):
    """Uses the true chance's error, since a rare event that was never seen reports none."""
    allowed = ERRORS_ALLOWED * sqrt(max(0, chance * (1 - chance)) / games) + 3 / games
    assert abs(estimate.value - chance) <= allowed, f"{estimate} is far from {float(chance)}"
