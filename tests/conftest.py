import os

import pytest

from tests.club import open_club
from tests.openapi import RequestCheck


def pytest_configure(config):
    if description := os.environ.get("CHECK_OPENAPI"):
        config.pluginmanager.register(RequestCheck(description))


@pytest.fixture
async def club(tmp_path):
    async with open_club(tmp_path / "president.db") as opened:
        yield opened
