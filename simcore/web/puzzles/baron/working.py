"""What is the working? Every line is computed from the current wager."""

from collections import Counter
from fractions import Fraction

import streamlit as st

from simcore import baron, formats
from simcore.charts.baron import chain as charts
from simcore.charts.baron.piles import busiest, likeliest
from simcore.formats import latex_fraction
from simcore.tables import DataTable
from simcore.web import display, pictures
from simcore.web.link import Link
from simcore.web.puzzles.baron import answers, verdict
from simcore.web.puzzles.baron.chain import piles_left_out

_MOST_PILES = 10
_EXAMPLE_PILE = 17  # the article's


def show(link: Link) -> DataTable:
    """The solution, step by step."""
    exact = answers.solve(link)
    steps = {
        "One turn": _one_turn,
        "The pile cannot run away": _bound,
        "Count the ways": _ways,
        "Divide to get the matrix": _matrix,
        "Square it again and again": _squaring,
        "Read off the final chances": _chances,
        "Take the expectation": _expectation,
    }
    with st.container(width=720):
        for number, (title, step) in enumerate(steps.items(), start=1):
            st.header(f"{number}. {title}", anchor=False)
            step(exact)
    return exact.working_table()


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


def _ways(exact: baron.Solution) -> None:
    piles = _table_piles(exact)
    st.markdown(
        f"Each column is a pile before a turn, and each row a pile after it. An entry counts the "
        f"faces of the die that lead from one to the other.{_left_out(exact)}"
    )
    rows = [f"{pile} & {row}" for pile, row in zip(piles, _ways_rows(exact, piles), strict=True)]
    header, columns = " & ".join(map(str, piles)), "r|" + "c" * len(piles)
    body = r" \\ ".join(rows)
    st.latex(
        rf"\footnotesize\begin{{array}}{{{columns}}} & {header} \\ \hline {body} \end{{array}}"
    )


def _matrix(exact: baron.Solution) -> None:
    sides = exact.wager.sides
    st.markdown(
        f"Every face has a chance of $1/{sides}$. Multiplying a column of chances by $M$ plays one "
        f"turn.{_left_out(exact)}"
    )
    body = r" \\ ".join(_ways_rows(exact, _table_piles(exact)))
    st.latex(rf"\footnotesize M = \frac{{1}}{{{sides}}} \begin{{pmatrix}} {body} \end{{pmatrix}}")


def _squaring(exact: baron.Solution) -> None:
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
    pictures.chart(
        "matrix_power",
        charts.matrix(exact, turns, height=380),
        "The chance of each last pile, from each first one.",
        mark=display.FLOATS,
        caption=f"The more alike the columns are, the less the start matters."
        f"{piles_left_out(exact)}",
    )


def _chances(exact: baron.Solution) -> None:
    chances = dict(exact.piles.items())
    piles = likeliest(chances, _MOST_PILES)
    shown = ""
    if len(piles) < len(chances):
        shown = f" Here are the likeliest {len(piles)} of {len(chances)}."
    st.markdown(
        f"They are the column of $M^{{{exact.wager.turns}}}$ for the starting pile of "
        f"{exact.wager.start}.{shown} The CSV has every fraction in full."
    )
    lines = [
        rf"P({pile}) &= {latex_fraction(chances[pile])} && {_about(chances[pile], 6)}"
        for pile in piles
    ]
    st.latex(r"\small\begin{aligned}" + r" \\[0.9em] ".join(lines) + r"\end{aligned}")


def _expectation(exact: baron.Solution) -> None:
    piles = exact.piles.outcomes
    terms = [rf"{pile}\,P({pile})" for pile in piles]
    total = " + ".join(terms if len(terms) <= 3 else [*terms[:2], r"\dots", terms[-1]])
    prize, gain = exact.expected_prize, exact.expected_gain
    lines = [
        f"E &= {total}",
        f"&= {latex_fraction(prize)}",
        f"&{_about(prize, 10)}",
        f"E - {formats.decimal(exact.wager.price)} &= {latex_fraction(gain)}",
    ]
    st.latex(r"\small\begin{aligned}" + r" \\[0.9em] ".join(lines) + r"\end{aligned}")
    st.markdown(verdict.sentence(exact))


def _about(value: Fraction, decimals: int) -> str:
    relation = "=" if (value * 10**decimals).denominator == 1 else r"\approx"
    return f"{relation} {float(value):.{decimals}f}"


def _ways_rows(exact: baron.Solution, piles: list[int]) -> list[str]:
    columns = [Counter(exact.wager.next_piles(pile)) for pile in piles]
    return [" & ".join(str(column[to] or r"\cdot") for column in columns) for to in piles]


def _table_piles(exact: baron.Solution) -> list[int]:
    """As many as fit a phone, which is fewer when their names are long."""
    piles = busiest(exact, _MOST_PILES)
    return piles if max(piles) < 100 else busiest(exact, 7)


def _left_out(exact: baron.Solution) -> str:
    shown, piles = len(_table_piles(exact)), len(exact.chain.states)
    if shown == piles:
        return ""
    return f" This is the part for the likeliest {shown} of the {piles} piles."
