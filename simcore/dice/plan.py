"""A roll that is not computed yet, with bounds on its size and cost.

Plans combine as rolls do, in no time, so that an expression can be refused before any work is done.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, comb, gcd, log, log10

from simcore import limits
from simcore.dice import arithmetic
from simcore.dice.arithmetic import Ways
from simcore.errors import InputError

EXPLOSION_CUTOFF = 1e-9  # a die stops exploding once the chance of getting so far is below this


@dataclass(frozen=True)
class Plan:
    lowest: int
    highest: int
    stride: int  # every total is `lowest` plus a multiple of this
    outcomes: int  # at most
    digits: float  # in the number of equally likely ways
    seconds: float
    compute: Callable[[], Ways]

    def __post_init__(self) -> None:
        _check_size(max(-self.lowest, self.highest), self.outcomes, self.digits)
        if self.seconds > limits.DICE_SECONDS:
            raise InputError(
                f"these dice would take about {ceil(self.seconds):,} seconds to work out, "
                f"and the limit is {limits.DICE_SECONDS}"
            )

    def __add__(self, other: "Plan") -> "Plan":
        lowest, highest = self.lowest + other.lowest, self.highest + other.highest
        stride, pairs = gcd(self.stride, other.stride), self.outcomes * other.outcomes
        work = pairs * seconds_per_product(self.digits, other.digits)
        return Plan(
            lowest,
            highest,
            stride,
            min(pairs, _places(highest - lowest, stride)),
            self.digits + other.digits,
            self.seconds + other.seconds + work,
            lambda: arithmetic.add(self.compute(), other.compute()),
        )

    def __mul__(self, factor: int) -> "Plan":
        lowest, highest = sorted((self.lowest * factor, self.highest * factor))
        return Plan(
            lowest,
            highest,
            self.stride * abs(factor),
            self.outcomes,
            self.digits,
            self.seconds + self.outcomes * 2e-7,
            lambda: arithmetic.scale(self.compute(), factor),
        )


def constant(value: int) -> Plan:
    return Plan(value, value, 0, 1, 0, 0, lambda: {value: 1})


def explosion_depth(die: Ways) -> int:
    """How many times a die may explode before the chance of doing so is negligible."""
    if len(die) == 1:
        raise InputError("this die always shows its highest face, so it would explode for ever")
    depth = ceil(log(EXPLOSION_CUTOFF) / log(die[max(die)] / sum(die.values())))
    _check_size(0, (depth + 1) * len(die), (depth + 1) * log10(sum(die.values())))
    return depth


def pool(die: Ways, count: int, kept: range) -> Plan:
    """The sum of those of `count` dice whose places, from lowest to highest, are in `kept`."""
    if not kept:
        return constant(0)
    faces, low, high = len(die), min(die), max(die)
    stride = gcd(*(face - low for face in die))
    outcomes = min(
        _places(len(kept) * (high - low), stride), comb(len(kept) + faces - 1, faces - 1)
    )
    die_digits = log10(sum(die.values()))
    digits = count * die_digits
    bounds = (len(kept) * low, len(kept) * high, stride, outcomes, digits)
    if len(kept) == count:
        if arithmetic.is_plain(die):
            seconds = outcomes * (2e-6 + 5e-9 * digits)
        else:
            products = faces + (count - 1) * outcomes * faces / 2
            seconds = products * seconds_per_product(digits, die_digits) + outcomes * 2e-6
        return Plan(*bounds, seconds, lambda: arithmetic.repeat(die, count))
    if faces > limits.DICE_SORTED_FACES:
        raise InputError(f"keep and drop take dice of at most {limits.DICE_SORTED_FACES} faces")
    # icepool deals out one face at a time, from the nearer end, until the kept dice are placed.
    dealt = min(kept.stop, count - kept.start)
    seconds = faces * (1e-7 * (dealt + 2) ** 2 * (outcomes + 2 * faces) + 2e-5 * count * dealt)
    seconds += 6e-7 * count**2 * len(set(die.values()))
    return Plan(*bounds, seconds, lambda: arithmetic.keep(die, count, kept))


def _places(spread: int, stride: int) -> int:
    return spread // stride + 1 if stride else 1


def seconds_per_product(digits: float, other_digits: float) -> float:
    return 1.5e-7 + 4e-10 * (digits + other_digits) + 2e-11 * digits * other_digits


def _check_size(largest: int, outcomes: int, digits: float) -> None:
    if largest > limits.DICE_TOTAL:
        raise InputError(f"a total could pass the limit of {limits.DICE_TOTAL:,}")
    if outcomes > limits.DICE_OUTCOMES:
        raise InputError(
            f"these dice could give {outcomes:,} totals, and the limit is {limits.DICE_OUTCOMES:,}"
        )
    if digits > limits.DICE_DIGITS:
        raise InputError(
            f"the exact chances would run to {digits:,.0f} digits, "
            f"and the limit is {limits.DICE_DIGITS:,}"
        )
    if outcomes * digits > limits.DICE_TABLE_DIGITS:
        raise InputError(
            f"the exact chances would have {outcomes * digits:,.0f} digits in all, "
            f"and the limit is {limits.DICE_TABLE_DIGITS:,}"
        )
