"""Left, Center, Right solved the slow way: fixed seats, every face of every die, dense algebra."""

from collections import Counter
from dataclasses import astuple
from functools import cache
from itertools import product
from math import prod
from types import SimpleNamespace

import numpy as np


def brute_force(game):
    players = game.players
    face_chances = dict(zip("LRCK", np.divide(astuple(game.die), game.die.faces), strict=True))

    @cache
    def moves(state):
        """Chances of next states. An ending is ("over", winner, bills left)."""
        hands, seat = state
        following = Counter()
        for faces in product("LRCK", repeat=min(hands[seat], game.max_dice)):
            after = list(hands)
            for face in faces:
                after[seat] -= face != "K"
                after[(seat - 1) % players] += face == "L"
                after[(seat + 1) % players] += face == "R"
            kept_alone = game.final_roll and hands[seat] == sum(hands) and set(faces) == {"K"}
            to = ("over", seat, sum(after)) if kept_alone else settle(after, (seat + 1) % players)
            following[to] += prod(face_chances[face] for face in faces)
        return +following

    def settle(hands, seat):
        holders = [s for s in range(players) if hands[s]]
        if not holders:
            return ("over", None, 0)
        if len(holders) == 1 and not game.final_roll:
            return ("over", holders[0], sum(hands))
        return (tuple(hands), seat)

    start = settle(game.hands, game.first)
    index = {start: 0}
    states = [start]
    for state in states:
        for to in moves(state) if state[0] != "over" else ():
            if to not in index:
                index[to] = len(states)
                states.append(to)
    matrix = np.zeros((len(states), len(states)))
    for state in states:
        for to, chance in moves(state).items() if state[0] != "over" else ():
            matrix[index[to], index[state]] = chance

    identity = np.identity(len(states))
    visits = np.linalg.solve(identity - matrix, identity[0])
    over = np.array([state[0] == "over" for state in states])
    rolling = np.array([state[0] != "over" and state[0][state[1]] > 0 for state in states])
    endings = [(s[1], s[2], visits[index[s]]) for s in states if s[0] == "over"]

    def first_chances(counted, lengths=12):
        """The chance of each short length, where only steps from `counted` states count."""
        free_steps = np.linalg.inv(identity - matrix * ~counted)
        here, chances = identity[0], []
        for _ in range(lengths):
            here = free_steps @ here
            chances.append(here[over].sum())
            here = matrix @ (here * counted)
        return chances

    return SimpleNamespace(
        mean_turns=visits[~over].sum(),
        mean_rolls=visits[rolling].sum(),
        mean_center=sum((game.in_play - left) * chance for _, left, chance in endings),
        wins=[sum(p for winner, _, p in endings if winner == seat) for seat in range(players)],
        rollover=sum(p for winner, _, p in endings if winner is None),
        first_chances={"turns": first_chances(~over), "rolls": first_chances(rolling)},
    )
