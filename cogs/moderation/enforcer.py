"""This module applies logged acts: it unseats barred players, ends expired bars and updates results.

It works from what is stored, so whatever a crash interrupts is finished at the next start.
"""

import asyncio
from contextlib import suppress
from functools import partial

from bot.db.guild_ids import bound_by
from bot.refusals import Refusal
from bot.tables import moderator_actions
from bot.tables.events import TableSubscriber
from bot.tables.live_table import LiveTable
from bot.tables.states import Phase
from bot.tables.table import Table
from bot.tournaments.fixture_tables import TournamentSubscriber
from cogs.core.cog import Services
from cogs.core.prize_roles import hand_over_soon


class Enforcer(TableSubscriber, TournamentSubscriber):
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        self._serves = services.config.serves
        self._scheduler = services.scheduler
        self._bars: dict[tuple[int, int], int] | None = None
        """This maps a server and a barred user to the moderator who barred them. It is None until read."""
        self._reading_bars = asyncio.Lock()
        services.registry.subscribe(self)
        services.director.subscribe(self)

    def update_soon(self) -> None:
        self._scheduler.soon("moderation", self._update)

    async def enforce(self, guild_id: int) -> None:
        """Apply a server's newest acts to its tables, tournaments and roles. Any recount runs later."""
        self.update_soon()
        await self._follow_bars()
        await self._follow_log(guild_id)

    def table_opened(self, live: LiveTable) -> None:
        self.table_changed(live)

    def table_changed(self, live: LiveTable) -> None:
        """Unseat any barred player, in case they were joining the table just as they were barred."""
        if (self._bars or live.table.barred) and self._with_bars(live.table) is not live.table:
            self._scheduler.soon(("bars at table", live.table.id), partial(self._unseat_barred, live))

    def tournament_changed(self, tournament_id: int) -> None:
        """Schedule a recount of the boards if a table has been replayed, as its old result is void."""
        view = self._services.director.view(tournament_id)
        if view and any(table.replays for table in view.tables):
            self._scheduler.soon("recounts", self._recount)

    async def _update(self) -> float | None:
        ended, next_end = await self._store.moderation.end_due(self._scheduler.now(), self._serves)
        await self._follow_bars()
        for guild_id in ended:
            await self._follow_log(guild_id)
        self._scheduler.soon("recounts", self._recount)
        return next_end

    async def _follow_log(self, guild_id: int) -> None:
        await self._services.director.follow_log(guild_id)
        hand_over_soon(self._services.delivery, guild_id)

    async def _follow_bars(self) -> None:
        async with self._reading_bars:
            self._bars = await self._store.moderation.bars()
        for live in self._services.registry:
            await self._unseat_barred(live)

    def _with_bars(self, table: Table) -> Table:
        """Return a table with the current bars applied. A tournament applies them to its own tables."""
        if self._bars is None or table.tournament.id or table.phase is Phase.CLOSED:
            return table
        people = [player.person for player in table.players + table.departed if player.person]
        barred: dict[int, list[int]] = {
            person.id: [self._bars[key]]
            for person in people
            for guild_id in bound_by(table.guild_id)
            if (key := (guild_id, person.user_id or 0)) in self._bars
        }
        return moderator_actions.with_barred(table, barred)

    async def _unseat_barred(self, live: LiveTable) -> None:
        with suppress(Refusal):  # It may have closed meanwhile.
            if self._with_bars(live.table) is not live.table:
                await live.act(self._with_bars)

    async def _recount(self) -> None:
        for guild_id, serial in (await self._store.recounts.due()).items():
            if self._serves(guild_id):
                await self._store.recounts.run(guild_id, serial)
                hand_over_soon(self._services.delivery, guild_id)
