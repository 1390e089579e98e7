"""The chain and the best moves, in the program's own words."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from simcore.base import limits
from simcore.base.results import Result, Summary, first_few
from simcore.base.tables import Rows, fraction_cells, tabulated
from simcore.custom.engine import columns
from simcore.custom.engine.executable import Executable
from simcore.custom.errors import TooLargeError
from simcore.custom.exploring.model import Model
from simcore.custom.exploring.states import States
from simcore.custom.game import Game
from simcore.custom.ir.instructions import Constant, Draw
from simcore.custom.ir.values import cell, key
from simcore.markov import Chain
from simcore.markov.rewards.moves import FIRST_ENDING, LEFT_OUT, START, exit_target
from simcore.stats import formats
from simcore.stats.histogram import Array


@dataclass(frozen=True)
class Diagram(Result):
    """A small game's chain, under best play if it has choices. One move is one roll or choice."""

    start: str
    states: tuple[str, ...]  # in the order that play finds them
    endings: tuple[str, ...]
    moves: dict[str, dict[str, Fraction]]  # from each state, the chance of each next one

    def chain(self) -> Chain[str]:
        """The same as a `markov.Chain`, with the states in this order and then the endings."""
        labels = (*self.states, *self.endings)
        rows = (self.moves.get(label) or {label: Fraction(1)} for label in labels)
        matrix = [[row.get(label, 0) for label in labels] for row in rows]
        return Chain.from_matrix(matrix, current="rows", states=labels, start=self.start)

    def summary(self) -> Summary:
        """Where play starts and ends."""
        title = f"Your own game: a chain of {formats.counted(len(self.states), 'state')}"
        return Summary(title, {"Start": self.start, "Endings": first_few(self.endings)})

    @tabulated
    def table(self) -> Rows:
        """A row for each move."""
        yield "from_state", "to_state", "chance", "numerator", "denominator"
        for state, moves in self.moves.items():
            for target, chance in moves.items():
                yield state, target, *fraction_cells(chance)


@dataclass(frozen=True)
class BestMoves(Result):
    """The best option in each position at one `choose`. The last four fields run in step."""

    line: int
    variables: tuple[str, ...]  # those that differ between the positions
    positions: tuple[tuple[Any, ...], ...]
    options: tuple[Any, ...]
    margins: tuple[float, ...]  # the lead over the next best; 0 for a tie, infinite for no rival
    is_reached: tuple[bool, ...]  # whether best play ever comes to the position

    def summary(self) -> Summary:
        """What the choice depends on, and the options that are ever best."""
        figures = {
            "Depends on": first_few(self.variables),
            "Best somewhere": first_few(dict.fromkeys(map(key, self.options))),
        }
        positions = formats.counted(len(self.positions), "position")
        return Summary(f"Your own game: best play on line {self.line}, in {positions}", figures)

    @tabulated
    def table(self) -> Rows:
        """A row for each position. An option with no rival has no lead."""
        yield formats.distinct([*self.variables, "best_option", "lead", "reached"])
        fields = self.positions, self.options, self.margins, self.is_reached
        for position, option, margin, is_reached in zip(*fields, strict=True):
            lead = margin if margin < np.inf else None
            yield *map(cell, position), cell(option), lead, is_reached


def diagram(game: Game, model: Model) -> Diagram | None:
    """The chain with a label for each state, or None if it is too large to draw."""
    chain, graph = model.chain, model.graph
    most = limits.GAME_DRAWN_STATES
    if not graph.moves.is_whole or (chain.size > most + 1 and not model.policy):
        return None
    is_reached = chain.reached()
    chain = chain.only(is_reached.repeat(chain.counts))
    exits = np.unique(chain.targets[chain.targets < 0])[::-1]
    if is_reached.sum() > most + 1 or len(exits) > limits.GAME_OUTCOMES:
        return None
    states = _state_labels(game.executable, model, is_reached)
    endings = _ending_labels(game, model, exits)
    if len(set(endings.values())) > most:
        return None
    labels, table = states | endings, graph.catalogue.fractions()
    moves: dict[str, dict[str, Fraction]] = {label: {} for label in states.values()}
    for source, target, odds in zip(chain.sources, chain.targets, chain.odds, strict=True):
        if source != START:
            row = moves[labels[source]]
            row[labels[target]] = row.get(labels[target], Fraction(0)) + table[odds]
    ends = tuple(dict.fromkeys(endings.values()))
    return Diagram(labels[chain.targets[0]], tuple(states.values()), ends, moves)


