"""Any mixture of forms agrees with icepool, stays within its plan, and throws as it should."""

import operator
from math import ceil, log, log10

import icepool
import numpy as np
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from icepool import d

from simcore import dice
from simcore.dice import Distribution, notation, throwing
from simcore.stats import batches
from simcore.stats.estimate import Estimate
from tests.agreement import assert_share_near

GAMES = 4_000
RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


def exploded(die):
    return die.explode(depth=ceil(log(1e-9) / log(die.probability(die.max_outcome()))))


def assert_agrees(text, oracle):
    expression = notation.read(text)
    roll, plan = expression.distribution(), expression.plan
    assert roll == Distribution(dict(oracle.items()))
    assert (plan.lowest, plan.highest) == (roll.lowest, roll.highest)
    assert all(total in plan.totals for total in roll.outcomes)
    assert len(roll.outcomes) <= plan.outcomes
    assert log10(roll.denominator) <= plan.digits + 1e-9
    thrown = throwing.throw(expression.term, GAMES, batches.generator(1))
    assert set(thrown.tolist()) <= set(roll.outcomes)
    for total in {roll.quantile(level) for level in (0.1, 0.3, 0.5, 0.7, 0.9)}:
        share = Estimate.of_share(np.count_nonzero(thrown <= total), GAMES)
        assert_share_near(share, roll.at_most(total), GAMES)


EXAMPLES = {
    "4d6r1k3": lambda: d(6).reroll([1], depth="inf").highest(4, 3),
    "2d6ro<3": lambda: 2 @ d(6).reroll([1, 2], depth=1),
    "d100r<99": lambda: d(100).reroll(range(99), depth="inf"),
    "d6ro6!": lambda: exploded(d(6).reroll([6], depth=1)),
    "30d10>=8": lambda: 30 @ (d(10) >= 8).if_else(1, 0),
    "3d6!!>7": lambda: 3 @ (exploded(d(6)) > 7).if_else(1, 0),
    "6d6dh1dl2=3": lambda: d(6).pool(6)[2:5].keep_outcomes([3]).size(),
    "max(1d4!,1d6!)": lambda: icepool.highest(exploded(d(4)), exploded(d(6))),
    "min(2d6,d12,9)": lambda: icepool.lowest(2 @ d(6), d(12), 9),
    "3d{-2..4,4}": lambda: 3 @ icepool.Die([*range(-2, 5), 4]),
    "((d3)d4)d6": lambda: (d(3) @ d(4)) @ d(6),
    "(2*d3-2)d6": lambda: (2 * d(3) - 2) @ d(6),
    "(3d6-10)/-3": lambda: (3 @ d(6) - 10) // -3,
    "4d6!!kh3": lambda: exploded(d(6)).highest(4, 3),
    "3d8min2": lambda: 3 @ d(8).clip(2, None),
    "3d6r1!min3max9kh2": lambda: exploded(d(6).reroll([1], depth="inf")).clip(3, 9).highest(3, 2),
    "4d8k2!": lambda: exploded(d(8)).highest(4, 2),
    "2d8xo": lambda: 2 @ d(8).explode(depth=1),
    "3d4xo1>=4": lambda: 3 @ (d(4).explode([1], depth=1) >= 4).if_else(1, 0),
    "(2d6)r<5": lambda: (2 @ d(6)).reroll([2, 3, 4], depth="inf"),
    "(3d6)r<18": lambda: icepool.Die([18]),
    "((2d4)ro<4ro8+d{0,9})r<9": lambda: (
        (2 @ d(4)).reroll([2, 3, 8], depth=1) + icepool.Die([0, 9])
    ).reroll(range(9), depth="inf"),
    "d20+5>=15": lambda: (d(20) + 5 >= 15).if_else(1, 0),
    "(d{1,2,4})=3": lambda: icepool.Die([0]),
    "(d20+5>=15)d6": lambda: (d(20) + 5 >= 15).if_else(1, 0) @ d(6),
    "Mario+2d2": lambda: icepool.Die([1, 3, 3, 3, 5, 6]) + 2 @ d(2),
}


@pytest.mark.parametrize("text", EXAMPLES)
def test_each_form(text):
    assert_agrees(text, EXAMPLES[text]())


