"""Keep track of where a walk over a program has got to, and of how large it has grown."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager

from simcore.base import limits
from simcore.custom.errors import ProgramError
from simcore.custom.frontend.syntax import refusal

TOO_LONG = (
    "With each helper written out wherever it is called, this program passes the limit of "
    f"{limits.GAME_INSTRUCTIONS:,} instructions. Call helpers from loops instead."
)
_MOST_NODES = 10 * limits.GAME_INSTRUCTIONS  # helpers that call helpers multiply, even if they fold
_DEEPEST = 2 * limits.GAME_NESTING


class Position:
    """`syntax` is the innermost part of the author's own text that is being worked on."""

    def __init__(self) -> None:
        self.syntax: ast.AST = ast.Pass(lineno=1, col_offset=0)
        self.nodes = self._depth = 0

    def refusal(self, reason: str) -> ProgramError:
        """An error that points here."""
        return refusal(self.syntax, reason)

    @contextmanager
    def at(self, syntax: ast.AST | None) -> Iterator[None]:
        """Go one node deeper for a while."""
        before = self.syntax
        if syntax and hasattr(syntax, "lineno"):
            self.syntax = syntax
        self.nodes += 1
        self._depth += 1
        try:
            if self._depth > _DEEPEST:
                raise self.refusal("Helpers and brackets are nested too deeply here.")
            if self.nodes > _MOST_NODES:
                raise self.refusal(TOO_LONG)
            yield
        finally:
            self.syntax = before
            self._depth -= 1
