"""This module runs one tournament and its clock.

Actions are applied one at a time, and each is saved before it is announced.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self, TypeAlias

from bot.db.database import Database
from bot.moderation.store import Moderation
from bot.people.people import People, Person
from bot.refusals import Refusal
from bot.runtime.scheduler import Scheduler
from bot.servers.store import Servers
from bot.tables import live_table
from bot.tables.live_table import LiveTable
from bot.tables.registry import TableRegistry
from bot.tables.states import Phase
from bot.tables.store import FixtureKey
from bot.tables.table import Table
from bot.tournaments import attendance, entries, readiness, saving, schedule
from bot.tournaments.store import Tournaments
from bot.tournaments.tournament import Tournament
from bot.tournaments.view_builders import tournament_view
from bot.tournaments.views import TournamentView

Action: TypeAlias = Callable[[Tournament, float], Tournament]
"""An action takes a tournament and the current time, and returns the changed tournament."""


@dataclass(frozen=True)
class TournamentServices:
    """These are the services that all tournaments share."""

    database: Database
    registry: TableRegistry
    scheduler: Scheduler
    announce: Callable[["LiveTournament"], None]
    admit: Callable[[Tournament], Awaitable[object]]
    """This is called with a weekly tournament's successor, once that has been saved."""


def key_of(tournament: Tournament, number: int) -> FixtureKey:
    return FixtureKey(tournament.id, tournament.stage, number, tournament.fixtures[number].replays)


class LiveTournament:
    def __init__(
        self,
        tournament: Tournament,
        people: dict[int, Person],
        table_ids: dict[FixtureKey, int],
        services: TournamentServices,
    ) -> None:
        self.tournament = tournament
        self.people = people
        self.table_ids = table_ids
        """This maps each fixture to the id of the table that was opened for it."""
        self._services = services
        self._one_at_a_time = asyncio.Lock()
        self._reading_log = asyncio.Lock()
        self._view: TournamentView | None = None
        self._rounds: dict[int, tuple[int, bool]] = {}
        self._set_clock()

    @classmethod
    async def loaded(cls, tournament: Tournament, services: TournamentServices) -> Self:
        ids = [entrant.person_id for entrant in tournament.bracket.entrants]
        people = await People(services.database).by_id(ids)
        return cls(tournament, people, await Tournaments(services.database).tables(tournament.id), services)

    def view(self) -> TournamentView:
        if self._view is None:
            numbers = range(len(self.tournament.fixtures))
            tables = {number: live.table for number in numbers if (live := self.table(number))}
            match_ids = [self.table_ids.get(key_of(self.tournament, number)) for number in numbers]
            self._view = tournament_view(self.tournament, self.people, tables, match_ids)
        return self._view

    def table(self, number: int) -> LiveTable | None:
        """Return the open table of a fixture in the latest stage, if it has one."""
        return self._services.registry.get(self.table_ids.get(key_of(self.tournament, number), 0))

    async def act(self, action: Action) -> TournamentView:
        await self.apply(action)
        return self.view()

    async def apply(self, action: Action) -> None:
        """Apply, save and announce an action. If it is refused or cannot be saved, nothing changes."""
        async with self._one_at_a_time:
            before, now = self.tournament, self._services.scheduler.now()
            after = action(before, now)
            if after == before:
                return
            database, following = self._services.database, None
            if after.bracket.over and not before.bracket.over:
                following = schedule.next_week(
                    after, await Servers(database).settings(after.plan.guild_id), now
                )
            save = saving.save_of(before, after)._replace(struck_out=self._struck_out(before, after))
            following_id = await Tournaments(database).save(
                save, saving.save_of(None, following) if following else None
            )
            self.tournament = after
            self._set_clock()
            self.changed()
        if following and following_id:
            await self._services.admit(replace(following, id=following_id))

    async def follow_log(self) -> None:
        """Apply the moderation log's disqualifications, bars and voids, and note who has given up winning."""
        async with self._reading_log:
            at = self.tournament.ended_at or self._services.scheduler.now()
            rulings = await Moderation(self._services.database).rulings(self.tournament.id, at)
            await self.apply(
                lambda tournament, _: replace(
                    tournament, bracket=entries.with_rulings(tournament.bracket, rulings)
                )
            )

    async def act_at_table_of(self, person_id: int, action: live_table.Action) -> None:
        stages = self.tournament.bracket.stages
        number = stages[-1].fixture_of(person_id) if stages else None
        if number is not None and (live := self.table(number)):
            with suppress(Refusal):  # The table may have closed in the meantime.
                await live.act(action)

    def table_changed(self, table: Table) -> None:
        """Refresh the tournament if a table began a round or closed, which is all that it shows of them."""
        progress = table.round_number, table.phase is Phase.CLOSED
        if self._rounds.get(table.id) != progress:
            self._rounds[table.id] = progress
            self.changed()

    def changed(self) -> None:
        self._view = None
        self._services.announce(self)

    def _struck_out(self, before: Tournament, after: Tournament) -> tuple[int, ...]:
        """Return the ids of the matches that a change annuls, because they are to be played again."""
        if before.stage != after.stage:
            return ()
        keys = (
            key_of(before, n) for n in range(len(before.fixtures)) if key_of(before, n) != key_of(after, n)
        )
        return tuple(self.table_ids[key] for key in keys if key in self.table_ids)

    def _set_clock(self) -> None:
        key = "clock of tournament", self.tournament.id
        alarms = (schedule.alarm, attendance.alarm, readiness.next_lapse)
        if due := [at for alarm in alarms if (at := alarm(self.tournament))]:
            self._services.scheduler.at(min(due), key, self._time_up)
        else:
            self._services.scheduler.cancel(key)

    async def _time_up(self) -> None:
        def time_up(tournament: Tournament, now: float) -> Tournament:
            tournament, alarm = readiness.without_lapsed(tournament, now), schedule.alarm(tournament)
            if alarm is None or now < alarm:
                return attendance.time_up(tournament, now)
            tables = filter(None, map(self.table, range(len(tournament.fixtures))))
            return schedule.time_up(
                tournament, now, shut_out=any(live.view().lacking is not None for live in tables)
            )

        await self.apply(time_up)
        self._set_clock()
