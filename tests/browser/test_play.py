"""The Baron's game, his hidden verdict, and simulations that fill in."""

import re

from playwright.sync_api import expect

from simcore import baron, lcr
from tests.browser.actions import click, go_back, words
from tests.browser.drawings import picture


def games_in_bars(chart):
    """Once plotly has caught up with the player's step."""
    plot, step = chart.locator(".js-plotly-plot"), chart.get_by_role("slider").input_value()
    chart.page.wait_for_function(f"plot => plot.layout.meta === {step}", arg=plot.element_handle())
    games = int(re.sub(r"\D", "", chart.locator(".player p b").inner_text()))
    shares = plot.evaluate("plot => [...plot._fullData.find(trace => trace.meta).y]")
    return [round(share * games) for share in shares]


def test_coins_split_into_piles_and_prizes_add_up(server, visit):
    wager, won = baron.Wager(turns=3, price=4), 0
    page = visit(f"{server.url}/barons_wager?tab=play&turns=3&price=4", width=390)
    game = picture(page, "game")
    for seed in (1, 2, 3):
        expect(game.get_by_role("status")).to_contain_text("Turn 0 of 3")
        for turn in baron.play(wager, seed):
            expect(game.locator(".prize")).to_have_count(seed - 1)
            game.get_by_role("button", name="Roll").click()
            expect(game.locator(".die circle")).to_have_count(turn.roll)
            expect(game.locator(".coin")).to_have_count(turn.coins)
            expect(game.locator(".coin.is-kept")).to_have_count(turn.kept)
        won += turn.kept
        total = f"won {won}, paid {4 * seed}.00"
        expect(game.locator(".total")).to_contain_text(total)
        click(page, "button", "Another game")
    page.reload()
    expect(game.locator(".total")).to_contain_text(total)
    click(page, "button", "Clear the total")
    expect(game.locator(".total")).to_have_text("No prizes yet")


def test_the_verdict_hides_until_it_is_revealed(server, visit):
    page = visit(f"{server.url}/barons_wager?tab=play&step=5")
    click(page, "button", "Hide")
    expect(page.get_by_text("Would you pay 3.50?")).to_be_visible()
    page.reload()
    click(page, "button", "Reveal the verdict")
    assert "Decline" in words(page)
    expect(page.get_by_role("button", name="Hide", exact=True)).to_be_focused()
    expect(picture(page, "game").get_by_role("status")).to_contain_text("Turn 5 of")
    go_back(page)
    assert "Decline" not in words(page)


def test_the_simulation_fills_in_from_one_game_to_all(server, visit):
    page = visit(f"{server.url}/barons_wager?games=100")
    chart, simulated = picture(page, "prizes"), baron.simulate(baron.Wager(), 100)
    every = games_in_bars(chart)
    assert [games for games in every if games] == simulated.piles.weights.tolist()
    first = chart.get_by_role("button", name="Play").evaluate(
        "play => (play.click(), play.closest('.player').querySelector('p').textContent)"
    )
    assert first.startswith("1 game.")
    expect(chart.get_by_role("status")).to_contain_text("100 games.")
    assert games_in_bars(chart) == every
    assert page.url.endswith("?games=100")


def test_a_partly_filled_chart_can_be_shared(server, visit):
    page = visit(f"{server.url}/left_center_right?players=3")
    chart = picture(page, "length")
    lengths = lcr.simulate(lcr.Game(3)).length("turns")
    assert max(games_in_bars(chart)) == lengths.weights.max()
    for key in ("Home", "ArrowRight", "ArrowRight"):
        chart.get_by_role("slider").press(key)
    expect(page).to_have_url(re.compile("filled=3$"))
    few = games_in_bars(chart)
    assert sum(few) == 3
    assert games_in_bars(picture(visit(page.url), "length")) == few
