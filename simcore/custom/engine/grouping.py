"""Find the games that agree, and put groups of games together again."""

from collections.abc import Sequence

import numpy as np

from simcore.custom.engine import columns
from simcore.custom.engine.columns import Bits, Column, Numbers, Objects, Rows, Varying
from simcore.custom.ir.instructions import Constant
from simcore.custom.ir.values import key
from simcore.stats.histogram import Array

_ROOM = 2**62


def distinct(given: Sequence[Column], size: int) -> tuple[Array, Array]:
    """One game for each distinct combination of values, and each game's index among those."""
    codes, span = np.zeros(size, np.int64), 1
    for part in (part for column in given for part in columns.parts(column)):
        low = int(part.min())
        width = int(part.max()) - low + 1
        if width * size >= _ROOM:
            part, low, width = np.unique(part, return_inverse=True)[1], 0, size
        if span * width >= _ROOM:
            codes, span = np.unique(codes, return_inverse=True)[1], size
        codes = part - low if span == 1 else codes * width + (part - low)
        span *= width
    if span > 4 * size + 1024:
        _, examples, indices = np.unique(codes, return_index=True, return_inverse=True)
        return examples, indices
    table = np.full(span, -1)
    table[codes] = np.arange(size)
    seen = (table >= 0).nonzero()[0]
    examples = table[seen]
    table[seen] = np.arange(len(seen))
    return examples, table.take(codes)


def as_objects(column: Column, size: int) -> Objects:
    """Any column as objects, with none in its table that is not used."""
    examples, indices = distinct([column], size)
    if isinstance(column, Objects):
        used = column.codes[examples].tolist()
        return Objects(indices, [column.table[at] for at in used], [column.keys[at] for at in used])
    found = columns.objects(columns.values_at(column, examples))
    return Objects(found.codes[indices], found.table, found.keys)


def simplest(column: Column, size: int) -> Column:
    """The same values in their quickest form, which a part of a mixed column may not be in."""
    examples, indices = distinct([column], size)
    return columns.take(columns.of_values(columns.values_at(column, examples)), indices)


def are_same(one: Column, other: Column) -> bool:
    """Whether both are the same constant."""
    if type(one) is not Constant or type(other) is not Constant:
        return False
    return one.value is other.value or key(one.value) == key(other.value)


def joined(pieces: Sequence[Column], sizes: Sequence[int]) -> Column:
    """The games of several columns, one after another."""
    if all(are_same(pieces[0], piece) for piece in pieces):
        return pieces[0]
    written = list(map(columns.spread, pieces, sizes))
    return _joined_arrays(written, sizes) or _joined_objects(written, sizes)


def _joined_arrays(pieces: list[Varying], sizes: Sequence[int]) -> Column | None:
    numbers = [piece for piece in pieces if type(piece) is Numbers]
    if len(numbers) == len(pieces) and len({piece.values.dtype for piece in numbers}) == 1:
        bound = max(piece.bound for piece in numbers)
        return Numbers(np.concatenate([piece.values for piece in numbers]), bound)
    sets = [piece.masks for piece in pieces if type(piece) is Bits]
    if len(sets) == len(pieces):
        return Bits(np.concatenate(sets))
    rows = [piece for piece in pieces if type(piece) is Rows]
    kinds = {piece.cells.dtype for piece in rows if len(piece.cells)} or {np.dtype(np.int64)}
    is_mixed = len({kind.kind for kind in kinds}) > 1
    if len(rows) < len(pieces) or len({piece.kind for piece in rows}) > 1 or is_mixed:
        return None
    width = max(len(piece.cells) for piece in rows)
    cells = np.zeros((width, sum(sizes)), np.result_type(*kinds))
    is_even = all(isinstance(piece.lengths, int) and piece.lengths == width for piece in rows)
    lengths, start = np.empty(0 if is_even else sum(sizes), np.int64), 0
    for piece, size in zip(rows, sizes, strict=True):
        cells[: len(piece.cells), start : start + size] = piece.cells
        lengths[start : start + size] = piece.lengths
        start += size
    bound = max(piece.bound for piece in rows)
    if is_even:
        return Rows(rows[0].kind, cells, width, bound)
    return Rows(rows[0].kind, cells[: lengths.max()], lengths, bound)


def _joined_objects(pieces: list[Varying], sizes: Sequence[int]) -> Objects:
    indices: dict[str, int] = {}
    table, codes = [], []
    for piece, size in zip(pieces, sizes, strict=True):
        is_tidy = isinstance(piece, Objects) and len(piece.table) <= size
        found = piece if isinstance(piece, Objects) and is_tidy else as_objects(piece, size)
        for name, value in zip(found.keys, found.table, strict=True):
            if name not in indices:
                indices[name] = len(indices)
                table.append(value)
        codes.append(np.array([indices[name] for name in found.keys])[found.codes])
    return Objects(np.concatenate(codes), table, list(indices))
