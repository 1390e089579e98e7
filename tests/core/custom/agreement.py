"""Check one program against CPython."""

from collections import Counter

from pytest import approx

from simcore import custom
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
