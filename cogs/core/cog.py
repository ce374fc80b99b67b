"""This module holds the base class of every cog, and the decorators that mark its commands and handlers."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any, Concatenate, TypeAlias, TypeVar

import discord
from discord.ext import commands

from bot.config import Settings
from bot.daily.dailies import Dailies
from bot.db import guild_ids
from bot.people.people import Person
from bot.runtime.scheduler import Scheduler
from bot.runtime.workers import SearchPool
from bot.servers.settings import ServerSettings
from bot.store import Store
from bot.tables.registry import TableRegistry
from bot.text.locales import _, language_for
from bot.text.member_names import names_of
from bot.text.refusals import UserError, explain_bar
from bot.tournaments.director import Director
from bot.tournaments.views import TournamentView
from cogs.core.context import Context
from cogs.core.permissions import sees_channel
from cogs.core.router import Router
from cogs.core.shared_ids import CustomId, P
from cogs.delivery.outbox import Outbox
from cogs.delivery.publisher import TablePublisher
from cogs.delivery.services import DeliveryServices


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
    """Return the language that the server has in Discord's settings, or the user's language in a DM."""
    return language_for(str(interaction.guild_locale if interaction.guild_id else interaction.locale))


def public_language(ctx: Context, settings: ServerSettings) -> str:
    """Return the language of what is posted in public in answer to an interaction."""
    return settings.language or locale_language(ctx.interaction)


def server_language(guild: discord.Guild, settings: ServerSettings) -> str:
    """Return the language of what is posted in a server when there is no interaction to go by."""
    return settings.language or language_for(guild.preferred_locale.value)


class BaseCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.config = services.config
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
        """Refuse a user who is barred from playing here.

        Call this before `person`, which would store the name of someone who asked to be forgotten.
        """
        for guild_id in guild_ids.bound_by(ctx.guild_id):
            if bar := await self.store.moderation.bar(guild_id, ctx.user_id):
                raise UserError(explain_bar(bar.act, ctx.render))

    async def visible_tournament(self, ctx: Context, tournament_id: int) -> TournamentView:
        """Return a tournament, or refuse if it is in a channel that the user cannot see."""
        view = await self.director.find(ctx.guild_id, tournament_id)
        if not sees_channel(ctx, view.plan.channel_id):
            raise UserError(_("That tournament is in a channel that you cannot see."))
        return view

    async def settings(self, ctx: Context) -> ServerSettings:
        return (await self.store.servers.settings(ctx.guild_id)).localised(locale_language(ctx.interaction))


Method = TypeVar("Method", bound=Callable[..., Coroutine[Any, Any, Any]])
Cog = TypeVar("Cog")
Handler: TypeAlias = Callable[Concatenate[Cog, Context, P], Coroutine[Any, Any, None]]


def slash(name: str, description: str) -> Callable[[Method], Method]:
    """Mark a method as `/president NAME`. It takes a `Context`, then the command's options."""
    return lambda method: _marked(method, "slash", (name, description))


def completes(command: str, option: str) -> Callable[[Method], Method]:
    """Mark a method as the autocomplete of a command's option."""
    return lambda method: _marked(method, "completes", (command, option))


def pressed(custom_id: CustomId[P]) -> Callable[[Handler[Cog, P]], Handler[Cog, P]]:
    """Mark a method as the handler of a button, menu or form. It takes a `Context`, then the id's values."""
    return lambda method: _marked(method, "pressed", custom_id)


def _marked(method: Method, mark: str, value: object) -> Method:
    vars(method)[mark] = value
    return method
