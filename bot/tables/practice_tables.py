"""This module runs practice tables. Each is kept in the database, and is in memory only while in use."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import TypeAlias
from weakref import WeakValueDictionary

from bot.db.database import StorageError
from bot.people.people import Person
from bot.refusals import Reason, Refusal
from bot.runtime.workers import SearchPool
from bot.tables import completions, heavy_work, lobby, practice, rounds, saving, turns
from bot.tables.live_table import LiveTable, TableServices
from bot.tables.practice_store import Owner, Practice, TableStores
from bot.tables.states import Ending, Phase, Policy, Source
from bot.tables.store import Place, Save
from bot.tables.table import Table
from engine.moves import PASS, Move
from engine.players.levels import COMPUTERS
from engine.views import SeatView, seat_view

log = logging.getLogger(__name__)


Reply: TypeAlias = Callable[[Table, SeatView], Awaitable[Move | None]]
"""A reply function chooses a computer's move.

Out of turn, None means no move. On the computer's turn, None means that it should move without searching.
"""

THINKING_SECONDS = 4
"""Once computers have spent this long answering one press, experts stop searching until the next press."""


def usual_reply(search_pool: SearchPool, rng: Random) -> Reply:
    """Return a function that chooses the computers' moves in answer to one press, within one time budget."""
    until = time.monotonic() + THINKING_SECONDS

    async def reply(table: Table, view: SeatView) -> Move | None:
        if not view.to_act:
            return completions.by_computer(table, view)
        level = table.at_seat(view.seat).level
        if not COMPUTERS[level].searches or turns.only_computers_left(table) or time.monotonic() > until:
            return None
        try:
            return await search_pool.think(level, view, rng.getrandbits(64))
        except Exception as error:
            # Only the error's type is logged, since its text could name cards.
            log.error("A computer at table %d could not think (%s)", table.id, type(error).__name__)
            return None

    return reply


async def replied(table: Table, reply: Reply) -> Table:
    """Make the computers' moves until the player has something to decide or the round is over."""
    while table.phase is Phase.PLAYING and (after := await _next_move(table, reply)):
        table = after
        # This lets other tables run, since a round among many computers takes a while.
        await asyncio.sleep(0)
    return table


async def _next_move(table: Table, reply: Reply) -> Table | None:
    if practice.offers_completion(table):
        return None
    round_, own = turns.running(table), practice.own_seat(table)
    for seat in completions.able_seats(round_.position):
        move = None if seat == own else await reply(table, seat_view(round_, seat))
        if move and completions.is_open(round_, seat, move):
            return turns.make_move(table, seat, move, Source.COMPUTER)
    for seat in round_.position.to_act():
        if seat != own:
            thought = await reply(table, turns.computer_view(table, seat))
            return await heavy_work.run(partial(turns.computer_move, table, seat, thought))
    return (
        turns.make_move(table, own, PASS, Source.PLAYER) if turns.passes_automatically(table, own) else None
    )


IDLE_SECONDS = 10 * 60
"""A practice table stays in memory for this long after its last use."""
_TOUCH_SECONDS = 60
"""The time of a table's last use is written to the database at most this often."""


class PracticeTable(LiveTable):
    """A practice table has no timers.

    It changes only when its player presses something, and that press is saved together with all the
    computers' replies.
    """

    def __init__(
        self, table: Table, services: TableServices, store: Practice, given_replies: Mapping[Policy, Reply]
    ) -> None:
        super().__init__(table, services)
        self.touched_at = 0.0
        self._store = store
        self._given_replies = given_replies

    async def catch_up(self) -> None:
        """Have the computers make any moves that are due, for example just after the deal."""
        with suppress(Refusal):
            await self.act(lambda table: table)

    async def _without_waiting(self, before: Table, after: Table) -> Table:
        services = self._services
        if after.phase is Phase.CLOSED:
            return _with_moves_seen(before, after)
        if not after.members:  # The player has been barred from the server.
            return after.closed(Ending.STOPPED)
        if after.phase is Phase.BETWEEN and rounds.all_ready(after):
            after = rounds.deal(after, services.rng)
        else:
            after = _with_moves_seen(before, after)
        reply = self._given_replies.get(after.policy)
        return await replied(after, reply or usual_reply(services.search_pool, services.rng))

    async def _save(self, save: Save) -> None:
        await self._store.save(save, _rung_at_stake(self.table))

    def _set_timers(self) -> None:
        pass


class StillOpen(Exception):
    """This is raised when opening a practice table would close another without its player's agreement."""

    def __init__(self, live: PracticeTable) -> None:
        self.live = live


def _rung_at_stake(table: Table) -> int:
    return table.practice.rung if table.policy is Policy.LADDER else 0


def _with_moves_seen(before: Table, after: Table) -> Table:
    """Mark the moves made before this press as seen, so that the screen reports only the later ones."""
    if (len(before.sources), before.practice.declined) == (len(after.sources), after.practice.declined):
        return after
    return after.with_practice(moves_seen=len(before.sources))


