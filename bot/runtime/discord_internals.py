"""This module holds every use of what discord.py does not document.

Check each before allowing its next minor version. docs/performance.md says what the two that are only for
speed save.
"""

import asyncio
from functools import cached_property
from typing import Any

import aiohttp
import discord
import yarl
from discord import app_commands
from discord.ext import commands
from discord.gateway import DiscordWebSocket
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context

LARGEST_DOWNLOAD = 512 * 1024
"""The bot stops reading an avatar or an attachment after this many bytes."""


class _TokenResponse(aiohttp.ClientResponse):
    """This reply makes discord.py raise a follow-up's 429, and not sleep through it.

    It would sleep while it holds the token's lock, and so hold up every edit of that token's hand. It sleeps
    after a reply with no requests remaining, and after a 429 that has a Via header, so both are hidden.
    """

    @property
    def headers(self) -> Any:
        if self.method != "POST" or "/webhooks/" not in self.url.raw_path:
            return self._headers
        shown = self._headers.copy()
        shown.popall("Via", None)
        shown.popall("X-RateLimit-Remaining", None)
        return shown


class TokenSession:
    """Requests by token have this session, so that their replies are `_TokenResponse`s. Downloads use it too.

    It shares the client's connections. It sets no time limit, because its callers do.
    """

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.traces: list[aiohttp.TraceConfig] = []
        """These are read at the first request. Only the metrics ask for tracing."""

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            connector=self._client.http.connector,
            connector_owner=False,
            timeout=aiohttp.ClientTimeout(),
            trace_configs=self.traces,
            response_class=_TokenResponse,
        )

    def request(self, method: str, url: str, **options: Any) -> object:
        return self._session.request(method, url, **options)

    async def get_from_cdn(self, url: str) -> bytes:
        """Download a file as discord.py does, but give up on it as soon as it proves too large."""
        async with self._session.get(url) as response:
            if response.status != 200:
                raise discord.HTTPException(response, "The file was not handed over")
            content = bytearray()
            async for chunk in response.content.iter_any():
                content += chunk
                if len(content) > LARGEST_DOWNLOAD:
                    raise discord.HTTPException(response, "The file is too large")
            return bytes(content)


class ShardedBot(commands.AutoShardedBot):
    """This bot can go through a proxy. It has one shard until it connects, so that a simulator can run it."""

    def __init__(
        self, *, api_url: str | None, gateway_url: str | None, shard_count: int | None, **options: Any
    ) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(shard_count=shard_count or 1, **options)
        self._named_shard_count, self._has_proxy = shard_count, bool(gateway_url)
        self.token_session = TokenSession(self)
        self.http.get_from_cdn = self.token_session.get_from_cdn  # type: ignore[method-assign]
        if api_url:
            Route.BASE = api_url.rstrip("/")
        if gateway_url:
            DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)

    async def advised_shard_count(self) -> int:
        return (await self.http.get_bot_gateway())[0]

    async def launch_shards(self) -> None:
        self.shard_count = self._named_shard_count  # type: ignore[assignment]
        if self._named_shard_count is None and self._has_proxy:
            # Left to ask for the count itself, discord.py would take Discord's address with it.
            self.shard_count = await self.advised_shard_count()
        await super().launch_shards()


async def log_in_to_read(client: discord.Client, token: str) -> discord.AppInfo:
    """Log in without running `setup_hook`, so that no table comes back and nothing is written."""
    await client.http.static_login(token)
    application = await client.application_info()
    client._connection.application_id = application.id
    return application


async def log_in_as_user(client: discord.Client, token: str) -> discord.ClientUser:
    """Log in without running `setup_hook`, and return the bot's own user."""
    return discord.ClientUser(state=client._connection, data=await client.http.static_login(token))


async def edit_application(client: discord.Client, fields: dict[str, Any]) -> None:
    """Change the application. `AppInfo.edit` drops `interactions_endpoint_url` from what it sends."""
    await client.http.request(Route("PATCH", "/applications/@me"), json=fields)


async def set_avatar(client: discord.Client, user: discord.ClientUser, image: str) -> None:
    """Set the bot's avatar from a data URI. Discord's description of its API asks for the name beside it."""
    await client.http.edit_profile({"username": user.name, "avatar": image})


def trace_requests(client: discord.Client, trace: aiohttp.TraceConfig) -> None:
    """Have a client's requests traced. This must come before the login, which makes the session."""
    client.http.http_trace = trace


def end_global_limit(client: discord.Client) -> None:
    """Let go the requests that discord.py holds back after a global 429."""
    if isinstance(over := client.http._global_over, asyncio.Event):
        over.set()


def picked_members(interaction: discord.Interaction) -> list[discord.Member]:
    """Return the members who were picked in a menu. discord.py builds them only for a view that it stores."""
    data: Any = interaction.data or {}
    resolved, guild = data.get("resolved", {}), interaction.guild
    members, users = resolved.get("members", {}), resolved.get("users", {})
    return [
        discord.Member(data=members[picked] | {"user": users[picked]}, guild=guild, state=interaction._state)
        for picked in data.get("values", ())
        if guild and picked in members
    ]


