"""What a browser or a chat app is sent, before any script runs."""

import gzip
import re
from html.parser import HTMLParser
from http.client import HTTPConnection
from io import BytesIO
from unittest.mock import patch
from urllib.parse import quote, urlsplit

import pytest
from PIL import Image
from starlette.datastructures import QueryParams

from benchmarks.harness import DASHBOARD, serve
from simcore.web.http import previews
from simcore.web.jobs import compute
from simcore.web.links import programs
from tests import nginx
from tests.pages.visit import FORMS


@pytest.fixture(scope="module", params=["", "/dice"])
def site(request):
    with serve(flags=[f"--server.baseUrlPath={request.param}"]) as server:
        yield server.url + request.param


def get(url, **headers):
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=60)
    connection.request("GET", url.removeprefix(f"http://{parts.netloc}"), headers=headers)
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def tags(url, **headers):
    found = {}

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            given = dict(attributes)
            assert tag != "img"
            if tag == "meta":
                found[given.get("property") or given.get("name")] = given.get("content")

    Reader().feed(get(url, **headers).body.decode())
    return found


def assert_scripts_are_compressed_and_kept(site):
    script = re.search(r'src="\.(/static/js/[^"]+)"', get(f"{site}/").body.decode())[1]
    plain, small = get(site + script), get(site + script, **{"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(small.body) == plain.body
    assert len(small.body) < len(plain.body) / 3
    assert "javascript" in small.headers["Content-Type"]
    assert "immutable" in small.headers["Cache-Control"]
    assert small.headers["Vary"] == "Accept-Encoding"


def test_scripts_are_compressed_and_kept(site):
    assert_scripts_are_compressed_and_kept(site)


@pytest.mark.slow
def test_nginx_compresses_what_streamlit_alone_does_not(tmp_path):
    streamlit_run = [DASHBOARD[0], "-m", "streamlit", "run", "app.py"]
    with (
        serve(streamlit_run, ["--server.baseUrlPath=dice"]) as server,
        nginx.in_front_of(server.port, tmp_path) as proxy,
    ):
        assert_scripts_are_compressed_and_kept(f"{proxy.url}/dice")


def test_every_page_has_a_picture_of_its_own(site):
    pictures = {get(tags(f"{site}/{path}")["og:image"]).body for path in ("", *FORMS)}
    assert len(pictures) == 1 + len(FORMS)
    assert {Image.open(BytesIO(each)).size for each in pictures} == {previews.PICTURE_SIZE}


def test_a_card_has_the_question_and_the_links_settings(site):
    https = {"Host": "dice.example", "X-Forwarded-Proto": "https"}
    card = tags(f"{site}/left_center_right?players=4&die=boxed&tab=seats&utm=1", **https)
    assert card["og:title"] == card["twitter:title"] == "Left, Center, Right"
    assert card["og:description"] == "Which seat wins? Players: 4 · Die: Boxed"
    base = urlsplit(site).path
    assert card["twitter:image"] == f"https://dice.example{base}/previews/left_center_right.png"


def test_a_links_text_stays_text(site):
    typed = '"><img src=x>&amp;'
    assert tags(f"{site}/mario_party?dice={quote(typed)}")["og:description"].count("<img src=x>")


@pytest.mark.parametrize(
    ("path", "query", "description"),
    [
        ("barons_wager", "sides=6&turns=x", "Is his game of coins worth its price?"),
        ("mario_party", "tab=rolls&dice=2d6,d12", "What will I roll? Dice: 2d6; d12"),
        ("your_game", "program=risk&set_attackers=12", "Program: A battle in Risk · attackers: 12"),
        ("your_game", f"program={programs.pack('def game(): pass')}", "Program: your own"),
        ("your_game", "program=1.cut", "Write the simulation, and get the exact answer."),
        ("no_such_page", "players=4", "with a simulation beside each."),
    ],
)
def test_no_card_starts_a_job_and_a_bad_link_gets_the_plain_one(path, query, description):
    with patch.object(compute, "result", side_effect=AssertionError("a job")):
        assert previews.card_for(path, QueryParams(query)).description.endswith(description)
