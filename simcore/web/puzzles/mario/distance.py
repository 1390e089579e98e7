"""Who gets furthest, and how does a race unfold?"""

import numpy as np
import streamlit as st

from simcore import mario
from simcore.base.tables import DataTable
from simcore.charts.mario import distance as charts
from simcore.stats import formats
from simcore.web import text
from simcore.web.controls import sliders, widgets
from simcore.web.jobs import compute
from simcore.web.links.link import Link
from simcore.web.links.settings import GAMES, SEED
from simcore.web.puzzles.mario import controls
from simcore.web.puzzles.mario.settings import ARTICLE_GAMES, PATHS, RACERS, TURNS
from simcore.web.views import convergence, display, pictures, player


def show_winner(link: Link) -> DataTable:
    """Each racer's chance to be furthest, at the end and along the way."""
    race = _controls(link)
    exact = compute.result(mario.solve, race)
    names = list(map(text.label, exact.labels))
    top = max(range(len(names)), key=lambda racer: exact.wins[racer])
    display.answer(_verdict(exact, names))
    many, few = (_simulate(link, race, games) for games in (link[GAMES], ARTICLE_GAMES))
    seen = few.wins[top]
    with display.side_by_side():
        convergence.chart(
            link,
            "distance_wins",
            charts.wins(exact, many),
            many.games,
            f"{names[top]} wins most often.",
            caption=f"In {many.games:,} games, {names[top]} wins "
            f"{formats.with_margin(many.wins[top], 2, '%')}. With only the article’s {few.games} "
            f"games, it could be anywhere from {formats.percent(seen.low, 0)} to "
            f"{formats.percent(seen.high, 0)}.",
        )
        pictures.chart(
            "leads",
            charts.leads(exact),
            f"The chance that {names[top]} leads goes from {formats.percent(exact.leads[0, top])} "
            f"after one turn to {formats.percent(exact.wins[top])} at the end.",
        )
    wins = zip(names, exact.wins, strict=True)
    display.metrics(
        *(display.chance(f"{name} wins", win, 2) for name, win in wins),
        display.chance("Tie", exact.tie, 2),
        columns=4,
    )
    return exact.table(many)


def show_pace(link: Link) -> DataTable:
    """How far each racer has gone after each turn."""
    race = _controls(link)
    exact = compute.result(mario.solve, race)
    names = list(map(text.label, exact.labels))
    paces = [
        f"{name} moves **{formats.number(mean)}**"
        for name, mean in zip(names, exact.mean_rolls, strict=True)
    ]
    display.answer(f"On average, {formats.listing(paces)} spaces a turn.")
    simulated = _simulate(link, race, link[GAMES])
    low, high = exact.boxes[-1, 0, [1, 3]]
    with display.side_by_side():
        with st.container(gap="xsmall"):
            widgets.choice(link, PATHS, label_visibility="collapsed")
            if link[PATHS] == "many":
                _many_games(simulated, names[0])
            else:
                figure, scene = charts.turn_by_turn(simulated), _scene(simulated)
                player.show_chart(link, "paths", figure, scene, mark=display.SIMULATED)
                player.game_buttons(link, race.turns)
        pictures.chart(
            "boxes",
            charts.boxes(exact),
            f"At least half the time, {names[0]} ends on {formats.span(low, high)}.",
            caption="Boxes hold the middle 50% of games, and whiskers the middle 95%.",
        )
        _fitted_lines(exact, simulated)
    return exact.pace_table(simulated)


def _many_games(race: mario.DistanceSimulation, first_name: str) -> None:
    ends = race.paths[0, -1]
    alt = f"In these games, {first_name} ends on {formats.span(ends.min(), ends.max())}."
    pictures.chart("paths", charts.many_games(race), alt, mark=display.SIMULATED)


def _scene(race: mario.DistanceSimulation) -> player.Scene:
    paths = race.paths[:, :, 0]
    words = ["Everyone starts level."]
    for rolls in np.diff(paths, prepend=0).T.tolist():
        thrown = zip(race.labels, rolls, strict=True)
        words.append(
            ", ".join(f"{name} rolls {formats.number(roll, 0)}" for name, roll in thrown) + "."
        )
    best = paths[:, -1].max()
    winners = [name for name, path in zip(race.labels, paths, strict=True) if path[-1] == best]
    result = "wins" if len(winners) == 1 else "tie"
    words[-1] += f" {formats.listing(winners)} {result}, on {formats.number(best, 0)}."
    return player.frames(
        words,
        stops=range(race.turns + 1),
        step_name="Turn",
        alt="How far each racer has come by each turn.",
        milliseconds=500,
    )


def _controls(link: Link) -> mario.Race:
    with widgets.row(2):
        sliders.whole(link, TURNS)
    controls.edit_dice(link, RACERS)
    return compute.result(mario.Race, link[RACERS], link[TURNS])  # which reads the dice


def _simulate(link: Link, race: mario.Race, games: int) -> mario.DistanceSimulation:
    simulated: mario.DistanceSimulation = compute.result(mario.simulate, race, games, link[SEED])
    return simulated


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
    pictures.chart(
        "fitted_lines",
        charts.fitted_lines(exact, race),
        "Each fitted line follows the expected distance.",
        mark=display.SIMULATED,
        caption=f"Pale lines are fitted to {race.games:,} games, and dots are the expected "
        "distance. The errors of the fit come from comparing games, since turns within a game are "
        "not independent.",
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
