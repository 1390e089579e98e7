"""The peers that a blog would write: one game at a time, one die at a time.

They are plain but not careless. They use `random.random`, which is several times faster than
`randint`, and keep a running count of the players who hold bills.
"""

from collections.abc import Sequence
from random import Random


def lcr_turns(players: int, bills: int, rng: Random) -> int:
    hands, holders, turns = [bills] * players, players, 0
    while holders > 1:
        seat = turns % players
        turns += 1
        for _ in range(min(hands[seat], 3)):
            face = rng.random() * 3
            hands[seat] -= 1
            holders -= hands[seat] == 0
            if face < 2:
                neighbour = (seat - 1 if face < 1 else seat + 1) % players
                holders += hands[neighbour] == 0
                hands[neighbour] += 1
    return turns


def star_race(racers: Sequence[tuple[int, int]], turns: int, spaces: int, rng: Random) -> list[int]:
    """Each racer is a number of ten-sided dice and a fixed amount to add."""
    at, stars, star = [0] * len(racers), [0] * len(racers), rng.randrange(spaces)
    for _ in range(turns):
        for racer, (dice, roll) in enumerate(racers):
            for _ in range(dice):
                roll += int(rng.random() * 10) + 1
            if 0 < (star - at[racer]) % spaces <= roll:
                stars[racer] += 1
                star = rng.randrange(spaces)
            at[racer] = (at[racer] + roll) % spaces
    return stars
