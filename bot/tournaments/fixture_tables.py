"""This module opens, moves and closes a tournament's tables to match its fixtures.

Each step is chosen afresh from what is saved, so a restart needs no special handling.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Protocol

from bot.people.people import People
from bot.refusals import Reason, Refusal
from bot.servers.store import Servers
from bot.tables import tournament_play
from bot.tables.live_table import LiveTable
from bot.tables.states import Ending
from bot.tables.store import FixtureKey, Place
from bot.tables.table import Table
from bot.tournaments import actions, schedule
from bot.tournaments.bracket import Cancellation, Status
from bot.tournaments.live_tournament import Action, LiveTournament, TournamentServices, key_of
from bot.tournaments.matches import outcomes_of, setup_of
from bot.tournaments.tournament import Tournament
from bot.tournaments.views import TournamentView

log = logging.getLogger(__name__)


class TournamentSubscriber:
    """A subscriber hears of each change to a tournament after it is saved.

    A handler must not block, so it starts a task for anything slow.
    """

    def tournament_changed(self, tournament_id: int) -> None:
        """Handle a tournament that is new, was restored, has changed or has ended.

        One that has ended stays with the director until `Director.mark_announced`, or for one more start.
        """


class Places(Protocol):
    """This is how a tournament makes threads for its tables and calls their players.

    Both methods are called for all of a stage's tables at once, and may be called again after a restart.
    """

    async def make(self, tournament: TournamentView, number: int) -> Place:
        """Make a thread for `tournament.tables[number]`, or raise `Refusal`."""

    async def announce(self, tournament: TournamentView, number: int, dealing: bool) -> None:
        """Mention a table's players in its place: just before the deal, or else to ask when they are ready.

        The table opens whether or not this succeeds.
        """


ASK_AGAIN_SECONDS = 30


class FixtureTables:
    def __init__(
        self, live: LiveTournament, services: TournamentServices, places: Callable[[], Places | None]
    ) -> None:
        self._live, self._services, self._places = live, services, places
        self._registry = services.registry
        self._ask_again_at: dict[int, float] = {}
        """This maps each table that was refused a thread to the time at which it may ask again."""

    def wake(self) -> None:
        """Schedule the next step for each table.

        A table number has one job, so that a replay never overtakes the table that it replaces.
        """
        tournament = self._live.tournament
        unfinished = {n for n, f in enumerate(tournament.fixtures) if not f.outcomes and tournament.in_stage}
        running = {
            key.number for key, table_id in self._live.table_ids.items() if self._registry.get(table_id)
        }
        for number in sorted(unfinished | running):
            job = partial(self._step, number)
            self._services.scheduler.soon(("table of tournament", tournament.id, number), job)

    async def _step(self, number: int) -> float | None:
        for key, table_id in list(self._live.table_ids.items()):
            if key.number == number and (unwanted := self._registry.get(table_id)) and not self._is_due(key):
                called_off = self._live.tournament.cancellation is not None
                with suppress(Refusal):
                    await unwanted.act(tournament_play.call_off if called_off else tournament_play.strike_out)
        tournament = self._live.tournament
        if number >= len(tournament.fixtures) or not self._is_due(key := key_of(tournament, number)):
            return None
        if table := self._live.table(number):
            await self._direct(table, number)
        elif key in self._live.table_ids:
            await self._take_result(key)
        elif not tournament.paused:
            await self._prepare(key)
        again_at = self._ask_again_at.get(number, 0)
        return again_at if again_at > self._services.scheduler.now() else None

    def _ask_later(self, number: int) -> None:
        self._ask_again_at[number] = self._services.scheduler.now() + ASK_AGAIN_SECONDS

    def _is_due(self, key: FixtureKey) -> bool:
        """Return whether the tournament is still waiting for this fixture's result."""
        tournament = self._live.tournament
        if not tournament.in_stage or key.stage != tournament.stage:
            return False
        return key == key_of(tournament, key.number) and not tournament.fixtures[key.number].outcomes

    async def _apply(self, key: FixtureKey, action: Action) -> None:
        await self._live.apply(
            lambda tournament, now: action(tournament, now) if self._is_due(key) else tournament
        )

    async def _direct(self, live: LiveTable, number: int, finish: bool = False) -> None:
        def direct(table: Table) -> Table:
            tournament = self._live.tournament
            out = actions.with_status(tournament, number, Status.DISQUALIFIED)
            conceded, ends = tournament.bracket.conceded, finish or tournament.out_of_time
            return tournament_play.directed(table, out, conceded, tournament.paused, ends)

        with suppress(Refusal):  # If the table has closed, that event schedules this step again.
            await live.act(direct)

    async def _take_result(self, key: FixtureKey) -> None:
        table, number = None, key.number
        with suppress(Refusal):
            table = await self._registry.finished(
                self._live.tournament.plan.guild_id, self._live.table_ids[key]
            )
        if table and table.ending is Ending.WON:
            outcomes = outcomes_of(table)
            await self._apply(key, lambda tournament, now: actions.record(tournament, number, outcomes, now))
        elif table and table.ending is Ending.CHANNEL_GONE and table.round:
            await self._move(key, table)
        else:
            await self._apply(key, lambda tournament, now: actions.table_lost(tournament, number, now))

    async def _move(self, key: FixtureKey, table: Table) -> None:
        """Take the next step towards reopening a table whose thread was deleted."""
        tournament, number = self._live.tournament, key.number
        sitting = tournament.sittings[number]
        if sitting.place and sitting.place.channel_id == table.channel_id:
            await self._apply(key, lambda tournament, _: actions.thread_lost(tournament, number))
        elif tournament.out_of_time or sitting.losses >= actions.MOST_LOSSES:
            nowhere = Place(table.guild_id, table.channel_id, tournament.plan.channel_id)
            live = await self._registry.reopen(nowhere, tournament_play.reopened(table, table.channel_id))
            await self._direct(live, number, finish=True)
        elif sitting.place is None:
            await self._find_place(key)
        elif not sitting.called:
            await self._call(key)
        else:
            await self._open(key, sitting.place, table)

    async def _prepare(self, key: FixtureKey) -> None:
        """Take the next step towards dealing a fixture's table. Saving it schedules the one after."""
        tournament, number = self._live.tournament, key.number
        sitting = tournament.sittings[number]
        if tournament.out_of_time or not actions.with_status(tournament, number, Status.IN):
            await self._apply(key, lambda tournament, now: actions.record_unplayed(tournament, number, now))
        elif sitting.place is None:
            await self._find_place(key)
        elif sitting.called:
            await self._open(key, sitting.place)
        elif actions.may_deal(tournament, number, self._services.scheduler.now()):
            await self._call(key)
        elif not sitting.invited:
            await self._announce(number, dealing=False)
            await self._apply(key, lambda tournament, _: tournament.with_sitting(number, invited=True))

    async def _call(self, key: FixtureKey) -> None:
        await self._announce(key.number, dealing=True)
        await self._apply(key, lambda tournament, now: actions.called(tournament, key.number, now))

    async def _find_place(self, key: FixtureKey) -> None:
        number = key.number
        trouble = self._live.tournament.sittings[number].trouble
        if trouble is None or self._ask_again_at.get(number, 0) <= self._services.scheduler.now() + 1:
            try:
                if (places := self._places()) is None:
                    raise Refusal(Reason.NO_THREAD_PERMISSION)
                place = await places.make(self._live.view(), number)
            except Refusal as refused:
                trouble = refused.reason
                self._ask_later(number)
            else:
                await self._apply(
                    key, lambda tournament, _: tournament.with_sitting(number, place=place, trouble=None)
                )
                return

        def make_do(tournament: Tournament, now: float) -> Tournament:
            if trouble is Reason.CHANNEL_GONE:
                return schedule.cancel(tournament, Cancellation.CHANNEL_GONE, now)
            taken = {live.table.channel_id for live in self._registry if not live.table.paused}
            return actions.borrow_place(tournament, number, trouble, taken)

        await self._apply(key, make_do)

    async def _announce(self, number: int, dealing: bool) -> None:
        try:
            if places := self._places():
                await places.announce(self._live.view(), number, dealing)
        except Exception as error:
            log.warning("Tournament %d could not announce a table: %r", self._live.tournament.id, error)

    async def _open(self, key: FixtureKey, place: Place, moved: Table | None = None) -> None:
        """Deal a fixture's table, or reopen the `moved` table in its new place."""
        tournament, number = self._live.tournament, key.number
        seated = tournament.fixtures[number].people
        people = await People(self._services.database).by_id(seated)
        self._live.people.update(people)
        settings = await Servers(self._services.database).settings(tournament.plan.guild_id)
        try:
            if not tournament.sittings[number].trouble and (
                other := self._registry.in_channel(place.channel_id)
            ):
                await other.act(tournament_play.give_up_thread)
            if moved:
                moved = replace(moved, teasing=settings.teasing)
                live = await self._registry.reopen(place, tournament_play.reopened(moved, place.channel_id))
            else:
                players, setup = [people[person] for person in seated], setup_of(tournament, number, settings)
                live = await self._registry.open_seated(place, players, setup, key)
        except Refusal:
            # The place may be in use for long, so the next request for a thread is delayed.
            self._ask_later(number)
            await self._apply(
                key,
                lambda tournament, _: actions.without_place(tournament, number).with_sitting(
                    number, trouble=Reason.THREAD_LIMIT
                ),
            )
            return
        self._live.table_ids[key] = live.table.id
        self._live.changed()
        ready = tournament.sittings[number].ready
        dropped = actions.with_status(tournament, number, Status.DROPPED)
        await live.act(lambda table: tournament_play.seated(table, ready, dropped))
