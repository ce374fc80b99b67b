"""Keeps a tournament's tables in line with its fixtures.

Each step is chosen afresh from what is saved, so a start after a kill is no different from any other change.
"""

import logging
from collections.abc import Callable
from contextlib import suppress

from bot.storage.database import StorageError
from bot.storage.matches import FixtureKey, Place
from bot.tables import tournament_play
from bot.tables.live_table import RETRY_SECONDS, LiveTable
from bot.tables.refusals import Refusal
from bot.tables.states import Ending
from bot.timers import Timer
from bot.tournaments import actions, schedule
from bot.tournaments.events import NoPlace, Places
from bot.tournaments.live_tournament import Action, LiveTournament, TournamentServices, key_of
from bot.tournaments.matches import outcomes_of, setup_of
from bot.tournaments.states import Cancellation, Status, Trouble
from bot.tournaments.tournament import Tournament

log = logging.getLogger(__name__)

ASK_AGAIN_SECONDS = 30


class FixtureTables:
    def __init__(
        self, live: LiveTournament, services: TournamentServices, places: Callable[[], Places | None]
    ) -> None:
        self._live, self._services, self._places = live, services, places
        self._registry = services.registry
        self._busy: set[int] = set()
        self._outdated: set[int] = set()
        self._retries: dict[int, Timer] = {}

    def wake(self) -> None:
        """One task a table number, so that a replay never overtakes the table that it replaces."""
        tournament = self._live.tournament
        unfinished = {n for n, f in enumerate(tournament.fixtures) if not f.outcomes and tournament.in_stage}
        running = {
            key.number for key, table_id in self._live.table_ids.items() if self._registry.get(table_id)
        }
        for number in sorted(unfinished | running | self._busy):
            self._outdated.add(number)
            if number not in self._busy:
                self._busy.add(number)
                self._services.background.run(self._keep_up(number))

    def stop_timers(self) -> None:
        for timer in self._retries.values():
            timer.cancel()

    async def _keep_up(self, number: int) -> None:
        try:
            while number in self._outdated:
                self._outdated.discard(number)
                await self._step(number)
        except Exception as error:
            told = "Tournament %d could not move table %d on: %r"
            log.error(
                told,
                self._live.tournament.id,
                number + 1,
                error,
                exc_info=not isinstance(error, StorageError),
            )
            self._retry(number, RETRY_SECONDS)
        finally:
            self._busy.discard(number)

    def _retry(self, number: int, seconds: float) -> None:
        self._retries.setdefault(number, Timer()).set(seconds, self.wake)

    async def _step(self, number: int) -> None:
        for key, table_id in list(self._live.table_ids.items()):
            if (
                key.number == number
                and (struck_out := self._registry.get(table_id))
                and not self._is_due(key)
            ):
                with suppress(Refusal):
                    await struck_out.act(tournament_play.stop)
        tournament = self._live.tournament
        if number >= len(tournament.fixtures) or not self._is_due(key := key_of(tournament, number)):
            return
        if table := self._live.table(number):
            await self._direct(table, number)
        elif key in self._live.table_ids:
            await self._take_result(key)
        elif not tournament.paused:
            await self._prepare(key)

    def _is_due(self, key: FixtureKey) -> bool:
        """Whether the tournament still wants this fixture's result."""
        tournament = self._live.tournament
        if not tournament.in_stage or key.stage != tournament.stage:
            return False
        return key == key_of(tournament, key.number) and not tournament.fixtures[key.number].outcomes

    async def _apply(self, key: FixtureKey, action: Action) -> None:
        await self._live.apply(
            lambda tournament, now: action(tournament, now) if self._is_due(key) else tournament
        )

    async def _direct(self, live: LiveTable, number: int) -> None:
        tournament = self._live.tournament
        barred = actions.with_status(tournament, number, Status.DISQUALIFIED)
        with suppress(Refusal):  # It has closed, and that wakes this again.
            await live.act(
                lambda table: tournament_play.directed(
                    table,
                    barred,
                    tournament.sittings[number].ready,
                    tournament.paused,
                    tournament.out_of_time,
                )
            )

    async def _take_result(self, key: FixtureKey) -> None:
        table = None
        with suppress(Refusal):
            table = await self._registry.finished(
                self._live.tournament.plan.guild_id, self._live.table_ids[key]
            )
        if table and table.ending is Ending.WON:
            outcomes = outcomes_of(table)
            await self._apply(
                key, lambda tournament, now: actions.record(tournament, key.number, outcomes, now)
            )
        else:
            gone = table is not None and table.ending is Ending.CHANNEL_GONE
            came = [p.person.id for p in table.present if p.person and p.arrived] if table else []
            await self._apply(
                key, lambda tournament, now: actions.table_lost(tournament, key.number, gone, came, now)
            )

    async def _prepare(self, key: FixtureKey) -> None:
        """The next step towards a deal. Saving it wakes this for the one after."""
        tournament, number = self._live.tournament, key.number
        sitting = tournament.sittings[number]
        if tournament.out_of_time or not actions.with_status(tournament, number, Status.IN):
            await self._apply(key, lambda tournament, now: actions.record_unplayed(tournament, number, now))
        elif sitting.place is None:
            await self._find_place(key)
        elif sitting.called:
            await self._open(key, sitting.place)
        elif actions.may_deal(tournament, number, self._services.now()):
            await self._announce(number, dealing=True)
            await self._apply(key, lambda tournament, now: actions.called(tournament, number, now))
        elif not sitting.invited:
            await self._announce(number, dealing=False)
            await self._apply(key, lambda tournament, _: tournament.with_sitting(number, invited=True))

    async def _find_place(self, key: FixtureKey) -> None:
        number, retry = key.number, self._retries.get(key.number)
        trouble = self._live.tournament.sittings[number].trouble
        if trouble is None or retry is None or not retry.pending:
            try:
                if (places := self._places()) is None:
                    raise NoPlace(Trouble.NO_PERMISSION)
                place = await places.make(self._live.view(), number)
            except NoPlace as refused:
                trouble = refused.trouble
                self._retry(number, ASK_AGAIN_SECONDS)
            else:
                await self._apply(
                    key, lambda tournament, _: tournament.with_sitting(number, place=place, trouble=None)
                )
                return

        def make_do(tournament: Tournament, now: float) -> Tournament:
            if trouble is Trouble.CHANNEL_GONE:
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

    async def _open(self, key: FixtureKey, place: Place) -> None:
        tournament, number = self._live.tournament, key.number
        seated = tournament.fixtures[number].people
        people = await self._services.store.people.by_id(seated)
        self._live.people.update(people)
        try:
            if not tournament.sittings[number].trouble and (
                other := self._registry.in_channel(place.channel_id)
            ):
                await other.act(tournament_play.give_up_thread)
            live = await self._registry.open_seated(
                place, [people[person] for person in seated], setup_of(tournament, number), key
            )
        except Refusal:
            # Whatever is there may be there for long, so its thread is not asked for again at once.
            self._retry(number, ASK_AGAIN_SECONDS)
            await self._apply(
                key,
                lambda tournament, _: actions.without_place(tournament, number).with_sitting(
                    number, trouble=Trouble.THREAD_LIMIT
                ),
            )
            return
        self._live.table_ids[key] = live.table.id
        self._live.table_changed(live.table)
        if dropped := actions.with_status(tournament, number, Status.DROPPED):
            await live.act(lambda table: tournament_play.without(table, dropped))
