"""A person's own settings and data."""

from cogs.account.preferences import PlayerPreferences
from cogs.account.privacy import Privacy
from cogs.account.table_pings import TablePings
from cogs.core.extensions import Bot, add_cogs

COGS = (PlayerPreferences, Privacy, TablePings)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
