"""Beyond one wager: the long run, and the fair price for other dice and other lengths."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from simcore.baron.exact import Solution
from simcore.baron.prices import expected_prizes
from simcore.baron.rules import Wager
from simcore.base import checks, limits
from simcore.base.results import Result, Summary, first_few
from simcore.base.tables import Rows, fraction_cells, tabulated
from simcore.markov import Chain
from simcore.stats import formats
from simcore.stats.histogram import Array

_MOST_PILES_IN_FRACTIONS = 30  # beyond this, fractions would keep a slider waiting
_ROUNDING = 1e-14
_FORGOTTEN = 1e-9  # the distance is followed down to here, well above rounding error


@dataclass(frozen=True, eq=False)
class LongRun(Result):
    """Fractions for a small chain, and floats for a large one."""

    piles: dict[int, Fraction] | dict[int, float]  # the stationary distribution
    expected_prize: Fraction | float
    distances: Array  # total variation from the stationary distribution after 0, 1, 2... turns

    @property
    def is_exact(self) -> bool:
        """Whether the figures are fractions."""
        return isinstance(self.expected_prize, Fraction)

    def turns_to_forget(self, within: float) -> int:
        """The first turn after which no event's chance is further than this from the long run."""
        return int(
            np.count_nonzero(self.distances > checks.number("within", within, _FORGOTTEN, 1))
        )

    def summary(self) -> Summary:
        """The prize that play converges to."""
        figures = {
            "Expected prize": formats.number(self.expected_prize, 7),
            "Piles": first_few(self.piles),
            "Their shares": first_few(map(formats.chance, self.piles.values())),
        }
        kind = "in fractions" if self.is_exact else "in floats"
        return Summary(f"The Baron's wager in the long run: exact, {kind}", figures)

    @tabulated
    def table(self, *, leading_up: Solution | None = None) -> Rows:
        """The long run, after the expected prize at each turn of a solution if one is given."""
        yield "quantity", "turn", "pile", "value", "numerator", "denominator"
        if leading_up:
            for turn, prize in enumerate(leading_up.prize_by_turn):
                yield "expected_prize", turn, None, *fraction_cells(prize)
        yield "long_run_prize", None, None, *fraction_cells(self.expected_prize)
        for pile, share in self.piles.items():
            yield "stationary_chance", None, pile, *fraction_cells(share)


class FairPrices(dict[int, dict[int, Fraction]], Result):
    """The expected prize by [sides][turns]."""

    def summary(self) -> Summary:
        """The prices for each die."""
        figures = {"Turns": first_few(next(iter(self.values())))}
        for sides, prices in self.items():
            figures[f"d{sides}"] = first_few(map(formats.number, prices.values()))
        return Summary("Fair prices for the Baron's wager: exact", figures)

    @tabulated
    def table(self) -> Rows:
        """A row for each die and number of turns."""
        yield "sides", "turns", "fair_price", "numerator", "denominator"
        for sides, prices in self.items():
            for turns, price in prices.items():
                yield sides, turns, *fraction_cells(price)


def long_run(wager: Wager) -> LongRun:
    """Where the pile converges if play goes on for ever, and how fast."""
    chain = checks.instance("wager", wager, Wager).chain()
    history = _until_converged(chain)
    piles: dict[int, Fraction] | dict[int, float]
    if len(chain.states) <= _MOST_PILES_IN_FRACTIONS:
        piles = chain.long_run()
    else:
        piles = dict(zip(chain.states, (history[-1] / history[-1].sum()).tolist(), strict=True))
    distances = np.abs(history - np.array(list(piles.values()), float)).sum(axis=1) / 2
    distances = distances[: np.count_nonzero(distances > _FORGOTTEN) + 1]
    return LongRun(piles, sum(pile * share for pile, share in piles.items()), distances)


def _until_converged(chain: Chain[int]) -> Array:
    """The chances by [turn, pile], until a turn changes none of them by more than rounding.

    They do converge, because every pile leads to 2, and 2 can stay as it is.
    """
    matrix = chain.matrix
    history = [np.equal(chain.states, chain.start).astype(float)]
    while True:
        history.append(matrix @ history[-1])
        if (np.abs(history[-1] - history[-2]) <= _ROUNDING * history[-1]).all():
            return np.array(history)


def fair_prices(start: int, turns: Iterable[int]) -> FairPrices:
    """The expected prize by [sides][turns], for every die and the given numbers of turns."""
    listed = checks.listed("turns", turns, 1, limits.WAGER_TURNS)
    wanted = {checks.whole("turns", turn, 1, limits.WAGER_TURNS) for turn in listed}
    return FairPrices(expected_prizes(start, range(2, limits.WAGER_SIDES + 1), wanted))
