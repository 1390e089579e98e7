"""Check one program against CPython."""

from collections import Counter

from pytest import approx

from simcore import Estimate, custom
from tests.core.custom import cpython


def assert_agrees(source, solution=None, most_runs=3_000):
    solution = solution or custom.solve(custom.Game(source))
    found, unknown = cpython.outcomes(source, most_runs)
    left_out = found.pop(None, 0)
    assert solution.left_out == approx(float(left_out), abs=float(unknown) + 1e-11), source
    kept = sum(found.values())
    for place, name in enumerate(solution.game.results):
        truth = Counter()
        for returned, chance in found.items():
            truth[returned[place] if isinstance(returned, tuple) else returned] += chance / kept
        ours = solution.chances(name)
        room = float(unknown / (kept + unknown)) + solution.chance_error(name)
        for value in {*truth, *ours}:
            assert abs(ours.get(value, 0) - truth[value]) <= room, (source, name, value)
        if not unknown and solution.kind(name) != "label":
            mean = sum(value * chance for value, chance in truth.items())
            assert abs(solution.mean(name) - mean) <= solution.mean_error(name), (source, name)
            assert solution.fraction(name) == mean, (source, name)
            if solution.kind(name) == "truth":
                assert {type(value) for value in truth} == {bool}, (source, name)


def assert_simulates(solution, simulation):
    """Every mean and every chance is within five standard errors, or a few games."""
    slack = 5 / simulation.counted
    left_out = Estimate.of_share(simulation.left_out, simulation.games)
    assert abs(left_out.value - solution.left_out) <= 5 * left_out.error + slack
    for name in solution.game.results:
        exact = solution.chances(name)
        assert set(simulation.counts(name)) <= set(exact)
        for value, share in simulation.chances(name, exact).items():
            error = (exact[value] * abs(1 - exact[value]) / simulation.counted) ** 0.5
            assert abs(share.value - exact[value]) <= 5 * error + slack, (name, value)
        if solution.kind(name) != "label":
            error = solution.distribution(name).deviation() / simulation.counted**0.5
            assert simulation.mean(name).value == approx(solution.mean(name), abs=6 * error + 1e-9)
