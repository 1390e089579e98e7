"""A roll that is not computed yet, with bounds on its size and cost.

Plans combine as rolls do, in no time, so that an expression can be refused before any work is done.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import ceil, comb, gcd, log, log10

from simcore.base import limits, work
from simcore.dice import arithmetic
from simcore.dice.arithmetic import Split, Ways
from simcore.dice.terms import Condition
from simcore.errors import InputError

EXPLOSION_CUTOFF = 1e-9  # a die stops exploding once the chance of getting so far is below this


@dataclass(frozen=True)
class Plan:
    """The lowest and highest totals are exact. Making a plan that passes a limit raises."""

    lowest: int
    highest: int
    stride: int  # every total is `lowest` plus a multiple of this
    outcomes: int  # at most
    digits: float  # in the number of equally likely ways
    seconds: float
    compute: Callable[[], Ways]

    def __post_init__(self) -> None:
        check_size(max(-self.lowest, self.highest), self.outcomes, self.digits)
        if self.seconds > limits.DICE_SECONDS:
            raise InputError(
                f"these dice would take about {ceil(self.seconds):,} seconds to work out, "
                f"and the limit is {limits.DICE_SECONDS}"
            )

    @property
    def is_constant(self) -> bool:
        """Whether there is only one total."""
        return self.lowest == self.highest

    @property
    def totals(self) -> range:
        """Every total that can come up, and perhaps some that cannot."""
        return range(self.lowest, self.highest + 1, self.stride or 1)

    def __add__(self, other: "Plan") -> "Plan":
        lowest, highest = self.lowest + other.lowest, self.highest + other.highest
        stride, pairs = gcd(self.stride, other.stride), self.outcomes * other.outcomes
        return Plan(
            lowest,
            highest,
            stride,
            min(pairs, _totals_within(highest - lowest, stride)),
            self.digits + other.digits,
            self.seconds + other.seconds + multiplying(pairs, self.digits, other.digits),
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
            self.seconds + work.seconds(scaled_total=self.outcomes),
            lambda: arithmetic.scale(self.compute(), factor),
        )

    def __floordiv__(self, divisor: int) -> "Plan":
        lowest, highest = sorted((self.lowest // divisor, self.highest // divisor))
        stride = 1 if self.stride % divisor else self.stride // abs(divisor)
        return Plan(
            lowest,
            highest,
            stride,
            min(self.outcomes, _totals_within(highest - lowest, stride)),
            self.digits,
            self.seconds + multiplying(self.outcomes, self.digits, 0),
            lambda: arithmetic.mapped(self.compute(), lambda total: total // divisor),
        )


def constant(value: int) -> Plan:
    """A roll that is always `value`."""
    return Plan(value, value, 0, 1, 0, 0, lambda: {value: 1})


def known(roll: Ways) -> Plan:
    """A roll that has been worked out already."""
    lowest = min(roll)
    stride = gcd(*(total - lowest for total in roll))
    return Plan(lowest, max(roll), stride, len(roll), log10(sum(roll.values())), 0, lambda: roll)


def compared(roll: Plan, condition: Condition) -> Plan:
    """1 if the roll meets an inequality, which its ends show to be possible or certain, or 0."""
    if condition.holds(roll.lowest) == condition.holds(roll.highest):
        return constant(int(condition.holds(roll.lowest)))

    def compute() -> Ways:
        return arithmetic.mapped(roll.compute(), lambda total: int(condition.holds(total)))

    seconds = roll.seconds + multiplying(2 * roll.outcomes, roll.digits, 0)
    return Plan(0, 1, 1, 2, roll.digits, seconds, compute)


def higher(first: Plan, second: Plan) -> Plan:
    """The higher of two rolls."""
    lowest, highest = max(first.lowest, second.lowest), max(first.highest, second.highest)
    stride = gcd(first.stride, second.stride, first.lowest - second.lowest)
    totals = first.outcomes + second.outcomes
    return Plan(
        lowest,
        highest,
        stride,
        min(totals, _totals_within(highest - lowest, stride)),
        first.digits + second.digits,
        first.seconds + second.seconds + multiplying(2 * totals, first.digits, second.digits),
        lambda: arithmetic.higher(first.compute(), second.compute()),
    )


def lower(first: Plan, second: Plan) -> Plan:
    """The lower of two rolls."""
    return higher(first * -1, second * -1) * -1


def explosion_depth(die: Ways) -> int:
    """How many times a die may explode before the chance of doing so is negligible."""
    if len(die) == 1:
        raise InputError("this die always shows its highest face, so it would explode for ever")
    depth = ceil(log(EXPLOSION_CUTOFF) / log(die[max(die)] / sum(die.values())))
    check_size(0, (depth + 1) * len(die), (depth + 1) * log10(sum(die.values())))
    return depth


def pools(die: Ways, count: Plan, kept: Mapping[int, range], success: Condition | None) -> Plan:
    """A pool of `count` dice, added up or counted. `kept` has the ranks left for each count."""
    largest_first = sorted(kept, reverse=True)  # so that a refusal comes early
    if success:
        split = arithmetic.split(die, set(filter(success.holds, die)))
        by_count = {dice: _successes(split, dice, kept[dice]) for dice in largest_first}
    else:
        by_count = {dice: _sum(die, dice, kept[dice]) for dice in largest_first}
    return by_count[count.lowest] if count.is_constant else _chosen_by(count, by_count)


def _chosen_by(chooser: Plan, rolls: Mapping[int, Plan]) -> Plan:
    """The roll that another roll's total picks. Each has a power of one number as its ways."""
    plans = rolls.values()
    lowest, highest = min(each.lowest for each in plans), max(each.highest for each in plans)
    stride = gcd(*(gcd(each.stride, each.lowest - lowest) for each in plans))
    digits = chooser.digits + max(each.digits for each in plans)
    mixing = work.seconds(mixed_pool=len(plans)) + sum(
        multiplying(each.outcomes, each.digits, digits - each.digits) for each in plans
    )

    def compute() -> Ways:
        chosen = chooser.compute().items()
        return arithmetic.mix([(ways, rolls[total].compute()) for total, ways in chosen])

    return Plan(
        lowest,
        highest,
        stride,
        min(sum(each.outcomes for each in plans), _totals_within(highest - lowest, stride)),
        digits,
        chooser.seconds + sum(each.seconds for each in plans) + mixing,
        compute,
    )


