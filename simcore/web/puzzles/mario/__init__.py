"""The Mario Party page. Each tab has its own controls."""

from simcore.mario import advisor
from simcore.stats import formats
from simcore.web.jobs import compute
from simcore.web.puzzles.mario import distance, plan, rolls, settings, shop, stars
from simcore.web.site.puzzle import Headline, Puzzle, Tab


def _headline() -> Headline:
    situation = advisor.Situation(settings.DISTANCE.default, settings.COINS.default)
    options = compute.result(advisor.rank, situation)
    best = options[0]
    return Headline(
        f"With the star {situation.distance} spaces away and {situation.coins} coins in hand, the "
        f"**{best.item.name}** give the best chance to buy it: {formats.percent(best.buy)}.",
        {option.item.name.split()[0]: float(option.buy) for option in options},
        "Each item’s chance to buy the star",
    )


PUZZLE = Puzzle(
    path="mario_party",
    title="Mario Party",
    icon="star",
    question="Which dice should I buy?",
    game="You move round a board by a ten-sided die, and a shop sells better dice for coins. To "
    "get the star, you must reach it and still have its price.",
    rules="""
- The shop sells a **Mushroom** (5 more spaces), **Double Dice**, **Triple Dice** and a **Custom
  Dice Block**, with which you choose a roll from 1 to 10. Matching dice pay bonus coins before you
  move.
- In the **distance race**, everyone throws their own dice for the same number of turns. The
  furthest wins, and equal best totals tie.
- In the **star race**, racers start together and take turns round a loop. Passing or landing on
  the star takes it, unless it lies where the move began. It then moves to a random space, so a
  move takes one star at most. Most stars wins.
""",
    method="""
The shop and the rolls are counted exactly, over every way that the dice can fall. The plan works
back from the last turn, and the distance race adds up each racer's dice turn by turn, so both are
exact too. The star race is simulated from a seed, so the same link always gives the same figures.
""",
    credit="The question is from [Which die block should you buy from the item store?]"
    "(https://steve-pilato.github.io/stats/mario-party) Mario Party belongs to Nintendo, which has "
    "no part in this site.",
    headline=_headline,
    settings=settings.ALL,
    reconcile=settings.reconcile,
    tabs=(
        Tab("shop", "What to buy?", shop.show),
        Tab("plan", "Save or spend?", plan.show),
        Tab("rolls", "What will I roll?", rolls.show),
        Tab("distance", "Who gets furthest?", distance.show_winner),
        Tab("pace", "How does a race unfold?", distance.show_pace),
        Tab("stars", "Who gets most stars?", stars.show_winner),
        Tab("watch", "Watch a star race", stars.show_replay),
    ),
)
