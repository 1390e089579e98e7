"""The Baron's page: the running total, long fractions, and the main figure."""

from urllib.parse import parse_qs

import pytest

import simcore
from simcore import baron
from simcore.web.links.link import Link
from simcore.web.links.settings import STEP
from simcore.web.puzzles.baron.settings import PLAYED, PRICE
from tests.pages.visit import FORMS, Visit

BARON = "/barons_wager"


def link_to(query):
    return Link(FORMS["barons_wager"], parse_qs(query))


def test_the_game_waits_while_other_tabs_are_used():
    link = link_to("tab=play&seed=5&played=4&step=16")
    before, tab = link.shared(), link.form.tab
    link.set(tab, "chain")
    assert link[STEP] == 0
    link.set(STEP, 3)
    link.set(tab, "prize")
    link = link_to(link.shared())  # a reload
    link.set(tab, "play")
    assert link.shared() == before


@pytest.mark.parametrize("tab", ["play", "prize"])
def test_another_price_clears_the_total(tab):
    link = link_to("tab=play&seed=5&played=4&step=16")
    link.set(link.form.tab, tab)
    link.type(PRICE, "1")
    link.set(link.form.tab, "play")
    assert (link[PLAYED], link[STEP]) == (0, 0)


@pytest.mark.parametrize("typed", ["3.50", "oops"])
def test_text_that_leaves_the_price_as_it_was_keeps_the_total(typed):
    link = link_to("tab=play&played=4&step=16")
    link.type(PRICE, typed)
    assert (link[PLAYED], link[STEP]) == (4, 16)


def test_a_long_fraction_is_left_out_of_the_long_run():
    assert "settles at **" in Visit(f"{BARON}?tab=long_run&sides=6").text


@pytest.mark.slow
def test_the_page_draws_the_figure_that_plot_gives():
    ours = simcore.plot(baron.solve(baron.Wager()), baron.simulate(baron.Wager()))
    assert Visit(BARON).charts[0].data == ours.data
