"""What keeps a game finite, what an endless one reports, and best play."""

from fractions import Fraction
from math import comb, e, inf, isnan

import pytest
from pytest import approx

from simcore import InputError, custom
from simcore.custom import ProgramError, TooLargeError
from tests.core.custom.writing import example, solved


def test_a_variable_that_is_not_read_again_is_no_part_of_the_state():
    solution = solved('a = roll("d100")\nbig = a > 50\nb = roll("d100")\nreturn big and b > 50')
    assert (solution.states, solution.fraction()) == (3, Fraction(1, 4))


def test_a_tally_is_no_part_of_the_state():
    solution = solved('n = 1\nwhile roll("d6") != 6:\n    n += 1\nreturn n, 3 * n - 1')
    assert (solution.states, solution.is_tally()) == (1, True)
    assert [solution.fraction(name) for name in solution.game.results] == [6, 17]
    for rolls in (1, 2, 50):
        assert solution.chance(rolls) == approx((5 / 6) ** (rolls - 1) / 6)
    assert solution.chance(5, "3 * n - 1") == approx(5 / 36)
    assert solution.chance_error() < 1e-11


def test_a_tally_may_go_up_and_down():
    solution = solved("x = 0\nfor _ in range(20):\n    x += choice([-1, 1])\nreturn x")
    assert solution.states == 20
    assert solution.chances() == approx({2 * k - 20: comb(20, k) / 2**20 for k in range(21)})


def test_a_tally_that_pauses():
    body = 'ones = 0\nwhile (die := roll("d6")) != 6:\n    ones += die == 1\nreturn ones'
    assert solved(body).chance(3) == approx(1 / 16)


def test_a_count_that_the_rules_read_is_a_variable():
    solution = solved('n = 0\nwhile n < 5 and roll("d2") == 1:\n    n += 1\nreturn n')
    assert (solution.states, solution.fraction()) == (5, Fraction(31, 32))


@pytest.mark.parametrize(
    ("start", "grow", "pattern"),
    [("[]", "flips.append(randrange(2))", "[1, 0, 1]"), ('""', 'flips += choice("HT")', '"HTH"')],
)
def test_a_history_keeps_only_its_end(start, grow, pattern):
    solution = solved(
        f"flips = {start}\nwhile flips[-3:] != {pattern}:\n    {grow}\nreturn len(flips)"
    )
    assert solution.states < 16
    assert solution.fraction() == 10


def test_a_game_with_no_bound_is_explored_until_the_rest_is_negligible():
    solution = solved("""
        mine = theirs = 0
        while max(mine, theirs) < 4 or abs(mine - theirs) < 2:
            if random() < 0.6:
                mine += 1
            else:
                theirs += 1
        return mine > theirs
    """)
    p, q = 0.6, 0.4
    tennis = p**4 * (1 + 4 * q + 10 * q**2) + 20 * (p * q) ** 3 * p**2 / (1 - 2 * p * q)
    assert solution.mean() == approx(tennis, abs=1e-12)
    assert solution.unexplored < 1e-12
    assert solution.fraction() is None


def test_odds_that_change_without_bound():
    solution = solved("n = 1\nwhile randint(1, n) == 1:\n    n += 1\nreturn n")
    assert solution.mean() == approx(e, abs=1e-12)


def test_a_variable_that_keeps_growing_is_blamed():
    body = "x = 1\nwhile x:\n    x += choice([-1, 1, 1])\nreturn x"
    with pytest.raises(TooLargeError, match=r"`x` takes at least .* keeps taking") as refusal:
        solved(body, max_states=300)
    assert refusal.value.variable == "x"


@pytest.mark.parametrize(
    ("forever", "mean"),
    [("n += 1", inf), ("n -= 1", -inf), ("pass", 1), ("n += randint(-1, 1)", None)],
)
def test_a_game_that_may_never_end(forever, mean):
    solution = solved(f"""
        n = 1
        stuck = roll("d4") == 1
        while stuck and roll("d2") < 3 or roll("d1") > 1:
            {forever}
        return n
    """)
    assert solution.never == approx(0.25)
    assert isnan(solution.mean()) if mean is None else solution.mean() == mean
    assert solution.fraction() == (1 if mean == 1 else None)
    assert solution.chances() == approx({1: 1})
    assert "Never ends" in repr(solution)


