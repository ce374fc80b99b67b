"""The writers of one table's messages, and what each must hear of the others."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any
from weakref import WeakMethod

from bot.tables.store import Posted
from bot.tables.views import ShownTable, TableView
from cogs.core.context import Context
from cogs.core.errors import Failure
from cogs.core.posting import may_talk, may_talk_in
from cogs.delivery.channel import TableChannel
from cogs.delivery.hand_message import HandMessage
from cogs.delivery.leftovers import Leftovers
from cogs.delivery.mention_message import MentionMessage
from cogs.delivery.reminders import Reminders
from cogs.delivery.services import DeliveryServices
from cogs.delivery.table_message import TableMessage, age_of
from cogs.delivery.token_watch import TokenWatch
from cogs.table_screens import table_ids

_TABLES_OWN = {
    table_ids.hand.name,
    table_ids.rules.name,
    table_ids.leave.name,
    table_ids.deal.name,
    table_ids.add_computer.name,
    table_ids.next_round.name,
}
"""Buttons that no other public message has, but for a mention."""


def concerns(ctx: Context, table: TableView) -> bool:
    """A follow-up shows whose interaction it belongs to, so a bystander's own business is left out."""
    player, message = table.of_user(ctx.user_id), ctx.interaction.message
    if player and (player.is_member or message):
        return True
    return ctx.command == "table" or (message is not None and not message.flags.ephemeral)


def may_post(ctx: Context) -> bool:
    """Discord may show the options of the command behind a post, and typed cards are part of a hand."""
    has_options = any(typed.get("options") for typed in ctx.data.get("options", ()))
    return ctx.token.may_post and (ctx.command == "start" or not has_options)


def table_pressed(ctx: Context) -> int | None:
    """The table whose public message or mention was pressed, however old that is."""
    message = ctx.interaction.message
    if message is None or message.flags.ephemeral:
        return None
    name, _, table_id = ctx.data.get("custom_id", "").partition(":")
    # Join is also on the invitation to a rematch, which is plain text.
    is_own = name in _TABLES_OWN or (name == table_ids.join.name and message.flags.components_v2)
    return int(table_id) if is_own and table_id.isdecimal() else None


_IN_SIGHT_FOR = timedelta(minutes=1)


def _weakly(method: Callable[..., Any]) -> Callable[..., Any]:
    """A call back that makes no cycle, so a closed table is freed at once. After that it does nothing."""
    held = WeakMethod(method)
    return lambda *values: (alive := held()) and alive(*values)


class TableMessages:
    """All the messages of one table."""

    def __init__(self, services: DeliveryServices, live: ShownTable, posted: Posted) -> None:
        self._services = services
        self._hands: dict[int, HandMessage] = {}
        self.channel = TableChannel(services, live, posted, _weakly(self._channel_changed))
        self._leftovers = Leftovers(services, self.channel)
        self.table = TableMessage(services, self.channel, self._leftovers, _weakly(self._move_hands_below))
        self._mention = MentionMessage(services, self.channel, self._leftovers, _weakly(self._has_hand))
        self._watch = TokenWatch(services.background, self.channel, self.table, _weakly(self._has_hand))
        self._reminders: Reminders | None = None
        self._on_lost = _weakly(self._lost)
        self.may_ping_beside = False
        """Whether its opener could post in the channel, with a thread counting as the one that it is in."""

    def hand(self, user_id: int) -> HandMessage:
        if user_id not in self._hands:
            self._hands[user_id] = HandMessage(
                self._services, self.channel, user_id, partial(self._on_lost, user_id)
            )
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
        """Surrounds the answer to an interaction in this channel."""
        with self._watch.awaiting_token():
            self.channel.follow_press(ctx.lacking(), ctx.interaction.channel)
            message = ctx.interaction.message
            if self.channel.tokens and message and not message.flags.ephemeral and self._may_borrow(ctx):
                self._prepare(ctx, message.id, is_table=message.flags.components_v2)
            yield

    def take_token(self, ctx: Context) -> None:
        """Only after the answer, which has first call on the follow-ups and has settled what is private."""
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

    def changed(self) -> None:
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
        public = self.table, self._mention, self._leftovers, self._reminders
        for writer in filter(None, (*public, *self._hands.values())):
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
        # That makes the answer a follow-up, which is spared if the channel has few left.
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
            self._reminders = Reminders(self._services, self.channel, self._mention.remind)
        if self._reminders:
            self._reminders.changed()

    def _has_hand(self, user_id: int) -> bool:
        return user_id in self._hands and self._hands[user_id].is_live

    def _lost(self, user_id: int) -> None:
        if not self._has_hand(user_id):
            if user_id in self._hands and self._hands[user_id].is_gone:
                self._hands.pop(user_id).close()
            self._mention.wake()
            self._watch.check()

    def _move_hands_below(self) -> None:
        table = self.channel.live.view()
        for user_id, hand in self._hands.items():
            if (player := table.of_user(user_id)) and player.is_member:
                hand.move_below_table()
