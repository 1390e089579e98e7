"""Left, Center, Right for the Storm model checker, with the table turned as our solver turns it."""

from pathlib import Path
from tempfile import TemporaryDirectory

import stormpy

from simcore import lcr
from simcore.lcr.throws import throws


def model(game: lcr.Game) -> str:
    """The game in the PRISM language. b0 is always the mover."""
    seats = range(game.players)
    lines = [
        "dtmc",
        f"formula over = {' + '.join(f'(b{seat} > 0 ? 1 : 0)' for seat in seats)} <= 1;",
        "module table",
        *(f"b{seat}: [0..{game.in_play}] init {game.hands[seat]};" for seat in seats),
    ]
    for dice in range(game.max_dice + 1):
        branches = []
        for left, right, center, chance in throws(game.die, dice):
            after = [*(f"b{seat}" for seat in seats[1:]), f"b0 - {left + right + center}"]
            after[0] += f" + {right}"
            after[-2] += f" + {left}"
            ways = game.die.faces**dice
            updates = " & ".join(f"(b{seat}' = {after[seat]})" for seat in seats)
            branches.append(f"{round(chance * ways)}/{ways}: {updates}")
        lines.append(f"[] !over & min(b0, {game.max_dice}) = {dice} -> {' + '.join(branches)};")
    ending = [
        "[] over -> true;",
        "endmodule",
        "rewards !over: 1; endrewards",
        'label "end" = over;',
    ]
    return "\n".join(lines + ending)


def mean_turns(source: str) -> float:
    return answer(source, 'R=? [F "end"]')


def answer(source: str, asked: str) -> float:
    """Build a model from its PRISM text, and check one property at its start."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.pm")
        path.write_text(source)
        program = stormpy.parse_prism_program(str(path))
    (question,) = stormpy.parse_properties(asked, program)
    chain = stormpy.build_model(program, [question])
    return float(stormpy.model_checking(chain, question).get_value(chain.initial_states[0]))
