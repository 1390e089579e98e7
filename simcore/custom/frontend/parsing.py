"""Read a text as Python's syntax tree. It is never run."""

import ast
import warnings
from contextlib import suppress
from threading import Lock

from simcore.base import limits
from simcore.custom.errors import ProgramError
from simcore.custom.frontend import pasting
from simcore.custom.frontend.syntax import refusal

_SILENCING = Lock()  # the filters of warnings belong to the whole process


def parse(text: str) -> ast.Module:
    """The syntax of a text that is within the limits."""
    if len(text) > limits.GAME_CHARACTERS:
        line = text.count("\n", 0, limits.GAME_CHARACTERS) + 1
        raise ProgramError(f"A program is limited to {limits.GAME_CHARACTERS:,} characters.", line)
    module = _syntax_of(text)
    _check_nesting(module)
    return module


def _syntax_of(text: str) -> ast.Module:
    try:
        with _SILENCING, warnings.catch_warnings(action="ignore"):
            with suppress(SyntaxError):
                return ast.parse(text)
            return ast.parse(pasting.straightened(text))
    except SyntaxError as error:
        reason = f"Python cannot read this: {error.msg}{'' if error.msg.endswith('?') else '.'}"
        raise ProgramError(reason, error.lineno or 1, error.offset or None) from None
    except ValueError:
        raise ProgramError("The text holds a character that Python cannot read.", 1) from None
    except (MemoryError, RecursionError):
        raise ProgramError("This is nested too deeply for Python to read.", 1) from None


def _check_nesting(module: ast.Module) -> None:
    waiting: list[tuple[ast.AST, int]] = [(module, 0)]
    for node, depth in waiting:
        if depth > limits.GAME_NESTING and hasattr(node, "lineno"):
            reason = f"This is nested more than {limits.GAME_NESTING} deep. Break it into steps."
            raise refusal(node, reason)
        waiting += [(child, depth + 1) for child in ast.iter_child_nodes(node)]
