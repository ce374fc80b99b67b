"""This module decides whether a lobby pings for players, and counts whom it would ping for its host."""

from bot.people.lobby_calls import Call
from bot.store import Store
from bot.tables.live_table import LiveTable
from bot.tables.registry import TableRegistry
from cogs.delivery.outbox import MENTIONS_A_MESSAGE
from cogs.table_screens.lobby import takes_invitations

MOST_PINGED = 4 * MENTIONS_A_MESSAGE


def wants_players(live: LiveTable) -> bool:
    against_computers = live.table.solo and len(live.table.players) > 1
    return takes_invitations(live.view()) and live.view().lacking is None and not against_computers


def busy_people(registry: TableRegistry, live: LiveTable) -> set[int]:
    """Return the people who need no ping for a lobby: they opened it, sit at it or are playing elsewhere."""
    table = live.table
    tables = (other.table for other in registry if other.table.guild_id == table.guild_id)
    return {table.opener or 0} | {
        player.person.id
        for other in tables
        if other.id == table.id or not (other.is_slow or other.paused)
        for player in other.members
        if player.person
    }


async def count_to_ping(store: Store, registry: TableRegistry, live: LiveTable, now: float) -> int:
    """Return how many members a lobby would ping, which is 0 once its time to ping has passed."""
    table = live.table
    if not (table.opener and wants_players(live)):
        return 0
    call = Call(table.guild_id, table.id, int(now))
    return await store.table_pings.count(call, table.opener, lambda: busy_people(registry, live), MOST_PINGED)
