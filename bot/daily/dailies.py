"""This module runs the daily deal: it deals each server's day, seats people and records their results.

A try is a practice table, tagged with its day. Its result is taken from the table's saved rounds when the
table closes, or at the next start if the process was killed in between.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

from bot.boards.played_rounds import PlayedRound, PlayedRounds
from bot.daily.computer_replies import RIVALS, SEAT, Replies
from bot.daily.days import DailyDays
from bot.daily.dealing import DayRules, deal_for, rules_for
from bot.daily.entries import DailyEntries
from bot.daily.outages import Outages
from bot.daily.par import ParPlayer
from bot.daily.scores import DEALS_A_DAY, DealtDay, Entry
from bot.db.database import Database
from bot.people.people import Person
from bot.refusals import Reason, Refusal
from bot.runtime.scheduler import Scheduler
from bot.runtime.workers import SearchPool
from bot.servers.calendar import Day
from bot.servers.settings import DecreeRights, ServerSettings
from bot.tables.events import TableSubscriber
from bot.tables.live_table import LiveTable
from bot.tables.lobby import Setup
from bot.tables.practice import Given
from bot.tables.practice_store import TableStores
from bot.tables.registry import TableRegistry
from bot.tables.states import Ending, Policy
from bot.tables.store import Place
from bot.tables.table import Table
from bot.tables.turns import running
from engine.moves import Move
from engine.records import Record, record_of
from engine.round import start
from engine.views import SeatView


def day_of(table: Table) -> int:
    return date.fromisoformat(table.practice.tag).toordinal()


def _tag(day: int) -> str:
    return date.fromordinal(day).isoformat()


class Dailies(TableSubscriber):
    def __init__(
        self,
        database: Database,
        registry: TableRegistry,
        pool: SearchPool,
        par_player: ParPlayer,
        scheduler: Scheduler,
        serves: Callable[[int], bool],
    ) -> None:
        self.now = scheduler.now
        self.days, self.tries, self.outages = DailyDays(database), DailyEntries(database), Outages(database)
        self._practice, self._played_rounds = TableStores(database).practice, PlayedRounds(database)
        self._registry, self._par_player, self._scheduler = registry, par_player, scheduler
        self._pool, self._serves = pool, serves
        self._dealing = asyncio.Lock()
        registry.subscribe(self)
        registry.practice.replies[Policy.DAILY] = self._reply

    async def restore(self) -> None:
        for guild_id, number in await self.days.without_par():
            if self._serves(guild_id):
                self._par_player.begin(guild_id, number)
        for guild_id, day in await self.days.still_open():
            if self._serves(guild_id):
                self._close_in_time(guild_id, day, self.now())

    async def today(self, guild_id: int, settings: ServerSettings) -> Day:
        return await self.days.today(guild_id, settings.turn_of_day, self.now())

    async def rules(self, guild_id: int, settings: ServerSettings, day: int) -> DayRules:
        """Return the rules of a day's deals.

        Once anyone has begun that day, changed settings do not affect it.
        """
        dealt = await self.days.find(guild_id, day)
        return _rules_of(dealt) if dealt else rules_for(settings, day)

    async def seat(self, place: Place, person: Person, settings: ServerSettings, day: Day) -> LiveTable:
        """Return a person's table for a day's deals: a new one, or the one that they have already begun."""
        dealt = await self._dealt(place.guild_id, settings, day)
        self._close_in_time(place.guild_id, day, day.closes_at)
        if not await self.tries.enter(place.guild_id, day.number, person.id, person.user_id or 0):
            raise Refusal(Reason.ALREADY_PLAYED)
        rules = _rules_of(dealt)
        setup = Setup(*rules, settings.turn_seconds, DecreeRights(), (RIVALS,), policy=Policy.DAILY)
        rounds = tuple(Record.model_validate(deal).round() for deal in dealt.deals)
        if not dealt.par:
            self._par_player.begin(place.guild_id, day.number)
        return await self._registry.practice.open(place, person, setup, Given(rounds, SEAT, _tag(day.number)))

    async def entries(self, guild_id: int, person_id: int) -> list[Entry]:
        """Return a person's daily entries, oldest first, after ending any whose table has just closed."""
        entries = await self.tries.of(person_id)
        ended = [await self._end(guild_id, person_id, entry.day) for entry in entries if not entry.ended]
        return await self.tries.of(person_id) if any(ended) else entries

    async def rounds(self, person_id: int, day: int) -> list[PlayedRound]:
        """Return the deals that a person finished on a day, if their table is still stored."""
        table = await self._practice.tagged(person_id, _tag(day))
        return await self._played_rounds.at_practice_table(table.id) if table else []

    def match_closed(self, live: LiveTable) -> None:
        table = live.table
        if table.policy is Policy.DAILY and (person := table.at_seat(SEAT).person):

            async def end() -> None:
                await self._end(table.guild_id, person.id, day_of(table))

            self._scheduler.soon(("end of a daily try", table.id), end)

    async def _reply(self, table: Table, view: SeatView) -> Move | None:
        return await Replies(self.days, table.guild_id, day_of(table)).to(running(table), view.seat)

    async def _dealt(self, guild_id: int, settings: ServerSettings, day: Day) -> DealtDay:
        while not (dealt := await self.days.find(guild_id, day.number)):
            # Days are dealt one at a time, so that live moves wait behind one deal at most.
            async with self._dealing:
                if not await self.days.find(guild_id, day.number):
                    await self._deal(guild_id, rules_for(settings, day.number), day)
        return dealt

    async def _deal(self, guild_id: int, rules: DayRules, day: Day) -> None:
        secret = await self.days.secret(guild_id, day, self._registry.rng.randbytes(32).hex())
        choose = partial(deal_for, secret, guild_id, day.number, rules.options)
        deals = [await self._pool.run(partial(choose, number)) for number in range(DEALS_A_DAY)]
        records = tuple(record_of(start(deal)) for deal in deals)
        await self.days.add(DealtDay(guild_id, day, rules.preset, rules.rules_name, records))

    async def _end(self, guild_id: int, person_id: int, day: int, out_of_time: bool = False) -> bool:
        """Record an entry's result if its table has closed.

        A deal that was seen but not finished counts as last.
        """
        table = await self._practice.tagged(person_id, _tag(day))
        if not out_of_time and (table is None or table.is_open):
            return False
        if table and table.is_open and (live := await self._registry.practice.wake(table.id)):
            with suppress(Refusal):
                await live.act(lambda table: table.closed(Ending.EXPIRED))
        places, seen = [played.place for played in await self.rounds(person_id, day)], 0
        if table and len(places) < DEALS_A_DAY:
            with suppress(Refusal):  # A table that cannot be read is not held against its player.
                seen = (await self._registry.finished(guild_id, table.id)).round_number
        await self.tries.end(person_id, day, places, seen > len(places), self.now())
        return True

    def _close_in_time(self, guild_id: int, day: Day, first_look: float) -> None:
        """Schedule a day to close when its time is up.

        A first check at `first_look` ends any entry that was left open when the process was killed.
        """

        async def close() -> float | None:
            due = day.closes_at <= self.now()
            for person_id in await self.tries.unended(guild_id, day.number):
                await self._end(guild_id, person_id, day.number, out_of_time=due)
            if not due:
                return day.closes_at
            await self.days.close(guild_id, day.number)
            return None

        self._scheduler.at(first_look, ("close of a daily deal", guild_id, day.number), close)


def _rules_of(dealt: DealtDay) -> DayRules:
    return DayRules(dealt.preset, dealt.rules_name, Record.model_validate(dealt.deals[0]).deal().options)
