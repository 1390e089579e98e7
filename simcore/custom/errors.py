"""The two ways in which a game is refused."""

from typing import Any

from simcore.errors import InputError


class ProgramError(InputError):
    """A program that is unsupported or faulty. Lines and columns count from 1."""

    def __init__(self, reason: str, line: int, column: int | None = None) -> None:
        super().__init__(f"Line {line}: {reason}")
        self.reason, self.line, self.column = reason, line, column

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.reason, self.line, self.column)


class TooLargeError(InputError):
    """A sound program that passes a limit.

    `variable` is the one most to blame, if any is. It `keeps_growing` if it seems to have no bound.
    """

    def __init__(
        self, reason: str, variable: str | None = None, keeps_growing: bool = False
    ) -> None:
        super().__init__(reason)
        self.reason, self.variable, self.keeps_growing = reason, variable, keeps_growing

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.reason, self.variable, self.keeps_growing)
