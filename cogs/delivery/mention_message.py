"""A player is mentioned when the table waits for them, because an edit notifies nobody."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from bot.runtime.timers import Timer
from bot.tables.states import Phase
from bot.text.locales import speaking
from cogs.core import payloads
from cogs.core.errors import Failure
from cogs.delivery.channel import TableChannel
from cogs.delivery.live_message import Leftovers, PublicWriter
from cogs.delivery.rate_limiter import Priority
from cogs.table_screens.notices import mention_screen

RESULT_SECONDS = 60
"""Whoever is watching a slow table's round end has this long to be ready. The rest share one mention."""
CHOOSING_SECONDS = 60
"""A player who is choosing cards is not mentioned until they have pressed nothing for this long."""
_KEPT_FOR_TABLE = 2
"""This many of the tokens' follow-ups are kept for the table, and are never spent on a mention."""


class _Request(NamedTuple):
    decision: int
    user_ids: list[int]


class MentionMessage(PublicWriter):
    """This writer keeps one mention at most in the channel, and has it deleted once its turn is over."""

    channel: TableChannel

    def __init__(
        self,
        channel: TableChannel,
        leftovers: Leftovers,
        has_hand: Callable[[int], bool],
        seconds_since_choosing: Callable[[int], float | None],
    ) -> None:
        super().__init__(channel)
        self._leftovers = leftovers
        self._has_hand = has_hand
        self._seconds_since_choosing = seconds_since_choosing
        self._timer = Timer()
        self._choosing = Timer()
        self._overdue = self._reminding = False
        self._sent: _Request | None = None
        self._unanswered: _Request | None = None
        """This is a post by channel id that may have landed, although no answer came."""
        self._decision = channel.live.view().decision
        # A restart leaves every hand stale, so only a mention for this very turn can stand.
        stands = channel.posted.mention_id and channel.posted.mention_decision == self._decision
        self._mentioned = set(self._awaited()) if stands else set()
        self._standing = set(self._mentioned)

    def changed(self) -> None:
        table = self.channel.live.view()
        awaited = self._awaited()
        if table.decision != self._decision:
            self._decision, self._mentioned, self._standing = table.decision, set(), set()
            self._overdue = self._reminding = False
            self._timer.cancel()
        if not self._standing.intersection(awaited):
            self._retire()
        if not awaited:
            self._timer.cancel()
        elif not self._overdue and not self._timer.pending:
            patience = RESULT_SECONDS if table.phase is Phase.BETWEEN else table.turn_seconds / 2
            self._timer.set(patience, self._grew_overdue)
        self.wake()

    def remind(self, user_ids: Iterable[int]) -> None:
        """Put a mention that names the deadline in place of the first."""
        self._mentioned.difference_update(user_ids)
        self._reminding = True
        self._grew_overdue()

    def close(self) -> None:
        super().close()
        self._choosing.cancel()
        self._timer.cancel()

    def due(self) -> Priority | None:
        if not self.channel.is_open:
            return None
        if self._wanted():
            return Priority.MENTION if self.can_post(_KEPT_FOR_TABLE) else None
        return Priority.DELETE if self._unanswered else None

    async def write(self) -> None:
        if self.due() is None:
            return
        wanted = self._wanted()
        if self._unanswered and self._unanswered != (self._decision, wanted):
            # It is out of date. Sending it again is the way to learn its id, so that it can be deleted.
            self._leftovers.add(await self._send(self._unanswered, notified=[]))
        else:
            await self._post(wanted)

    def recover(self, failure: Failure) -> bool:
        if failure.is_transient:
            return self.channel.recover(failure)
        self._unanswered = None
        if not self.channel.recover(failure) and self._sent and self._sent.decision == self._decision:
            self._mentioned.update(self._sent.user_ids)
        return True

    def _awaited(self) -> list[int]:
        return [mention.user_id for mention in self.channel.live.mentions()]

    def _wanted(self) -> list[int]:
        waiting = [user_id for user_id in self._awaited() if user_id not in self._mentioned]
        if self._overdue:
            return [user_id for user_id in waiting if not self._is_choosing(user_id)]
        playing = self.channel.live.view().phase is Phase.PLAYING
        return [user_id for user_id in waiting if playing and not self._has_hand(user_id)]

    def _is_choosing(self, user_id: int) -> bool:
        """Say whether a player is busy choosing cards and, if so, look again when they may have stopped."""
        seconds = self._seconds_since_choosing(user_id)
        if seconds is None or seconds >= CHOOSING_SECONDS:
            return False
        if not self._choosing.pending:
            self._choosing.set(CHOOSING_SECONDS - seconds, self.wake)
        return True

    def _grew_overdue(self) -> None:
        self._overdue = True
        self.wake()

    def _retire(self) -> None:
        if mention_id := self.channel.posted.mention_id:
            self._leftovers.add(mention_id)
            self.channel.posted = self.channel.posted._replace(mention_id=None)

    async def _send(self, request: _Request, notified: list[int]) -> int:
        table, route = self.channel.live.view(), self.channel.route
        with speaking(table.language):
            screen = mention_screen(table, request.user_ids, reminding=self._reminding)
        self._sent, self._unanswered = request, request if route.paced else None
        message_id, _ = await route.post("mention", screen, payloads.notifying(notified))
        self._unanswered = None
        return message_id

    async def _post(self, user_ids: list[int]) -> None:
        table = self.channel.live.view()
        # A missing mention would show the channel that a pass is automatic, so that player gets a silent one.
        silent = [mention.user_id for mention in self.channel.live.mentions() if mention.silent]
        notified = [user_id for user_id in user_ids if user_id not in silent]
        message_id = await self._send(_Request(table.decision, user_ids), notified)
        self._retire()
        if table.decision == self._decision:
            self._mentioned.update(user_ids)
            self._standing = set(user_ids)
        decision = table.decision if self._mentioned.issuperset(self._awaited()) else None
        self.channel.remember(self.channel.posted._replace(mention_id=message_id, mention_decision=decision))
        self.channel.live.shown(table.decision)
        self.changed()
