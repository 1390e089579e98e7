"""Play out an item from the shop, die by die, as a check on the advisor."""

from dataclasses import dataclass

import numpy as np

from simcore.base import work
from simcore.base.operations import Cost, operation
from simcore.mario.advisor import Option, Situation, option_for
from simcore.mario.shop import MUSHROOM_BOOST, PLAIN_DIE, Item, Shop
from simcore.stats import batches
from simcore.stats.estimate import Estimate
from simcore.stats.histogram import Array

_BATCH = 100_000


@dataclass(frozen=True)
class OptionSimulation:
    """The shares of games in which the player reached, bought and landed on the star."""

    games: int
    reach: Estimate
    buy: Estimate
    land: Estimate


def _playing_cost(situation: Situation, games: int) -> Cost:
    seconds = work.seconds(die=(situation.turns + 3) * games)
    return Cost(seconds, f"Playing {games:,} games", "Reduce the games.")


@operation(_playing_cost)
def simulate_item(
    key: str,
    situation: Situation,
    games: int,
    seed: int,
    *,
    progress: batches.Progress | None = None,
) -> OptionSimulation:
    """Use one item `games` times. The seed alone decides the result."""
    games = batches.check(games, seed, None, progress)
    _playing_cost(situation, games).check()
    (option,) = (option_for(item, situation) for item in situation.items if item.key == key)
    if not option.affordable:
        never = Estimate.certain(0)
        return OptionSimulation(games, never, never, never)

    def play(rng: np.random.Generator, numbers: range) -> batches.Tallies:
        return _play_batch(option, situation, len(numbers), rng)

    hits = batches.tally(play, games, _BATCH, seed, progress=progress)
    return OptionSimulation(games, *(Estimate.of_share(count, games) for count in hits))


def _play_batch(
    option: Option, situation: Situation, games: int, rng: np.random.Generator
) -> tuple[int, int, int]:
    """In how many games the star is reached, bought and landed on."""
    space, bonus = use_item(option.item, option.pick, situation.shop, games, rng)
    coins = situation.coins - option.item.price + bonus
    reached, bought, landed = np.zeros((3, games), bool)
    for turn in range(situation.turns):
        if turn > 0:
            coins += situation.income
            space += _plain_dice(1, games, rng)[0]
        arrives = ~reached & (space >= situation.distance)
        reached |= arrives
        bought |= arrives & (coins >= situation.shop.star)
        landed |= space == situation.distance
    return int(reached.sum()), int(bought.sum()), int(landed.sum())


def use_item(
    item: Item, pick: int | Array | None, shop: Shop, games: int, rng: np.random.Generator
) -> tuple[Array, Array]:
    """Each game's move and bonus coins. Only the Custom Dice Block needs a `pick`."""
    no_bonus = np.zeros(games, int)
    match item.key:
        case "custom":
            return np.full(games, pick), no_bonus
        case "mushroom":
            return _plain_dice(1, games, rng)[0] + MUSHROOM_BOOST, no_bonus
        case "double":
            first, second = _plain_dice(2, games, rng)
            return first + second, np.where(first == second, shop.double_bonus, 0)
        case "triple":
            first, second, third = _plain_dice(3, games, rng)
            prize = np.where(first == 7, shop.sevens_bonus, shop.triple_bonus)
            return first + second + third, np.where((first == second) & (first == third), prize, 0)
        case _:
            return _plain_dice(1, games, rng)[0], no_bonus


def _plain_dice(count: int, games: int, rng: np.random.Generator) -> Array:
    return rng.integers(PLAIN_DIE.start, PLAIN_DIE.stop, (count, games))
