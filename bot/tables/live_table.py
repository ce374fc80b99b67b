"""This module runs an open table and its timers.

Actions are applied one at a time, and each is saved before it is announced.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import TypeAlias

from bot.boards.results import Awards
from bot.db.database import StorageError
from bot.refusals import Reason, Refusal
from bot.runtime.scheduler import Scheduler, TryAgain
from bot.runtime.timers import Timer
from bot.runtime.workers import SearchPool
from bot.tables import completions, heavy_work, saving, timed_matches, turns, waits
from bot.tables.completions import Completion
from bot.tables.reactions import Reactions
from bot.tables.states import Ending, Phase, Reaction, Source
from bot.tables.store import Matches, Save
from bot.tables.table import Table
from bot.tables.view_builders import hand_view, mentions, table_view
from bot.tables.views import HandView, Mention, TableView
from bot.tables.waits import Awaiting, Wait
from engine.moves import PASS, Move
from engine.players.levels import COMPUTERS

log = logging.getLogger(__name__)


Action: TypeAlias = Callable[[Table], Table]

RETRY_SECONDS = 10
PROMPT_SECONDS = 5
"""If a turn takes longer than this to appear in Discord, its clock starts again."""
UNSEEN_EXTENSIONS = 3
"""A turn that could not be shown in Discord is extended this many times before it times out anyway."""
HUMAN_PACE = (1.5, 4.0)
"""An automatic pass or a computer's completion waits for a random number of computer delays in this range, so
that it looks like a person's move.
"""
SLOW_HUMAN_PACE = (25.0, 250.0)
"""This replaces `HUMAN_PACE` at a slow table, where a person would take a while to answer a mention."""
OPEN_FOUR_PACE = 2.5
"""A computer waits this many delays when a person might complete a four of a kind.

The wait depends on nobody's hand, so it reveals nothing.
"""
GRACE_SECONDS = 60
"""After a restart or an outage, players get at least this long to act before a deadline passes."""
_SLEEP_SECONDS = 5
"""If the wall clock gains this much on the event loop's clock, the machine is taken to have been asleep."""
_LATE_SECONDS = 30


@dataclass(frozen=True)
class TableServices:
    """These are the services that all tables share."""

    matches: Matches
    announce: Callable[["LiveTable", Table], None]
    """This is called after each saved change, with the live table and its state before the change."""
    scheduler: Scheduler
    rng: Random
    computer_delay: float
    search_pool: SearchPool
    reachable: Callable[[int], bool]
    """This returns whether the bot can receive interactions from a server just now."""

    def now(self) -> float:
        return self.scheduler.now()


