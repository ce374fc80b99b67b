"""The base of every cog: the services that it uses, and the steps that features share."""

from dataclasses import dataclass

import discord
from discord import app_commands
from discord.ext import commands

from bot.config import Settings
from bot.daily.dailies import Dailies
from bot.db import guild_ids
from bot.moderation.acts import Kind
from bot.people.people import Person
from bot.refusals import Reason, Refusal
from bot.runtime.scheduler import Scheduler
from bot.runtime.workers import SearchPool
from bot.servers.settings import ServerSettings
from bot.servers.store import Author, Edit
from bot.store import Store
from bot.tables import seats
from bot.tables.live_table import Action, LiveTable
from bot.tables.lobby import following
from bot.tables.registry import TableRegistry
from bot.tables.states import Phase
from bot.text.locales import _, language_for
from bot.text.member_names import names_of
from bot.text.move_refusals import explain_move
from bot.text.phrases import dotted
from bot.text.refusals import UserError, explain_bar, explain_permissions, explain_refusal
from bot.text.render_options import RenderOptions
from bot.tournaments.director import Director
from bot.tournaments.views import TournamentView
from cogs.core import shared_ids
from cogs.core.components import LONGEST_OPTION, MOST_OPTIONS, Draw, Upload, file_screen
from cogs.core.context import Context
from cogs.core.permissions import require_manager, sees_channel
from cogs.core.prize_roles import hand_over_soon
from cogs.core.router import Router
from cogs.core.where import locate
from cogs.delivery.outbox import Outbox
from cogs.delivery.publisher import TablePublisher
from cogs.delivery.services import DeliveryServices
from cogs.table_screens.hand import hand_screen
from cogs.table_screens.rule_menus import saved_options, standard_options
from engine.moves import IllegalMove

_SHOWN_IN_HAND = (Reason.STALE, Reason.TOO_LATE, Reason.NO_ROUND)
_SEATLESS = (Reason.NOT_SEATED, Reason.LEFT_SEAT)
"""Their words point to Join, which a tournament's table does not have."""


@dataclass(frozen=True)
class Services:
    config: Settings
    store: Store
    registry: TableRegistry
    publisher: TablePublisher
    router: Router
    director: Director
    search_pool: SearchPool
    dailies: Dailies
    scheduler: Scheduler
    delivery: DeliveryServices
    outbox: Outbox


def locale_language(interaction: discord.Interaction) -> str:
    """The language that the server has in Discord's own settings. A DM has none, and takes the user's."""
    return language_for(str(interaction.guild_locale if interaction.guild_id else interaction.locale))


def public_language(ctx: Context, settings: ServerSettings) -> str:
    return settings.language or locale_language(ctx.interaction)


class BaseCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.store = services.store
        self.registry = services.registry
        self.publisher = services.publisher
        self.router = services.router
        self.director = services.director
        self.dailies = services.dailies
        self.scheduler = services.scheduler
        self.background = services.scheduler.background
        self.client = services.delivery.client
        self.delivery = services.delivery
        self.outbox = services.outbox

    async def person(self, ctx: Context) -> Person:
        return await self.store.people.meet(ctx.guild_id, ctx.user_id, *names_of(ctx.interaction.user))

    async def require_not_barred(self, ctx: Context) -> None:
        """Every road to a seat starts here, before `person`, which would name someone forgotten again."""
        for guild_id in guild_ids.bound_by(ctx.guild_id):
            if bar := await self.store.moderation.bar(guild_id, ctx.user_id):
                raise UserError(explain_bar(bar.act, ctx.render))

    async def join_table(self, ctx: Context, live: LiveTable) -> None:
        """Seat the presser. A removal is checked by their Discord id, which outlasts being forgotten."""
        removal = await self.store.moderation.sanction(
            Kind.REMOVE, live.table.guild_id, ctx.user_id, live.table.id
        )
        if removal and not self.has_seat_in(live.table.channel_id, ctx.user_id):
            raise Refusal(Reason.REMOVED)
        person = await self.person(ctx)
        await self.act_and_show_hand(ctx, live, lambda table: seats.join(table, person))

    async def visible_tournament(self, ctx: Context, tournament_id: int) -> TournamentView:
        """Every press that names a tournament finds it here, so one in a hidden channel stays hidden."""
        view = await self.director.find(ctx.guild_id, tournament_id)
        if not sees_channel(ctx, view.plan.channel_id):
            raise UserError(_("That tournament is in a channel that you cannot see."))
        return view

    async def settings(self, ctx: Context) -> ServerSettings:
        return (await self.store.servers.settings(ctx.guild_id)).localised(locale_language(ctx.interaction))

    async def rule_choices(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        """The autocomplete of a `rules` option."""
        _where, guild_id = locate(interaction)
        wanted, stored = typed.strip().casefold(), await self.store.servers.settings(guild_id)
        settings = stored.localised(locale_language(interaction))
        return [
            app_commands.Choice(
                name=dotted(option.label, option.description)[:LONGEST_OPTION], value=option.value
            )
            for option in standard_options(settings) + saved_options(settings, RenderOptions())
            if wanted in option.label.casefold() or wanted in option.value
        ][:MOST_OPTIONS]

    async def author(self, ctx: Context) -> Author:
        """The manager behind a change. Anyone else is refused."""
        require_manager(ctx)
        return Author(ctx.guild_id, (await self.person(ctx)).id, discord.utils.utcnow().timestamp())

    async def change_settings(self, ctx: Context, edit: Edit) -> ServerSettings:
        language = locale_language(ctx.interaction)
        settings = await self.store.servers.change(
            await self.author(ctx), lambda old: old.edited(edit, language)
        )
        await self.update_tables(ctx)
        return settings.localised(language)

    async def update_tables(self, ctx: Context) -> None:
        """Bring the server's tables, sign-ups and prizes in line with its settings, which are read afresh."""
        settings = await self.settings(ctx)
        # A table in a DM keeps its opener's language, unless one is chosen.
        language = settings.language if ctx.in_dm else public_language(ctx, settings)
        await self.registry.throughout(
            ctx.guild_id, lambda table: following(table, settings, language or table.language)
        )
        await self.director.follow_settings(ctx.guild_id, settings)
        if ctx.has_bot:
            hand_over_soon(self.delivery, ctx.guild_id)
        self.client.dispatch("settings_changed", ctx.guild_id)

    async def send_file(self, ctx: Context, about: str, upload: Upload) -> None:
        if not ctx.can_attach:
            raise UserError(explain_permissions(["attach_files"]))
        await ctx.send(lambda render: file_screen(about, upload))

    async def show_cards(self, ctx: Context, draw: Draw) -> None:
        """`ctx.show`, with cards as text for a reader who prefers that."""
        as_text = (await self.store.people.preferences(ctx.user_id)).text_cards
        await ctx.show(lambda render: draw(render.in_text() if as_text else render))

    async def share(self, ctx: Context, draw: Draw) -> None:
        await self.router.sharing.post(ctx, public_language(ctx, await self.settings(ctx)), draw)

    def enter_table(self, ctx: Context, table_id: int) -> LiveTable:
        """A public table, for a press that stores a person.

        One that guests opened before their server added the app is played out on the guests' boards, so the
        rest of this press belongs there.
        """
        live = self.registry.at(ctx.channel_id, table_id)
        ctx.guild_id = live.table.guild_id
        return live

    async def table_at(self, ctx: Context, table_id: int | None = None) -> LiveTable:
        """The table that a button names. A command means the channel's, or one that is being practised at."""
        live = None
        if table_id is None:
            live = await self.practice_before(ctx.guild_id, ctx.channel_id, ctx.user_id)
        elif self.registry.get(table_id) is None:
            live = await self.registry.practice.use(ctx.guild_id, ctx.user_id, table_id)
        if live is None:
            return self.registry.at(ctx.channel_id, table_id)
        await self.require_not_barred(ctx)
        return live

    async def practice_before(self, guild_id: int, channel_id: int, user_id: int) -> LiveTable | None:
        """The open practice table that someone is playing in a channel, unless they have a seat there."""
        table_id = self.publisher.practice.table_before(channel_id, user_id)
        if table_id is None or self.has_seat_in(channel_id, user_id):
            return None
        live = await self.registry.practice.use(guild_id, user_id, table_id)
        return live if live and live.table.phase is not Phase.CLOSED else None

    def has_seat_in(self, channel_id: int, user_id: int) -> bool:
        live = self.registry.in_channel(channel_id)
        player = live.table.find(live.table.person_id(user_id)) if live else None
        return player is not None and player.is_member

    async def show_practice(self, ctx: Context, live: LiveTable, *, in_place: bool = False) -> None:
        """Answer with a practice table, in a new message unless `in_place` of a private one."""
        live = await self.table_at(ctx, live.table.id)
        if live.table.phase is not Phase.CLOSED:
            await live.act(lambda table: table)  # Computers may have a move to make.
        await self.publisher.hand(live, ctx.user_id).answer(ctx, fresh=not in_place)

    async def act_and_show_hand(self, ctx: Context, live: LiveTable, action: Action) -> bool:
        """Act at a table and answer with the hand, which carries the reason if a move is refused."""
        hand = self.publisher.hand(live, ctx.user_id)
        with hand.answering():
            try:
                await live.act(action)
            except IllegalMove as error:
                illegal = error
                choices = illegal.readings if len(illegal.readings) > 1 else ()
                await hand.answer(
                    ctx,
                    lambda view, render: hand_screen(
                        view, render, explain_move(illegal, view, render), choices
                    ),
                    choosing=bool(choices),
                )
            except Refusal as refusal:
                if refusal.reason in _SEATLESS and (tournament_id := live.table.tournament_id):
                    await self.router.forward(ctx, shared_ids.my_table(tournament_id))
                    return False
                # A practice table has no other message that could show how it ended.
                has_ended = refusal.reason is Reason.TABLE_CLOSED and live.table.policy.is_practice
                if refusal.reason not in _SHOWN_IN_HAND and not has_ended:
                    raise
                notice = explain_refusal(refusal)
                await hand.answer(ctx, lambda view, render: hand_screen(view, render, notice))
            else:
                await hand.answer(ctx)
                return True
        return False
