"""This module handles Invite, which mentions a few chosen members, and deletes it once it has served."""

from collections.abc import Sequence
from functools import partial

import discord

from bot.moderation.acts import Kind
from bot.people.lobby_calls import SENT_WITHIN_SECONDS, Call, Invitation
from bot.refusals import Reason, Refusal
from bot.runtime.discord_internals import picked_members
from bot.runtime.scheduler import TryAgain
from bot.tables.events import TableSubscriber
from bot.tables.live_table import LiveTable
from bot.tables.states import Phase
from bot.tables.views import TableView
from bot.text.locales import _
from bot.text.phrases import lines, small, user_mentions
from bot.text.refusals import UserError
from bot.text.render_options import RenderOptions
from bot.text.rules import rules_title
from cogs.core import payloads
from cogs.core.cog import BaseCog, Services, pressed
from cogs.core.components import Colour, Screen, Style, member_select, note, panel, plain_message, text
from cogs.core.context import Context
from cogs.core.errors import REQUEST_ERRORS, failure_of
from cogs.core.permissions import require_bot
from cogs.core.posting import require_may_post
from cogs.delivery.outbox import Post
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.routes import ChannelRoute
from cogs.people import ids
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import table_button
from cogs.table_screens.lobby import takes_invitations

MOST_AT_ONCE = 5
_SWEEP_SECONDS = 30 * 60


def invite_screen(table_id: int, most: int) -> Screen:
    return panel(
        Colour.FELT,
        text(lines(f"### {_('Invite')}", _("Whoever you pick is mentioned once, with a **Join** button."))),
        member_select(ids.invite_members(table_id), _("Pick up to {count}").format(count=most), most),
    )


def invitation_screen(
    table: TableView, inviter: int, user_ids: Sequence[int], render: RenderOptions
) -> Screen:
    wording = _("{name} invites you to play {game}: {mentions}").format(
        name=render.name(table.player(inviter)),
        game=rules_title(table.preset, table.rules_name, render),
        mentions=user_mentions(user_ids),
    )
    return plain_message(wording, table_button(table_ids.join, table, Style.BLUE))


def invited_screen(user_ids: Sequence[int], picked: int) -> Screen:
    """Tell a player whom they have invited. It never says why any one member was left out."""
    who = (
        _("Invited: {mentions}").format(mentions=user_mentions(user_ids))
        if user_ids
        else _("Nobody was invited.")
    )
    left_out = _("I leave out apps, and whoever is seated, cannot see this channel or was asked lately.")
    return note(lines(who, small(left_out) if len(user_ids) < picked else ""))


def _picked_readers(ctx: Context) -> list[int]:
    """Return the picked members who are people and can see this channel, or this public thread's channel."""
    channel = ctx.interaction.guild.get_channel(ctx.parent_id) if ctx.interaction.guild else None
    return [
        member.id
        for member in picked_members(ctx.interaction)[:MOST_AT_ONCE]
        if channel and channel.permissions_for(member).view_channel and not member.bot
    ]


