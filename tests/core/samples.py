"""One small result of every kind."""

from functools import cache

from simcore import baron, dice, lcr, mario, markov
from simcore.charts.mario import shop
from simcore.lcr.grid import simulate_grid
from simcore.mario import advisor
from simcore.stats import batches
from simcore.stats.quantity import Quantity

GAME = lcr.Game(3, (3, 1, 2), lcr.BOXED, final_roll=True, pot=2)
RACE = mario.Race(["2d4", "d8", "4"], turns=6)
CHASE = mario.StarChase(["d10", "2d10", "3"], turns=12, spaces=15)
WAGER = baron.Wager(turns=5)
DICE = ["d6", "2d4"]
GAMES = 2000


def ruin():
    return markov.Chain(
        1, lambda coins: [coins] if coins in (0, 4) else {coins + 1: 2, coins - 1: 1}
    )


def best_of_two(rng, games):
    return rng.integers(1, 7, (2, games)).max(axis=0)


@cache
def pairs():
    """An exact result and its simulation, by name."""
    roll, counts = dice.parse("2d6kh"), batches.count(best_of_two, GAMES, 1)
    return {
        "lcr": (lcr.solve(GAME), lcr.simulate(GAME, GAMES)),
        "race": (mario.solve(RACE), mario.simulate(RACE, GAMES)),
        "rolls": (mario.compare(DICE), mario.simulate_rolls(DICE, GAMES)),
        "baron": (baron.solve(WAGER), baron.simulate(WAGER, GAMES)),
        "markov": (ruin().solve(), ruin().simulate(GAMES)),
        "distribution": (roll, counts),
        "histogram": (roll.histogram(), counts),
        "quantity": tuple(Quantity("Best of two", "Pips", h) for h in (roll.histogram(), counts)),
    }


@cache
def results():
    """Every result alone, by name."""
    return {
        **{f"{name} exact": exact for name, (exact, _) in pairs().items()},
        **{f"{name} simulated": simulated for name, (_, simulated) in pairs().items()},
        "lcr replay": lcr.play(GAME, 3),
        "grid": simulate_grid(lcr.Game(), (2, 3, 5), (1, 4), 200, 1),
        "sizes": lcr.table_sizes(lcr.Game(bills=1, max_dice=1)),
        "race replay": mario.play(RACE),
        "stars": mario.simulate(CHASE, GAMES),
        "star replay": mario.play(CHASE),
        "plan": mario.plan(14, 28, 3, 5, 40),
        "long run": baron.long_run(WAGER),
        "prices": baron.fair_prices(2, [1, 2, 5]),
        "baron replay": baron.play(WAGER),
        "chain": ruin(),
        "estimate": pairs()["lcr"][1].mean_turns,
    }


def shop_map(situation):
    return shop.best_item_map(situation, advisor.best_items(situation, *shop.map_ranges(situation)))
