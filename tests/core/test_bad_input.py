"""Every public function refuses bad input with an InputError that names the cause."""

from itertools import count

import numpy as np
import pytest

from simcore import InputError, baron, dice, lcr, mario, markov

GAME, WAGER, DUEL = lcr.Game(3), baron.Wager(), ["d6", "d4"]
CHAIN = WAGER.chain()
SLOW_CHAIN = markov.Chain(0, lambda n: {n: 10**9, 1: 1})
RUN = ["games", "seed", "threads"]
NOT_WHOLE = [
    None,
    "3",
    2.5,
    3.0,
    float("nan"),
    float("inf"),
    True,
    -1,
    10**13,
    10**5000,
    {},
    object(),
]

# A function, arguments that work, and the arguments that must be whole numbers.
CALLS = [
    (lcr.Die, {"left": 1, "right": 1, "center": 1}, ["left", "right", "center", "keep"]),
    (lcr.Game, {}, ["players", "bills", "max_dice", "first", "pot"]),
    (lcr.solve, {"game": GAME}, ["max_states"]),
    (lcr.simulate, {"game": GAME}, RUN),
    (lcr.sweep, {}, [*RUN, "max_dice", "players", "bills"]),
    (lcr.play, {"game": GAME}, ["seed"]),
    (mario.distance_race, {"racers": DUEL}, ["turns"]),
    (mario.simulate_distance_race, {"racers": DUEL}, [*RUN, "turns"]),
    (mario.star_race, {"racers": DUEL}, [*RUN, "turns", "spaces"]),
    (mario.play_star_race, {"racers": DUEL}, ["seed", "turns", "spaces"]),
    (mario.advise, {"distance": 5, "coins": 5}, ["distance", "coins", "turns", "income"]),
    (mario.Shop, {}, ["star", "mushroom", "sevens_bonus"]),
    (baron.Wager, {}, ["start", "sides", "turns"]),
    (baron.simulate, {"wager": WAGER}, RUN),
    (baron.play, {"wager": WAGER}, ["seed"]),
    (baron.fair_prices, {"start": 2, "turns": [1]}, ["start", "turns"]),
    (CHAIN.after, {}, ["turns"]),
    (CHAIN.power, {}, ["turns"]),
    (CHAIN.walk, {}, ["turns"]),
    (CHAIN.ends_on, {}, ["turns"]),
    (CHAIN.simulate, {}, [*RUN, "max_turns"]),
    (markov.Chain, {"start": 2, "step": WAGER.next_piles}, ["max_states"]),
]


@pytest.mark.parametrize(
    ("function", "good", "name"),
    [pytest.param(f, good, n, id=f"{f.__name__}-{n}") for f, good, names in CALLS for n in names],
)
def test_whole_number_arguments(function, good, name):
    for bad in NOT_WHOLE:
        if (name, bad) != ("threads", None):
            with pytest.raises(InputError, match=name):
                function(**good | {name: bad})


@pytest.mark.parametrize(
    "function",
    [
        *(lcr.solve, lcr.simulate, lcr.play, dice.parse, dice.Distribution),
        *(mario.distance_race, mario.simulate_distance_race, mario.star_race, mario.play_star_race),
        *(baron.solve, baron.simulate, baron.play, baron.long_run),
    ],
)
@pytest.mark.parametrize("bad", [None, 6, b"d6", [None, None], np.array(3), count()], ids=repr)
def test_a_first_argument_of_the_wrong_type(function, bad):
    with pytest.raises(InputError, match="must"):
        function(bad)