def test_a_game_that_never_ends():
    solution = solved('n = 0\nwhile roll("d6") < 7:\n    n += 1\nreturn n')
    assert (solution.never, solution.mean(), solution.mean_text()) == (approx(1), inf, "infinite")
    assert solution.table().to_csv().count("\n") == 1
    with pytest.raises(InputError, match="never ends"):
        solution.distribution()


def test_answers_are_conditional_on_the_games_that_count():
    solution = custom.solve(example("even_rolls"))
    assert solution.left_out == approx(3 / 4)
    assert [solution.chance(rolls) for rolls in (1, 2)] == approx([2 / 3, 2 / 9])


def test_a_very_rare_condition():
    solution = solved("""
        total = 0
        for _ in range(60):
            if roll("d6") < 6:
                return None
            total += roll("d2")
        return total
    """)
    assert solution.mean() == approx(90)
    assert solution.chance(90) == approx(comb(60, 30) / 2**60)
    assert solution.mean_error() < 1e-6


def test_kinds_of_result():
    solution = solved(
        'die = roll("d3")\nword = "high" if die == 3 else die\nreturn die, die > 1, word'
    )
    assert list(map(solution.kind, solution.game.results)) == ["number", "truth", "label"]
    assert solution.chances("word") == approx({1: 1 / 3, 2: 1 / 3, "high": 1 / 3})
    assert solution.labels("word") == approx({"high": 1 / 3})
    assert list(map(type, solution.chances("die > 1"))) == [bool, bool]
    with pytest.raises(InputError, match="can be a string"):
        solution.mean("word")


REROLL = """
    die = roll("d6")
    rerolls = choose([False, True])
    if rerolls:
        die = roll("d6")
    return {goal}(die), rerolls
"""


@pytest.mark.parametrize(("goal", "quarters"), [("maximize", 17), ("minimize", 11)])
def test_best_play_knows_the_past_and_no_future_roll(goal, quarters):
    solution = solved(REROLL.format(goal=goal))
    assert solution.fraction() == Fraction(quarters, 4)
    assert solution.fraction("rerolls") == Fraction(1, 2)
    (moves,) = solution.best_moves()
    assert (moves.line, moves.variables) == (3, ("die",))
    assert moves.positions == tuple((die,) for die in range(1, 7))
    assert moves.options == tuple((die < 4) == (goal == "maximize") for die in range(1, 7))
    assert moves.margins == approx([2.5, 1.5, 0.5, 0.5, 1.5, 2.5])


def test_pig_holds_at_about_twenty():
    (moves,) = custom.solve(example("pig")).best_moves()
    best = dict(zip(moves.positions, moves.options, strict=True))
    assert (best[0, 15], best[0, 25]) == ("roll", "hold")


def test_only_play_that_surely_ends_counts():
    stalling = 'while choose(["wait", "go"]) == "wait":\n    pass\nreturn minimize(roll("d6"))'
    assert solved(stalling).fraction() == Fraction(7, 2)
    waiting = 'die = 1\nwhile choose([True, False]):\n    die = roll("d6")\nreturn maximize(die)'
    assert solved(waiting).fraction() == 6
    trap = """
        if choose([True, False]):
            stuck = roll("d100") == 1
            while stuck:
                roll("d2")
            return maximize(100)
        return maximize(1)
    """
    assert solved(trap).fraction() == 1


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("n = 0\nwhile choose([True, False]):\n    n += 1\nreturn maximize(n)", "no best play"),
        ("while choose([1, 2]):\n    pass\nreturn maximize(1)", "sure to end"),
        ("if choose([True, False]):\n    return None\nreturn maximize(1)", "never None"),
        ('return maximize(choose("ab"))', "Only a number"),
    ],
)
def test_a_game_with_no_best_play(body, cause):
    with pytest.raises(ProgramError, match=cause):
        solved(body)
