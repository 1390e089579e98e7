"""The rule that keeps puzzles apart."""

import pytest

from tests.contracts import is_allowed


@pytest.mark.parametrize(
    ("importer", "imported", "allowed"),
    [
        ("web.lcr.seats", "charts.lcr.seats", True),
        ("charts.pig", "charts.shared.bars", True),
        ("pig", "markov", True),
        ("pig", "lcr.rules", False),
        ("pig", "charts.style", False),
        ("charts.pig", "charts.lcr.seats", False),
        ("web.pig", "web.lcr.answers", False),
        ("web.pig", "lcr", False),
        ("markov.chain", "pig", False),
        ("web.puzzles.pig", "custom.gallery", True),
        ("web.puzzles.pig", "web.puzzles.custom.settings", False),
        ("custom.gallery", "pig", False),
        ("charts.shared.bars", "charts.pig", False),
    ],
)
def test_the_contract_that_keeps_puzzles_apart(importer, imported, allowed):
    assert (
        is_allowed(f"simcore.{importer}", f"simcore.{imported}", {"lcr", "pig", "custom"})
        == allowed
    )
