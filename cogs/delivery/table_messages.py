"""This module connects the writers of one table's messages, and lends them the tokens of its presses."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any
from weakref import WeakMethod

from bot.runtime.timers import Timer
from bot.tables.states import Phase
from bot.tables.store import Posted
from bot.tables.views import ShownTable, TableView
from cogs.core.context import Context
from cogs.core.errors import Failure
from cogs.core.posting import may_talk, may_talk_in
from cogs.delivery.channel import TableChannel
from cogs.delivery.hand_message import HandMessage
from cogs.delivery.live_message import Leftovers
from cogs.delivery.mention_message import MentionMessage
from cogs.delivery.outbox import Outbox
from cogs.delivery.reminders import Reminders
from cogs.delivery.services import DeliveryServices
from cogs.delivery.table_message import TableMessage, age_of
from cogs.table_screens import table_ids

_TABLES_OWN = {
    table_ids.hand.name,
    table_ids.rules.name,
    table_ids.leave.name,
    table_ids.deal.name,
    table_ids.add_computer.name,
    table_ids.next_round.name,
    table_ids.reactions.name,
}
"""These buttons are on no public message but a table and its mention."""


def concerns(ctx: Context, table: TableView) -> bool:
    """Say whether an interaction is about the table. No other is borrowed, as a follow-up names its user."""
    player, message = table.of_user(ctx.user_id), ctx.interaction.message
    if player and (player.is_member or message):
        return True
    return ctx.command == "table" or (message is not None and not message.flags.ephemeral)


def may_post(ctx: Context) -> bool:
    """Say whether a token may post. Discord may show its command's options, which can hold typed cards."""
    has_options = any(typed.get("options") for typed in ctx.data.get("options", ()))
    return ctx.token.may_post and (ctx.command == "start" or not has_options)


def table_pressed(ctx: Context) -> int | None:
    """Give the table whose public message or mention was pressed, however old that is."""
    message = ctx.interaction.message
    if message is None or message.flags.ephemeral:
        return None
    name, _, table_id = ctx.data.get("custom_id", "").partition(":")
    # Join is also on the invitation to a rematch, which is plain text.
    is_own = name in _TABLES_OWN or (name == table_ids.join.name and message.flags.components_v2)
    return int(table_id) if is_own and table_id.isdecimal() else None


_IN_SIGHT_FOR = timedelta(minutes=1)


def _weakly(method: Callable[..., Any]) -> Callable[..., Any]:
    """Give a callback that does not keep its object alive, so that a closed table is freed at once."""
    held = WeakMethod(method)
    return lambda *values: (alive := held()) and alive(*values)


UNSEEN_SECONDS = 10
"""A turn that its player has no way to see runs for this long, since a post may be on its way."""


class TokenWatch:
    """This has a table on tokens posted again before its token dies, and pauses it when none is left."""

    def __init__(self, channel: TableChannel, table: TableMessage, has_hand: Callable[[int], bool]) -> None:
        self._channel = channel
        self._table = table
        self._has_hand = has_hand
        self._timer = Timer()
        self._unseen = Timer()
        self._presses = 0

    @contextmanager
    def awaiting_token(self) -> Iterator[None]:
        """Put off any pause while a press is answered, since its token can be used only after that."""
        self._presses += 1
        try:
            yield
        finally:
            self._presses -= 1
            self.check()

    def check(self) -> None:
        channel, tokens, table = self._channel, self._channel.tokens, self._channel.live.view()
        if tokens is None or table.phase is Phase.CLOSED or table.paused:
            self.close()
            return
        if left := tokens.until_handed_on(channel.posted.message_id) or tokens.until_silent():
            self._timer.set(left, self._time_up)
        else:
            self._pause()
        if not self._is_unseen():
            self._unseen.cancel()
        elif not self._unseen.pending:
            self._unseen.set(UNSEEN_SECONDS, self._pause_if_unseen)

    def close(self) -> None:
        self._timer.cancel()
        self._unseen.cancel()

    def _is_unseen(self) -> bool:
        """Say whether no token can show the table, while a player who is awaited has no hand either."""
        channel = self._channel
        if channel.route.until_post() < math.inf or channel.route.reaches(channel.posted.message_id or 0):
            return False
        return not all(self._has_hand(player.user_id or 0) for player in channel.live.view().awaited)

    def _pause_if_unseen(self) -> None:
        if self._is_unseen():
            self._pause()

    def _pause(self) -> None:
        # A lobby has no turn to run out.
        if not self._presses and self._channel.live.view().phase is not Phase.LOBBY:
            self._channel.services.background.run(self._channel.live.pause())

    def _time_up(self) -> None:
        self._table.wake()
        self.check()


