"""The Left, Center, Right page."""

from simcore import lcr
from simcore.stats import formats
from simcore.web.jobs import compute
from simcore.web.puzzles.lcr import (
    answers,
    center,
    controls,
    grid,
    length,
    position,
    seats,
    settings,
    watch,
)
from simcore.web.site.puzzle import Headline, Puzzle, Tab


def _headline() -> Headline:
    game = lcr.Game()
    turns = compute.result(lcr.solve, game).length("turns")
    low, high = map(int, turns.values_at([0.0005, 0.9995]))
    return Headline(
        f"A game of {answers.describe(game)} lasts **{formats.number(turns.mean())} turns** on "
        "average.",
        {length: turns.chance(length) for length in range(low, high + 1)},
        "The chance of each length, in turns",
    )


PUZZLE = Puzzle(
    path="left_center_right",
    title="Left, Center, Right",
    icon="groups",
    question="How long does a game last, and who wins it?",
    game="Players in a circle throw a die for each bill they hold, up to three. Each die sends a "
    "bill left, right or to the center, or keeps it. The last player with bills takes the center.",
    rules="""
- *Left* is the previous seat and *right* is the next. If you are broke you are skipped, but you may
  be handed bills again.
- The **Riddler** die has two faces each of left, right and center. The **boxed** die, sold in
  shops, has one of each and three keeps.
- The dice pass to the right here, and to the left in the boxed game. That matters only for a die
  with unequal left and right faces: swap the two counts to match your table. The scorekeeper can
  be drawn either way.
- **Turns** count a broke player's skipped turn. **Rolls** do not.
- With the **final roll**, the last holder wins only by throwing keep on every die. If the last
  bill reaches the center instead, nobody wins and the pot rolls over.
""",
    method="""
The exact answer follows the chance of every arrangement of bills, turn by turn, until less than
one part in a trillion is still in play. The simulation plays seeded games with random dice, so
the same link always gives the same figures.
""",
    credit="The puzzle is from FiveThirtyEight’s Riddler (December 2017) and Keren Xu’s "
    "[A Riddler Problem](https://xukeren.github.io/posts/2020-05-01-a-riddler-problem).",
    headline=_headline,
    settings=settings.ALL,
    reconcile=settings.reconcile,
    controls=controls.show,
    as_program=settings.as_program,
    shortcuts={"Keep score at a real table": {"die": "boxed", "tab": "position"}},
    tabs=(
        Tab("length", "How long?", length.show),
        Tab("seats", "Which seat wins?", seats.show),
        Tab("position", "Who wins from here?", position.show),
        Tab("center", "How big is the pot?", center.show),
        Tab("grid", "X players, Y bills?", grid.show),
        Tab("watch", "Watch a game", watch.show),
    ),
)