@pytest.mark.parametrize(
    "bad", [-1, "abc", float("nan"), "inf", None, True, 1e300, "1e999999999", "1e-999999999", []]
)
def test_prices(bad):
    with pytest.raises(InputError, match="price must be a number from 0 to 1,000,000"):
        baron.Wager(price=bad)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lcr.Die(3, 3, 0, 0), "center face"),
        (lambda: lcr.Game(1), "from 2 to 100"),
        (lambda: lcr.Game(bills=0), "from 1 to 200"),
        (lambda: lcr.Game(3, (1, 2)), "2 seats for 3 players"),
        (lambda: lcr.Game(2, (0, 0)), "Nobody holds"),
        (lambda: lcr.Game(2, (1, -1)), "from 0 to 200"),
        (lambda: lcr.Game(3, first=3), "from 0 to 2"),
        (lambda: lcr.Game(die="boxed"), "must be a Die"),
        (lambda: lcr.Game(final_roll="no"), "must be a bool"),
        (lambda: lcr.solve(lcr.Game(100, 200)), "states"),
        (lambda: lcr.solve(GAME, progress=3), "progress"),
        (lambda: lcr.simulate(GAME, games=0), "from 1 to"),
        (lambda: lcr.simulate(lcr.Game(100, 200), 10**9), "limit is 120"),
        (lambda: lcr.sweep(games=10**9), "limit is 120"),
        (lambda: lcr.sweep(players=range(10**12)), "it has more"),
        (lambda: lcr.sweep(bills=[]), "it has 0"),
        (lambda: lcr.play(lcr.Game(100, 200, lcr.Die(50, 50, 1))), "replay's limit"),
        (lambda: mario.distance_race("2d10"), "must be a list"),
        (lambda: mario.distance_race(["d6"]), "2 to 6"),
        (lambda: mario.star_race(["d6"] * 7), "2 to 6"),
        (lambda: mario.distance_race(["d{0,999999999}", "1"]), "limit is 1,000,000"),
        (lambda: mario.distance_race(["d2000"] * 6, 500), "spread over"),
        (lambda: mario.star_race(DUEL, 500, games=10**9), "limit is 120"),
        (lambda: mario.simulate_distance_race(DUEL, 500, games=10**9), "limit is 120"),
        (lambda: mario.advise(5, 5, shop={}), "must be a Shop"),
        (lambda: baron.simulate(baron.Wager(turns=200), 10**9), "limit is 120"),
        (lambda: baron.Wager(sides=20).chain().power(10_000), "limit is 120"),
        (lambda: dice.Distribution({}), "At least one"),
        (lambda: dice.Distribution({1: -1}), "weight"),
        (lambda: dice.Distribution({1.5: 1}), "outcome"),
        (lambda: dice.parse("d6").at_least(float("nan")), "finite"),
        (lambda: dice.parse("d6").probability("3"), "finite"),
        (lambda: dice.parse("d6").quantile(1.5), "from 0 to 1"),
        (lambda: dice.parse("d6").beats("d4"), "Distribution"),
        (lambda: markov.Chain(0, lambda n: [n + 1], max_states=1_000), "limit of 1,000 states"),
        (lambda: markov.Chain(0, lambda n: []), "it has 0"),
        (lambda: markov.Chain(0, lambda n: {0: 0.5, 1: 0.4}), r"state 0: .* add to 0\.9\."),
        (lambda: markov.Chain(0, lambda n: {0: 2.0, 1: 1.0}), "add to 3"),
        (lambda: markov.Chain(0, lambda n: {0: 2, 1: -1}), "from 0 up"),
        (lambda: markov.Chain(0, lambda n: {0: float("nan")}), "from 0 up"),
        (lambda: markov.Chain(0, lambda n: {0: "1"}), "from 0 up"),
        (lambda: markov.Chain(0, lambda n: {}), "needs a next state"),
        (lambda: markov.Chain([], list), "hashable"),
        (lambda: markov.Chain(0, lambda n: [[n]]), "hashable"),
        (lambda: markov.Chain.from_matrix([[1]], current="row"), '"rows" or "columns"'),
        (lambda: markov.Chain.from_matrix([[1], [0, 1]], current="rows"), "square"),
        (lambda: markov.Chain.from_matrix(None, current="rows"), "square"),
        (lambda: markov.Chain.from_matrix([[2]], current="rows"), "add to 2"),
        (lambda: markov.Chain.from_matrix([[1]], current="rows", start=1), "one of the states"),
        (lambda: markov.Chain.from_matrix(np.eye(2), current="rows", states=[1, 1]), "differ"),
        (lambda: CHAIN.solve(exact="yes"), "must be a bool"),
        (lambda: CHAIN.length(), "never ends"),
        (lambda: SLOW_CHAIN.length(), "limit is 120"),
        (lambda: SLOW_CHAIN.simulate(max_turns=10), "limit of 10 turns"),
        (lambda: SLOW_CHAIN.simulate(10**9), "limit is 120"),
        (lambda: lcr.solve(lcr.Game(2, 200, lcr.Die(2, 2, 1, 40), 1)), "takes the work of"),
        (lambda: lcr.solve(GAME).length("minutes"), "turns or rolls"),
        (lambda: lcr.solve(GAME).center.quantile("half"), "level"),
        (lambda: lcr.solve(GAME).center.above(None), "value"),
        (lambda: baron.long_run(WAGER).turns_to_forget(0), "within"),
        (lambda: baron.Turn(-5, 1), "pile"),
        (lambda: dice.parse("470d100"), "digits in all"),
        (lambda: dice.parse("0d9999!+0d9999!"), "50,000 faces"),
        (lambda: markov.Chain(0, None), "function"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_numpy_integers_are_whole_numbers():
    assert lcr.Game(np.int64(3), np.array([1, 2, 3])) == lcr.Game(3, (1, 2, 3))
    assert issubclass(InputError, ValueError)