@st.composite
def conditions(draw):
    relation, number = draw(st.sampled_from(list(RELATIONS))), draw(st.integers(-1, 5))
    return f"{relation}{number}", lambda face: RELATIONS[relation](face, number)


@st.composite
def single_dice(draw):
    low, extra = draw(st.integers(-2, 2)), draw(st.integers(-2, 6))
    high = low + draw(st.integers(0, 4))
    text, die = f"d{{{low}..{high},{extra}}}", icepool.Die([*range(low, high + 1), extra])
    top = die.max_outcome()
    how, tests = draw(st.sampled_from(["r", "ro"])), draw(st.lists(conditions(), max_size=2))
    unwanted = [face for face in die if any(holds(face) for _, holds in tests)]
    if len(unwanted) < len(die):
        text += "".join(how + written for written, _ in tests)
        die = die.reroll(unwanted, depth=1 if how == "ro" else "inf")
    if 0 < die.probability(top) <= 0.25 and draw(st.booleans()):
        text, die = text + "!!", exploded(die)
    elif len(die) > 1 and draw(st.booleans()):
        face = draw(st.sampled_from(die.outcomes()))
        if face >= 0:
            text, die = f"{text}xo{face}", die.explode([face], depth=1)
    if draw(st.booleans()):
        floor = draw(st.integers(-2, 3))
        ceiling = floor + draw(st.integers(0, 6))
        text, die = f"{text}min{floor}max{ceiling}", die.clip(floor, ceiling)
    return text, die


@st.composite
def pools(draw):
    text, die = draw(single_dice())
    fewest = draw(st.integers(0, 3))
    written, count = draw(
        st.sampled_from(
            [(str(fewest), icepool.Die([fewest])), (f"(2d2+{fewest - 2})", 2 @ d(2) + fewest - 2)]
        )
    )
    places = slice(None)
    if fewest > 1 and draw(st.booleans()):
        n = draw(st.integers(1, fewest - 1))
        slices = {"kh": slice(-n, None), "kl": slice(n), "dh": slice(-n), "dl": slice(n, None)}
        how = draw(st.sampled_from(list(slices)))
        text, places = f"{text}{how}{n}", slices[how]
    comparison, holds = draw(st.just(("", None)) | conditions())

    def total(dice_thrown):
        if dice_thrown == 0:
            return 0
        kept = die.pool(dice_thrown)[places]
        return kept.keep_outcomes(list(filter(holds, die))).size() if holds else kept.sum()

    return f"{written}{text}{comparison}", count.map(total)


def joined(first, second, how):
    (a, a_die), (b, b_die) = first, second
    if how == "-":
        return f"({a} - {b})", a_die - b_die
    return f"{how}({a}, {b})", (icepool.highest if how == "max" else icepool.lowest)(a_die, b_die)


def rescaled(roll, factor, divisor):
    return f"({roll[0]}*{factor}/{divisor})", roll[1] * factor // divisor


def compared(roll, condition):
    (text, die), (written, holds) = roll, condition
    return f"(({text}){written})", die.map(lambda total: int(holds(total)))


def rerolled(roll, condition, once):
    (text, die), (written, holds) = roll, condition
    unwanted = list(filter(holds, die))
    if len(unwanted) == len(die):
        return f"(({text})ro{written})", die
    how, depth = ("ro", 1) if once else ("r", "inf")
    return f"(({text}){how}{written})", die.reroll(unwanted, depth=depth)


expressions = st.recursive(
    pools(),
    lambda inner: (
        st.builds(joined, inner, inner, st.sampled_from(["-", "max", "min"]))
        | st.builds(compared, inner, conditions())
        | st.builds(rerolled, inner, conditions(), st.booleans())
        | st.builds(rescaled, inner, st.integers(-4, 4), st.sampled_from([-3, -2, 1, 2, 4]))
    ),
    max_leaves=3,
)


@pytest.mark.slow
@settings(max_examples=200)
@given(expressions)
def test_mixtures_of_forms(expression):
    try:
        assert_agrees(*expression)
    except dice.NotationError as error:
        if "limit" not in error.reason:
            raise
        reject()
