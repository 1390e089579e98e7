"""Write the other pages' games as programs, so that their rules can be changed."""

from collections.abc import Sequence
from fractions import Fraction

from simcore.base import checks, limits
from simcore.errors import InputError


def barons_wager(
    start: int = 2, sides: int = 4, turns: int = 16, price: Fraction | int = Fraction(7, 2)
) -> str:
    """The Baron's wager. Its results are the `pile` that is won, and whether it is a `profit`."""
    start = checks.whole("start", start, 2, limits.PILE)
    sides = checks.whole("sides", sides, 2, limits.WAGER_SIDES)
    turns = checks.whole("turns", turns, 1, limits.WAGER_TURNS)
    if not isinstance(price, Fraction | int):
        raise InputError(f"price must be a Fraction or an int, not {checks.shown(price)}.")
    price = Fraction(checks.number("price", price, 0, limits.PRICE))
    written = float(price)
    if int(written) != int(price):  # a pile is whole, so only the whole part decides a profit
        written = float(int(price))
    return f"""\
def smallest_factor(coins):
    size = 2
    while size * size <= coins:
        if coins % size == 0:
            return size
        size += 1
    return coins


def game(start={start}, sides={sides}, turns={turns}, price={written!r}):
    pile = start
    for turn in range(turns):
        pile = smallest_factor(pile + randint(1, sides))
    profit = pile > price
    return pile, profit
"""


def left_center_right(
    hands: Sequence[int] = (3, 3, 3, 3),
    left: int = 2,
    right: int = 2,
    center: int = 2,
    keep: int = 0,
    max_dice: int = 3,
    final_roll: bool = False,
) -> str:
    """Left, Center, Right, with the first seat to move.

    Its results are the `turns`, skipped ones included, and the `winner`, from "seat 1" on.
    That is "nobody" if a final roll leaves no bill in play.
    """
    listed = checks.listed("hands", hands, 2, limits.PLAYERS)
    bills = [checks.whole("hands", hand, 0, limits.BILLS) for hand in listed]
    if not any(bills):
        raise InputError("Nobody holds any bills. Give at least one player a bill.")
    faces = {"left": left, "right": right, "center": center, "keep": keep}
    weights = [
        checks.whole(name, n, int(name == "center"), limits.FACES) for name, n in faces.items()
    ]
    settings = f"max_dice={checks.whole('max_dice', max_dice, 1, limits.DICE_PER_TURN)}"
    table = str(bills)
    if len(set(bills)) == 1:
        settings, table = f"players={len(bills)}, each={bills[0]}, {settings}", "[each] * players"
    rules = _WITH_FINAL_ROLL if checks.instance("final_roll", final_roll, bool) else _PLAIN
    return _THROW.format(weights=weights) + rules.format(settings=settings, table=table)


_THROW = """\
LEFT, RIGHT, CENTER, KEEP = range(4)
FACES = {weights}  # how many of each


def throw(bills, seat, dice):
    for _ in range(dice):
        face = choices(range(4), FACES)[0]
        if face != KEEP:
            bills[seat] -= 1
        if face == LEFT:
            bills[seat - 1] += 1
        if face == RIGHT:
            bills[(seat + 1) % len(bills)] += 1


"""
_PLAIN = """\
def game({settings}):
    bills = {table}
    seat = turns = 0
    while bills.count(0) < len(bills) - 1:
        throw(bills, seat, min(bills[seat], max_dice))
        seat = (seat + 1) % len(bills)
        turns += 1
    winner = "seat " + str(bills.index(max(bills)) + 1)
    return turns, winner
"""
_WITH_FINAL_ROLL = """\
def game({settings}):
    bills = {table}
    seat = turns = 0
    winner = "nobody"
    while any(bills) and winner == "nobody":
        # A sole holder wins by keeping every bill for one more throw.
        to_keep = bills[seat] if bills[seat] == sum(bills) else None
        throw(bills, seat, min(bills[seat], max_dice))
        if bills[seat] == to_keep:
            winner = "seat " + str(seat + 1)
        seat = (seat + 1) % len(bills)
        turns += 1
    return turns, winner
"""
