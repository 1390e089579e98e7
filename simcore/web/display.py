"""The parts that every view is made of: an answer, large figures, charts and tables."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape

import plotly.graph_objects as go
import streamlit as st

from simcore import formats
from simcore.estimate import Estimate, Measure

EXACT = ":blue-badge[exact]"
SIMULATED = ":orange-badge[simulated]"
FLOATS = ":gray-badge[floating point]"
BOTH = f"{EXACT} {SIMULATED}"


@dataclass(frozen=True)
class Figure:
    label: str
    text: str
    margin: str = ""  # empty if the figure is exact


def number(label: str, value: Measure, decimals: int = 2, signed: bool = False) -> Figure:
    margin = formats.margin(value, decimals) if isinstance(value, Estimate) else ""
    return Figure(label, formats.number(value, decimals, signed), margin)


def chance(label: str, value: Measure, decimals: int = 1) -> Figure:
    margin = formats.margin(value, decimals, "%") if isinstance(value, Estimate) else ""
    return Figure(label, formats.percent(value, decimals), margin)


def mark(value: Measure) -> str:
    return SIMULATED if isinstance(value, Estimate) else EXACT


def answer(sentence: str, *large: Figure) -> None:
    st.markdown(sentence)
    if large:
        figures(*large)


def figures(*large: Figure, columns: int = 4) -> None:
    with st.grid(columns, min_column_width=150, gap=("xsmall", "small")):
        for figure in large:
            st.metric(
                figure.label,
                figure.text,
                f"{figure.margin} simulated" if figure.margin else "exact",
                delta_color="orange" if figure.margin else "blue",
                delta_arrow="off",
            )


@contextmanager
def side_by_side() -> Iterator[None]:
    """Two charts to a line, or one on a phone."""
    with st.grid(2, min_column_width=400, gap=("small", "medium")):
        yield


def chart(figure: go.Figure, marks: str, reading: str) -> None:
    """A chart with its one-line reading, which is also its text alternative."""
    # plotly cannot wrap a title to fit a phone, so the page sets it instead.
    title = figure.layout.title.text
    figure.layout.title.text = ""
    figure.layout.margin.t = 8
    spoken = reading.replace("\\", "").replace("**", "")
    with st.container(gap="xsmall"):
        st.markdown(f"**{title}** {marks}")
        st.plotly_chart(
            figure, config={"displayModeBar": False}, alt=f"{title}. {spoken}", key=title
        )
        st.caption(reading)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Cells are plain text. Streamlit's own tables are too wide for a phone, and load Arrow."""

    def line(cells: Sequence[object], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    body = "".join(line(row, "td") for row in rows)
    st.html(f'<table class="figures"><thead>{line(header, "th")}</thead>{body}</table>')
