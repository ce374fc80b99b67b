import pytest

from tests.club import open_club


@pytest.fixture
async def club(tmp_path):
    """With no worker to start, a review is worked out in a thread. `test_queue` has real ones."""
    async with open_club(tmp_path / "president.db", workers=0) as opened:
        yield opened
