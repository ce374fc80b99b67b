import os

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from typer.testing import CliRunner

from bot.cli import app
from tests.standin import LIFTED, StandIn


@pytest.fixture
async def discord():
    async with StandIn(latency=0.002, limits=LIFTED) as standin:
        yield standin


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder, and an environment without settings."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("DISCORD_", "PRESIDENT_")):
            monkeypatch.delenv(name)
    return tmp_path


@pytest.fixture
def command(folder, monkeypatch):
    """Runs `president` in this process, which is quicker."""
    # A client points the whole library at its proxy; this undoes that afterwards.
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    return lambda *arguments, **settings: CliRunner().invoke(
        app, arguments, env=settings, catch_exceptions=False
    )
