"""The wager's worth, in exact fractions."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

import numpy as np

from simcore.baron.rules import Wager
from simcore.baron.simulation import PILE_COLUMNS, Simulation
from simcore.base import checks
from simcore.base.results import Result, Summary
from simcore.base.tables import Rows, fraction_cells, tabulated
from simcore.dice import Distribution
from simcore.markov import Chain
from simcore.stats import formats
from simcore.stats.estimate import Z95, estimate_cells
from simcore.stats.histogram import Array


@dataclass(frozen=True, eq=False)
class Solution(Result):
    """The wager's worth, with the chances at every turn."""

    wager: Wager
    chain: Chain[int]
    piles: Distribution  # the pile that the player takes
    prize_by_turn: tuple[Fraction, ...]  # the expected pile after 0, 1, 2... turns
    chances_by_turn: Array  # by [turn, index in chain.states], rounded to floats

    @property
    def expected_prize(self) -> Fraction:
        """Also the fair price."""
        return self.piles.mean

    @property
    def expected_gain(self) -> Fraction:
        """The expected prize less the price."""
        return self.expected_prize - self.wager.price

    @property
    def profit_chance(self) -> Fraction:
        """The chance of a prize above the price."""
        return 1 - self.piles.at_most(self.wager.price)

    @property
    def games_needed(self) -> int | None:
        """The games it takes for a 95% interval to be as narrow as the gain; None if it is 0."""
        if not self.expected_gain:
            return None
        return max(1, ceil(Fraction(Z95) ** 2 * self.piles.variance / self.expected_gain**2))

    def summary(self) -> Summary:
        """What the wager is worth."""
        figures = {
            "Expected prize": formats.number(self.expected_prize, 7),
            "Expected gain": formats.significant(self.expected_gain, 4),
            "Chance of a profit": formats.chance(self.profit_chance),
        }
        return Summary(
            f"The Baron's wager at a price of {float(self.wager.price):g}: exact", figures
        )

    def is_simulated_by(self, other: object) -> bool:
        """Whether `other` played the same wager."""
        return isinstance(other, Simulation) and other.wager == self.wager

    @tabulated
    def table(self, simulated: Simulation | None = None) -> Rows:
        """A row for each final pile."""
        self.check_pair(simulated)
        yield PILE_COLUMNS
        for pile, chance in self.piles.items():
            share = simulated.piles.chance(pile) if simulated else None
            yield pile, *fraction_cells(chance), *estimate_cells(share)

    @tabulated
    def chain_table(self) -> Rows:
        """A row for each move, with the faces of the die that make it."""
        yield "from_pile", "to_pile", "ways", "chance"
        for pile in self.chain.states:
            for after, faces in sorted(Counter(self.wager.next_piles(pile)).items()):
                yield pile, after, faces, faces / self.wager.sides

    @tabulated
    def working_table(self) -> Rows:
        """The final chances and the figures that follow from them, as whole fractions."""
        yield "quantity", "pile", "value", "numerator", "denominator"
        for pile, chance in self.piles.items():
            yield "chance", pile, *fraction_cells(chance)
        yield "expected_prize", None, *fraction_cells(self.expected_prize)
        yield "expected_gain", None, *fraction_cells(self.expected_gain)
        yield "profit_chance", None, *fraction_cells(self.profit_chance)


def solve(wager: Wager) -> Solution:
    """Follow the chances of every pile, turn by turn."""
    chain = checks.instance("wager", wager, Wager).chain()
    history = np.array(list(chain.walk(wager.turns)), object)
    totals = history.sum(axis=1)
    return Solution(
        wager,
        chain,
        piles=Distribution(dict(zip(chain.states, history[-1], strict=True))),
        prize_by_turn=tuple(map(Fraction, history @ np.array(chain.states, object), totals)),
        chances_by_turn=(history / totals[:, np.newaxis]).astype(float),
    )
