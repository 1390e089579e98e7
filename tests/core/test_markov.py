from fractions import Fraction

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from simcore.markov import Chain


def test_gamblers_ruin_ends_in_proportion_to_the_purse():
    chain = Chain(3, lambda coins: [coins] if coins in (0, 10) else [coins - 1, coins + 1])
    assert {s: p for s, p in chain.long_run().items() if p} == {
        0: Fraction(7, 10),
        10: Fraction(3, 10),
    }


def test_a_cycle_shares_its_time_evenly():
    assert Chain(0, lambda hour: [(hour + 1) % 3]).long_run() == dict.fromkeys(
        range(3), Fraction(1, 3)
    )


def test_weights_may_differ_in_their_totals_and_states_need_not_compare():
    moves = {
        "sun": {"sun": 3, None: 1, "never": 0},
        None: {"sun": Fraction(1, 3), None: Fraction(2, 3)},
    }
    chain = Chain("sun", moves.get)
    assert chain.states == ("sun", None)
    assert chain.after(2) == {"sun": Fraction(31, 48), None: Fraction(17, 48)}
    assert chain.long_run() == {"sun": Fraction(4, 7), None: Fraction(3, 7)}


@given(st.lists(st.lists(st.integers(0, 5), min_size=1, max_size=3), min_size=6, max_size=6))
def test_the_long_run_of_any_chain_is_the_limit_of_its_lazy_walk(steps):
    chain = Chain(0, steps.__getitem__)
    lazy = (chain.matrix + np.identity(len(chain.states))) / 2  # the same shares, and no cycling
    limit = np.linalg.matrix_power(lazy, 2**16)[:, 0]
    assert sum(chain.long_run().values()) == 1
    assert list(map(float, chain.long_run().values())) == approx(limit, abs=1e-9)
    assert list(chain.long_run_floats().values()) == approx(limit, abs=1e-9)
