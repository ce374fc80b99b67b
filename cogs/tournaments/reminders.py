"""This module tells a tournament's entrants to check in or to play, and that it has moved or is off."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeAlias

from bot.durations import DAY
from bot.refusals import Refusal
from bot.text.render_options import RenderOptions
from bot.tournaments import timing
from bot.tournaments.bracket import Cancellation, Progress, Status
from bot.tournaments.views import EntrantView, FixtureView, Next, TableState, TournamentView
from cogs.core.cog import Services
from cogs.core.components import Screen
from cogs.delivery.outbox import Notice
from cogs.tournaments import notices
from cogs.tournaments.notices import Audience
from cogs.tournaments.threads import is_open_to_all

_MENTIONS_A_MESSAGE = 64
"""This many leave room for the longest name, and the largest field takes four messages."""

_Draw: TypeAlias = Callable[[Audience, RenderOptions], Screen]


class Announcement(NamedTuple):
    name: str
    """The name is unique within the tournament, and is passed to `send`."""
    send: Callable[[str], Awaitable[None]]
    delay: float = 0


class Reminders:
    """Each notice is drawn from the newest view at each try, so a late one never tells an old story."""

    def __init__(self, services: Services, view: Callable[[], TournamentView]) -> None:
        self._services, self._view = services, view

    def wanted(self) -> Iterator[Announcement]:
        view = self._view()
        if view.checking_in:
            yield Announcement(f"check-in {view.check_ins}", self._check_in)
        if view.progress is Progress.SIGN_UP and view.moves.told:
            yield Announcement(f"move {view.moves.told}", self._moved)
        if view.progress is Progress.CANCELLED:
            yield Announcement("called off", self._called_off)
        if view.plan.is_league and view.next is Next.STAGE_ENDS and view.next_at:
            delay = view.next_at - timing.reminder_seconds(view.plan) - self._services.scheduler.now()
            for table in view.tables:
                if table.state in (TableState.AWAITING_READY, TableState.PLAYING):
                    # The name has the stage's end, so that the reminder follows an extension.
                    name = f"unplayed {view.stage} {table.number} by {view.next_at}"
                    yield Announcement(name, partial(self._unplayed, table.number), delay)

    async def _check_in(self, name: str) -> None:
        services, view = self._services, self._view()
        guild_id = view.plan.guild_id

        def is_open() -> bool:
            return self._view().checking_in and self._view().check_ins == view.check_ins

        awaited = (entrant for entrant in view.standings if not entrant.attendance.checked_in)
        notice = self._notice(name, awaited, partial(notices.check_in_screen, view), is_open)
        try:
            await services.outbox.tell(notice)
        finally:
            # Only those whom the reminder has reached can lose their seats.
            reached = await services.store.outbox.reached(guild_id, notice.key)
            with suppress(Refusal):
                await services.director.note_asked(guild_id, view.id, view.check_ins, reached)

    async def _moved(self, name: str) -> None:
        view = self._view()

        def still_holds() -> bool:
            return self._view().progress is Progress.SIGN_UP and self._view().moves == view.moves

        # Whoever has been overtaken by another move hears of that one.
        told = (e for e in view.standings if e.attendance.hears_of_move and e.attendance.expects is None)
        await self._services.outbox.tell(
            self._notice(name, told, partial(notices.moved_screen, view), still_holds)
        )

    async def _called_off(self, name: str) -> None:
        view = self._view()
        playing = (entrant for entrant in view.standings if not entrant.knocked_out)
        notice = self._notice(name, playing, partial(notices.called_off_screen, view))
        is_gone = view.cancellation is Cancellation.CHANNEL_GONE
        await self._services.outbox.tell(notice, (lambda _user_ids: None) if is_gone else None)

    async def _unplayed(self, number: int, _name: str) -> None:
        view = self._view()
        table = view.tables[number]

        def still_holds() -> bool:
            now = self._view()
            return (
                now.next is Next.STAGE_ENDS
                and now.stage == view.stage
                and now.tables[number].state is table.state
            )

        name, draw = f"unplayed {view.stage}", partial(notices.unplayed_screen, view, table)
        notice = self._notice(name, self._not_playing(table), draw, still_holds, table.channel_id)
        await self._services.outbox.tell(notice)

    def _not_playing(self, table: FixtureView) -> list[EntrantView]:
        """List those who are not ready at a table that waits for that, or who are not at their slow one."""
        if table.state is TableState.AWAITING_READY:
            return [seat.entrant for seat in table.seats if not seat.ready_until]
        live = self._services.registry.get(table.table_id or 0)
        players = live.table.players if live else ()
        away = {p.person.id for p in players if p.person and not (p.arrived and p.is_present)}
        return [seat.entrant for seat in table.seats if seat.entrant.person_id in away]

    def _notice(
        self,
        name: str,
        entrants: Iterable[EntrantView],
        draw: _Draw,
        wanted: Callable[[], bool] = lambda: True,
        channel_id: int | None = None,
    ) -> Notice:
        view = self._view()
        plan, client = view.plan, self._services.delivery.client
        return Notice(
            *(plan.guild_id, channel_id or plan.channel_id, f"tournament {view.id} {name}", plan.language),
            user_ids=[e.user_id for e in entrants if e.user_id and e.status is Status.IN],
            draw_direct=lambda _user_id, render: draw(
                Audience(may_name=is_open_to_all(client, plan)), render
            ),
            draw_mention=lambda user_ids, render: draw(Audience(user_ids), render),
            mentions_a_message=_MENTIONS_A_MESSAGE,
            until=view.ended_at + DAY if view.ended_at else view.next_at,
            wanted=wanted,
        )
