"""The kinds of work, and the one table that turns counts of them into seconds.

Code counts what it does, as in `work.seconds(die=dice * games)`, and never times itself. So every
machine accepts and refuses the same requests. The table is for the machine that docs/speed.md
describes, and `benchmarks/estimates.py` sets its estimates beside real times.
"""

NANOSECONDS: dict[str, float] = {
    # Any simulation
    "die": 15,  # thrown in one game of a batch
    # Exact dice. A weight is a whole number of ways, which may have hundreds of digits.
    "weight_product": 150,  # two weights multiplied, and added to a table
    "weight_digit": 0.4,  # of either of them
    "weight_digit_pair": 0.02,
    "scaled_total": 200,
    "summed_total": 2_000,  # of a pool
    "summed_digit": 5,
    "mixed_pool": 20_000,  # of those that a rolled number of dice may give
    "success_case": 1_500,  # one way to split a pool into failures and successes
    "success_dice_pair": 0.04,
    "sorted_state": 100,  # of icepool's, as it deals out the faces for keep and drop
    "sorted_deal": 20_000,
    "sorted_coefficient": 600,
    "compared_total": 500,  # of one roll, against another roll
    # Left, Center, Right
    "lcr_step": 100_000,  # of the solver
    "lcr_position": 15,  # in one step
    "lcr_throw": 1.9,  # one way for the dice to fall, from one position
    "lcr_batch_turn": 70_000,  # of a simulation, however few games are left
    "lcr_turn": 4,  # of one game
    "lcr_seat": 5,
    # Mario Party
    "race_convolution": 100_000,  # one racer's turn, in the exact race
    "race_total": 30,  # that a racer may have, on one turn
    "race_standing": 20,  # a racer's chance to be at or under a leading total
    "race_move": 14,  # of one simulated game
    "chase_batch_move": 20_000,
    "chase_move": 6,
    "plan": 10_000_000,  # setting one up
    "plan_turn": 1_200_000,
    "plan_position": 100,  # a distance and a purse, on one turn
    "plan_move": 100,  # of one simulated game
    # The Baron's wager
    "wager_game": 30,
    "wager_turn": 3,
}
"""What one unit of each kind takes."""


def seconds(**counts: float) -> float:
    """About how long so many units of each kind take."""
    nanoseconds = 0.0
    for kind, count in counts.items():  # twice as quick as `sum`, and some callers are in loops
        nanoseconds += NANOSECONDS[kind] * count
    return nanoseconds / 1e9
