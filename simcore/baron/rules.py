"""The rules of the Baron's wager."""

from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from functools import cache
from math import isqrt
from numbers import Rational, Real

from simcore.base import checks, limits
from simcore.errors import InputError
from simcore.markov import Chain

Price = int | float | str | Decimal | Fraction


@dataclass(frozen=True, init=False)
class Wager:
    """Each turn a die adds to the pile, which then shrinks to its smallest prime factor.

    The price is taken as it was written: 0.1 is one tenth, not the float nearest to it.
    """

    start: int
    sides: int
    turns: int
    price: Fraction

    def __init__(self, start: int = 2, sides: int = 4, turns: int = 16, price: Price = 3.5) -> None:
        vars(self).update(start=start, sides=sides, turns=turns, price=exact_price(price))
        checks.whole_fields(
            self,
            start=(2, limits.PILE),
            sides=(2, limits.WAGER_SIDES),
            turns=(1, limits.WAGER_TURNS),
        )

    def next_piles(self, pile: int) -> list[int]:
        """The pile that is kept after each roll of the die."""
        return [smallest_factor(pile + roll) for roll in range(1, self.sides + 1)]

    def chain(self) -> Chain[int]:
        """The piles that can be reached, and the moves between them."""
        return Chain(self.start, self.next_piles)


@cache
def smallest_factor(coins: int) -> int:
    """The size of a pile when coins are split into the most equal piles of two or more."""
    return next((size for size in range(2, isqrt(coins) + 1) if coins % size == 0), coins)


def exact_price(price: object) -> Fraction:
    """A price as the fraction that was written, if it is within the limits."""
    exact = _as_written(price)
    if exact is None or not 0 <= exact <= limits.PRICE:
        raise InputError(
            f"price must be a number from 0 to {limits.PRICE:,} with at most "
            f"{limits.PRICE_DECIMALS} decimals, not {checks.shown(price)}."
        )
    return exact


def _as_written(price: object) -> Fraction | None:
    if isinstance(price, bool) or not isinstance(price, str | Decimal | Real):
        return None
    if isinstance(price, Rational):
        exact = Fraction(int(price.numerator), int(price.denominator))
        return exact if exact.denominator <= 10**limits.DICE_DIGITS else None
    try:
        written = Decimal(str(price))
    except InvalidOperation:
        return None
    # The exponent is checked first, because 1e999999999 would take minutes to make exact.
    if not written.is_finite() or written.adjusted() > len(str(limits.PRICE)):
        return None
    decimals = -int(written.as_tuple().exponent)
    return Fraction(written) if decimals <= limits.PRICE_DECIMALS else None
