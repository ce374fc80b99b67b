"""This is the discord.py client, which says what the bot asks Discord for and how it starts and stops."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack

import discord
from discord import app_commands
from discord.ext import commands

from bot.config import Settings
from bot.durations import DAY
from bot.runtime.discord_internals import ShardedBot
from bot.runtime.login_limit import LoginLimit

PORTAL = "https://discord.com/developers/applications"
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    create_public_threads=True,
)


class CannotRun(Exception):
    """Its message says why the bot did not start, and what to do about it."""


def invite_link(application_id: int, *further: str) -> str:
    """Give the link that adds the bot. `further` names more permissions, as discord.py spells them."""
    permissions = PERMISSIONS | discord.Permissions(**dict.fromkeys(further, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


def user_install_link(application_id: int) -> str:
    """Give the link that adds the app to one's own account."""
    return discord.utils.oauth_url(application_id, scopes=["applications.commands"]) + "&integration_type=1"


class President(ShardedBot):
    """This client keeps no message or member cache, and asks for no privileged intent."""

    storage: Callable[[], AbstractAsyncContextManager[None]]
    service: Callable[[], AbstractAsyncContextManager[None]]
    """`storage` is entered before the login and `service` after it. `bot.app` sets both."""
    logins: LoginLimit | None = None
    """This is set by whoever is going to connect the client to a gateway."""
    user_install_link: str | None = None
    """This is where people add the app to their own account, if User Install is on."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            api_url=settings.api_url,
            gateway_url=settings.gateway_url,
            shard_count=settings.shard_count,
            shard_ids=list(settings.shard_ids) or None,
        )
        self.settings = settings
        self._running = AsyncExitStack()
        self._keeper: asyncio.Task[None] | None = None
        self._logins_counted_ahead = 0

    async def login(self, token: str) -> None:
        await self._running.enter_async_context(self.storage())
        self._keeper = asyncio.create_task(self._keep())
        await super().login(token)

    @property
    def application_owner_id(self) -> int | None:
        """Give the user who owns the application, or who owns its team. It is known from the login on."""
        if (application := self.application) is None:
            return None
        return application.team.owner_id if application.team else application.owner.id

    def follow_installation(self, application: discord.AppInfo) -> None:
        """Offer the commands anywhere if User Install is on. If it is off, Discord would refuse that."""
        if application.user_integration_config:
            self.user_install_link = user_install_link(application.id)
            self.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
            self.tree.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            )

    @property
    def owners(self) -> set[int]:
        """Give the ids of the application's owner or, if a team owns it, of the members who may change it."""
        if (application := self.application) is None:
            return set()
        if application.team is None:
            return {application.owner.id}
        return {
            member.id
            for member in application.team.members
            if member.membership_state is discord.TeamMembershipState.accepted
            and member.role is not discord.TeamMemberRole.read_only
        }

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if self._logins_counted_ahead:
            self._logins_counted_ahead -= 1
        elif self.logins:
            await self.logins.count_one()
        await super().before_identify_hook(shard_id, initial=initial)

    async def setup_hook(self) -> None:
        if self.application:
            self.follow_installation(self.application)
        if self.logins:
            # By now a bad token has been refused, and no table's clock is running yet.
            named = self.settings.shard_count
            shards = len(self.settings.shards[0]) if named else await self.advised_shard_count()
            await self.logins.wait_turn(shards)
            self._logins_counted_ahead = shards
        await self._running.enter_async_context(self.service())

    async def on_message(self, message: discord.Message, /) -> None:
        """Ignore a message, since the bot has no text commands."""

    async def close(self) -> None:
        # The gateway goes first, so that no press arrives when there is nothing left to answer it.
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()), return_exceptions=True)
        await self._running.aclose()
        if self._keeper:
            self._keeper.cancel()
        await super().close()

    async def _keep(self) -> None:
        """Stop the service if all tasks are cancelled without `close`, or its threads would hang the exit."""
        try:
            while True:  # noqa: ASYNC110
                await asyncio.sleep(DAY)
        finally:
            await self._running.aclose()
