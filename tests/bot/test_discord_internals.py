"""The undocumented parts of discord.py are as `bot.discord_internals` expects, and are used nowhere else."""

import asyncio
import inspect
import re
from pathlib import Path

import aiohttp
import discord
import pytest
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route
from discord.webhook.async_ import interaction_message_response_params

from bot import discord_internals
from tests.standin import LIFTED, StandIn

ROOT = Path(__file__).parents[2]
PRIVATE = re.compile(r"\.http\.|discord\.(http|gateway|state|webhook)\b|(bot|client|interaction)\._[a-z]")


@pytest.fixture
async def standin():
    async with StandIn(latency=0, limits=LIFTED) as standin:
        yield standin


@pytest.fixture
async def bot(standin, monkeypatch):
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    addresses = {"api_url": standin.api_url, "gateway_url": None}
    options = {"shard_count": None, "command_prefix": "!", "intents": discord.Intents.none()}
    async with discord_internals.ShardedBot(**addresses, **options) as bot:
        yield bot


@pytest.mark.parametrize(
    ("method", "parameters"),
    [
        (HTTPClient.static_login, "token"),
        (HTTPClient.get_bot_gateway, ""),
        (HTTPClient.get_from_cdn, "url"),
        (HTTPClient.request, "route files form kwargs"),
        (Route.__init__, "method path metadata parameters"),
        (discord.AutoShardedClient.launch_shards, ""),
        (discord.Webhook._create_message, "data thread"),
        (discord.ui.LayoutView.to_components, ""),
        (discord.ui.LayoutView.has_components_v2, ""),
        (app_commands.Group.to_dict, "tree"),
        (app_commands.Group.get_translated_payload, "tree translator"),
    ],
)
def test_a_method_keeps_its_parameters(method, parameters):
    assert list(inspect.signature(method).parameters) == ["self", *parameters.split()]


@pytest.mark.parametrize(
    ("reader", "part"),
    [
        (Route.__init__, "self.BASE"),
        (DiscordWebSocket.from_client, "DEFAULT_GATEWAY"),
        (discord.AutoShardedClient.launch_shards, "DiscordWebSocket.DEFAULT_GATEWAY"),
        (discord.AutoShardedClient.connect, "self.launch_shards()"),
        (discord.Client.__init__, "VoiceClient.warn_nacl"),
        (discord.Client.__init__, "VoiceClient.warn_dave"),
        (HTTPClient.request, "self._global_over.wait()"),
        (discord.Webhook.send, "self._create_message("),
        (discord.Webhook.edit_message, "self._create_message("),
    ],
)
def test_what_we_set_or_override_is_still_read(reader, part):
    assert part in inspect.getsource(reader)


@pytest.mark.parametrize("version_2", [True, False])
async def test_raw_components_are_sent_as_they_are(version_2):
    components = [{"type": 10, "content": "Hello"}]
    view = discord_internals.RawView(components, version_2=version_2)
    sent = interaction_message_response_params(type=4, view=view).payload["data"]
    assert sent["components"] == components
    assert bool(sent.get("flags", 0) & 1 << 15) == version_2


async def test_a_reading_login_is_traced_and_knows_its_application(bot, standin):
    seen, trace = [], aiohttp.TraceConfig()

    async def ended(_session, _context, request):
        seen.append(request.url.path)

    trace.on_request_end.append(ended)
    discord_internals.trace_requests(bot, trace)
    application = await discord_internals.log_in_to_read(bot, standin.token)
    assert bot.application_id == application.id
    assert seen[0].endswith("/users/@me")


async def test_ending_the_global_limit_lets_requests_go(bot, standin):
    await discord_internals.log_in_to_read(bot, standin.token)
    bot.http._global_over.clear()
    held = asyncio.create_task(bot.advised_shard_count())
    await asyncio.sleep(0)
    discord_internals.end_global_limit(bot)
    assert await asyncio.wait_for(held, 30) >= 1


def test_no_other_module_reaches_inside():
    users = {
        path.relative_to(ROOT).as_posix()
        for package in ("bot", "cogs")
        for path in (ROOT / package).rglob("*.py")
        if PRIVATE.search(re.sub(r'"discord\.\w+"', "", path.read_text(encoding="utf-8")))
    }
    assert users == {"bot/discord_internals.py"}
