"""Who gets most stars, and one star race to watch."""

from collections.abc import Iterator
from functools import partial

import streamlit as st

from simcore import formats, mario
from simcore.charts.mario import stars as charts
from simcore.estimate import contenders
from simcore.mario.racers import Racer, reading_seconds
from simcore.mario.stars import simulating_seconds
from simcore.web import compute, display, download, text, widgets
from simcore.web.download import Download
from simcore.web.link import Link
from simcore.web.puzzles.mario import controls
from simcore.web.puzzles.mario.settings import ARTICLE_GAMES, SPACES, STAR_RACERS, STAR_TURNS
from simcore.web.settings import GAMES, SEED, STEP

_BOXES = "Boxes hold the middle 50% and whiskers 95%; larger dots are more common."


def show_winner(link: Link) -> Download:
    racers = _controls(link)
    race = _simulate(link, racers, link[GAMES])
    names = list(map(text.label, race.labels))
    top = max(range(len(names)), key=lambda racer: race.wins[racer].value)
    display.answer(
        _verdict(race, names, top),
        *(
            display.number(f"{name}: stars", mean)
            for name, mean in zip(names, race.mean_stars, strict=True)
        ),
    )
    seen = _simulate(link, racers, ARTICLE_GAMES).wins[top]
    low, high = race.stars[top].values_at([0.25, 0.75])
    with display.side_by_side():
        display.chart(
            charts.wins(race),
            display.SIMULATED,
            f"First place is shared in {formats.with_margin(race.tie, 1, '%')} of games. With only "
            f"the article’s {ARTICLE_GAMES} games, the outright wins of {names[top]} could be "
            f"anywhere from {formats.percent(seen.low, 0)} to {formats.percent(seen.high, 0)}.",
        )
        display.chart(
            charts.stars_per_game(race),
            display.SIMULATED,
            f"At least half the time, {names[top]} takes {formats.span(low, high)}. {_BOXES}",
        )

    def rows() -> Iterator[tuple[object, ...]]:
        for label, *figures in zip(
            race.labels, race.mean_stars, race.wins, race.shared_wins, strict=True
        ):
            yield label, *(cell for figure in figures for cell in download.estimate(figure))

    columns = "dice,mean_stars,mean_stars_error,wins,wins_error,shared_wins,shared_wins_error"
    return Download("mario_stars", columns, rows)


def show_replay(link: Link) -> Download:
    racers = _controls(link)
    replay = compute.long(
        mario.play_star_race,
        link[STAR_RACERS],
        link[STAR_TURNS],
        link[SPACES],
        link[SEED],
        seconds=reading_seconds(racers),
        doing="Rolling the dice",
        remedy="Use smaller dice.",
    )
    names, stars = list(map(text.label, replay.labels)), replay.moves[-1].stars
    winners = [name for name, count in zip(names, stars, strict=True) if count == max(stars)]
    result = "wins" if len(winners) == 1 else "share first place in"
    widgets.one_game(
        link,
        f"**{formats.listing(winners)} {result} this race,** with "
        f"{formats.counted(max(stars), 'star')}.",
    )
    longest = max(replay.moves, key=lambda move: move.roll)
    display.chart(
        charts.board(replay, link[STEP]),
        display.SIMULATED,
        f"A loop of {replay.spaces} spaces, with a lane for each racer. Press Play, or step "
        f"through the {len(replay.moves)} moves.",
    )
    widgets.stepper(link, "Move", len(replay.moves), partial(_story, replay))
    with display.side_by_side():
        display.chart(
            charts.stars_in_one_race(replay),
            display.SIMULATED,
            f"The racers take {formats.counted(sum(stars), 'star')} between them.",
        )
        display.chart(
            charts.rolls_in_one_race(replay),
            display.SIMULATED,
            f"The longest roll is {longest.roll:,}, by {names[longest.racer]}. {_BOXES}",
        )

    def rows() -> Iterator[tuple[object, ...]]:
        for move in replay.moves:
            who = move.racer
            yield (
                move.turn,
                replay.labels[who],
                move.roll,
                move.spaces[who],
                move.stars[who],
                move.star,
            )

    return Download("mario_star_race", "turn,dice,roll,space,stars,star_space", rows)


def _controls(link: Link) -> tuple[Racer, ...]:
    with st.container(gap="xsmall"):
        with widgets.row(2):
            widgets.slider(link, STAR_TURNS)
            widgets.slider(link, SPACES)
        return controls.edit_dice(link, STAR_RACERS, "Choose or type the racers’ dice")


def _simulate(link: Link, racers: tuple[Racer, ...], games: int) -> mario.StarRace:
    return compute.long(
        mario.star_race,
        link[STAR_RACERS],
        link[STAR_TURNS],
        link[SPACES],
        games,
        link[SEED],
        seconds=simulating_seconds(racers, link[STAR_TURNS], games),
        doing=f"Running {games:,} races",
        remedy="Reduce the games or the turns.",
    )


def _story(replay: mario.StarReplay, step: int) -> str:
    if not step:
        return f"Everyone starts on space 0. The star is on space {replay.first_star}."
    move = replay.moves[step - 1]
    return (
        f"Turn {move.turn}: {replay.labels[move.racer]} rolls {move.roll}"
        f"{', takes the star' * move.took_star} and stops on space {move.spaces[move.racer]}. "
        f"The star is on space {move.star}."
    )


def _verdict(race: mario.StarRace, names: list[str], top: int) -> str:
    best = race.wins[top]
    if not best.value:
        return f"**Nobody wins outright** in {race.games:,} games."
    rivals = [names[racer] for racer in contenders(race.wins)]
    share = f"{formats.with_margin(best, 1, '%')} of {race.games:,} games"
    if len(rivals) > 1:
        return f"**Too close to call** between {formats.listing(rivals)}: the leader wins {share}."
    return f"**{names[top]} takes most stars,** winning outright in {share}."
