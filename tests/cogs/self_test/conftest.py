"""The real bot in the test's own process, connected to the stand-in, and its owner at the keyboard."""

import asyncio
from contextlib import AsyncExitStack
from datetime import UTC, datetime

import discord
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.app import create_bot
from bot.config import Settings
from bot.runtime.timers import poll_until
from cogs.art.emojis import IMAGES
from cogs.self_test.run import LIFETIME_SECONDS
from cogs.self_test.store import SelfTestStore
from tests.club import empty_database
from tests.standin import LIFTED, StandIn, payloads

OWNER = payloads.user(payloads.OWNER_ID, "Olga")
_HUNG_SECONDS = 120


class Host:
    def __init__(self, standin, database):
        self.standin, self.world, self.database = standin, standin.world, database
        self.channel = self.world.add_channel()
        self._running = AsyncExitStack()

    async def start(self):
        urls = {"api_url": self.standin.api_url, "gateway_url": self.standin.gateway.url}
        settings = Settings.model_construct(
            database=self.database, computer_delay=0, global_limit=1e9, **urls
        )
        self.bot = await self._running.enter_async_context(create_bot(settings))
        await self.bot.login(self.standin.token)
        self._running.callback(asyncio.create_task(self.bot.connect()).cancel)
        await self.until(lambda: self.bot.guilds and self.bot.services.delivery.faces)

    async def stop(self):
        await self._running.aclose()

    async def until(self, condition):
        async with asyncio.timeout(_HUNG_SECONDS):
            await poll_until(condition)

    @property
    def messages(self):
        return list(self.channel.messages.values())

    @property
    def public(self):
        return [message for message in self.messages if message.viewer is None]

    @property
    def saved(self):
        return SelfTestStore(self.database).read()

    def offering(self, action):
        """The newest message with this button, if that can be pressed."""
        for message in reversed(self.messages):
            if action in message.actions and not message.buttons[message.actions.index(action)].get(
                "disabled"
            ):
                return message
        return None

    def slash(self, name, user=OWNER, **options):
        self.world.interact(self.channel, user, payloads.command(name, options))

    async def press(self, action, user=OWNER):
        await self.until(lambda: self.offering(action))
        message = self.offering(action)
        custom_id = message.buttons[message.actions.index(action)]["custom_id"]
        self.world.interact(self.channel, user, {"custom_id": custom_id, "component_type": 2}, message)

    async def open_self_test(self):
        self.slash("help")
        await self.press("self_test")
        await self.until(lambda: self.offering("begin_self_test"))

    async def run_self_test(self):
        """Make the presses that it asks for, from Begin, and give the message that has the report."""
        await self.press("begin_self_test")
        await self.until(lambda: self.offering("self_test_form") or self.is_asked_to_press())
        if not self.offering("self_test_form"):
            await self.press("self_test_press")
        await self.press("self_test_form")
        await self.until(lambda: self.world.forms or self.offering("finish_self_test"))
        if form := self.world.forms.pop(payloads.OWNER_ID, None):
            empty = {"custom_id": form["custom_id"], "components": []}
            self.world.interact(self.channel, OWNER, empty, self.offering("self_test_form"))
        else:
            await self.press("finish_self_test")
        await self.until(lambda: self.offering("save_self_test"))
        return self.offering("save_self_test")

    def is_asked_to_press(self):
        return any("step 2" in message.text for message in self.messages)

    def let_pass(self, seconds):
        self.world.clock.put_forward(seconds)
        self.bot.services.scheduler.follow_wall_clock()

    async def await_slow_check(self):
        self.let_pass(LIFETIME_SECONDS)
        await self.until(lambda: self.saved.leftovers is None)
        return self.saved.report


@pytest.fixture
async def host(tmp_path, monkeypatch):
    # The bot points discord.py at the stand-in, and these put its addresses back afterwards.
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    async with StandIn(limits=LIFTED) as standin:
        monkeypatch.setattr(discord.utils, "utcnow", lambda: datetime.fromtimestamp(standin.world.now(), UTC))
        standin.world.allow_user_install()
        for name in IMAGES:
            standin.world.add_emoji(name)
        host = Host(standin, tmp_path / "president.db")
        host.database.write_bytes(empty_database())
        await host.start()
        try:
            yield host
        finally:
            await host.stop()
