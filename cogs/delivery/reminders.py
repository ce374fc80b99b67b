"""The writer of a slow table's one reminder before each deadline, and its one word at the match's end."""

import json
import logging
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import discord

from bot.db.database import StorageError
from bot.runtime.timers import Timer
from bot.tables.states import Ending, Phase
from bot.tables.views import TableView
from bot.text.locales import speaking
from cogs.core import payloads
from cogs.core.errors import Failure
from cogs.delivery.channel import TableChannel
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.services import DeliveryServices
from cogs.delivery.writer import Writer
from cogs.table_screens.notices import direct_screen, match_over_screen

log = logging.getLogger(__name__)

SHARE_LEFT = 1 / 4
"""How much of a wait is left at its reminder."""
MOST_TRIES = 3
"""A direct message that has failed this often becomes a mention."""
_MATCH_END = -1
"""Stands for the end where a decision is expected."""
_LAST_WORD = "end"


class _Recipient(NamedTuple):
    number: int
    user_id: int


class _Inbox(NamedTuple):
    channel: discord.DMChannel
    language: str


@dataclass(slots=True)
class _Occasion:
    """One deadline, or the end. A request that outlasts its occasion cannot then touch the next."""

    decision: int
    told: set[int] = field(default_factory=set)
    """Players' numbers, which is all that is stored."""
    inboxes: dict[_Recipient, _Inbox | None] = field(default_factory=dict)
    """None for someone who is to be mentioned instead."""
    failures: Counter[_Recipient] = field(default_factory=Counter)


class Reminders(Writer):
    """Those who asked get a direct message each. Then the rest share one mention in the channel."""

    def __init__(
        self, services: DeliveryServices, channel: TableChannel, mention: Callable[[Iterable[int]], None]
    ) -> None:
        super().__init__(services)
        self._channel = channel
        self._mention = mention
        self._timer = Timer()
        self._is_time = False
        posted = channel.posted
        self._occasion = _Occasion(posted.reminded_decision, set(json.loads(posted.reminded_players)))
        self._writing_to: tuple[_Occasion, _Recipient] | None = None

    def changed(self) -> None:
        table = self._channel.live.view()
        self._is_time = table.phase is Phase.CLOSED
        decision = _MATCH_END if self._is_time else table.decision
        if decision != self._occasion.decision:
            self._occasion = _Occasion(decision)
        self._timer.cancel()
        if self._is_time and self._untold():
            self._channel.owed.add(_LAST_WORD)
        if table.deadline and table.waiting_for:
            early = table.deadline - table.turn_seconds * SHARE_LEFT - discord.utils.utcnow().timestamp()
            self._timer.set(max(early, 0), self._time_came)
        self.wake()

    def close(self) -> None:
        super().close()
        self._timer.cancel()

    def due(self) -> Priority | None:
        return Priority.POST if self._channel.is_open and self._untold() else None

    async def write(self) -> None:
        occasion, untold, self._writing_to = self._occasion, self._untold(), None
        for recipient in untold:
            self._writing_to = occasion, recipient
            if recipient not in occasion.inboxes:
                occasion.inboxes[recipient] = await self._open_inbox(recipient)
                return
            if inbox := occasion.inboxes[recipient]:
                await self._send(occasion, recipient, inbox)
                return
        self._writing_to = None
        if not untold:
            return
        if occasion.decision == _MATCH_END:
            await self._mention_the_end(untold)
        else:
            self._mention(recipient.user_id for recipient in untold)
        self._remember(occasion, untold)

    def recover(self, failure: Failure) -> bool:
        if self._writing_to is None:
            if not failure.passes:
                self._remember(self._occasion, self._untold())
            return not failure.passes
        occasion, recipient = self._writing_to
        occasion.failures[recipient] += 1
        if failure.passes and occasion.failures[recipient] < MOST_TRIES:
            return False
        occasion.inboxes[recipient] = None
        if failure is Failure.NO_ACCESS:
            # Each refusal counts towards a ban, so it is not tried again until they ask again.
            self.services.background.run(self.services.store.direct_messages.refused(recipient.user_id))
        return True

    def _time_came(self) -> None:
        self._is_time = True
        self.wake()

    def _untold(self) -> list[_Recipient]:
        if not self._is_time:
            return []
        return [r for r in _recipients(self._channel.live.view()) if r.number not in self._occasion.told]

    async def _open_inbox(self, recipient: _Recipient) -> _Inbox | None:
        try:
            asked = await self.services.store.direct_messages.of(recipient.user_id)
        except StorageError as error:
            log.warning("A direct message becomes a mention: %s", error)
            return None
        if asked is None or asked.refused:
            return None
        return _Inbox(await self.services.client.create_dm(discord.Object(recipient.user_id)), asked.language)

    async def _send(self, occasion: _Occasion, recipient: _Recipient, inbox: _Inbox) -> None:
        table = self._channel.live.view()
        with speaking(inbox.language):
            screen = direct_screen(table, recipient.user_id, self._channel.render_options())
        # The same in any process, so that neither a retry nor a quick restart can double it.
        nonce = f"{table.id:x}.{occasion.decision:x}.{recipient.number:x}"
        await inbox.channel.send(nonce=nonce, **payloads.arguments(screen, editing=False))
        self._remember(occasion, [recipient])

    async def _mention_the_end(self, untold: list[_Recipient]) -> None:
        user_ids = [r.user_id for r in untold if self._channel.live.takes_mentions(r.user_id)]
        if user_ids and self._channel.is_open:
            with speaking(self._channel.live.view().language):
                screen = match_over_screen(user_ids)
            await self._channel.route.post(_LAST_WORD, screen, payloads.notifying(user_ids))

    def _remember(self, occasion: _Occasion, told: Iterable[_Recipient]) -> None:
        occasion.told.update(recipient.number for recipient in told)
        self._channel.remember(
            self._channel.posted._replace(
                reminded_decision=occasion.decision, reminded_players=json.dumps(sorted(occasion.told))
            )
        )
        if occasion.decision == _MATCH_END and not self._untold():
            self._channel.delivered(_LAST_WORD)


def _recipients(table: TableView) -> list[_Recipient]:
    members = [player for player in table.dealt_in if player.is_member]
    if len(members) < 2 or table.ending is Ending.CHANNEL_GONE:
        return []
    players = members if table.phase is Phase.CLOSED else table.waiting_for
    return [_Recipient(player.number, player.user_id) for player in players if player.user_id]
