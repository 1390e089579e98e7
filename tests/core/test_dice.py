import pickle
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simcore import InputError, dice
from simcore.dice import Distribution, notation


@pytest.mark.parametrize(
    ("text", "lowest", "highest"),
    [
        ("1D20+4", 5, 24),
        ("2 d10", 2, 20),
        (" 1d20- 5  +  2d6", -2, 27),
        ("d4+d6", 2, 10),
        ("9+2d6", 11, 21),
        ("d%", 1, 100),
        ("0d6", 0, 0),
        ("1d20+-5", -4, 15),
        ("d{0,-1}", -1, 0),
        ("4dF", -4, 4),
        ("-(d4+1)*3", -15, -6),
        ("100d100", 100, 10_000),
    ],
)
def test_ranges(text, lowest, highest):
    assert (dice.parse(text).lowest, dice.parse(text).highest) == (lowest, highest)


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("d6", "7/2"),
        ("1d10", "11/2"),
        ("2d10", "11"),
        ("3d10", "33/2"),
        ("2d20-d5+4", "22"),
        ("3d6 − 3", "15/2"),
        ("4d6kh3", "15869/1296"),
        ("4d6dl1", "15869/1296"),
        ("4d6d1", "15869/1296"),
        ("2d20k1", "553/40"),
        ("2d20kh", "553/40"),
        ("d{1,3,3,3,5,6}", "7/2"),
    ],
)
def test_means(text, mean):
    assert dice.parse(text).mean == Fraction(mean)


def test_chances_and_spread():
    assert dice.parse("2d10").at_least(10) == Fraction(16, 25)
    assert dice.parse("2d10").at_most(9) == Fraction(9, 25)
    assert dice.parse("3d10").at_least(20) == Fraction(283, 1000)
    assert dice.parse("d6-d6").probability(0) == Fraction(1, 6)
    assert dice.parse("d6").probability(2.5) == dice.parse("d6").probability(7) == 0
    assert dice.parse("2*d6").variance == Fraction(35, 3)
    assert dice.parse("2d6").variance == Fraction(35, 6)
    assert [dice.parse("d10").quantile(q) for q in (0, 0.1, 0.11, 0.5, 1)] == [1, 1, 2, 5, 10]
    assert dice.parse("d6").beats(dice.parse("d4")) == Fraction(14, 24)


def test_each_die_explodes_by_itself_to_a_stated_depth():
    assert 0 < 6 - dice.parse("2d2!").mean < 1e-8
    assert dice.parse("2d2!") == dice.parse("d2! + d2!")
    assert notation.read("2d2! + d6!").explosion_depths == (30, 12)
    assert dice.parse("d6!") == Distribution(dict(icepool.d6.explode(depth=12).items()))


@pytest.mark.parametrize(
    "text",
    [
        "3D6\u00a0\u2013\u20093",
        "\ufeff3d6\u2014 3\u200b\n",
        "\uff13\uff44\uff16\uff0d\uff13",
        "3d6\t\u2011 1×3",
        "+3d6-1x3",
    ],
)
def test_pasted_text(text):
    assert dice.parse(text) == dice.parse("3d6-3")


@pytest.mark.parametrize(
    ("text", "position", "cause"),
    [
        ("1d0", 2, "from 1 side"),
        ("d1!", 2, "explode for ever"),
        ("2d6+", 4, "a number or a die is missing"),
        ("2d6 foo", 4, "'f' does not belong"),
        ("", 0, "no dice"),
        ("(2d6", 4, "closing bracket"),
        ("1 0", 2, "does not belong"),
        ("1.5", 1, "does not belong"),
        ("d6²", 2, "does not belong"),
        ("4d6 d4", 4, "does not belong"),
        ("1+d6*d6", 2, "not by other dice"),
        ("3d10k1d1", 6, "no die is left if you drop 1 of 1"),
        ("2d4d2", 3, "no die is left"),
        ("2d4kh0", 3, "no die is left"),
        ("2d6kh3", 3, "too few dice to keep 3 of 2"),
        ("9999999d999999999", 8, "limit of 10,000"),
        ("9999999d6", 0, "limit is 1,000 dice"),
        ("1000d1000", 0, "limit is 50,000"),
        ("d10000+d10000", 0, "seconds"),
        ("2d1000kh", 0, "at most 300 faces"),
        ("d6*999999999", 0, "limit of 1,000,000,000"),
        pytest.param("(" * 5000 + "1" + ")" * 5000, 20, "limit of 20", id="brackets"),
        pytest.param("1+" * 5000 + "1", 300, "limit of 300", id="length"),
    ],
)
def test_refusals_name_the_cause_and_the_place(text, position, cause):
    with pytest.raises(dice.NotationError, match=cause) as caught:
        dice.parse(text)
    assert caught.value.position == position
    assert "2d6+3" in str(caught.value)