def by_user_install_alone(interaction: discord.Interaction) -> bool:
    """Say whether only a user's install made an interaction possible, whichever user that was."""
    return interaction._integration_owners.keys() == {1}


async def download(client: discord.Client, url: str) -> bytes:
    return await client.http.get_from_cdn(url)


async def command_payloads(tree: app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    """Give what `tree.sync` would send."""
    translator = tree.translator
    return [
        await command.get_translated_payload(tree, translator) if translator else command.to_dict(tree)
        for command in tree.get_commands()
    ]


async def get_commands(client: discord.Client) -> list[dict[str, Any]]:
    """Fetch the commands with what `tree.fetch_commands` leaves out: translations and any entry point."""
    route = _commands_route(client, "GET")
    return list(await client.http.request(route, params={"with_localizations": "true"}))


async def put_commands(client: discord.Client, payloads: list[dict[str, Any]]) -> None:
    await client.http.request(_commands_route(client, "PUT"), json=payloads)


async def set_role(
    client: discord.Client, guild_id: int, user_id: int, role_id: int, *, held: bool, reason: str
) -> None:
    """Give or take a role by id, since no member is cached."""
    request = client.http.add_role if held else client.http.remove_role
    await request(guild_id, user_id, role_id, reason=reason)


async def close_thread(client: discord.Client, thread_id: int, *, delete: bool) -> None:
    """Delete or archive a thread by its id, since it may not be cached."""
    if delete:
        await client.http.delete_channel(thread_id)
    else:
        await client.http.edit_channel(thread_id, archived=True)


def _commands_route(client: discord.Client, method: str) -> Route:
    return Route(method, "/applications/{application_id}/commands", application_id=client.application_id)


class RawView(discord.ui.LayoutView):
    """This view sends components that are JSON already, which saves a tenth of a move's CPU."""

    def __init__(self, components: list[dict[str, Any]], *, version_2: bool) -> None:
        super().__init__(timeout=None)
        self._components, self._version_2 = components, version_2
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._components

    def has_components_v2(self) -> bool:
        return self._version_2


def webhook_of(interaction: discord.Interaction[Any]) -> discord.Webhook:
    """Give the same webhook as `interaction.followup`, but on the session for requests by token."""
    client = interaction.client
    token = discord.Webhook.partial(
        interaction.application_id, interaction.token, session=client.token_session, client=client
    )
    token.type = discord.WebhookType.application
    return token


# The rest of this module edits messages with JSON that is ready made, and builds nothing from the reply.
# That saves about 6% of a move's CPU. Retries, rate limits and errors are still discord.py's.


class QuickResponse(discord.InteractionResponse[Any]):
    __slots__ = ()

    async def update(self, body: dict[str, Any]) -> None:
        """Answer by editing the pressed message, as `edit_message` does."""
        pressed, kind = self._parent, discord.InteractionResponseType.message_update
        route = Route(
            "POST",
            "/interactions/{webhook_id}/{webhook_token}/callback",
            webhook_id=pressed.id,
            webhook_token=pressed.token,
        )
        payload = {"type": kind.value, "data": body}
        await async_context.get().request(route, pressed.client.token_session, payload=payload)
        self._response_type = kind


async def edit_by_token(token: discord.Webhook, follow_up_id: int | None, body: dict[str, Any]) -> None:
    await async_context.get().request(_token_route("PATCH", token, follow_up_id), token.session, payload=body)


async def upload_by_token(token: discord.Webhook, follow_up_id: int | None, **given: Any) -> None:
    """Edit a message to one with files. discord.py's `Webhook` has no way to name `@original`."""
    with handle_message_parameters(**given) as form:
        route = _token_route("PATCH", token, follow_up_id)
        await async_context.get().request(route, token.session, multipart=form.multipart, files=form.files)


async def delete_by_token(token: discord.Webhook, follow_up_id: int | None) -> None:
    await async_context.get().request(_token_route("DELETE", token, follow_up_id), token.session)


def _token_route(method: str, token: discord.Webhook, follow_up_id: int | None) -> Route:
    name = "{message_id}" if follow_up_id else "@original"
    query = "?with_components=1" if follow_up_id and method == "PATCH" else ""
    path = f"/webhooks/{{webhook_id}}/{{webhook_token}}/messages/{name}{query}"
    return Route(method, path, webhook_id=token.id, webhook_token=token.token, message_id=follow_up_id)


async def edit_in_channel(place: discord.PartialMessageable, message_id: int, body: dict[str, Any]) -> None:
    route = Route(
        "PATCH", "/channels/{channel_id}/messages/{message_id}", channel_id=place.id, message_id=message_id
    )
    await place._state.http.request(route, json=body)
