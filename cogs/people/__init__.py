"""A person's own settings and data."""

from cogs.core.extensions import Bot, add_cogs
from cogs.people.preferences import PlayerPreferences
from cogs.people.privacy import Privacy
from cogs.people.table_pings import TablePings

COGS = (PlayerPreferences, Privacy, TablePings)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
