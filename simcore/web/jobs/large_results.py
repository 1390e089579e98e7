"""Let one page at a time hold large results, so that their memory and their work cannot add up."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Condition

_SECONDS_BEHIND_PER_MEGABYTE = 2
_SWITCH_SECONDS = 0.0005


class LargeResultQueue:
    """Smaller results go first, but a larger one is not passed over for ever."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._changed = Condition()
        self._waiting: list[float] = []
        self._is_taken = False

    @contextmanager
    def turn(self, megabytes: float, while_waiting: Callable[[], object]) -> Iterator[None]:
        """Wait for a turn, and keep it for the block. `while_waiting` may raise, to give up."""
        ticket = time.monotonic() + _SECONDS_BEHIND_PER_MEGABYTE * megabytes
        with self._changed:
            self._waiting.append(ticket)
        try:
            while not self._take(ticket):
                while_waiting()
        finally:
            with self._changed:
                self._waiting.remove(ticket)
                self._changed.notify_all()
        # A page sends some hundred messages, and for each it must win back the interpreter from
        # the large one. At Python's usual 5 ms a time, that would be most of its wait.
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        try:
            yield
        finally:
            sys.setswitchinterval(usual)
            with self._changed:
                self._is_taken = False
                self._changed.notify_all()

    def _take(self, ticket: float) -> bool:
        def is_next() -> bool:
            return not self._is_taken and ticket == min(self._waiting)

        with self._changed:
            if not self._changed.wait_for(is_next, self._patience):
                return False
            self._is_taken = True
            return True
