"""Count work, so that it is limited alike on every machine and can be stopped at any time."""

from time import thread_time
from typing import Self

from simcore.errors import TooLargeError
from simcore.stats import batches
from simcore.stats.batches import Progress

_REPORT_INTERVAL = 0.01


class OutOfTimeError(TooLargeError):
    """The estimated work has passed its limit."""

    @classmethod
    def after(cls, seconds: float) -> Self:
        """The error for a limit of this many seconds."""
        return cls(_too_long(seconds))


def timed(progress: Progress, seconds: float) -> Progress:
    """`progress`, which also ends the work once this thread has spent so long on it.

    How long a chain's equations will take cannot be told beforehand, so they need a real clock.
    """
    deadline = thread_time() + seconds

    def report(share: float) -> None:
        progress(share)
        if thread_time() > deadline:
            raise OutOfTimeError.after(seconds)

    return report


class Budget:
    """Estimated seconds of work. `share` is what `progress` is told, and is the owner's to set."""

    def __init__(self, seconds: float, progress: Progress | None = None, reason: str = "") -> None:
        self.seconds, self._reason = seconds, reason  # which replaces the usual one for stopping
        self.spent = self.share = self._next_report = 0.0
        self._report = batches.reporter(progress)

    def spend(self, seconds: float) -> None:
        """Count some work, and now and then report."""
        self.spent += seconds
        if self.spent >= self._next_report:
            if self.spent > self.seconds:
                raise OutOfTimeError(self._reason or _too_long(self.seconds))
            self._next_report = min(self.spent + _REPORT_INTERVAL, self.seconds)
            self.tick()

    def tick(self, _share: float = 0.0) -> None:
        """Report without counting. It serves as the `progress` of a part of the work."""
        self._report(self.share)


def _too_long(seconds: float) -> str:
    return f"This game needs more than the limit of {seconds:.3g} seconds of work."
