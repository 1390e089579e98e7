"""What we lean on inside Streamlit is still there, and only the adapter leans on it."""

import re
from pathlib import Path

import pytest
import streamlit

from benchmarks.harness import ROOT
from simcore.web import streamlit_adapter

PYTHON_HALF = Path(streamlit_adapter.__file__)
BROWSER_HALF = PYTHON_HALF.with_name("browser") / "streamlit.js"
IN_BROWSER = r'data-testid="(\w+)"|"(set\w+Value|data-test-[\w-]+)"|\.(widgetMgr)|(fromUser)'
NAMES = {
    *streamlit_adapter.TEST_IDS.values(),
    *("".join(groups) for groups in re.findall(IN_BROWSER, BROWSER_HALF.read_text())),
    "data-stale",
    "data-test-script-state",
}


@pytest.fixture(scope="module")
def words_of_the_front_end():
    scripts = (Path(streamlit.__file__).parent / "static").rglob("*.js")
    pattern = re.compile(rb"\b(?:st[A-Z]|set[A-Z]|data-|Input|widget|from)[\w-]+")
    return {word.decode() for script in scripts for word in pattern.findall(script.read_bytes())}


def test_streamlit_still_has_every_name(words_of_the_front_end):
    assert {"stApp", "setStringValue", "widgetMgr"} <= NAMES
    assert NAMES - words_of_the_front_end == set(), "Streamlit has renamed these"


def test_no_other_file_knows_one():
    private = re.compile(r"data-test|data-stale|dataset\.test|(from|import) streamlit[. ](?!as )")
    sources = [*ROOT.glob("simcore/**/*.*"), *ROOT.glob("pages/*.py"), ROOT / "app.py"]
    knowing = {
        file
        for file in sources
        if file.suffix in (".py", ".js", ".css") and private.search(file.read_text("utf-8"))
    }
    assert knowing == {PYTHON_HALF, BROWSER_HALF}
