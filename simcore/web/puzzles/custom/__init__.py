"""The page on which visitors write a game of their own."""

from simcore import custom
from simcore.custom import tasks
from simcore.web import compute
from simcore.web.puzzle import Headline, Puzzle, Tab
from simcore.web.puzzles.custom import (
    answer,
    best,
    chain,
    controls,
    program,
    settings,
    sweep,
    watch,
)
from simcore.web.puzzles.custom.faults import explained

_ROLLS_ON_THE_CARD = 80


def _headline() -> Headline:
    game = compute.result(tasks.game_with, settings.PROGRAM.default, ())
    exact = compute.result(tasks.with_distributions, compute.result(custom.solve, game))
    rolls = exact.distribution()
    return Headline(
        f"Six lines of Python show that two sixes in a row take **{exact.mean_text()} rolls** on "
        "average.",
        {count: rolls.chance(count) for count in range(rolls.lowest, _ROLLS_ON_THE_CARD)},
        "The chance of each length, in rolls",
    )


PUZZLE = Puzzle(
    path="your_game",
    title="Your own game",
    icon="code",
    question="Write the simulation, and get the exact answer.",
    game="Write a dice game in a few lines of Python, as if to simulate it. It is solved exactly.",
    rules="A program means what it means in Python, or it is refused with a reason. It is read, "
    "and never run. **Guide** has the language.",
    method="""
Every position that play can reach becomes a state of a Markov chain, which is solved with a bound
on its error. Only the digits within that bound are shown. A game with too many positions is
simulated instead. The simulation is seeded, so the same link always gives the same figures.
""",
    credit="Each game in the gallery has its credit above its program.",
    headline=_headline,
    settings=settings.ALL,
    reconcile=settings.reconcile,
    further=settings.further,
    beside=program.show,
    controls=controls.show,
    tabs=(
        Tab("answer", "Answer", explained(answer.show)),
        Tab("sweep", "What if?", explained(sweep.show)),
        Tab("chain", "Chain", explained(chain.show)),
        Tab("watch", "One game", explained(watch.show)),
        Tab("best", "Best moves", explained(best.show)),
    ),
)
