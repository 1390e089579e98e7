"""The Baron's wager page."""

from simcore import baron, formats
from simcore.web import compute
from simcore.web.puzzle import Puzzle, Tab
from simcore.web.puzzles.baron import chain, controls, outlook, settings, trials, verdict, working


def _headline() -> tuple[str, str]:
    exact = compute.quick(baron.solve, baron.Wager())
    gain = exact.expected_gain
    return (
        f"{formats.number(exact.expected_prize, 4)} coins",
        f"That is the expected prize. At a price of {formats.decimal(exact.wager.price, 2)}, you "
        f"{'win' if gain > 0 else 'lose'} {formats.roughly(abs(gain), 1)} coins a game.",
    )


PUZZLE = Puzzle(
    path="barons_wager",
    title="The Baron’s wager",
    icon="paid",
    question="Is his game of coins worth its price?",
    rules="""
You pay the Baron's price, and start with a pile of coins. Each turn you roll a die and add that
many coins. The pile is then split into as many equal piles of two or more as possible, and you
keep one of them. In other words, the pile becomes its **smallest prime factor**. After the last
turn, the pile is yours.
""",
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
    controls=controls.show,
    tabs=(
        Tab("prize", "What will I win?", verdict.show_prize),
        Tab("chain", "How does the pile move?", chain.show),
        Tab("working", "What is the working?", working.show),
        Tab("long_run", "And in the long run?", outlook.show),
        Tab("simulation", "Why not simulate?", trials.show_many),
        Tab("play", "Play it", trials.show_one),
    ),
)