def test_an_error_keeps_its_parts_even_when_pickled():
    with pytest.raises(dice.NotationError) as caught:
        dice.parse("2d6 foo")
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert (error.text, error.position, error.place) == ("2d6 foo", 4, "at character 5")
        assert error.cause == "'f' does not belong here"
        assert str(error).endswith("(at character 5). Dice look like 2d6+3, 4d6kh3 or d{1,3,5}.")


@pytest.mark.parametrize(("count", "sides"), [(1, 1), (7, 2), (12, 20), (30, 7)])
def test_large_sums_agree_with_icepool(count, sides):
    assert dice.parse(f"{count}d{sides}") == Distribution(dict((count @ icepool.d(sides)).items()))


@st.composite
def pools(draw):
    """Some notation, and every equally likely total that it can give."""
    count = draw(st.integers(0, 4))
    faces = draw(st.lists(st.integers(-3, 6), min_size=1, max_size=4))
    die, faces = draw(
        st.sampled_from(
            [
                (f"{{{','.join(map(str, faces))}}}", faces),
                (str(len(faces)), range(1, len(faces) + 1)),
                ("F", [-1, 0, 1]),
            ]
        )
    )
    text, throws = f"{count}d{die}", [sorted(throw) for throw in product(faces, repeat=count)]
    if draw(st.booleans()):
        how, bound = draw(st.sampled_from(["min", "max"])), draw(st.integers(-1, 4))
        text += f"{how}{bound}"
        nearer = max if how == "min" else min
        throws = [[nearer(face, bound) for face in throw] for throw in throws]
    for how in draw(st.lists(st.sampled_from(["kh", "kl", "dh", "dl", "k", "d"]), max_size=2)):
        left = len(throws[0])
        leaving_a_die = range(1, left + 1) if how[0] == "k" else range(left)
        n = draw(st.sampled_from(leaving_a_die or [0]))
        text += f"{how}{n}"
        best_first = how in ("kh", "k", "dh")
        ordered = [sorted(throw, reverse=best_first) for throw in throws]
        throws = [throw[:n] if how[0] == "k" else throw[n:] for throw in ordered]
    return text, Counter(map(sum, throws))


def combined(first, second, sign):
    totals = Counter()
    for (a, a_ways), (b, b_ways) in product(first[1].items(), second[1].items()):
        totals[a + b if sign == "+" else a - b] += a_ways * b_ways
    return f"({first[0]} {sign} {second[0]})", totals


def scaled(roll, factor):
    return f"{factor}*{roll[0]}", Counter(factor * total for total in roll[1].elements())


def compared(roll, least):
    totals = Counter()
    for total, ways in roll[1].items():
        totals[int(total >= least)] += ways
    return f"(({roll[0]})>={least})", totals


def rerolled_once(roll, least):
    totals = Counter()
    for (first, first_ways), (second, second_ways) in product(roll[1].items(), repeat=2):
        totals[second if first < least else first] += first_ways * second_ways
    return f"(({roll[0]})ro<{least})", totals


expressions = st.recursive(
    pools(),
    lambda inner: (
        st.builds(combined, inner, inner, st.sampled_from("+-"))
        | st.builds(compared, inner, st.integers(-3, 9))
        | st.builds(rerolled_once, inner, st.integers(-3, 9))
        | st.builds(scaled, pools(), st.integers(-3, 3))
    ),
    max_leaves=3,
)


@settings(max_examples=300)
@given(expressions)
def test_notation_agrees_with_brute_force(expression):
    text, totals = expression
    result, plan = dice.parse(text), notation.read(text).plan
    assert dict(result.items()) == {x: Fraction(n, totals.total()) for x, n in totals.items()}
    assert (plan.lowest, plan.highest) == (min(totals), max(totals))
    assert plan.outcomes >= len(totals)


PIECES = [
    *"ddd0126+-*/(){},!%F r<>=[]#x",
    *("kh", "kl", "dl", "k", "99", "999999999", "2d6", "d4", "ro", "..", "max(", "(d2)", "Boo"),
    *("xo", "min", "max", ">=3"),
]


@pytest.mark.slow
@settings(max_examples=1500)
@given(st.text(max_size=8) | st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_any_text_gives_a_distribution_or_an_input_error(text):
    try:
        result = dice.parse(text)
    except InputError:
        return
    expression = notation.read(text)
    assert (expression.plan.lowest, expression.plan.highest) == (result.lowest, result.highest)
    assert dice.parse(expression.label) == result
