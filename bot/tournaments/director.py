"""This module holds all the tournaments of this process, and offers every action on them."""

import asyncio
import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.boards.boards import ALL_TIME, RATING, Boards
from bot.boards.ratings import Skill
from bot.db.database import Database
from bot.moderation.store import Moderation
from bot.people.people import Person
from bot.refusals import Reason, Refusal
from bot.runtime.scheduler import Scheduler
from bot.servers.settings import ServerSettings
from bot.servers.store import Servers
from bot.tables import tournament_play
from bot.tables.events import TableSubscriber
from bot.tables.live_table import LiveTable
from bot.tables.registry import TableRegistry
from bot.tournaments import actions, attendance, readiness, saving, schedule
from bot.tournaments.bracket import Cancellation, Progress
from bot.tournaments.fixture_tables import FixtureTables, Places, TournamentSubscriber
from bot.tournaments.live_tournament import LiveTournament, TournamentServices
from bot.tournaments.schedule import following
from bot.tournaments.store import SavedTournament, Tournaments
from bot.tournaments.tournament import Plan, Posted, Tournament
from bot.tournaments.views import TournamentView

log = logging.getLogger(__name__)

TOURNAMENTS_A_SERVER = 5


class Director(TableSubscriber):
    """The director is the entry point for acting on tournaments.

    Its methods raise `Refusal`, and leave permission checks to the caller.
    """

    def __init__(self, database: Database, registry: TableRegistry, scheduler: Scheduler) -> None:
        self.places: Places | None = None
        """The cog that makes threads sets this."""
        self._store, self._now = Tournaments(database), scheduler.now
        self._boards, self._servers = Boards(database), Servers(database)
        self._moderation = Moderation(database)
        self._services = TournamentServices(database, registry, scheduler, self._changed, self._admit)
        self._subscribers: list[TournamentSubscriber] = []
        self._tournaments: dict[int, LiveTournament] = {}
        self._tables: dict[int, FixtureTables] = {}
        self._past: WeakValueDictionary[int, LiveTournament] = WeakValueDictionary()
        """This holds the ended tournaments that are in use, so that two changes to one of them take turns."""
        self._creating = asyncio.Lock()

    def subscribe(self, subscriber: TournamentSubscriber) -> None:
        self._subscribers.append(subscriber)

    def view(self, tournament_id: int) -> TournamentView | None:
        """Return the view of a tournament that is open, or whose end has yet to be announced."""
        live = self._tournaments.get(tournament_id)
        return live.view() if live else None

    def open_in(self, guild_id: int) -> list[TournamentView]:
        return [live.view() for live in self._open_in(guild_id)]

    async def find(self, guild_id: int, tournament_id: int) -> TournamentView:
        """Return the view of a server's tournament, whether it is open or has ended."""
        return (await self._live(guild_id, tournament_id)).view()

    def require_room(self, guild_id: int) -> None:
        if len(list(self._open_in(guild_id))) >= TOURNAMENTS_A_SERVER:
            raise Refusal(Reason.TOO_MANY_TOURNAMENTS, TOURNAMENTS_A_SERVER)

    async def create(self, plan: Plan) -> TournamentView:
        async with self._creating:
            self.require_room(plan.guild_id)
            tournament = schedule.opened(plan, self._now())
            tournament_id = await self._store.create(saving.save_of(None, tournament))
            return (await self._admit(replace(tournament, id=tournament_id))).view()

    async def sign_up(self, guild_id: int, tournament_id: int, person: Person) -> TournamentView:
        """Enter a person or let them come back, to their own seat if their match is still going."""
        live = await self._live(guild_id, tournament_id)
        rated = await self._boards.standing(guild_id, ALL_TIME, RATING, person.id)
        live.people[person.id] = person

        def enter(tournament: Tournament, now: float) -> Tournament:
            entered = actions.sign_up(tournament, person.id, rated.score if rated else Skill().rating)
            # Whoever is entered already may check in, even if a move has made a clash since.
            for other in self._open_in(guild_id) if entered != tournament else ():
                if other is not live and schedule.clashes(entered, other.tournament, person.id, now):
                    raise Refusal(Reason.CLASH, other.tournament.id)
            return attendance.arrived(entered, person.id, now)

        await live.act(enter)
        # The person may have been barred while they were entering.
        if await self._moderation.bar(guild_id, person.user_id or 0):
            await live.follow_log()
        await live.act_at_table_of(person.id, lambda table: tournament_play.readmit(table, person.id))
        return live.view()

    async def check_in(self, guild_id: int, tournament_id: int, person_id: int) -> TournamentView:
        live = await self._live(guild_id, tournament_id)
        return await live.act(lambda tournament, now: attendance.arrived(tournament, person_id, now))

    async def note_asked(
        self, guild_id: int, tournament_id: int, number: int, people: Collection[int]
    ) -> None:
        """Record that the reminder of the check-in with this number has reached these people."""
        live = await self._live(guild_id, tournament_id)
        await live.apply(lambda tournament, now: attendance.asked(tournament, number, people, now))

    async def caught_out(self, guild_id: int, tournament_id: int, start: float) -> list[Person]:
        """Return the entrants who could miss a start at this time, because they expect a later one."""
        live = await self._live(guild_id, tournament_id)
        return [live.people[each] for each in attendance.caught_out(live.tournament, start, self._now())]

    async def withdraw(self, guild_id: int, tournament_id: int, person_id: int) -> TournamentView:
        """Withdraw a person from a tournament. A computer takes over any match that they are in."""
        live = await self._live(guild_id, tournament_id)
        await live.act(lambda tournament, _: actions.withdraw(tournament, person_id))
        await live.act_at_table_of(person_id, lambda table: tournament_play.without(table, [person_id]))
        return live.view()

    async def ready(self, guild_id: int, tournament_id: int, person_id: int, ready: bool) -> TournamentView:
        """Record whether a person is ready, at a league table that begins when all its players are."""
        live = await self._live(guild_id, tournament_id)
        return await live.act(lambda tournament, now: readiness.set_ready(tournament, person_id, ready, now))

    async def begin(self, guild_id: int, tournament_id: int) -> TournamentView:
        return await (await self._live(guild_id, tournament_id)).act(schedule.begin)

    async def skip_break(self, guild_id: int, tournament_id: int) -> TournamentView:
        return await (await self._live(guild_id, tournament_id)).act(schedule.skip_break)

    async def end_stage(self, guild_id: int, tournament_id: int) -> TournamentView:
        return await (await self._live(guild_id, tournament_id)).act(schedule.end_stage)

    async def pause(self, guild_id: int, tournament_id: int) -> TournamentView:
        return await (await self._live(guild_id, tournament_id)).act(schedule.pause)

    async def resume(self, guild_id: int, tournament_id: int) -> TournamentView:
        return await (await self._live(guild_id, tournament_id)).act(schedule.resume)

    async def extend(self, guild_id: int, tournament_id: int, seconds: float) -> TournamentView:
        """Put off whatever comes next: a scheduled start, a stage's cap or the end of a break."""
        live = await self._live(guild_id, tournament_id)
        return await live.act(lambda tournament, now: schedule.extend(tournament, seconds, now))

    async def follow_log(self, guild_id: int) -> None:
        """Apply the moderation log to every tournament in a server that it may affect, even ended ones."""
        for tournament_id in await self._store.unannounced_in(guild_id):
            with suppress(Refusal):  # A tournament that cannot be read has already been logged.
                live = await self._live(guild_id, tournament_id)
                await live.follow_log()
                if tournament_id not in self._tournaments:
                    self._keep(live)

    async def replay(self, guild_id: int, tournament_id: int, number: int) -> TournamentView:
        """Have a table of the latest stage played again, even if it has ended. `number` counts from 0."""
        live = await self._live(guild_id, tournament_id)
        return await live.act(lambda tournament, now: actions.replay(tournament, number, now))

    async def cancel(
        self, guild_id: int, tournament_id: int, why: Cancellation = Cancellation.ORGANISER
    ) -> TournamentView:
        """Call a tournament off, which also ends any weekly repeat."""
        live = await self._live(guild_id, tournament_id)
        return await live.act(lambda tournament, now: schedule.cancel(tournament, why, now))

    async def replan(self, guild_id: int, tournament_id: int, edit: Callable[[Plan], Plan]) -> TournamentView:
        """Change the plan. Once it has begun, its format and rules stay as they are."""
        live = await self._live(guild_id, tournament_id)
        return await live.act(lambda tournament, _: schedule.replan(tournament, edit(tournament.plan)))

    async def reschedule(
        self, guild_id: int, tournament_id: int, starts_at: float | None, zone: str = ""
    ) -> TournamentView:
        live = await self._live(guild_id, tournament_id)
        return await live.act(lambda tournament, now: schedule.reschedule(tournament, starts_at, zone, now))

    async def move_week(self, guild_id: int, tournament_id: int, starts_at: float) -> TournamentView:
        live = await self._live(guild_id, tournament_id)
        return await live.act(lambda tournament, now: schedule.move_week(tournament, starts_at, now))

    async def skip_week(self, guild_id: int, tournament_id: int) -> TournamentView:
        return await (await self._live(guild_id, tournament_id)).act(schedule.skip_week)

    async def follow_settings(self, guild_id: int, settings: ServerSettings) -> None:
        """Apply a server's changed settings to its tournaments that are still taking sign-ups."""

        def follow(tournament: Tournament, _now: float) -> Tournament:
            if tournament.bracket.progress is not Progress.SIGN_UP:
                return tournament
            return schedule.replan(tournament, following(tournament.plan, settings))

        for live in list(self._open_in(guild_id)):
            await live.apply(follow)

    async def note(self, guild_id: int, tournament_id: int, edit: Callable[[Posted], Posted]) -> None:
        """Save a change to the record of what has been posted in Discord for a tournament."""
        live = await self._live(guild_id, tournament_id)
        await live.act(lambda tournament, _: replace(tournament, posted=edit(tournament.posted)))

    async def mark_announced(self, tournament_id: int) -> None:
        """Record that a tournament's end has been announced, so that it need not stay in memory."""
        await self._store.mark_announced(tournament_id)
        live = self._tournaments.get(tournament_id)
        if live and live.tournament.bracket.over:
            self._past[tournament_id] = self._tournaments.pop(tournament_id)
            del self._tables[tournament_id]

    async def forget(self, user_id: int) -> None:
        """Take a forgotten user's name off every tournament, and withdraw them."""
        for live in [*self._tournaments.values(), *self._past.values()]:
            for person in [person for person in live.people.values() if person.user_id == user_id]:
                live.people[person.id] = Person(person.id, None, "")
                live.changed()
                with suppress(Refusal):
                    await self.withdraw(live.tournament.plan.guild_id, live.tournament.id, person.id)

    async def restore(self, serves: Callable[[int], bool]) -> None:
        """Restore the tournaments of the servers for which `serves` is true.

        Their tables must be restored first.
        """
        for saved in await self._store.unannounced():
            if serves(saved.guild_id) and (tournament := self._read(saved)):
                live = await self._admit(schedule.after_outage(tournament, self._now()))
                await live.follow_log()
                await self.follow_settings(saved.guild_id, await self._servers.settings(saved.guild_id))
                # An ended tournament gets one more try at announcing its end, and not another at every start.
                if tournament.bracket.over:
                    await self._store.mark_announced(saved.id)
        for table in self._services.registry:
            if table.table.tournament.id not in (None, *self._tournaments):
                await table.act(tournament_play.strike_out)

    def table_changed(self, live: LiveTable) -> None:
        if tournament := self._tournaments.get(live.table.tournament.id or 0):
            tournament.table_changed(live.table)

    def _open_in(self, guild_id: int) -> Iterator[LiveTournament]:
        for live in self._tournaments.values():
            if live.tournament.plan.guild_id == guild_id and not live.tournament.bracket.over:
                yield live

    async def _live(self, guild_id: int, tournament_id: int) -> LiveTournament:
        live = self._tournaments.get(tournament_id) or self._past.get(tournament_id)
        if live and live.tournament.plan.guild_id == guild_id:
            return live
        saved = await self._store.find(guild_id, tournament_id)
        if saved and (tournament := self._read(saved)) and tournament.bracket.over:
            return self._past.setdefault(
                tournament_id, await LiveTournament.loaded(tournament, self._services)
            )
        raise Refusal(Reason.NO_SUCH_TOURNAMENT)

    def _read(self, saved: SavedTournament) -> Tournament | None:
        try:
            return saving.load(saved)
        except saving.UnreadableTournament as problem:
            log.error("Tournament %d is set aside: %s", saved.id, problem)
            return None

    async def _admit(self, tournament: Tournament) -> LiveTournament:
        live = await LiveTournament.loaded(tournament, self._services)
        self._keep(live)
        return live

    def _keep(self, live: LiveTournament) -> None:
        self._tournaments[live.tournament.id] = live
        self._tables[live.tournament.id] = FixtureTables(live, self._services, lambda: self.places)
        live.changed()

    def _changed(self, live: LiveTournament) -> None:
        if tables := self._tables.get(live.tournament.id):
            tables.wake()
        for subscriber in self._subscribers:
            try:
                subscriber.tournament_changed(live.tournament.id)
            except Exception:  # The change is saved, so the others must still hear of it.
                log.exception("%s failed at a tournament's event", type(subscriber).__name__)
