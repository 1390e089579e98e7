"""Who gets most stars, and one star race to watch."""

import streamlit as st

from simcore import mario
from simcore.base.tables import DataTable
from simcore.charts.mario import stars as charts
from simcore.charts.mario.colours import colours
from simcore.stats import formats
from simcore.stats.estimate import contenders
from simcore.web import text
from simcore.web.controls import sliders, widgets
from simcore.web.jobs import compute
from simcore.web.links.link import Link
from simcore.web.links.settings import GAMES, SEED
from simcore.web.puzzles.mario import controls
from simcore.web.puzzles.mario.settings import ARTICLE_GAMES, SPACES, STAR_RACERS, STAR_TURNS
from simcore.web.views import display, pictures, player

_BOXES = "Boxes hold the middle 50% and whiskers 95%; larger dots are more common."


def show_winner(link: Link) -> DataTable:
    """Each racer's stars and wins, over many races."""
    chase = _controls(link)
    race: mario.StarRace = compute.result(mario.simulate, chase, link[GAMES], link[SEED])
    names = list(map(text.label, race.labels))
    top = max(range(len(names)), key=lambda racer: race.wins[racer].value)
    display.answer(_verdict(race, names, top), display.SIMULATED)
    seen = compute.result(mario.simulate, chase, ARTICLE_GAMES, link[SEED]).wins[top]
    low, high = race.stars[top].values_at([0.25, 0.75])
    with display.side_by_side():
        pictures.chart(
            "star_wins",
            charts.wins(race),
            f"First place is shared in {formats.with_margin(race.tie, 1, '%')} of games.",
            caption=f"With only the article’s {ARTICLE_GAMES} games, the outright wins of "
            f"{names[top]} could be anywhere from {formats.percent(seen.low, 0)} to "
            f"{formats.percent(seen.high, 0)}.",
        )
        pictures.chart(
            "stars",
            charts.stars_per_game(race),
            f"At least half the time, {names[top]} takes {formats.span(low, high)}.",
            caption=_BOXES,
        )
    means = zip(names, race.mean_stars, strict=True)
    display.metrics(*(display.number(f"{name}: stars", mean) for name, mean in means), columns=4)
    return race.table()


def show_replay(link: Link) -> DataTable:
    """One race, move by move."""
    replay: mario.StarReplay = compute.result(mario.play, _controls(link), link[SEED])
    moves = len(replay.moves)
    with display.side_by_side():
        player.show(link, "board", "The board", _scene(replay))
        with st.container(gap="xsmall"):
            player.game_buttons(link, moves)
            if not player.may_tell(link, moves):
                st.caption("When the race ends, charts of its stars and rolls appear.")
    if player.may_tell(link, moves):
        _results(replay)
    return replay.table()


def _results(replay: mario.StarReplay) -> None:
    longest = max(replay.moves, key=lambda move: move.roll)
    stars = formats.counted(sum(replay.moves[-1].stars), "star")
    with display.side_by_side():
        pictures.chart(
            "race_stars", charts.stars_in_one_race(replay), f"The racers take {stars} between them."
        )
        pictures.chart(
            "race_rolls",
            charts.rolls_in_one_race(replay),
            f"The longest roll is {longest.roll:,}, by {text.label(replay.labels[longest.racer])}.",
            caption=_BOXES,
        )


def _controls(link: Link) -> mario.StarChase:
    with widgets.row(2):
        sliders.whole(link, STAR_TURNS)
        sliders.whole(link, SPACES)
    controls.edit_dice(link, STAR_RACERS)
    # Checking the rules reads the dice, which can be slow.
    return compute.result(mario.StarChase, link[STAR_RACERS], link[STAR_TURNS], link[SPACES])


def _scene(replay: mario.StarReplay) -> player.Scene:
    stars = replay.moves[-1].stars
    most = max(stars)
    winners = [name for name, count in zip(replay.labels, stars, strict=True) if count == most]
    result = "wins" if len(winners) == 1 else "share first place"
    moves = [
        {
            "turn": move.turn,
            "racer": move.racer,
            "roll": move.roll,
            "space": move.spaces[move.racer],
            "tookStar": move.took_star,
            "star": move.star,
        }
        for move in replay.moves
    ]
    return player.Scene(
        script="board",
        data={
            "names": replay.labels,
            "colours": colours(replay.labels),
            "spaces": replay.spaces,
            "firstStar": replay.first_star,
            "moves": moves,
            "ending": f"{formats.listing(winners)} {result}, with {formats.counted(most, 'star')}.",
        },
        stops=range(len(moves) + 1),
        step_name="Move",
        alt=f"A loop of {replay.spaces} spaces, with a lane for each racer.",
        milliseconds=500,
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
