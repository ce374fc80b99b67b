import pytest

from tests.club import open_club
from tests.cogs.daily.helpers import NEVER


@pytest.fixture
async def club(tmp_path):
    """Par costs more than all the rest, so it is worked out only in the tests that look at it."""
    async with open_club(tmp_path / "president.db", workers=0, computer_delay=NEVER) as opened:
        yield opened
