"""Everything stored about one user, in words that they can read. It holds nobody else's cards."""

import asyncio
from typing import TypeAlias

from bot.storage.database import Database
from bot.storage.personal_data import account, management, play, standings
from bot.storage.personal_data.items import Item

PersonalData: TypeAlias = dict[str, list[Item]]

_SECTIONS = account.SECTIONS | management.SECTIONS | standings.SECTIONS | play.SECTIONS


async def personal_data(database: Database, user_id: int) -> PersonalData:
    rows = {name: await database.read(sql, user_id) for name, (sql, _) in _SECTIONS.items()}
    # Years of rounds take long enough to hold up a table.
    return await asyncio.to_thread(
        lambda: {name: [told(row) for row in rows[name]] for name, (_, told) in _SECTIONS.items()}
    )
