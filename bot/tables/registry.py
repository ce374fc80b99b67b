"""This module holds all the open tables of this process, and announces their events to subscribers."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from bot.db.database import Database
from bot.people.people import Person, Preferences
from bot.refusals import Reason, Refusal
from bot.runtime.scheduler import Scheduler
from bot.runtime.workers import SearchPool
from bot.tables import lobby, rounds, saving, stopping, timed_matches, waits
from bot.tables.events import TableSubscriber
from bot.tables.live_table import Action, LiveTable, TableServices
from bot.tables.practice_store import TableStores
from bot.tables.practice_tables import PracticeTables
from bot.tables.states import Ending, Phase, Venue
from bot.tables.store import FixtureKey, Place, SavedTable
from bot.tables.table import Table

log = logging.getLogger(__name__)

TABLES_A_MEMBER = 3


class TableRegistry:
    """The registry opens, finds and restores tables, and tells subscribers of each saved change."""

    def __init__(
        self,
        database: Database,
        scheduler: Scheduler,
        *,
        rng: Random,
        computer_delay: float,
        search_pool: SearchPool,
        reachable: Callable[[int], bool],
        tables_per_server: int,
    ) -> None:
        self.rng = rng
        self._store = store = TableStores(database)
        self._subscribers: list[TableSubscriber] = []
        self._services = TableServices(
            store.matches, self._changed, scheduler, rng, computer_delay, search_pool, reachable
        )
        self.practice = PracticeTables(store, self._services, self._announce_opened)
        self._tables_per_server = tables_per_server
        self._tables: dict[int, LiveTable] = {}
        self._in_channel: dict[int, LiveTable] = {}
        self._opening: dict[int, Table] = {}
        """This holds the tables that are still being opened, by channel id."""
        self._opened = asyncio.Event()

    def __iter__(self) -> Iterator[LiveTable]:
        """Iterate over the open tables, leaving out practice tables."""
        return iter(list(self._tables.values()))

    def subscribe(self, subscriber: TableSubscriber) -> None:
        self._subscribers.append(subscriber)

    def get(self, table_id: int) -> LiveTable | None:
        return self._tables.get(table_id)

    def in_channel(self, channel_id: int | None) -> LiveTable | None:
        """Return the public table that is open in a channel, if there is one."""
        return self._in_channel.get(channel_id or 0)

    def at(self, channel_id: int | None, table_id: int | None = None) -> LiveTable:
        """Return the table with this id, or the channel's table if no id is given.

        Refuse if it is not open here.
        """
        live = self.in_channel(channel_id) if table_id is None else self.get(table_id)
        if live is None or live.table.channel_id != channel_id:
            raise Refusal(Reason.NO_TABLE if table_id is None else Reason.TABLE_CLOSED)
        return live

    def require_room(self, guild_id: int, host: Person, channel_id: int | None = None) -> None:
        tables = {channel: live.table for channel, live in self._in_channel.items()} | self._opening
        others = [t for channel, t in tables.items() if t.guild_id == guild_id and channel != channel_id]
        if sum(table.tournament.id is None for table in others) >= self._tables_per_server:
            raise Refusal(Reason.TOO_MANY_TABLES, self._tables_per_server)
        if sum(_counts_against(host, table) for table in others) >= TABLES_A_MEMBER:
            raise Refusal(Reason.TOO_MANY_OPENED, TABLES_A_MEMBER)

    async def open(self, place: Place, host: Person, setup: lobby.Setup) -> LiveTable:
        """Open a lobby."""
        table = lobby.new_table(place.guild_id, place.channel_id, host, setup)
        if place.channel_id not in self._opening:
            self.require_room(place.guild_id, host, place.channel_id)
        return await self._open(place, table)

    async def open_seated(
        self, place: Place, people: Sequence[Person], setup: lobby.Setup, fixture: FixtureKey | None = None
    ) -> LiveTable:
        """Open a table that is already dealt. The caller must check the limits on open tables."""
        table = lobby.seated_table(place.guild_id, place.channel_id, people, setup, self.rng)
        table = table.with_tournament(id=fixture.tournament_id if fixture else None)
        return await self._open(place, table, fixture)

    async def reopen(self, place: Place, table: Table) -> LiveTable:
        """Open a table again after its channel has been deleted, under the same id."""
        if place.channel_id in self._opening or place.channel_id in self._in_channel:
            raise Refusal(Reason.CHANNEL_TAKEN)
        table = replace(table, waiting_since=self._services.now())
        self._opening[place.channel_id] = table
        try:
            await self._store.matches.reopen(table.id, place, saving.VERSION, saving.dump(table))
            return self._admit(table)
        finally:
            self._end_opening(place.channel_id)

    def _end_opening(self, channel_id: int) -> None:
        del self._opening[channel_id]
        self._opened.set()
        self._opened.clear()

    async def _open(self, place: Place, table: Table, fixture: FixtureKey | None = None) -> LiveTable:
        if place.channel_id in self._opening:
            raise Refusal(Reason.CHANNEL_TAKEN)
        self._opening[place.channel_id] = table
        try:
            if current := self.in_channel(place.channel_id):
                await current.act(_close_for_new_table)
            return await self._create(place, table, fixture)
        finally:
            self._end_opening(place.channel_id)

    async def _create(self, place: Place, table: Table, fixture: FixtureKey | None) -> LiveTable:
        now = self._services.now()
        table = timed_matches.resumed(replace(table, waiting_since=now), now)
        table_id = await self._store.matches.create(
            place, saving.VERSION, saving.dump(table), now, table.venue, fixture
        )
        log.info("Table %d opened in server %d, channel %d", table_id, place.guild_id, place.channel_id)
        return self._admit(replace(table, id=table_id))

    async def once_open(self, channel_id: int) -> LiveTable | None:
        """Return a channel's table, first waiting for any table that is being opened there."""
        while channel_id in self._opening:
            await self._opened.wait()
        return self.in_channel(channel_id)

    async def restore(self, serves: Callable[[int], bool]) -> None:
        """Restore the saved open tables of the servers for which `serves` returns true."""
        for saved in await self._store.matches.unfinished():
            if not serves(saved.guild_id):
                continue
            try:
                await self._bring_back(saved)
            except saving.UnreadableTable as problem:
                await self._set_aside(saved, problem)
        log.info("Open tables brought back: %d", len(self._tables))

    async def _set_aside(self, saved: SavedTable, problem: saving.UnreadableTable) -> None:
        log.error("Table %d is set aside: %s", saved.id, problem)
        if saved.is_open:
            await self._store.matches.set_aside(saved.id)
        else:
            await self._store.matches.mark_announced(saved.id)
        self._tell(lambda subscriber: subscriber.table_lost(saved))

    async def _bring_back(self, saved: SavedTable) -> None:
        table = loaded = await saving.load(saved, self._store)
        if table.phase is Phase.CLOSED:
            self._announce_opened(LiveTable(table, self._services))
            return
        if table.phase is Phase.PLAYING and table.round is None:
            log.warning("Table %d held a move that the rules now refuse; dealing again", saved.id)
            table = rounds.deal(table, self.rng)
        now = self._services.now()
        table = waits.timed(loaded, timed_matches.resumed(table, now), now)
        if table is not loaded:
            await self._store.matches.save(saving.save_of(loaded, table, now))
        self._admit(table)

    async def finished(self, guild_id: int, table_id: int) -> Table:
        """Load a closed table from the database."""
        if saved := await self._store.matches.closed(guild_id, table_id):
            with suppress(saving.UnreadableTable):
                return await saving.load(saved, self._store)
        raise Refusal(Reason.TABLE_CLOSED)

    async def update_preferences(self, user_id: int, preferences: Preferences) -> None:
        """Apply a user's new preferences at every table at which they sit."""

        def update(table: Table) -> Table:
            player = table.known(table.person_id(user_id))
            if player is None or player.person is None:
                return table
            return table.with_person(replace(player.person, preferences=preferences))

        await self._wherever_seated(user_id, update)

    async def update_person(self, person: Person) -> None:
        assert person.user_id is not None
        await self._wherever_seated(person.user_id, lambda table: table.with_person(person))

    async def forget(self, user_id: int) -> None:
        try:
            await self.practice.forget(user_id)
        finally:
            await self._wherever_seated(user_id, lambda t: stopping.forget(t, t.person_id(user_id)))

    async def throughout(self, guild_id: int, action: Action) -> None:
        await _act_at((live for live in self if live.table.guild_id == guild_id), action)

    async def _wherever_seated(self, user_id: int, action: Action) -> None:
        await _act_at((live for live in (*self, *self.practice) if live.table.person_id(user_id)), action)

    def _admit(self, table: Table) -> LiveTable:
        live = self._tables[table.id] = self._in_channel[table.channel_id] = LiveTable(table, self._services)
        self._announce_opened(live)
        return live

    def _announce_opened(self, live: LiveTable) -> None:
        self._tell(lambda subscriber: subscriber.table_opened(live))

    def _changed(self, live: LiveTable, before: Table) -> None:
        table = live.table
        if closed := table.phase is Phase.CLOSED:
            if table.venue is Venue.PRIVATE:
                self.practice.release(live)
            else:
                del self._tables[table.id], self._in_channel[table.channel_id]
            log.info("Table %d closed: %s", table.id, table.ending)
        self._tell(lambda subscriber: subscriber.table_changed(live))
        if table.match.rounds_played > before.match.rounds_played:
            self._tell(lambda subscriber: subscriber.round_finished(live))
        if closed:
            self._tell(lambda subscriber: subscriber.match_closed(live))

    def _tell(self, event: Callable[[TableSubscriber], None]) -> None:
        for subscriber in self._subscribers:
            try:
                event(subscriber)
            except Exception:  # The change is already saved, so the other subscribers must still hear of it.
                log.exception("%s failed at a table's event", type(subscriber).__name__)


async def _act_at(tables: Iterable[LiveTable], action: Action) -> None:
    for live in tables:
        with suppress(Refusal):  # The table may have closed in the meantime.
            await live.act(action)


def _counts_against(person: Person, table: Table) -> bool:
    """Return whether a table counts towards this person's limit of open tables.

    It does if they opened it, unless they have left and others still play there.
    """
    members = [player.person.id for player in table.members if player.person]
    return table.opener == person.id and (person.id in members or not members)


def _close_for_new_table(table: Table) -> Table:
    if not waits.can_be_replaced(table):
        raise Refusal(Reason.CHANNEL_TAKEN)
    return stopping.abandon(table, Ending.REPLACED)