class LiveTable:
    """A live table holds a table's current state, applies actions to it and runs its timers."""

    def __init__(self, table: Table, services: TableServices) -> None:
        self.table = table
        self._services = services
        self._one_at_a_time = asyncio.Lock()
        self._view: TableView | None = None
        self._hands: dict[int, HandView] = {}
        self._mentions: list[Mention] | None = None
        """The views are cached, because each message writer asks for them several times after a change."""
        self._awards = Awards()
        self._reactions = Reactions()
        self._lacking: tuple[str, ...] | None = None
        self._wait: Wait | None = None
        self._deadline = 0.0
        self._heard_since = services.now()
        self._extensions = 0
        self._asleep_before = 0.0
        """This is `Scheduler.time_asleep` as it was when the wait began."""
        self._mover = Timer()
        self._moving: tuple[int, int] | None = None
        self._completer = Timer()
        self._completing: Completion | None = None
        self._set_timers()
        # A restored turn keeps its deadline, however late it is shown again.
        self._seen = True

    def view(self) -> TableView:
        if self._view is None:
            shown = self._wait is not None and self._wait.awaiting is not Awaiting.SOLO_PRESS
            self._view = table_view(
                self.table, round(self._deadline) if shown else None, self._awards, self._reactions
            )
            if self._lacking is not None:
                self._view = replace(self._view, lacking=self._lacking)
        return self._view

    def hand(self, user_id: int) -> HandView | None:
        if user_id not in self._hands:
            if (player := self.table.find(self.table.person_id(user_id))) is None:
                return None
            self._hands[user_id] = hand_view(self.table, self.view(), player, self._reactions.of(user_id))
        return self._hands[user_id]

    def mentions(self) -> list[Mention]:
        if self._mentions is None:
            self._mentions = mentions(self.table, self.view())
        return self._mentions

    def react(self, user_id: int, reaction: Reaction) -> None:
        """Keep a reaction for the next move to show. Nothing is saved or announced, so no writer wakes."""
        self._reactions.add(user_id, reaction)
        self._hands.pop(user_id, None)

    def set_lacking(self, lacking: tuple[str, ...] | None) -> None:
        self._lacking, self._view, self._hands = lacking, None, {}
        if lacking is not None:
            # Any action pauses a table at which the bot may not post, so this one changes nothing else.
            self._soon("pause of table", lambda table: table)

    async def pause(self) -> None:
        with suppress(Refusal):
            await self.act(waits.paused)

    async def close_unshown(self) -> None:
        with suppress(Refusal):
            await self.act(lambda table: table.closed(Ending.CHANNEL_GONE))

    async def act(self, action: Action) -> Table:
        """Apply, save and announce an action. If it is refused or cannot be saved, nothing changes."""
        async with self._one_at_a_time:
            before = self.table
            if before.phase is Phase.CLOSED:
                raise Refusal(Reason.TABLE_CLOSED)
            after = await heavy_work.run(lambda: action(before))
            after = await self._without_waiting(before, self._kept_paused(before, after))
            if after is not before:
                now = self._services.now()
                after = waits.timed(before, timed_matches.advanced(before, after, now), now)
                awards = await self._save(saving.save_of(before, after, now))
                self.table, self._awards = after, awards or self._awards
                self._set_timers()
                self._announce(before)
            return after

    def shown(self, decision: int) -> None:
        wait = self._wait
        if (
            self._seen
            or decision != self.table.decision
            or wait is None
            or wait.awaiting is not Awaiting.TURN
        ):
            return
        self._seen = True
        if self._services.now() + wait.seconds - self._deadline > PROMPT_SECONDS:
            self._soon("new clock of table", lambda table: _restarted(table) if wait == self._wait else table)

    def _kept_paused(self, before: Table, after: Table) -> Table:
        """Refuse joins, deals and moves while the bot may not post here, and keep the match paused."""
        if self._lacking is None:
            return after
        moved = Source.PLAYER in after.sources[len(before.sources) :]
        if moved or after.round_number > before.round_number or len(after.members) > len(before.members):
            raise Refusal(Reason.SHUT_OUT, permissions=self._lacking)
        if after.phase in (Phase.PLAYING, Phase.BETWEEN):
            after = waits.paused(after)
        return before if after == before else after

    async def _without_waiting(self, before: Table, after: Table) -> Table:
        return await heavy_work.run(lambda: waits.without_waiting(after, self._services.rng))

    async def _save(self, save: Save) -> Awards | None:
        return await self._services.matches.save(save)

    def _announce(self, before: Table) -> None:
        if before.decision != self.table.decision:
            self._reactions.advance(self._services.now())
        self._view, self._hands, self._mentions = None, {}, None
        self._services.announce(self, before)

    def _set_timers(self) -> None:
        wait = waits.wait_of(self.table)
        if wait != self._wait:
            self._wait, self._seen, self._extensions = wait, False, 0
            self._asleep_before = self._services.scheduler.time_asleep()
        if wait is None:
            self._services.scheduler.cancel(("clock of table", self.table.id))
        else:
            self._set_clock(wait)
        self._set_completer()
        seat = self._unattended_seat()
        moving = None if seat is None else (self.table.decision, seat)
        if moving != self._moving:
            self._moving = moving
            self._mover.cancel()
            if moving:
                self._move_later(moving)

    def _set_completer(self) -> None:
        """Start or cancel the timer for a computer's out-of-turn completion.

        It runs alongside the turn's own timer and carries on through passes, so it delays nobody.
        """
        wanted = self._unattended_completion()
        if wanted == self._completing:
            return
        self._completing = wanted
        self._completer.cancel()
        if wanted:
            delay = self._services.computer_delay * self._human_pace()
            complete = partial(self._complete_for, wanted=wanted)
            self._completer.set(delay, partial(self._soon, "completion at table", complete))

    def _human_pace(self) -> float:
        slow = self.table.is_slow and not self.table.solo
        return self._services.rng.uniform(*(SLOW_HUMAN_PACE if slow else HUMAN_PACE))

    def _computer_pace(self) -> float:
        return OPEN_FOUR_PACE if completions.invites_people(self.table, turns.running(self.table)) else 1

    def _move_later(self, moving: tuple[int, int]) -> None:
        services, player = self._services, self.table.at_seat(moving[1])
        delay = services.computer_delay * (self._human_pace() if player.is_present else self._computer_pace())
        if not COMPUTERS[player.level].searches:
            self._move_after(delay, moving)
            return
        view, due = turns.computer_view(self.table, moving[1]), services.now() + delay

        async def think() -> None:
            # Time spent searching counts towards the delay, so that a hard move takes no longer than a forced
            # pass.
            thought = None
            try:
                thought = await services.search_pool.think(player.level, view, services.rng.getrandbits(64))
            finally:
                if moving == self._moving:
                    self._move_after(max(due - services.now(), 0), moving, thought)

        services.scheduler.background.run(think())

    def _move_after(self, seconds: float, moving: tuple[int, int], thought: Move | None = None) -> None:
        move = partial(self._move_for, moving=moving, thought=thought)
        self._mover.set(seconds, partial(self._soon, "move at table", move))

    def _set_clock(self, wait: Wait) -> None:
        since = self.table.waiting_since or self._heard_since
        deadline = max(since + wait.seconds, self._heard_since + min(GRACE_SECONDS, wait.seconds))
        self._deadline = deadline
        time_up = partial(self._try, lambda table: self._time_up(table, wait, deadline))
        self._services.scheduler.at(deadline, ("clock of table", self.table.id), time_up)

    def _soon(self, name: str, action: Action) -> None:
        """Apply an action in the background, and again if it cannot be saved."""
        self._services.scheduler.soon((name, self.table.id), partial(self._try, action))

    async def _try(self, action: Action) -> None:
        try:
            with suppress(Refusal):
                await self.act(action)
        except StorageError as error:
            log.error("Table %d could not move on: %r", self.table.id, error)
            raise TryAgain(RETRY_SECONDS) from None

    def _time_up(self, table: Table, wait: Wait, deadline: float) -> Table:
        if (wait, deadline) != (self._wait, self._deadline):
            return table  # A player acted before the time ran out.
        services, now = self._services, self._services.now()
        if (slept := services.scheduler.time_asleep() - self._asleep_before) > _SLEEP_SECONDS:
            # Nobody could press while the host slept, so the wait gets that time back.
            self._heard_since, self._asleep_before = now, self._asleep_before + slept
            return replace(table, waiting_since=min((table.waiting_since or now) + slept, now))
        if wait.awaiting is Awaiting.TURN:
            # On some systems the only sign that the machine slept is a timer that fires late.
            is_late = now - deadline > _LATE_SECONDS
            if is_late or not services.reachable(table.guild_id):
                self._heard_since = now
                self._set_clock(wait)
                self._announce(table)
                return table
            if not self._seen and self._extensions < UNSEEN_EXTENSIONS:
                self._extensions += 1
                return _restarted(table)
        return waits.time_up(table, wait, services.rng)

    def _unattended_seat(self) -> int | None:
        """Return a seat whose move the bot must make now, for a computer or as an automatic pass."""
        table = self.table
        if table.phase is not Phase.PLAYING or table.paused:
            return None
        for seat in turns.running(table).position.to_act():
            if not table.at_seat(seat).is_present or turns.passes_automatically(table, seat):
                return seat
        return None

    def _unattended_completion(self) -> Completion | None:
        table = self.table
        if table.phase is not Phase.PLAYING or table.paused:
            return None
        wanted = completions.by_computers(table, turns.running(table))
        return next((each for each in wanted if not table.at_seat(each.seat).is_present), None)

    def _complete_for(self, table: Table, wanted: Completion) -> Table:
        if wanted != self._completing:
            return table
        return turns.make_move(table, wanted.seat, wanted.move, Source.COMPUTER)

    def _move_for(self, table: Table, moving: tuple[int, int], thought: Move | None = None) -> Table:
        if moving != self._moving:
            return table
        _, seat = moving
        if table.at_seat(seat).is_present:
            return turns.make_move(table, seat, PASS, Source.PLAYER)
        return turns.computer_move(table, seat, thought)


def _restarted(table: Table) -> Table:
    return replace(table, waiting_since=None)
