"""The button that gives a view's data as CSV."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from tempfile import TemporaryFile

import streamlit as st

from simcore.base.tables import DataTable
from simcore.web.jobs import compute

_MOST_ROWS_KEPT = 2_000


def offer(data: DataTable, name: str) -> None:
    """The file is made when asked for, so the session keeps what it is made from.

    That must not be a large result. A page that has one keeps its rows if they are few, and
    otherwise asks for one more press, to write the file during its turn.
    """
    if not compute.holds_large_results():
        _button(partial(_csv, data), name)
        return
    rows = list(islice(data.rows(), _MOST_ROWS_KEPT + 1))
    if len(rows) <= _MOST_ROWS_KEPT:
        _button(partial(_csv, DataTable(data.columns, partial(iter, rows))), name)
    elif st.button("Prepare CSV", icon=":material/table:"):
        _button(_OnDisk(data).read, name)


def _csv(data: DataTable) -> bytes:
    return data.to_csv().encode()


class _OnDisk:
    def __init__(self, data: DataTable) -> None:
        self._file = TemporaryFile()  # noqa: SIM115 (it lasts as long as its button)
        self._file.write(_csv(data))

    def read(self) -> bytes:
        self._file.seek(0)
        return self._file.read()

    def __del__(self) -> None:
        self._file.close()


def _button(contents: Callable[[], bytes], name: str) -> None:
    st.download_button(
        "Download CSV",
        contents,
        f"{name}.csv",
        "text/csv",
        key="download",
        icon=":material/download:",
        on_click="ignore",
    )