class PracticeTables:
    def __init__(
        self, store: TableStores, services: TableServices, opened: Callable[[LiveTable], None]
    ) -> None:
        self.replies: dict[Policy, Reply] = {}
        """This maps a policy to the function that replaces `usual_reply` for its computers."""
        self._store = store
        self._services = services
        self._opened = opened
        self._tables: WeakValueDictionary[int, PracticeTable] = WeakValueDictionary()
        """A weak reference finds a table that a press still holds, so that it is not loaded twice."""
        self._reading = asyncio.Lock()
        self._opening: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """Each person has a lock, so that they open one table at a time."""

    def __iter__(self) -> Iterator[PracticeTable]:
        """Iterate over the practice tables that are in memory."""
        return iter(list(self._tables.values()))

    async def open(
        self,
        place: Place,
        person: Person,
        setup: lobby.Setup,
        given: practice.Given | None = None,
        *,
        resume: bool = False,
        replacing: int = 0,
    ) -> PracticeTable:
        """Deal a table. A person holds one open table of each policy.

        If they hold one already, `resume` gives it back, and `replacing` with its id closes it. Otherwise
        this raises `StillOpen`. A tag that they have used gives its table back, or is refused once that has
        closed.
        """
        table = practice.new_table(place.guild_id, place.channel_id, person, setup, given, self._services.rng)
        async with self._opening.setdefault(person.id, asyncio.Lock()):
            existing = await self._existing(table, person, resume, replacing)
            live = existing or await self._create(place, table, person)
        await live.catch_up()
        return live

    async def wake(self, table_id: int) -> PracticeTable | None:
        """Return an open practice table, loading it from the database if need be."""
        live = await self._find(table_id)
        return live if live and live.table.phase is not Phase.CLOSED else None

    async def use(self, guild_id: int, user_id: int, table_id: int) -> PracticeTable | None:
        """Return a member's own practice table, open or closed, and record that it was used."""
        live, now = await self._find(table_id), self._services.now()
        if live is None or live.table.guild_id != guild_id or not live.table.person_id(user_id):
            return None
        if now - live.touched_at > _TOUCH_SECONDS:
            live.touched_at = now
            with suppress(StorageError):  # The table can still be shown if this write fails.
                await self._store.practice.touch(table_id, now)
        return live

    async def open_of(self, guild_id: int, user_id: int) -> list[PracticeTable]:
        """Return a member's open practice tables, the most recently used first."""
        woken = [await self.wake(row.id) for row in await self._store.practice.open_of(guild_id, user_id)]
        return list(filter(None, woken))

    async def forget(self, user_id: int) -> None:
        """Drop a user's practice tables. Call this after the user has been forgotten in the database."""
        async with self._reading:
            for live in self:
                if live.table.person_id(user_id):
                    del self._tables[live.table.id]
                    self.release(live)
        await self.sweep()

    async def sweep(self) -> None:
        await self._store.practice.sweep(self._services.now())

    def release(self, live: LiveTable) -> None:
        """Stop holding a table in memory."""
        self._services.scheduler.cancel(("idle practice table", live.table.id))

    async def _existing(
        self, new: Table, person: Person, resume: bool, replacing: int
    ) -> PracticeTable | None:
        if new.practice.tag:
            row = await self._store.practice.tagged(person.id, new.practice.tag)
            live = await self.wake(row.id) if row else None
            if row and not live:
                raise Refusal(Reason.ALREADY_PLAYED)
            return live
        for live in await self.open_of(new.guild_id, person.user_id or 0):
            if live.table.policy is new.policy:
                # A second tap on Rematch must not throw away what the first one dealt.
                if resume or (new.rematch_of and new.rematch_of == live.table.rematch_of):
                    return live
                if live.table.id != replacing and not practice.can_be_opened_again(live.table):
                    raise StillOpen(live)
                with suppress(Refusal):
                    await live.act(lambda table: table.closed(Ending.REPLACED))
        return None

    async def _create(self, place: Place, table: Table, person: Person) -> PracticeTable:
        now, owner = self._services.now(), Owner(person.id, table.policy, table.practice.tag)
        table = replace(table, waiting_since=now)
        async with self._reading:
            table_id = await self._store.practice.create(
                place, owner, saving.VERSION, saving.dump(table), now, _rung_at_stake(table)
            )
            live = self._admit(replace(table, id=table_id))
        live.touched_at = now
        log.info("Practice table %d opened in server %d", table_id, place.guild_id)
        self._opened(live)
        return live

    async def _find(self, table_id: int) -> PracticeTable | None:
        if (live := self._tables.get(table_id)) is None:
            async with self._reading:
                live = self._tables.get(table_id) or await self._read(table_id)
        if live:
            self._hold(live)
        return live

    async def _read(self, table_id: int) -> PracticeTable | None:
        if (saved := await self._store.matches.private(table_id)) is None:
            return None
        try:
            table = loaded = await saving.load(saved, self._store)
        except saving.UnreadableTable as problem:
            log.error("Practice table %d is set aside: %s", table_id, problem)
            await self._store.matches.set_aside(table_id)
            return None
        if table.phase is Phase.PLAYING and table.round is None:
            log.warning("Practice table %d held a move that the rules now refuse; dealing again", table_id)
            table = rounds.deal(table, self._services.rng)
            await self._store.practice.save(saving.save_of(loaded, table, self._services.now()))
        return self._admit(table)

    def _admit(self, table: Table) -> PracticeTable:
        live = self._tables[table.id] = PracticeTable(
            table, self._services, self._store.practice, self.replies
        )
        self._hold(live)
        return live

    def _hold(self, live: PracticeTable) -> None:
        """Keep an open table in memory for a while, by scheduling a job that refers to it."""

        async def let_go() -> None:
            self.release(live)

        self.release(live)
        if live.table.phase is not Phase.CLOSED:
            key = "idle practice table", live.table.id
            self._services.scheduler.at(self._services.now() + IDLE_SECONDS, key, let_go)
