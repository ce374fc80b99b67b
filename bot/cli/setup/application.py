"""This module reads an application from Discord, works out what it lacks, and changes it."""

import asyncio
import base64
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

import discord

from bot.cli.network import PATIENCE_SECONDS
from bot.config import Settings
from bot.runtime.client import PERMISSIONS, President
from bot.runtime.discord_internals import edit_application, log_in_as_user, set_avatar
from cogs.art.application_icon import draw_application_icon

DESCRIPTION = (
    "Play the card games President and Daifugo with friends or computers. Type /president start, "
    "see a hand that only you can see, and play each move with one tap."
)
_SERVER, _USER = "0", "1"
_SCOPES = ("applications.commands", "bot")


class Application(NamedTuple):
    info: discord.AppInfo
    has_avatar: bool

    @property
    def user_install(self) -> bool:
        return self.info.user_integration_config is not None


class Change(NamedTuple):
    words: str
    """This completes the sentence "Setup can ..."."""
    fields: dict[str, Any]
    """These are the application's fields, or the bot's `avatar`."""


@asynccontextmanager
async def _client(settings: Settings) -> AsyncIterator[President]:
    async with President(settings) as client, asyncio.timeout(PATIENCE_SECONDS):
        yield client


async def fetch(settings: Settings, token: str) -> Application:
    async with _client(settings) as client:
        user = await log_in_as_user(client, token)
        return Application(await client.application_info(), user.avatar is not None)


async def apply(settings: Settings, token: str, changes: list[Change]) -> None:
    """Make the changes. All but the avatar go in one request, which Discord takes whole or not at all."""
    fields = {name: value for change in changes for name, value in change.fields.items()}
    avatar = fields.pop("avatar", None)
    async with _client(settings) as client:
        user = await log_in_as_user(client, token)
        if fields:
            await edit_application(client, fields)
        if avatar:
            await set_avatar(client, user, avatar)


def wanted_changes(application: Application) -> Iterator[Change]:
    """Yield what the application lacks. A description or picture that its owner chose is left alone."""
    info = application.info
    server = info.guild_integration_config
    link = (server and server.oauth2_install_params) or info.install_params
    if not info.bot_public or info.custom_install_url:
        # Discord refuses its own install link beside a custom one, and for a private application.
        if server is None:
            yield Change("let servers add it", _installs({}, _user_config(info)))
    elif not (server and link and "bot" in link.scopes and _is_enough(link.permissions)):
        params = {
            "scopes": sorted({*_SCOPES, *(link.scopes if link else ())}),
            "permissions": PERMISSIONS.value | (link.permissions.value if link else 0),
        }
        yield Change(
            "make its install link add the bot, with the five permissions that it needs",
            {"install_params": params, **_installs({"oauth2_install_params": params}, _user_config(info))},
        )
    if info.interactions_endpoint_url:
        yield Change(
            "empty its Interactions Endpoint URL, which sends every press to another program",
            {"interactions_endpoint_url": None},
        )
    if not info.description:
        yield Change("give it a description", {"description": DESCRIPTION})
    if info.icon is None:
        image = "data:image/png;base64," + base64.b64encode(draw_application_icon()).decode()
        yield Change(
            "give it an icon", {"icon": image} | ({} if application.has_avatar else {"avatar": image})
        )


def user_install_change(info: discord.AppInfo, on: bool, earlier: list[Change]) -> Change:
    """Switch User Install. One field holds both kinds of install, so this repeats the server's kind."""
    server = _config(info.guild_integration_config) or {}
    for change in earlier:
        server = change.fields.get("integration_types_config", {}).get(_SERVER, server)
    params = {"scopes": ["applications.commands"], "permissions": 0}
    user = {"oauth2_install_params": params} if info.bot_public else {}
    return Change(f"switch User Install {'on' if on else 'off'}", _installs(server, user if on else None))


def _is_enough(permissions: discord.Permissions) -> bool:
    return permissions.administrator or permissions >= PERMISSIONS


def _installs(server: dict[str, Any], user: dict[str, Any] | None) -> dict[str, Any]:
    return {"integration_types_config": {_SERVER: server} | ({} if user is None else {_USER: user})}


def _user_config(info: discord.AppInfo) -> dict[str, Any] | None:
    return _config(info.user_integration_config)


def _config(config: discord.IntegrationTypeConfig | None) -> dict[str, Any] | None:
    """Return one kind of install as Discord takes it, or None if that kind is off."""
    if config is None:
        return None
    if (link := config.oauth2_install_params) is None:
        return {}
    return {"oauth2_install_params": {"scopes": link.scopes, "permissions": link.permissions.value}}
