"""What is the working? Every line is computed from the current wager."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import partial

import numpy as np
import streamlit as st

from simcore import baron
from simcore.base.tables import DataTable
from simcore.charts.shared.bars import likeliest
from simcore.charts.shared.chains import busiest
from simcore.stats import formats
from simcore.web.links.link import Link
from simcore.web.links.settings import MATRIX
from simcore.web.puzzles.baron import answers, verdict
from simcore.web.puzzles.baron.settings import HIDE_VERDICT
from simcore.web.views import chains

_MOST_PILES = 10
_EXAMPLE_PILE = 17  # the article's


def show(link: Link) -> DataTable | None:
    """The solution, step by step."""
    exact = answers.solve(link)
    steps: dict[str, Callable[[baron.Solution], None]] = {
        "One turn": _one_turn,
        "The pile cannot run away": _bound,
        "Count the ways": partial(_ways, link),
        "Divide to get the matrix": partial(_matrix, link),
        "Square it again and again": partial(_squaring, link),
        "Read off the final chances": partial(_chances, link),
        "Take the expectation": partial(_expectation, link),
    }
    with st.container(width=720):
        for number, (title, step) in enumerate(steps.items(), start=1):
            st.header(f"{number}. {title}", anchor=False)
            step(exact)
    return None if link[HIDE_VERDICT] else exact.working_table()


def _one_turn(exact: baron.Solution) -> None:
    states = exact.chain.states
    turn = baron.Turn(_EXAMPLE_PILE if _EXAMPLE_PILE in states else max(states), roll=1)
    st.markdown(
        f"Say the pile is {turn.pile} and the die shows {turn.roll}. The {turn.coins} coins split "
        f"into {formats.counted(turn.shares, 'pile')} of {turn.kept}, so you keep {turn.kept}. "
        "The pile kept is always the smallest prime factor."
    )
    st.latex(
        rf"{turn.pile} + {turn.roll} = {turn.coins} = {turn.shares} \times \mathbf{{{turn.kept}}}"
    )


def _bound(exact: baron.Solution) -> None:
    states, sides = exact.chain.states, exact.wager.sides
    top = max(states)
    st.markdown(
        "A prime total is kept whole, and any other shrinks to its square root or less. So the "
        f"pile can climb high only from prime to prime. There is no prime among the {sides} totals "
        f"after {top}, so it never passes {top}."
    )
    turns = [baron.Turn(top, roll) for roll in range(1, sides + 1)]
    st.markdown(
        " &emsp; ".join(rf"${{{t.coins} = {t.shares} \times \mathbf{{{t.kept}}}}}$" for t in turns)
    )
    listed = states if len(states) <= 12 else [*states[:8], "…", *states[-2:]]
    st.markdown(f"That leaves {len(states)} piles: {', '.join(map(str, listed))}.")


def _ways(link: Link, exact: baron.Solution) -> None:
    piles = _table_piles(exact)
    before, after = _lines(link)
    chains.matrix_switch(link)
    st.markdown(
        f"Each {before} is a pile before a turn, and each {after} a pile after it. An entry counts "
        f"the faces of the die that lead from one to the other.{_left_out(exact)}"
    )
    counts = _ways_rows(link, exact, piles)
    rows = [f"{pile} & {row}" for pile, row in zip(piles, counts, strict=True)]
    header, columns = " & ".join(map(str, piles)), "r|" + "c" * len(piles)
    body = r" \\ ".join(rows)
    st.latex(
        rf"\footnotesize\begin{{array}}{{{columns}}} & {header} \\ \hline {body} \end{{array}}"
    )


def _matrix(link: Link, exact: baron.Solution) -> None:
    sides = exact.wager.sides
    st.markdown(
        f"Every face has a chance of $1/{sides}$. Multiplying a {_lines(link)[0]} of chances by "
        f"$M$ plays one turn.{_left_out(exact)}"
    )
    body = r" \\ ".join(_ways_rows(link, exact, _table_piles(exact)))
    st.latex(rf"\footnotesize M = \frac{{1}}{{{sides}}} \begin{{pmatrix}} {body} \end{{pmatrix}}")


def _squaring(link: Link, exact: baron.Solution) -> None:
    turns = exact.wager.turns
    doublings = [2**bit for bit in range(turns.bit_length())]
    parts = [power for power in reversed(doublings) if turns & power]
    products = len(doublings) - 1 + len(parts) - 1
    st.markdown(
        f"Playing {formats.counted(turns, 'turn')} takes $M^{{{turns}}}$. Each squaring doubles "
        f"the turns, so that needs {formats.counted(products, 'multiplication')}."
    )
    lines = [f"M^{{{power}}} &= M^{{{power // 2}}} M^{{{power // 2}}}" for power in doublings[1:]]
    if len(parts) > 1:
        lines.append(f"M^{{{turns}}} &= " + " ".join(f"M^{{{power}}}" for power in parts))
    if lines:
        st.latex(r"\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}")
    chains.matrix(link, exact.chain, turns, noun="pile", power=turns)


def _chances(link: Link, exact: baron.Solution) -> None:
    chances = dict(exact.piles.items())
    piles = likeliest(chances, _MOST_PILES)
    shown, in_full = "", "" if link[HIDE_VERDICT] else " The CSV has every fraction in full."
    if len(piles) < len(chances):
        shown = f" Here are the likeliest {len(piles)} of {len(chances)}."
    st.markdown(
        f"They are the {_lines(link)[0]} of $M^{{{exact.wager.turns}}}$ for the starting pile of "
        f"{exact.wager.start}.{shown}{in_full}"
    )
    lines = [f"P({pile}) &{' && '.join(_equals(chances[pile], 6))}" for pile in piles]
    st.latex(r"\small\begin{aligned}" + r" \\[0.9em] ".join(lines) + r"\end{aligned}")


def _expectation(link: Link, exact: baron.Solution) -> None:
    if verdict.withholds(link, "This step"):
        return
    piles = exact.piles.outcomes
    terms = [rf"{pile}\,P({pile})" for pile in piles]
    total = " + ".join(terms if len(terms) <= 3 else [*terms[:2], r"\dots", terms[-1]])
    prize, gain = exact.expected_prize, exact.expected_gain
    lines = [
        f"E &= {total}",
        *(f"&{form}" for form in _equals(prize, 11)),
        f"E - {formats.decimal(exact.wager.price)} &{formats.latex_equals(gain)}",
    ]
    st.latex(r"\small\begin{aligned}" + r" \\[0.9em] ".join(lines) + r"\end{aligned}")
    st.markdown(verdict.sentence(exact))


def _equals(value: Fraction, digits: int) -> list[str]:
    """As a fraction if that is short enough to read, and then as a decimal."""
    decimal = formats.latex_decimal(value, digits)
    relation = "=" if formats.rounded(value, digits) == value else r"\approx"
    fraction = [f"= {formats.latex(value)}"] if formats.is_short_fraction(value) else []
    return [*fraction, f"{relation} {decimal}"]


def _lines(link: Link) -> tuple[str, str]:
    """What in a matrix stands for the pile before a turn, and for the pile after it."""
    return ("row", "column") if link[MATRIX] == "rows" else ("column", "row")


def _ways_rows(link: Link, exact: baron.Solution, piles: list[int]) -> list[str]:
    moves = [Counter(exact.wager.next_piles(pile)) for pile in piles]
    by_rows = [[ways[to] for to in piles] for ways in moves]
    rows = by_rows if link[MATRIX] == "rows" else zip(*by_rows, strict=True)
    return [" & ".join(str(ways or r"\cdot") for ways in row) for row in rows]


def _table_piles(exact: baron.Solution) -> list[int]:
    """As many as fit a phone, which is fewer when their names are long."""
    piles, chances = np.array(exact.chain.states), exact.chances_by_turn
    most = _MOST_PILES if piles[busiest(chances, _MOST_PILES)].max() < 100 else 7
    return list(piles[busiest(chances, most)].tolist())


def _left_out(exact: baron.Solution) -> str:
    shown, piles = len(_table_piles(exact)), len(exact.chain.states)
    if shown == piles:
        return ""
    return f" This is the part for the likeliest {shown} of the {piles} piles."
