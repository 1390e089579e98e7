"""What holds for every tab of every puzzle in the catalogue, whatever its settings."""

import re
from itertools import product

import pytest

from simcore.web import text
from simcore.web.links.settings import Whole
from simcore.web.views.display import EXACT
from tests.pages.visit import FORMS, TABS, Visit
from tests.test_docs import table_rows


@pytest.mark.parametrize("link", TABS)
def test_it_has_a_picture_its_documented_columns_and_a_link_back(link):
    visit = Visit(link)
    header, *rows = visit.csv
    assert [link, ", ".join(header)] in table_rows("links.md", "CSV columns"), "see docs/links.md"
    assert {len(row) for row in rows} == {len(header)}
    assert len(visit.pictures) in range(1, 4)
    assert all(each.proto.alt for each in visit.app.get("plotly_chart"))
    assert visit.text.count(EXACT) <= 1
    assert Visit(visit.shared_link).text == visit.text


@pytest.mark.slow
@pytest.mark.parametrize("link", TABS)
def test_each_picture_can_stand_alone(link):
    for key, title in Visit(link).pictures.items():
        stage = Visit(f"{link}&chart={key}").app.container(key="stage")
        assert [each.value.split("**")[1] for each in stage.markdown][:1] == [text.label(title)]
        assert not stage.warning


def test_a_picture_that_the_view_lacks_is_named():
    assert "no chart called `pie`" in Visit(f"{TABS[0]}&chart=pie").notice


# For these tabs, the settings whose ends are walked in every combination.
CORNERS = {
    "left_center_right": {
        "length": "players bills max_dice final_roll",
        "seats": "players bills final_roll",
        "position": "players bills pot final_roll",
        "center": "players bills final_roll",
        "grid": "max_dice final_roll",
        "watch": "players bills max_dice final_roll",
    },
    "mario_party": {
        "shop": "distance coins horizon income star",
        "plan": "distance coins turns_left plan_income",
        "rolls": "threshold",
        "distance": "turns",
        "pace": "turns",
        "stars": "star_turns spaces",
        "watch": "star_turns spaces",
    },
    "barons_wager": dict.fromkeys(FORMS["barons_wager"].tab.options, "start sides turns"),
}
ODD_DICE = ["0;0", "1d2;10d20", "100d100;d{0,999}", "Wario;Wario;d%25;2*d6*2;3d6!;1"]


def ends(setting):
    return (setting.low, setting.high) if isinstance(setting, Whole) else ("no", "yes")


def assert_answers_or_advises(link, notice=""):
    visit = Visit(link)
    assert re.fullmatch(notice, visit.notice), link
    if visit.error:
        assert re.search("[Rr]educe|center face", visit.error), link
    else:
        assert visit.pictures or "Nobody can win" in visit.text, link
        assert not re.search(r"\b(nan|inf|(?<!return )None)\b", visit.text), link
        assert visit.csv, link


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "tab"), [(name, tab) for name in CORNERS for tab in CORNERS[name]]
)
def test_every_corner_answers_or_says_what_to_reduce(name, tab):
    link = f"/{name}?tab={tab}"
    settings = {setting.key: setting for setting in FORMS[name].settings}
    keys = CORNERS[name][tab].split()
    for corner in product(*(ends(settings[key]) for key in keys)):
        values = "&".join(f"{key}={value}" for key, value in zip(keys, corner, strict=True))
        assert_answers_or_advises(f"{link}&games=100&cell_games=100&{values}")


@pytest.mark.slow
@pytest.mark.parametrize("end", [0, 1], ids=["low", "high"])
@pytest.mark.parametrize("link", TABS)
def test_all_numbers_at_one_end(link, end):
    numbers = [each for each in FORMS[link[1:].split("?")[0]].settings if isinstance(each, Whole)]
    # The most games are only slow. Their refusal is tested with the controls.
    chosen = {each.key: each.low if "games" in each.key else ends(each)[end] for each in numbers}
    for key in ("result", "choice"):  # their highest values depend on the program
        chosen.pop(key, None)
    values = "&".join(f"{key}={value}" for key, value in chosen.items())
    past_the_end = r"(.* \(`step`\): this replay has only .*)?" if end else ""
    assert_answers_or_advises(f"{link}&{values}&die=custom&price={(0, 10**6)[end]}", past_the_end)


@pytest.mark.slow
@pytest.mark.parametrize("tab", ["rolls", "distance", "pace", "stars", "watch"])
@pytest.mark.parametrize("dice", ODD_DICE)
def test_odd_dice(tab, dice):
    lists = f"dice={dice}&racers={dice}&star_racers={dice}"
    assert_answers_or_advises(f"/mario_party?tab={tab}&games=100&turns=3&{lists}")


@pytest.mark.slow
@pytest.mark.parametrize(
    "link",
    [link for link in TABS if link.endswith(("length", "center", "pace", "stars", "simulation"))],
)
def test_the_data_sent_to_the_browser_does_not_grow_with_the_games(link):
    def sent(games):
        app = Visit(f"{link}&games={games}").app
        charts = sum(len(each.proto.spec) for each in app.get("plotly_chart"))
        return charts + sum(len(each.proto.json) for each in app.get("bidi_component"))

    # A chart that fills in has a few more stops for each power of ten.
    assert sent(1_000_000) < 2 * sent(10_000)
