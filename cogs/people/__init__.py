"""This feature holds a person's own settings, their privacy controls, table pings and invitations."""

from cogs.core.extensions import Bot, add_cogs
from cogs.people.invitations import Invitations
from cogs.people.preferences import PlayerPreferences
from cogs.people.privacy import Privacy
from cogs.people.samples import samples
from cogs.people.table_pings import TablePings

__all__ = ["COGS", "samples", "setup"]

COGS = (PlayerPreferences, Privacy, TablePings, Invitations)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