class TableMessages:
    """This holds the writers of all the messages of one table."""

    def __init__(self, services: DeliveryServices, outbox: Outbox, live: ShownTable, posted: Posted) -> None:
        self._outbox = outbox
        self._hands: dict[int, HandMessage] = {}
        channel = self.channel = TableChannel(services, live, posted, _weakly(self._channel_changed))
        # A mention that has served its purpose stays on record until it has been deleted.
        self._leftovers = Leftovers(channel, on_empty=lambda: channel.remember(channel.posted))
        self.table = TableMessage(channel, self._leftovers, _weakly(self._move_hands_below))
        self._mention = MentionMessage(
            channel, self._leftovers, _weakly(self.has_hand), _weakly(self._seconds_since_choosing)
        )
        self._watch = TokenWatch(channel, self.table, _weakly(self.has_hand))
        self._reminders: Reminders | None = None
        self._on_lost = _weakly(self._lost)
        self.may_ping_beside = False
        """This says whether its opener could post in the channel, or for a thread in the parent channel."""

    def hand(self, user_id: int) -> HandMessage:
        if user_id not in self._hands:
            self._hands[user_id] = HandMessage(self.channel, user_id, partial(self._on_lost, user_id))
        return self._hands[user_id]

    async def open(self, ctx: Context) -> Failure | None:
        """See a new lobby posted. If it cannot be, the table has closed, and this gives the reason."""
        self.channel.follow_press((), ctx.interaction.channel)
        self.may_ping_beside = may_talk_in(ctx.interaction, ctx.parent_id)
        if self.channel.tokens is None:
            await ctx.defer()
            return await self.channel.first_refusal()
        if failure := await self.table.open(ctx, self.channel.tokens):
            await self.channel.close_unseen()
        return failure

    @contextmanager
    def attending(self, ctx: Context) -> Iterator[None]:
        """Surround the answer to an interaction in this channel."""
        with self._watch.awaiting_token():
            self.channel.follow_press(ctx.lacking(), ctx.interaction.channel)
            message = ctx.interaction.message
            if self.channel.tokens and message and not message.flags.ephemeral and self._may_borrow(ctx):
                self._prepare(ctx, message.id, is_table=message.flags.components_v2)
            yield

    def take_token(self, ctx: Context) -> None:
        """Borrow an interaction's token once its answer is out, which has settled what is private."""
        tokens = self.channel.tokens
        if tokens is None or ctx.opened_form or not ctx.can_follow_up:
            return
        if not may_talk(ctx.interaction):
            tokens.withdraw(ctx.user_id)
        elif self.channel.is_open and concerns(ctx, self.channel.live.view()):
            tokens.heard(ctx.token, may_post=may_post(ctx))
            if ctx.keeps_pressed and (handle := ctx.pressed_handle):
                tokens.adopt(handle)
        self._wake_public()

    def invitation_posted(self, ctx: Context, message_id: int) -> None:
        """Take charge of the message that asks the earlier table's players back."""
        channel = self.channel
        if channel.tokens:
            channel.tokens.adopt(ctx.token.public(message_id))
        channel.remember(channel.posted._replace(invitation_id=message_id))
        self._retire_invitation()

    def _retire_invitation(self) -> None:
        """Have the invitation deleted once everyone is back, or the lobby has been dealt or closed."""
        posted, table = self.channel.posted, self.channel.live.view()
        if posted.invitation_id and not (table.phase is Phase.LOBBY and table.invited):
            self._leftovers.add(posted.invitation_id)
            self.channel.posted = posted._replace(invitation_id=None)

    def changed(self) -> None:
        self._retire_invitation()
        for hand in self._hands.values():
            hand.changed()
        self._mention.changed()
        self._update_reminders()
        self.table.changed()
        self._watch.check()

    def redraw(self) -> None:
        for hand in self._hands.values():
            hand.redraw()
        self.table.redraw()

    def count_message(self) -> None:
        for hand in self._hands.values():
            hand.count_message()
        self.table.count_message()

    def close(self) -> None:
        self._watch.close()
        for writer in (self.table, self._mention, self._leftovers, *self._hands.values()):
            writer.close()

    def _prepare(self, ctx: Context, pressed: int, *, is_table: bool) -> None:
        """Have a press on one of the table's public messages answered so that its token reaches that."""
        channel, current = self.channel, self.channel.posted.message_id
        on_mention = pressed == channel.posted.mention_id
        known = on_mention or self.table.owns(pressed) or pressed in self._leftovers
        # A newer table may be one whose post has yet to be answered.
        is_stale = not is_table or pressed < (current or 0)
        if not known and is_stale and table_pressed(ctx) == channel.live.view().id:
            self._leftovers.add(pressed)
            known = True
        # Keeping the pressed message makes the answer a follow-up, which is spared if few are left.
        has_no_other_way = pressed == current and not channel.route.reaches(pressed)
        ctx.keeps_pressed = known and (
            ctx.token.has_room_to_spare or (has_no_other_way and not ctx.token.wait)
        )
        # Chat may go unheard here. Someone who needed a mention has probably lost sight of the table.
        if on_mention and ctx.token.may_post and current and age_of(current) > _IN_SIGHT_FOR:
            self.table.move_down()

    def _may_borrow(self, ctx: Context) -> bool:
        return self.channel.is_open and may_talk(ctx.interaction)

    def _wake_public(self) -> None:
        self.table.wake()
        self._mention.wake()
        self._leftovers.wake()
        self._watch.check()

    def _channel_changed(self) -> None:
        self.changed()
        self._leftovers.wake()

    def _update_reminders(self) -> None:
        table = self.channel.live.view()
        if self._reminders is None and table.is_slow and table.round_number:
            self._reminders = Reminders(self._outbox, self.channel, self._mention.remind)
        if self._reminders:
            self._reminders.changed()

    def has_hand(self, user_id: int) -> bool:
        return user_id in self._hands and self._hands[user_id].is_live

    def _seconds_since_choosing(self, user_id: int) -> float | None:
        return self._hands[user_id].seconds_since_choosing() if self.has_hand(user_id) else None

    def _lost(self, user_id: int) -> None:
        if not self.has_hand(user_id):
            if user_id in self._hands and self._hands[user_id].is_gone:
                self._hands.pop(user_id).close()
            self._mention.wake()
            self._watch.check()

    def _move_hands_below(self) -> None:
        table = self.channel.live.view()
        for user_id, hand in self._hands.items():
            if (player := table.of_user(user_id)) and player.is_member:
                hand.move_below_table()
