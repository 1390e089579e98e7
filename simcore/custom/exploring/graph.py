"""All that exploring finds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from simcore.custom.engine.draws import Catalogue
from simcore.custom.exploring.states import States
from simcore.custom.ir.values import Value
from simcore.markov.rewards.moves import Moves
from simcore.stats.histogram import Array


class Endings(NamedTuple):
    """What one result is at the endings."""

    values: list[Value]  # which are distinct
    which: Array  # the index among them of each ending's


@dataclass(frozen=True, eq=False)
class Graph:
    """A game's moves, and what its states, endings and odds stand for in the program."""

    moves: Moves
    states_at: Mapping[int, States]  # by address
    endings: tuple[Endings, ...]  # by result
    catalogue: Catalogue

    @property
    def footprint(self) -> int:
        """Roughly how many bytes it holds."""
        states = sum(each.footprint + each.index_bytes for each in self.states_at.values())
        endings = sum(40 * len(values) + 16 * len(which) for values, which in self.endings)
        return states + endings + 30 * len(self.moves.targets) + 100 * len(self.moves.table)
