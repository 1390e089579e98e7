"""The page's words."""

from simcore import formats
from simcore.mario import advisor
from simcore.web import compute
from simcore.web.mario.settings import COINS, DISTANCE
from simcore.web.page import About

ARTICLE_GAMES = 100  # how many the article simulated


def _headline() -> tuple[str, str]:
    situation = advisor.Situation(DISTANCE.default, COINS.default)
    best = compute.quick(advisor.rank, situation)[0]
    return (
        best.item.name,
        f"With the star {situation.distance} spaces away and {situation.coins} coins in hand, that "
        f"gives the best chance to buy it: {formats.percent(best.buy)}.",
    )


ABOUT = About(
    script="pages/mario_party.py",
    title="Mario Party",
    question="Which dice should I buy?",
    rules="""
You move by a ten-sided die. The shop sells a **Mushroom** (5 more spaces), **Double Dice**,
**Triple Dice** and a **Custom Dice Block**, with which you choose a roll from 1 to 10. Matching
dice pay bonus coins before you move. To get the star you must reach it, and still have its price.

- In the **distance race**, everyone throws their own dice for the same number of turns. The
  furthest wins, and equal best totals tie.
- In the **star race**, racers start together and take turns round a loop. Passing or landing on
  the star takes it, unless it lies where the move began. It then moves to a random space, so a
  move takes one star at most. Most stars wins.
""",
    method="""
The shop and the rolls are counted exactly, over every way that the dice can fall. The distance
race is exact too: it adds up each racer's dice turn by turn. The star race is simulated from a
seed, so the same link always gives the same figures.
""",
    credit="The question is from [Which die block should you buy from the item store?]"
    "(https://steve-pilato.github.io/stats/mario-party) Mario Party belongs to Nintendo, which has "
    "no part in this site.",
    headline=_headline,
)
