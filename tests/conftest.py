import pytest

from tests.club import open_club


@pytest.fixture
async def club(tmp_path):
    async with open_club(tmp_path / "president.db") as opened:
        yield opened