def _successes(die: Split, count: int, kept: range) -> Plan:
    """How many successes there are among the dice whose ranks, from the lowest, are in `kept`."""
    if not die.among:
        return constant(0)
    if not die.below and not die.above:
        return constant(len(kept))
    if len(kept) == count:  # then it does not matter on which side a failure falls
        die = Split(0, die.among, die.below + die.above)
    digits = count * log10(sum(die))
    cases = comb(count + 2, 2) if all(die) else count + 1
    seconds = work.seconds(success_case=cases, success_dice_pair=cases * count**2)
    seconds += multiplying(cases, digits, digits)
    bounds = (0, len(kept), 1, len(kept) + 1, digits)
    return Plan(*bounds, seconds, lambda: arithmetic.count_successes(die, count, kept))


def _sum(die: Ways, count: int, kept: range) -> Plan:
    """The sum of those of `count` dice whose ranks, from lowest to highest, are in `kept`."""
    if not kept:
        return constant(0)
    faces, low, high = len(die), min(die), max(die)
    stride = gcd(*(face - low for face in die))
    outcomes = min(
        _totals_within(len(kept) * (high - low), stride), comb(len(kept) + faces - 1, faces - 1)
    )
    die_digits = log10(sum(die.values()))
    digits = count * die_digits
    bounds = (len(kept) * low, len(kept) * high, stride, outcomes, digits)
    if len(kept) == count:
        if arithmetic.is_plain(die):
            seconds = work.seconds(summed_total=outcomes, summed_digit=outcomes * digits)
        else:
            products = faces + (count - 1) * outcomes * faces / 2
            seconds = work.seconds(summed_total=outcomes) + multiplying(
                products, digits, die_digits
            )
        return Plan(*bounds, seconds, lambda: arithmetic.repeat(die, count))
    if faces > limits.DICE_SORTED_FACES:
        raise InputError(f"keep and drop take dice of at most {limits.DICE_SORTED_FACES} faces")
    # icepool deals out one face at a time, from the nearer end, until the kept dice are placed.
    dealt = min(kept.stop, count - kept.start)
    seconds = work.seconds(
        sorted_state=faces * (dealt + 2) ** 2 * (outcomes + 2 * faces),
        sorted_deal=faces * count * dealt,
        sorted_coefficient=count**2 * len(set(die.values())),
    )
    return Plan(*bounds, seconds, lambda: arithmetic.keep(die, count, kept))


def _totals_within(spread: int, stride: int) -> int:
    return spread // stride + 1 if stride else 1


def multiplying(products: float, digits: float, other_digits: float) -> float:
    """The seconds for so many products of two weights with these digits."""
    return work.seconds(
        weight_product=products,
        weight_digit=products * (digits + other_digits),
        weight_digit_pair=products * digits * other_digits,
    )


def check_size(largest: int, outcomes: int = 1, digits: float = 0) -> None:
    """Refuse a roll whose totals are too large or too many, or whose chances are too long."""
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