def best_moves(game: Game, model: Model) -> tuple[BestMoves, ...]:
    """A table for each `choose` that play can reach, with numbers sorted and others as found."""
    policy, graph, executable = model.policy, model.graph, game.executable
    if policy is None:
        return ()
    if len(policy.states) > limits.GAME_BEST_MOVES:
        raise TooLargeError(
            f"There are {len(policy.states):,} positions with a choice, and the limit for a table "
            f"is {limits.GAME_BEST_MOVES:,}."
        )
    is_reached, tables = model.chain.reached(), []
    for address, states in sorted(graph.states_at.items()):
        step = executable.instructions[address]
        chosen = np.isin(states.numbers[: states.count], policy.states).nonzero()[0]
        if not (isinstance(step, Draw) and len(chosen)):
            continue
        numbers = states.numbers[chosen]
        ranks = np.searchsorted(policy.states, numbers)
        picks = policy.chosen[ranks] - graph.moves.starts[numbers]
        registers = dict(zip(executable.live[address], states.columns(chosen), strict=True))
        offered = registers[step.operand] if isinstance(step.operand, str) else step.operand
        menus = columns.values_at(offered, np.arange(len(chosen)))
        options = [menu[pick] for menu, pick in zip(menus, picks.tolist(), strict=True)]
        names, positions = _positions(executable, address, states, chosen)
        rows = zip(
            positions,
            options,
            policy.margins[ranks].tolist(),
            is_reached[numbers].tolist(),
            strict=True,
        )
        tables.append(BestMoves(step.line, names, *zip(*_in_order(list(rows)), strict=True)))
    return tuple(tables)


def _in_order(rows: list[Any]) -> list[Any]:
    are_numbers = all(isinstance(value, int) for position, *_ in rows for value in position)
    return sorted(rows, key=lambda row: row[0]) if are_numbers else rows


def _positions(
    executable: Executable, address: int, states: States, chosen: Array
) -> tuple[tuple[str, ...], list[tuple[Any, ...]]]:
    """The names of the registers that vary at an address, and their values in some states."""
    pairs = zip(executable.live[address], states.columns(chosen), strict=True)
    program, games = executable.program, np.arange(len(chosen))
    varying = {
        register: columns.values_at(each, games)
        for register, each in pairs
        if type(each) is not Constant
    }
    # A register without a name is shown only if the variables do not tell the states apart.
    shown = [register for register in varying if register in program.variables]
    others = (register for register in varying if register not in program.variables)
    for register in sorted(others, key=lambda each: not program.name(each).isidentifier()):
        if _count(varying, [*shown, register]) > _count(varying, shown):
            shown.append(register)
    positions = list(zip(*(varying[each] for each in shown), strict=True)) or [()] * len(chosen)
    return tuple(formats.distinct(map(program.name, shown))), positions


def _count(values: dict[str, list[Any]], registers: list[str]) -> int:
    return max(len(set(map(repr, zip(*(values[each] for each in registers), strict=True)))), 1)


def _state_labels(executable: Executable, model: Model, is_reached: Array) -> dict[int, str]:
    found = {}
    for address, states in model.graph.states_at.items():
        chosen = is_reached[states.numbers[: states.count]].nonzero()[0]
        if len(chosen):
            names, positions = _positions(executable, address, states, chosen)
            line = f"line {executable.instructions[address].line}"
            for number, position in zip(states.numbers[chosen].tolist(), positions, strict=True):
                found[number] = line, _assignments(names, position)
    uses = Counter(words for _, words in found.values())
    labels = [
        words if words and uses[words] == 1 else ": ".join(filter(None, (line, words)))
        for _, (line, words) in sorted(found.items())
    ]
    return dict(zip(sorted(found), formats.distinct(labels), strict=True))


def _ending_labels(game: Game, model: Model, exits: Array) -> dict[int, str]:
    """Tallies are left out, since an ending holds only their last part."""
    shown = [index for index, rewards in enumerate(model.chain.rewards) if rewards is None]
    names = [game.results[index] for index in shown]
    results = [model.graph.endings[index] for index in shown]
    labels = {}
    for target in exits.tolist():
        if (way := exit_target(target)) == LEFT_OUT:
            labels[target] = "left out"
        else:
            values = tuple(values[which[way - FIRST_ENDING]] for values, which in results)
            # An expression would crowd out its value.
            words = ", ".join(
                f"{name}={key(value)}" if name.isidentifier() else key(value)
                for name, value in zip(names, values, strict=True)
            )
            labels[target] = f"end: {words}" if words else "end"
    return labels


def _assignments(names: tuple[str, ...], values: tuple[Any, ...]) -> str:
    return ", ".join(
        f"{name}={key(value)}" if name.isidentifier() else f"{name}: {key(value)}"
        for name, value in zip(names, values, strict=True)
    )
