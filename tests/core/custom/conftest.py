import pytest

from simcore.markov.rewards import walks


@pytest.fixture(params=["table", "machine"])
def either_way(request, monkeypatch):
    """Simulate along the table of moves, and again as a game too large for one would be."""
    if request.param == "machine":
        monkeypatch.setattr(walks, "can_total", lambda chain: False)
