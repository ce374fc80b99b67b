"""The undocumented parts of discord.py are as we expect, and are used nowhere else."""

import asyncio
import inspect
import re
from pathlib import Path

import aiohttp
import discord
import pytest
import yarl
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route, handle_message_parameters
from discord.webhook.async_ import AsyncWebhookAdapter, async_context, interaction_message_response_params

from bot.runtime import discord_internals
from cogs.core import payloads
from cogs.core.components import Upload, button, file_screen, note, plain_message
from cogs.core.errors import retry_after
from tests.standin import LIFTED, StandIn
from tests.standin import payloads as discords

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
        (
            AsyncWebhookAdapter.request,
            "route session payload multipart proxy proxy_auth files reason auth_token params",
        ),
        (Route.__init__, "method path metadata parameters"),
        (discord.AutoShardedClient.launch_shards, ""),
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
        (AsyncWebhookAdapter.request, "session.request(\n"),
        (discord.InteractionResponse.is_done, "self._response_type"),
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


class Requests(AsyncWebhookAdapter):
    """Notes what discord.py is about to send, as the webhook adapter and as the HTTP client."""

    def __init__(self):
        self.sent = []

    async def request(self, route, session=None, *, payload=None, json=None, params=None, **_):
        query = dict(yarl.URL(route.url).update_query(params or {}).query)
        query.pop("with_response", None)  # It only asks for a reply to read.
        body = payload or json
        body.get("data", body).pop("tts", None)
        bucket = route.key.partition("?")[0], route.major_parameters
        self.sent.append((route.url.partition("?")[0], query, bucket, body))
        return {"interaction": {"id": "5"}} if "data" in body else discords.message(7, 2, {})


@pytest.mark.parametrize("screen", [note("Hello"), plain_message("Hello", button("Go", "go"))])
async def test_quick_edits_are_the_requests_that_the_documented_ones_make(bot, standin, screen, monkeypatch):
    await discord_internals.log_in_to_read(bot, standin.token)
    requests = Requests()
    async_context.set(requests)
    monkeypatch.setattr(bot.http, "request", requests.request)
    press = {"id": "5", "application_id": "1", "token": "a", "type": 3, "version": 1}
    pressed = discord.Interaction(data=press | {"attachment_size_limit": 0}, state=bot._connection)
    token, place = discord_internals.webhook_of(pressed), bot.get_partial_messageable(2)
    given, quick = payloads.arguments(screen, editing=True), discord_internals.QuickResponse(pressed)

    await pressed.response.edit_message(**given)
    await pressed.followup.edit_message(7, **given)
    await pressed.edit_original_response(**given)
    await place.get_partial_message(7).edit(**given)
    await quick.update(payloads.edit_body(screen))
    await payloads.edit_through(token, 7, screen)
    await payloads.edit_through(token, None, screen)
    await payloads.edit(place, 7, screen)
    assert requests.sent[4:] == requests.sent[:4]
    assert quick.type is pressed.response.type


@pytest.mark.parametrize("sent_before", [0, 1], ids=["the last that has room", "one too many"])
async def test_a_follow_up_never_sleeps_while_it_holds_its_token(bot, standin, sent_before):
    await discord_internals.log_in_to_read(bot, standin.token)
    world = standin.world
    world.limits = LIFTED._replace(follow_ups=(1, 3600))
    channel = world.add_channel()
    world.interact(channel, discords.user(1, "Ann"), {})
    ((secret, made),) = world.interactions.items()
    made.responded = True
    for _ in range(sent_before):
        channel.follow_up_bucket.take()
    press = {"id": "5", "application_id": "1", "token": secret, "type": 3, "version": 1}
    pressed = discord.Interaction(data=press | {"attachment_size_limit": 0}, state=bot._connection)
    sending = asyncio.wait_for(discord_internals.webhook_of(pressed).send("Hello", wait=True), 60)
    if sent_before:
        with pytest.raises(discord.HTTPException, match="429") as refused:
            await sending
        assert retry_after(refused.value) > 3000
    else:
        assert (await sending).id in channel.messages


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
    assert users == {"bot/runtime/discord_internals.py"}


@pytest.mark.parametrize("path", ["small", "missing", "endless"])
async def test_a_download_stops_once_it_is_too_large(bot, standin, path):
    largest = bytes(discord_internals.LARGEST_DOWNLOAD)

    async def serve(request):
        if path != "endless":
            return web.Response(body=largest, status=200 if path == "small" else 404)
        response = web.StreamResponse()
        await response.prepare(request)
        await response.write(largest + b"x")
        await done.wait()  # The reply has no end for as long as the bot reads it.
        return response

    done = asyncio.Event()
    await discord_internals.log_in_to_read(bot, standin.token)
    async with RawTestServer(serve) as cdn:
        avatar = discord.Asset(bot._connection, url=str(cdn.make_url("/avatar.png")), key="")
        try:
            if path == "small":
                assert await avatar.read() == largest
            else:
                with pytest.raises(discord.HTTPException):
                    await avatar.read()
        finally:
            done.set()


def test_a_sent_picture_is_freed_without_a_garbage_collection():
    screen = file_screen("Here", Upload("podium.png", b"picture"))
    (file,) = payloads.arguments(screen, editing=False)["files"]
    with handle_message_parameters(files=[file]):
        assert file.fp.read() == b"picture"
    assert file.fp.closed
