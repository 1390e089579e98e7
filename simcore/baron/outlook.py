"""Beyond one wager: the long run, and the fair price for other dice and other lengths."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from simcore import checks, limits
from simcore.baron.exact import expected_pile
from simcore.baron.rules import Wager
from simcore.histogram import Array

_MOST_PILES_IN_FRACTIONS = 30  # beyond this, fractions would keep a slider waiting
_FORGOTTEN = 1e-9  # the distance is followed down to here, well above rounding error


@dataclass(frozen=True, eq=False)
class LongRun:
    """Fractions for a small chain, and floats for a large one."""

    piles: dict[int, Fraction] | dict[int, float]  # the stationary distribution
    expected_prize: Fraction | float
    distances: Array  # total variation from the stationary distribution after 0, 1, 2... turns

    @property
    def is_exact(self) -> bool:
        return isinstance(self.expected_prize, Fraction)

    def turns_to_forget(self, within: float) -> int:
        """The first turn after which no event's chance is further than this from the long run."""
        return int(
            np.count_nonzero(self.distances > checks.number("within", within, _FORGOTTEN, 1))
        )


def long_run(wager: Wager) -> LongRun:
    chain = checks.instance("wager", wager, Wager).chain()
    small = len(chain.states) <= _MOST_PILES_IN_FRACTIONS
    piles = chain.long_run() if small else chain.long_run_floats()
    steady, matrix = np.array(list(piles.values()), float), chain.matrix
    chances = np.equal(chain.states, wager.start).astype(float)
    distances = [np.abs(chances - steady).sum() / 2]
    while distances[-1] > _FORGOTTEN:
        chances = matrix @ chances
        distances.append(np.abs(chances - steady).sum() / 2)
    return LongRun(piles, sum(pile * share for pile, share in piles.items()), np.array(distances))


def fair_prices(start: int, turns: Iterable[int]) -> dict[int, dict[int, Fraction]]:
    """The expected prize by [sides][turns], for every die and the given numbers of turns."""
    listed = checks.listed("turns", turns, 1, limits.WAGER_TURNS)
    wanted = {checks.whole("turns", turn, 1, limits.WAGER_TURNS) for turn in listed}
    chains = {sides: Wager(start, sides).chain() for sides in range(2, limits.WAGER_SIDES + 1)}
    return {
        sides: {
            turn: expected_pile(chain, ways)
            for turn, ways in enumerate(chain.walk(max(wanted)))
            if turn in wanted
        }
        for sides, chain in chains.items()
    }
