"""Who gets furthest, and how does a race unfold?"""

from collections.abc import Iterator

import streamlit as st

from simcore import formats, limits, mario
from simcore.charts.mario import distance as charts
from simcore.mario.distance import solving_seconds, spread
from simcore.mario.distance_simulation import KEPT_GAMES, simulating_seconds
from simcore.mario.racers import Racer
from simcore.web import compute, display, download, text, widgets
from simcore.web.download import Download
from simcore.web.link import Link
from simcore.web.puzzles.mario import controls
from simcore.web.puzzles.mario.settings import ARTICLE_GAMES, RACERS, TURNS
from simcore.web.settings import GAMES, SEED


def show_winner(link: Link) -> Download:
    racers = _controls(link)
    exact = _solve(link, racers)
    names = list(map(text.label, exact.labels))
    top = max(range(len(names)), key=exact.wins.__getitem__)
    display.answer(
        _verdict(exact, names),
        *(
            display.chance(f"{name} wins", win, 2)
            for name, win in zip(names, exact.wins, strict=True)
        ),
        display.chance("Tie", exact.tie, 2),
    )
    many, few = (_simulate(link, racers, games) for games in (link[GAMES], ARTICLE_GAMES))
    runs = [many] if many.games == few.games else [many, few]
    seen = few.wins[top]
    with display.side_by_side():
        display.chart(
            charts.wins(exact, *runs),
            display.BOTH,
            f"In {many.games:,} games, {names[top]} wins "
            f"{formats.with_margin(many.wins[top], 2, '%')}. With only the article’s {few.games} "
            f"games, it could be anywhere from "
            f"{formats.percent(seen.low, 0)} to {formats.percent(seen.high, 0)}.",
        )
        display.chart(
            charts.leads(exact),
            display.EXACT,
            f"The chance that {names[top]} leads goes from {formats.percent(exact.leads[0, top])} "
            f"after one turn to {formats.percent(exact.wins[top])} at the end.",
        )

    def rows() -> Iterator[tuple[object, ...]]:
        for turn, (leads, tie) in enumerate(zip(exact.leads, exact.ties, strict=True), start=1):
            results = zip(
                [*exact.labels, "tie"], [*leads, tie], [*many.wins, many.tie], strict=True
            )
            for label, chance, final in results:
                yield (
                    turn,
                    label,
                    chance,
                    *download.estimate(final if turn == exact.turns else None),
                )

    return Download(
        "mario_distance", "turn,leader,exact_chance,simulated_chance,simulated_error", rows
    )


def show_pace(link: Link) -> Download:
    racers = _controls(link)
    exact = _solve(link, racers)
    names = list(map(text.label, exact.labels))
    paces = [
        f"{name} moves **{formats.number(mean)}**"
        for name, mean in zip(names, exact.mean_rolls, strict=True)
    ]
    display.answer(f"On average, {formats.listing(paces)} spaces a turn. {display.EXACT}")
    race = _simulate(link, racers, link[GAMES])
    ends = race.paths[:, -1]
    low, high = exact.boxes[-1, 0, [1, 3]]
    with display.side_by_side():
        finish = formats.listing(
            [f"{name} on {end:,}" for name, end in zip(names, ends[:, 0], strict=True)]
        )
        display.chart(charts.one_game(race), display.SIMULATED, f"This game ends with {finish}.")
        display.chart(
            charts.many_games(race),
            display.SIMULATED,
            f"In these {KEPT_GAMES} games, {names[0]} ends on "
            f"{formats.span(ends[0].min(), ends[0].max())}.",
        )
        display.chart(
            charts.boxes(exact),
            display.EXACT,
            f"At least half the time, {names[0]} ends on {formats.span(low, high)}. Boxes hold the "
            "middle 50% of games, and whiskers the middle 95%.",
        )
        with st.container(gap="xsmall"):
            _fitted_lines(exact, race)

    def rows() -> Iterator[tuple[object, ...]]:
        for racer, label in enumerate(exact.labels):
            for turn, box in enumerate(exact.boxes[:, racer].astype(int), start=1):
                yield (
                    label,
                    turn,
                    turn * exact.mean_rolls[racer],
                    *box,
                    race.paths[racer, turn - 1, 0],
                )

    return Download("mario_pace", "dice,turn,mean,p2.5,p25,p50,p75,p97.5,one_game", rows)


def _controls(link: Link) -> tuple[Racer, ...]:
    with st.container(gap="xsmall"):
        with widgets.row(2):
            widgets.slider(link, TURNS)
        return controls.edit_dice(link, RACERS, "Choose or type the racers’ dice")


def _solve(link: Link, racers: tuple[Racer, ...]) -> mario.DistanceRace:
    return compute.long(
        mario.distance_race,
        link[RACERS],
        link[TURNS],
        seconds=solving_seconds(racers, link[TURNS]),
        bulky=spread(racers, link[TURNS]) > limits.HEAVY_SPREAD,
        doing="Adding up the dice",
        remedy="Reduce the turns or the dice.",
    )


def _simulate(link: Link, racers: tuple[Racer, ...], games: int) -> mario.DistanceSimulation:
    return compute.long(
        mario.simulate_distance_race,
        link[RACERS],
        link[TURNS],
        games,
        link[SEED],
        seconds=simulating_seconds(racers, link[TURNS], games),
        doing=f"Running {games:,} races",
        remedy="Reduce the games or the turns.",
    )


def _verdict(exact: mario.DistanceRace, names: list[str]) -> str:
    best, length = max(exact.wins), formats.counted(exact.turns, "turn")
    if not best:
        return f"After {length}, **the race is always a tie.**"
    leaders = [name for name, win in zip(names, exact.wins, strict=True) if win > best - 1e-12]
    verb = "is furthest" if len(leaders) == 1 else "are each furthest"
    chance = formats.percent(best, 2)
    return f"After {length}, **{formats.listing(leaders)} {verb}** {chance} of the time."


def _fitted_lines(exact: mario.DistanceRace, race: mario.DistanceSimulation) -> None:
    if not race.lines:
        st.info("Fitting a line takes at least two turns.")
        return
    display.chart(
        charts.fitted_lines(exact, race),
        display.BOTH,
        f"Pale lines are fitted to {race.games:,} games, and dots are the expected distance. The "
        "errors below come from comparing games, since turns within a game are not independent.",
    )
    display.table(
        ["Dice", "Mean roll", "Slope", "Intercept", "R²"],
        (
            [
                name,
                formats.number(mean),
                formats.with_margin(line.slope, 3),
                formats.with_margin(line.intercept),
                "–" if line.measured_r_squared is None else formats.number(line.measured_r_squared),
            ]
            for name, mean, line in zip(race.labels, exact.mean_rolls, race.lines, strict=True)
        ),
    )
