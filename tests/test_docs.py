"""The docs' tables say what the code does. Their Python examples run as doctests."""

import re
from fractions import Fraction

import pytest

from benchmarks.harness import ROOT
from simcore import dice
from simcore.base import limits
from simcore.web.links.settings import Choice, Whole
from tests.pages.visit import FORMS


def table_rows(page, section=""):
    """The rows that start with code, without their backticks."""
    text = (ROOT / "docs" / page).read_text()
    if section:
        text = text.split(f"## {section}\n")[1].split("\n## ")[0]
    lines = (line for line in text.splitlines() if line.startswith("| `"))
    return [line.replace("`", "").strip("| ").split(" | ") for line in lines]


def test_limits():
    listed = {name: int(value.replace(",", "")) for name, value, _ in table_rows("limits.md")}
    assert listed == {name: value for name, value in vars(limits).items() if name.isupper()}


@pytest.mark.parametrize("row", table_rows("notation.md"), ids=lambda row: row[0])
def test_notation(row):
    roll = dice.parse(row[0])
    assert [roll.lowest, roll.highest, roll.mean] == list(map(Fraction, row[2:]))


@pytest.mark.parametrize("page", FORMS)
def test_link_keys(page):
    form = FORMS[page]
    defaults = form.read({}).written(defaults=True)
    defaults = {each.key: defaults[each.key] for each in (*form.settings, form.tab)}
    shared = [row for row in table_rows("links.md", "Shared keys") if row[0] in defaults]
    rows = {key: rest for key, *rest in (*shared, *table_rows("links.md", f"/{page}"))}
    assert {key: row[0] for key, row in rows.items()} == defaults, "see docs/links.md"
    for setting in (*form.settings, form.tab):
        values = rows[setting.key][1]
        if isinstance(setting, Whole):
            assert values == f"{setting.low:,} to {setting.high:,}"
        if isinstance(setting, Choice):
            assert values == ", ".join(setting.options)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_between_pages(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def anchors(page):
    headings = re.findall(r"^#+ (.+)", re.sub(r"(?s)```.*?```", "", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
