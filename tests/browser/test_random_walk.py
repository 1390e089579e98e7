"""Whatever a visitor does, the page is the one that a fresh visit to its address would give."""

from contextlib import ExitStack
from random import Random

import pytest

from benchmarks.harness import serve, settle
from tests.browser import actions
from tests.pages.visit import FORMS

TYPED = ["3d6", "4d6kj3", "Mario", "", "2d20kl", "27/8", "3.2x", "7", "d4;d8", "2", "-1"]
# The other keys would make a step slow, and the ends are walked without a browser.
SLIDER_KEYS = ["ArrowLeft", "ArrowRight", "Home"]
START = "games=100&cell_games=100&players=3"


class Walker:
    def __init__(self, page, seed, restart_server):
        self.page, self.rng, self.restart_server = page, Random(seed), restart_server
        self.main = page.get_by_test_id("stMain")

    def pick(self, selector):
        found = self.main.locator(selector).locator("visible=true")
        return found.nth(self.rng.randrange(found.count())) if found.count() else None

    def slide(self):
        self.pick("input[type=range]:enabled").press(self.rng.choice(SLIDER_KEYS))
        self.page.wait_for_timeout(300)

    def tap(self):
        buttons = ':is([data-testid="stButton"], .scorekeeper .faces) button:enabled, .start'
        if control := self.pick(f'{buttons}, [role="radio"], [data-testid="stCheckbox"] label'):
            control.click()

    def type(self):
        if field := self.pick('[data-testid="stTextInput"] input:enabled'):
            field.fill(self.rng.choice(TYPED))
            field.press("Enter")
        else:
            self.tap()

    def change_tab(self):
        self.pick('[role="tab"][aria-selected="false"]').click()

    def go_back(self):
        if self.page.evaluate("navigation.canGoBack"):
            self.page.evaluate("history.back()")

    def reload(self):
        self.page.reload()

    def restart(self):
        self.restart_server()
        actions.wait_until_connected(self.page)

    def steps(self):
        often = [self.slide, self.tap, self.type, self.change_tab, self.go_back]
        steps = [*often * 3, self.reload, self.restart]
        self.rng.shuffle(steps)
        return steps


def seen(page):
    settle(page)
    actions.open_folds(page)
    return actions.controls(page), actions.answer(page)


@pytest.mark.parametrize("seed", [1])
@pytest.mark.parametrize("path", FORMS)
def test_a_random_walk(visit, path, seed):
    with ExitStack() as running:
        server = running.enter_context(serve())

        def restart():
            running.close()
            actions.wait_until_cut(page)
            running.enter_context(serve(port=server.port))

        page, fresh = visit(f"{server.url}/{path}?{START}"), visit(server.url)
        actions.open_folds(page)
        addresses, taken = set(), []
        for step in Walker(page, f"{path} {seed}", restart).steps():
            step()
            taken.append(step.__name__)
            walked = seen(page)
            fresh.goto(page.url)
            assert walked == seen(fresh), f"{page.url} after {taken}"
            addresses.add(page.url)
        assert len(addresses) > 5
