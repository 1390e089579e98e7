"""Read a transition matrix, dense or sparse."""

from collections.abc import Iterator, Sequence
from itertools import compress, pairwise
from typing import Any

import numpy as np

from simcore.base import checks, limits
from simcore.errors import InputError
from simcore.markov.table import Table
from simcore.markov.weights import whole_weights

_Line = tuple[Sequence[int], Sequence[Any]]  # next states, and their chances


def read_matrix(matrix: Any, current: str) -> Table:
    """The moves, with the current state in the matrix's "rows" or "columns"."""
    if not isinstance(current, str) or current not in ("rows", "columns"):
        raise InputError(f'current must be "rows" or "columns", not {checks.shown(current)}.')
    is_sparse = hasattr(matrix, "tocsr")
    if not is_sparse:
        matrix = _as_array(matrix)
    shape = matrix.shape
    if len(shape) != 2 or shape[0] != shape[1] or shape[0] == 0:
        raise InputError(f"matrix must be square and not empty, and its shape is {shape}.")
    if shape[0] > limits.CHAIN_MOST_STATES:
        raise InputError(f"The chain passes the limit of {limits.CHAIN_MOST_STATES:,} states.")
    if current == "columns":
        matrix = matrix.T

    table = Table()
    for targets, chances in _sparse_lines(matrix) if is_sparse else _dense_lines(matrix):
        try:
            weights = whole_weights(chances, relative=False)
        except InputError as error:
            line = current.removesuffix("s")
            raise InputError(
                f"In {line} {len(table):,}, with the current state in {current}: {error}"
            ) from None
        table.add(compress(targets, weights), [weight for weight in weights if weight])
    return table


def _as_array(rows: object) -> Any:
    """Each entry keeps its own type, which says how precise it is."""
    if hasattr(rows, "__array__"):
        return np.asarray(rows)
    if isinstance(rows, list | tuple):
        rows = [list(row) if isinstance(row, np.ndarray) and row.ndim else row for row in rows]
    try:
        return np.array(rows, object)
    except ValueError:
        raise InputError(f"matrix must be square, not {checks.shown(rows)}.") from None


def _dense_lines(matrix: Any) -> Iterator[_Line]:
    for line in np.asarray(matrix):
        targets = np.flatnonzero(line != 0)
        yield targets.tolist(), list(line[targets])


def _sparse_lines(matrix: Any) -> Iterator[_Line]:
    rows = matrix.tocsr(copy=True)
    rows.sum_duplicates()
    for first, last in pairwise(rows.indptr.tolist()):
        yield rows.indices[first:last].tolist(), list(rows.data[first:last])
