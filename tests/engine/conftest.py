import pytest

from engine.players import expert


@pytest.fixture
def short_search(monkeypatch):
    """Stop the expert after one batch of two deals, which still runs every line of its search."""
    monkeypatch.setattr(expert, "ROLLOUTS", 1)
    monkeypatch.setattr(expert, "_DEALS_A_BATCH", 2)
    monkeypatch.setattr(expert, "_DEALS_AMONG_MANY", 2)
