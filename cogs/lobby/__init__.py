"""Opening a table and setting it up."""

from cogs.core.extensions import Bot, add_cogs
from cogs.lobby.cog import Lobby
from cogs.lobby.host_controls import HostControls
from cogs.lobby.practice import PracticeLobby

COGS = (Lobby, HostControls, PracticeLobby)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
