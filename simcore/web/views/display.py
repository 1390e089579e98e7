"""The words and numbers that every view is made of: an answer, large figures and tables."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape

import streamlit as st

from simcore.stats import formats
from simcore.stats.estimate import Estimate, Measure

EXACT = ":blue-badge[exact]"
SIMULATED = ":orange-badge[simulated]"
FLOATS = ":gray-badge[floating point]"


@dataclass(frozen=True)
class Metric:
    """A figure in large type."""

    label: str
    text: str
    margin: str = ""  # empty if the figure is exact


def number(label: str, value: Measure, decimals: int = 2, signed: bool = False) -> Metric:
    """A large number."""
    margin = formats.margin(value, decimals) if isinstance(value, Estimate) else ""
    return Metric(label, formats.number(value, decimals, signed), margin)


def chance(label: str, value: Measure, decimals: int = 1) -> Metric:
    """A large percentage."""
    margin = formats.margin(value, decimals, "%") if isinstance(value, Estimate) else ""
    return Metric(label, formats.percent(value, decimals), margin)


def mark(value: Measure) -> str:
    """The mark for a view that rests on this figure."""
    return SIMULATED if isinstance(value, Estimate) else EXACT


def answer(sentence: str, mark: str = EXACT) -> None:
    """A view's answer, with the one mark that holds for all of the view but its exceptions."""
    st.markdown(f"{sentence} {mark}")


def answers(lines: Sequence[str], mark: str = EXACT) -> None:
    """The same for an answer of several lines. The mark follows the first."""
    st.markdown("  \n".join([f"{lines[0]} {mark}", *lines[1:]]))


def metrics(*large: Metric, columns: int = 2) -> None:
    """Large figures in a grid. A simulated one has its interval beneath it."""
    with st.grid(columns, min_column_width=150, gap=("xsmall", "small")):
        for metric in large:
            margin = f"{metric.margin} simulated" if metric.margin else None
            st.metric(metric.label, metric.text, margin, delta_color="orange", delta_arrow="off")


@contextmanager
def side_by_side() -> Iterator[None]:
    """Two charts to a line, or one on a phone."""
    with st.grid(2, min_column_width=400, gap=("small", "medium")):
        yield


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Cells are plain text. Streamlit's own tables are too wide for a phone, and load Arrow."""

    def line(cells: Sequence[object], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    body = "".join(line(row, "td") for row in rows)
    st.html(f'<table class="figures"><thead>{line(header, "th")}</thead>{body}</table>')
