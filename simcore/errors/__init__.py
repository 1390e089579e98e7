"""The error that bad input raises, and its kinds that the dashboard's workers report."""

from typing import Any, Self


class InputError(ValueError):
    """Input that is wrong or too large. The message names the cause and is fit to show."""

    def __reduce__(self) -> tuple[Any, ...]:
        # The usual way calls the constructor with the message, which a subclass may not take.
        return _restored, (type(self), self.args), vars(self)


class TooLargeError(InputError):
    """A sound game or chain that passes a limit.

    `variable` is the one most to blame, if any is. It `keeps_growing` if it seems to have no bound.
    """

    def __init__(
        self, reason: str, variable: str | None = None, keeps_growing: bool = False
    ) -> None:
        super().__init__(reason)
        self.reason, self.variable, self.keeps_growing = reason, variable, keeps_growing


class OverLimitError(InputError):
    """Work that was stopped because it really passed its time or its memory."""

    @classmethod
    def of_time(cls, seconds: float) -> Self:
        """For work that ran too long."""
        return cls(f"That passed the limit of {seconds:g} seconds of work. Ask for less.")

    @classmethod
    def of_memory(cls, megabytes: float) -> Self:
        """For work that grew too large."""
        return cls(f"That passed the limit of {megabytes:g} MB of memory. Ask for less.")


class WorkerLostError(InputError):
    """The process that was doing the work died. The same request may well succeed."""

    def __init__(self) -> None:
        super().__init__("The work on that stopped unexpectedly. Reload the page to try again.")


def _restored(kind: type[InputError], args: tuple[object, ...]) -> InputError:
    return kind.__new__(kind, *args)
