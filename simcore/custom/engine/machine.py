"""Run games from one draw to the next.

A branch splits the columns, and always taking the lowest instruction first brings them together
again. Exploring, simulating and replaying differ only in what they do at a draw.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from heapq import heappop, heappush

import numpy as np

from simcore.base import checks, limits
from simcore.custom.engine import applying, columns, grouping
from simcore.custom.engine.applying import MOST_BYTES, CrowdedError
from simcore.custom.engine.columns import Column, Numbers, Objects, Rows
from simcore.custom.engine.executable import Executable
from simcore.custom.errors import ProgramError, TooLargeError
from simcore.custom.ir.instructions import (
    Branch,
    Clear,
    Compute,
    Constant,
    Draw,
    End,
    Jump,
    Operand,
    registers_read,
)
from simcore.custom.ir.values import FaultError, OversizeError, Unset
from simcore.errors import InputError
from simcore.markov.budget import Budget, OutOfTimeError
from simcore.stats.histogram import Array

_SECONDS_PER_MOVE, _SECONDS_PER_BYTE = 3e-6, 2e-10  # to split or join one register
_SECONDS_PER_OBJECT = 3e-7
_LONG_LOOP = 2_000  # passes with no draw, after which a loop is blamed for any lack of time
_SHOWN_VARIABLES = 8
_STOPS = (Draw, End)
_CONTAINERS = (Rows, Objects)


@dataclass(slots=True)
class Batch:
    """Some games at the same instruction. `tags` says which they are, if that matters."""

    size: int
    registers: dict[str, Column]
    tags: Array | None = None

    def __getitem__(self, operand: Operand) -> Column:
        return self.registers[operand] if isinstance(operand, str) else operand

    def take(self, games: Array, registers: Iterable[str]) -> "Batch":
        """Some of the games, with some of their registers."""
        taken = {name: columns.take(self.registers[name], games) for name in registers}
        return Batch(len(games), taken, None if self.tags is None else self.tags.take(games))

    @staticmethod
    def joined(batches: Sequence["Batch"], registers: Iterable[str]) -> "Batch":
        """Several batches as one, with some of their registers."""
        sizes = [batch.size for batch in batches]
        together = {
            name: grouping.joined([batch.registers[name] for batch in batches], sizes)
            for name in registers
        }
        tags = [batch.tags for batch in batches if batch.tags is not None]
        return Batch(sum(sizes), together, np.concatenate(tags) if tags else None)


class Machine:
    """With `keeps_all`, variables stay after their last use. That suits only a single game."""

    def __init__(self, executable: Executable, budget: Budget, keeps_all: bool = False) -> None:
        self.executable, self.budget, self._keeps_all = executable, budget, keeps_all
        self._waiting: dict[int, list[Batch]] = {}
        self._places: list[int] = []
        self._just_spent: deque[tuple[str, Column]] = deque(maxlen=_SHOWN_VARIABLES)  # for errors
        self._games = self._steps = self._passes = 0
        self._loop = 0  # the first instruction of the loop that last went round

    def begin(self, games: int, tags: Array | None = None) -> tuple[int, Batch]:
        """Games at the first instruction."""
        start = self.executable.start
        return start, Batch(
            games, {at: self._unset(at) for at in self.executable.live[start]}, tags
        )

    def run(self, entries: Iterable[tuple[int, Batch]]) -> dict[int, Batch]:
        """Run games until each is at a draw or an end, and give them by where they are."""
        self._waiting, self._places = {}, []
        self._games = self._steps = self._passes = 0
        stopped: dict[int, list[Batch]] = {}
        for place, batch in entries:
            self._games += batch.size
            self._wait(place, batch)
        while self._places:
            place = heappop(self._places)
            if type(self.executable.instructions[place]) in _STOPS:
                stopped.setdefault(place, []).extend(self._waiting.pop(place))
            else:
                self._advance(place, self._joined(place, self._waiting.pop(place)))
        return {place: self._joined(place, stopped[place]) for place in sorted(stopped)}

    @contextmanager
    def blaming(self, place: int, batch: Batch) -> Iterator[None]:
        """Turn a fault at an instruction into an error that says where, and with what values."""
        try:
            yield
        except FaultError as fault:
            raise self._error(place, batch, fault) from None

    def _joined(self, place: int, batches: Sequence[Batch]) -> Batch:
        if len(batches) == 1:
            return batches[0]
        whole = Batch.joined(batches, self.executable.live[place])
        self._count_moving(whole, len(batches))
        return whole

    def _advance(self, place: int, batch: Batch) -> None:
        """Run one batch until it splits, stops, or catches up with another."""
        steps, onward = self.executable.instructions, self.executable.onward
        self._just_spent.clear()
        try:
            while True:
                step, following = steps[place], onward[place][0]
                if type(step) is Compute:
                    self._compute(place, step, batch)
                elif type(step) is Branch:
                    taken = self._branch(place, step, batch)
                    if taken is None:
                        return
                    following = taken
                elif type(step) is Clear:
                    batch.registers[step.target] = self._unset(step.target)
                self._count_step(place, following, batch)
                is_behind = not self._places or following < self._places[0]
                if not is_behind or type(steps[following]) in _STOPS:
                    self._wait(following, batch)
                    return
                place = following
        except FaultError as fault:
            batch.registers = dict(self._just_spent) | batch.registers
            raise self._error(place, batch, fault) from None
        except OutOfTimeError:
            if self._passes > _LONG_LOOP:
                raise self._endless(place, batch) from None
            raise

    def _compute(self, place: int, step: Compute, batch: Batch) -> None:
        registers = batch.registers
        operands = [registers[each] if isinstance(each, str) else each for each in step.operands]
        result = applying.apply(step.operation, operands, batch.size, self.budget)
        registers[step.target] = result
        if not self._keeps_all:
            for register in self.executable.dead[place]:
                column = registers.pop(register)
                if register in self.executable.program.variables:
                    self._just_spent.append((register, column))
        if type(result) in _CONTAINERS and self._games > 1:
            held = sum(map(columns.footprint, registers.values())) if batch.size > 500 else 0
            if 2 * held * self._games > MOST_BYTES * batch.size:
                raise CrowdedError

    def _branch(self, place: int, step: Branch, batch: Batch) -> int | None:
        """Where every game goes, or None if they part and have been set to wait."""
        if_false, if_true = self.executable.onward[place][:: 1 if step.when else -1]
        truth = applying.truth(batch[step.test], batch.size, self.budget)
        if isinstance(truth, bool):
            return if_true if truth else if_false
        count = np.count_nonzero(truth)
        if count in (0, batch.size):
            return if_true if count else if_false
        for target, chosen in ((if_true, truth), (if_false, ~truth)):
            self._count_step(place, target, batch)
            part = batch.take(chosen.nonzero()[0], self.executable.live[target])
            self._count_moving(part, 1)
            self._wait(target, part)
        return None

    def _wait(self, place: int, batch: Batch) -> None:
        if place not in self._waiting:
            heappush(self._places, place)
        self._waiting.setdefault(place, []).append(batch)

    def _count_moving(self, batch: Batch, pieces: int) -> None:
        seconds = _SECONDS_PER_MOVE * pieces * (len(batch.registers) + 1)
        for column in batch.registers.values():
            if type(column) is Numbers:
                seconds += _SECONDS_PER_BYTE * 8 * batch.size
            elif type(column) is not Constant:
                seconds += _SECONDS_PER_BYTE * columns.footprint(column)
                seconds += _SECONDS_PER_OBJECT * len(getattr(column, "table", ()))
        self.budget.spend(seconds)

    def _count_step(self, place: int, following: int, batch: Batch) -> None:
        self._steps += 1
        if following <= place:
            self._passes += 1
            self._loop = following
            self.budget.spend(_SECONDS_PER_MOVE)
            if self._steps > limits.GAME_STEPS:
                raise self._endless(place, batch)

    def _unset(self, register: str) -> Constant:
        return Constant(Unset(self.executable.program.name(register)))

    def _endless(self, place: int, batch: Batch) -> ProgramError:
        later = self.executable.instructions[place:]
        line = next((step for step in later if isinstance(step, Jump)), later[0]).line
        return ProgramError(
            "This loop goes on and on without a roll or a choice. Check that its condition can "
            f"change.{self._values(batch, 0)}",
            min(line, self.executable.instructions[self._loop].line),
        )

    def _error(self, place: int, batch: Batch, fault: FaultError) -> InputError:
        step = self.executable.instructions[place]
        if isinstance(fault, OversizeError):
            names = self.executable.program.variables
            involved = [getattr(step, "target", ""), *registers_read(step)]
            name = next((names[each] for each in involved if each in names), None)
            culprit = f" `{name}` grows past that." if name else ""
            return TooLargeError(f"Line {step.line}: {fault}{culprit}", name)
        return ProgramError(f"{fault}{self._values(batch, fault.column)}", step.line)

    def _values(self, batch: Batch, game: int) -> str:
        """The variables in one game, apart from tallies, whose totals are not known here."""
        paid_out = {name for tallies in self._tallies_at_draws() for name in tallies}
        shown = []
        for register, name in self.executable.program.variables.items():
            if register in batch.registers and register not in paid_out:
                (value,) = columns.values_at(batch.registers[register], np.array([game]))
                if not isinstance(value, Unset):
                    shown.append(f"{name} = {checks.shown(value)}")
        return f" Play gets here with {', '.join(shown[:_SHOWN_VARIABLES])}." if shown else ""

    def _tallies_at_draws(self) -> list[Iterable[str]]:
        pairs = zip(self.executable.instructions, self.executable.program.needs, strict=True)
        return [needs.tallies for step, needs in pairs if isinstance(step, Draw)]
