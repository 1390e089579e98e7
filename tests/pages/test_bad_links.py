import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simcore.base.tables import DataTable
from simcore.charts import style
from simcore.web import text
from tests.pages.visit import FORMS, Visit


@pytest.mark.slow
@pytest.mark.parametrize(
    ("link", "notice", "kept"),
    [
        ("/left_center_right?players=999&bills=2", r"Players.*`999`.*Using `30`", "bills=2"),
        ("/left_center_right?players=abc&bills=2", r"Players.*`abc`.*Using `6`", "bills=2"),
        ("/left_center_right?players=4.5&bills=2", r"Players.*`4.5`.*Using `6`", "bills=2"),
        ("/left_center_right?players=&bills=2", r"an empty value.*Using `6`", "bills=2"),
        ("/left_center_right?players=3&players=4&bills=2", r"2 times.*Using `4`", "bills=2"),
        ("/left_center_right?die=loaded&bills=2", r"riddler, boxed.*Using `riddler`", "bills=2"),
        ("/left_center_right?players=3&stakes=1,2", r"2 seats for 3.*`1,2,3`", "players=3"),
        ("/left_center_right?position=1,x&bills=2", r"Bills now.*Using `start`", "bills=2"),
        ("/left_center_right?players=3&mover=5", r"no seat 5.*Using `1`", "players=3"),
        ("/left_center_right?games=1.000&bills=2", r"`1.000`.*Using `10000`", "bills=2"),
        ("/mario_party?dice=d8;2d6+foo;d4&coins=9", r"`2d6 foo`.*Using `d8;d4`", "coins=9"),
        ("/mario_party?racers=d8&coins=9", r"2 to 6 dice.*Using `d8;10`", "coins=9"),
        ("/mario_party?tab=nowhere&coins=9", r"Tab.*Using `shop`", "coins=9"),
        ("/barons_wager?price=nan&turns=3", r"Price.*`nan`.*Using `3.5`", "turns=3"),
        ("/barons_wager?price=1,000&turns=3", r"two ways.*Using `3.5`", "turns=3"),
        pytest.param(
            "/barons_wager?turns=3&start=" + "9" * 9000, "longer than", "turns=3", id="long"
        ),
    ],
)
def test_a_bad_value_is_named_and_the_rest_are_kept(link, notice, kept):
    visit = Visit(link)
    assert re.search(notice, visit.notice)
    assert f"{kept}&" in visit.spelled_out
    assert visit.pictures


@pytest.mark.parametrize(
    ("link", "understood"),
    [
        ("/left_center_right?die=Boxed&Players=+4+", "players=4&bills=3&die=boxed"),
        ("/left_center_right?players=4.0&amp;bills=2", "players=4&bills=2"),
        ("/left_center_right?players=3&utm_source=chat&fbclid=x%20y", "players=3"),
        ("/left_center_right?players=2&games=2,500&final_roll=TRUE", "games=2500&"),
        ("/left_center_right?stakes=1,+2+3", "stakes=1,2,3&"),
        ("/mario_party?dice=+D20+;+shy+guy;", "dice=D20;shy guy&"),
        ("/barons_wager?price=3,50&tab=Long-Run", "price=3.5&"),
    ],
)
def test_harmless_variations_simply_work(link, understood):
    visit = Visit(link)
    assert visit.notice == ""
    assert understood in visit.spelled_out


@pytest.mark.slow
@settings(max_examples=400)
@given(st.sampled_from(list(FORMS.values())), st.data())
def test_any_query_gives_values_that_survive_their_own_link(form, data):
    keys = st.sampled_from([setting.key for setting in form.settings])
    texts = st.text(max_size=6) | st.text("0123456789,;.-de ", max_size=8)
    values = form.read(data.draw(st.dictionaries(keys, st.lists(texts, min_size=1, max_size=2))))
    again = form.read({key: [written] for key, written in values.written().items()})
    assert (again.written(), again.notices) == (values.written(), {})


def test_text_stays_text():
    assert text.quote("`[a](b)\n# c") == "`'[a](b) # c`"
    assert text.label("2*d6*2") == r"2\*d6\*2"
    assert "www.example" not in text.label("www.example.com").replace("\\", "")
    assert style.text("<b>%{x}") == "&lt;b&gt;&#37;{x}"
    rows = [("-5d10", -5), ("=1+1", " @a"), ("d{1,2}", None)]
    assert (
        DataTable(("a", "b"), lambda: rows).to_csv()
        == "a,b\r\n'-5d10,-5\r\n'=1+1,' @a\r\n\"d{1,2}\",\r\n"
    )


def test_a_label_does_not_become_a_formula():
    assert Visit("/mario_party?tab=rolls&dice=-5d10").csv[1][:2] == ["'-5d10", "-50"]
