"""The wager's worth, in exact fractions."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from operator import mul

import numpy as np

from simcore import checks
from simcore.baron.rules import Wager
from simcore.dice import Distribution
from simcore.estimate import Z95
from simcore.histogram import Array
from simcore.markov import Chain


@dataclass(frozen=True, eq=False)
class Solution:
    wager: Wager
    chain: Chain[int]
    piles: Distribution  # the pile that the player takes
    prize_by_turn: tuple[Fraction, ...]  # the expected pile after 0, 1, 2... turns
    chances_by_turn: Array  # by [turn, place in chain.states], rounded to floats

    @property
    def expected_prize(self) -> Fraction:
        """Also the fair price."""
        return self.piles.mean

    @property
    def expected_gain(self) -> Fraction:
        return self.expected_prize - self.wager.price

    @property
    def profit_chance(self) -> Fraction:
        return 1 - self.piles.at_most(self.wager.price)

    @property
    def games_needed(self) -> int | None:
        """The games it takes for a 95% interval to be as narrow as the gain; None if it is 0."""
        if not self.expected_gain:
            return None
        return max(1, ceil(Fraction(Z95) ** 2 * self.piles.variance / self.expected_gain**2))


def solve(wager: Wager) -> Solution:
    """Follow the chances of every pile, turn by turn."""
    chain = checks.instance("wager", wager, Wager).chain()
    history = list(chain.walk(wager.turns))
    return Solution(
        wager,
        chain,
        piles=Distribution(dict(zip(chain.states, history[-1], strict=True))),
        prize_by_turn=tuple(expected_pile(chain, ways) for ways in history),
        chances_by_turn=np.array([np.array(ways, object) / sum(ways) for ways in history], float),
    )


def expected_pile(chain: Chain[int], ways: list[int]) -> Fraction:
    return Fraction(sum(map(mul, chain.states, ways)), sum(ways))