class Invitations(BaseCog, TableSubscriber):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._tables: set[int] = set()
        """These tables have invitations that are still to be deleted."""
        self._sending: set[int] = set()
        """These invitations are on their way, so their messages' ids are not known yet."""

    async def cog_load(self) -> None:
        self.registry.subscribe(self)
        self.scheduler.every(_SWEEP_SECONDS, "invitations", self._sweep)

    @pressed(table_ids.invite)
    async def invite(self, ctx: Context, table_id: int) -> None:
        await self._lobby_of_inviter(ctx, table_id)
        most = min(await self._invitations_left(ctx), MOST_AT_ONCE)
        await ctx.send(lambda render: invite_screen(table_id, most))

    @pressed(ids.invite_members)
    async def invite_members(self, ctx: Context, table_id: int) -> None:
        live = await self._lobby_of_inviter(ctx, table_id)
        table, inviter = live.view(), live.table.member(ctx.person_id(live.table)).number
        await self._invitations_left(ctx)
        seated = {player.user_id for player in table.members}
        picked = [user_id for user_id in _picked_readers(ctx) if user_id not in seated]
        call, named = Call(table.guild_id, table.id, int(self.scheduler.now())), list[int]()
        if stored := await self.store.lobby_calls.invite(call, table.channel_id, ctx.user_id, picked):
            invitation, named = stored
            # Whoever is barred or wants no mentions is named like the rest, so that nobody learns of it.
            notified = [user_id for user_id in named if await self._may_notify(table, user_id)]
            post = Post(
                *(table.guild_id, table.channel_id, invitation.key, table.language),
                partial(invitation_screen, table, inviter, named),
                payloads.notifying(notified),
                until=call.at + SENT_WITHIN_SECONDS,
                wanted=lambda: takes_invitations(live.view()),
            )
            self._tables.add(table.id)
            self._sending.add(invitation.id)
            self.scheduler.soon(invitation.key, partial(self._send, invitation, post))
        await ctx.show(lambda render: invited_screen(named, len(ctx.values)))

    async def _lobby_of_inviter(self, ctx: Context, table_id: int) -> LiveTable:
        """Return the lobby, or refuse unless the user may invite others to it."""
        require_bot(ctx)
        await self.require_not_barred(ctx)
        live = self.registry.at(ctx.channel_id, table_id)
        if live.table.phase is not Phase.LOBBY:
            raise Refusal(Reason.ALREADY_DEALT)
        live.table.member(ctx.person_id(live.table))
        require_may_post(ctx.interaction)
        channel = ctx.interaction.channel
        if isinstance(channel, discord.Thread) and channel.is_private():  # A mention would let them in.
            raise UserError(_("I bring nobody into a private thread. Mention your friends here yourself."))
        if not takes_invitations(live.view()):
            raise UserError(_("This table is not taking invitations."))
        return live

    async def _invitations_left(self, ctx: Context) -> int:
        if left := await self.store.lobby_calls.invitations_left(ctx.user_id, int(self.scheduler.now())):
            return left
        raise UserError(_("You have invited many people lately. Try again in about an hour."))

    async def _may_notify(self, table: TableView, user_id: int) -> bool:
        moderation = self.store.moderation
        return (
            (await self.store.people.preferences(user_id)).mentions
            and not await moderation.bar(table.guild_id, user_id)
            and not await moderation.sanction(Kind.REMOVE, table.guild_id, user_id, table.id)
        )

    async def _send(self, invitation: Invitation, post: Post) -> None:
        await self.outbox.send(post)
        self._sending.discard(invitation.id)
        self._tidy_soon(invitation.match_id)

    def table_changed(self, live: LiveTable) -> None:
        if live.table.id in self._tables:
            self._tidy_soon(live.table.id)

    async def _sweep(self) -> None:
        """Drop the calls that count no more, and look at every invitation, including an earlier run's."""
        await self.store.lobby_calls.prune(self.scheduler.now())
        for invitation in await self.store.lobby_calls.invitations():
            if self.config.serves(invitation.guild_id):
                self._tables.add(invitation.match_id)
                self._tidy_soon(invitation.match_id)

    def _tidy_soon(self, table_id: int) -> None:
        self.scheduler.soon(("invitations to table", table_id), partial(self._tidy, table_id))

    async def _tidy(self, table_id: int) -> None:
        """Delete each of a table's invitations whose Join can no longer seat anyone that it names."""
        await self.client.wait_until_ready()
        for invitation in await self.store.lobby_calls.invitations(table_id):
            if not await self._still_serves(invitation) and invitation.id not in self._sending:
                await self._delete(invitation)
        live = self.registry.get(table_id)
        if live is None or live.table.phase is not Phase.LOBBY:
            self._tables.discard(table_id)

    async def _still_serves(self, invitation: Invitation) -> bool:
        live = self.registry.get(invitation.match_id)
        if live is None or not takes_invitations(live.view()):
            return False
        seated = [player.user_id for player in live.view().members if player.user_id]
        return await self.store.lobby_calls.awaits_anyone(invitation, seated)

    async def _delete(self, invitation: Invitation) -> None:
        guild_id, channel_id = invitation.guild_id, invitation.channel_id
        if message_id := (await self.store.outbox.attempt(guild_id, invitation.key)).message_id:
            if not self.delivery.may_post(guild_id, channel_id):
                raise TryAgain
            try:
                async with self.delivery.paced_request(Priority.DELETE):
                    await ChannelRoute(self.delivery, guild_id, channel_id).delete(message_id)
            except REQUEST_ERRORS as error:
                if failure_of(error).is_transient:
                    raise TryAgain from None
        await self.store.lobby_calls.remove(invitation)
