"""The Baron's wager page."""

from simcore import baron
from simcore.stats import formats
from simcore.web.jobs import compute
from simcore.web.puzzles.baron import (
    chain,
    controls,
    game,
    outlook,
    settings,
    trials,
    verdict,
    working,
)
from simcore.web.site.puzzle import Headline, Puzzle, Tab


def _headline() -> Headline:
    exact = compute.result(baron.solve, baron.Wager())
    gain = exact.expected_gain
    return Headline(
        f"The expected prize is **{formats.number(exact.expected_prize, 4)} coins**. At a price of "
        f"{formats.decimal(exact.wager.price, 2)}, you {'win' if gain > 0 else 'lose'} "
        f"{formats.roughly(abs(gain), 1)} coins a game.",
        {pile: float(chance) for pile, chance in exact.piles.items()},
        "The chance of each prize, in coins",
    )


PUZZLE = Puzzle(
    path="barons_wager",
    title="The Baron’s wager",
    icon="paid",
    question="Is his game of coins worth its price?",
    game="Pay the Baron’s price, and start with a pile of coins. Each turn, add the roll of a die, "
    "split the pile into as many equal piles of two or more as you can, and keep one. The last "
    "pile is your prize.",
    rules="In other words, each turn the pile becomes its **smallest prime factor**.",
    method="""
The next pile depends only on this one and the die, so the game is a Markov chain. Its piles are
found by following the rules from the start, and its chances are counted in exact fractions.
Anything worked out in floating point is marked so. The simulation is seeded, so the same link
always gives the same figures.
""",
    credit="The wager is from *On Share and Share Alike* at thusspakeak.com, "
    "[reprinted by ACCU](https://members.accu.org/index.php/journals/2438) in CVu (November 2017).",
    headline=_headline,
    settings=settings.ALL,
    reconcile=settings.reconcile,
    controls=controls.show,
    as_program=settings.as_program,
    tabs=(
        Tab("prize", "What will I win?", verdict.show_prize),
        Tab("chain", "How does the pile move?", chain.show),
        Tab("working", "What is the working?", working.show),
        Tab("long_run", "And in the long run?", outlook.show),
        Tab("simulation", "Why not simulate?", trials.show),
        Tab("play", "Play it", game.show),
    ),
)
