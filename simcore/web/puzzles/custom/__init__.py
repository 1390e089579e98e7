"""The page on which visitors write a game of their own."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from simcore.web.puzzles.custom import controls, faults, program, settings
from simcore.web.site.puzzle import Puzzle, Tab


def _later(module: str) -> Callable[..., Any]:
    """A module's `show`. Every page loads this declaration, and need not wait for the compiler."""
    return lambda *arguments: import_module(f"{__name__}.{module}").show(*arguments)


PUZZLE = Puzzle(
    path="your_game",
    title="Your own game",
    icon="code",
    question="Write the simulation, and get the exact answer.",
    game="Write a dice game in Python. It is solved exactly.",
    rules="A program means what it means in Python, or it is refused with a reason. It is read, "
    "and never run. **Guide** has the language.",
    method="""
Every position that play can reach becomes a state of a Markov chain, which is solved with a bound
on its error. Only the digits within that bound are shown. A game with too many positions is
simulated instead. The simulation is seeded, so the same link always gives the same figures.
""",
    credit="Each game in the gallery has its credit above its program.",
    headline=_later("card"),
    settings=settings.ALL,
    reconcile=settings.reconcile,
    further=settings.further,
    unread=settings.unread,
    beside=program.show,
    controls=controls.show,
    explain=faults.explain,
    tabs=(
        Tab("answer", "Answer", _later("answer")),
        Tab("sweep", "What if?", _later("sweep")),
        Tab("chain", "Chain", _later("chain")),
        Tab("watch", "One game", _later("watch")),
        Tab("best", "Best moves", _later("best")),
    ),
)
