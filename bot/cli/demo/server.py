"""The real bot on SimCord, a simulated Discord, shown in a browser."""

import asyncio
import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

import discord
import simcord
from simcord.backend.cdn import CDN_BASE

from bot.app import create_bot
from bot.cli.demo.live import LivePreview, SteppedEnv
from bot.config import Settings
from cogs.delivery.emojis import card_image, emoji_name
from engine.cards import CARDS

_SETTLE_SECONDS = 60
_UPLOAD_SECONDS = 60


class CannotServe(Exception):
    """The page cannot be served. The message says what to do."""


@dataclass(frozen=True)
class Demo:
    """Its clock stands still, except in `env.advance_time` and `preview.follow`."""

    env: simcord.Env
    channel: simcord.ChannelHandle
    humans: list[simcord.MemberActor]
    preview: LivePreview


@asynccontextmanager
async def demo(
    names: Sequence[str] = ("Ann", "Ben"),
    *,
    port: int | None = None,
    computer_delay: float = 0,
    rng: Random | None = None,
) -> AsyncIterator[Demo]:
    """A server with one channel and a few members, of whom the first manages it. Nothing is kept."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        settings = Settings.model_construct(
            database=Path(folder) / "demo.db", computer_delay=computer_delay, global_limit=1e9
        )
        bot = create_bot(settings, rng=rng)
        env = SteppedEnv(bot, settle_timeout=_SETTLE_SECONDS)
        env.backend.bot_user.name = "President"
        await env.start()
        stack.enter_context(env.time_context())
        stack.push_async_callback(env.shutdown)

        guild = env.create_guild("Card Club")
        channel = guild.create_text_channel("president")
        manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
        humans = [
            guild.add_member(env.create_user(name), roles=[] if index else [manager])
            for index, name in enumerate(names)
        ]
        await env.advance_time(_UPLOAD_SECONDS)
        preview = LivePreview(env, channel, humans, await _card_images(bot), port)
        try:
            await stack.enter_async_context(preview)
        except simcord.SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            raise CannotServe(
                f"Port {port} is in use or not allowed. Choose another with --port, "
                "or leave --port out to get a free one."
            ) from error
        yield Demo(env, channel, humans, preview)


async def _card_images(bot: discord.Client) -> dict[str, tuple[str, bytes]]:
    """SimCord does not keep uploaded images, so its page is handed them again, by address."""
    images = {emoji_name(card): card_image(card) for card in CARDS}
    return {
        f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", images[emoji.name])
        for emoji in await bot.fetch_application_emojis()
    }


async def _play(port: int | None, open_browser: bool, computer_delay: float) -> None:
    async with demo(port=port, computer_delay=computer_delay) as running:
        await running.humans[0].slash(running.channel, "president start", rules="daifugo", computers=3)
        await running.preview.refresh()
        print(
            f"The demo is at {running.preview.url}\n"
            'You are Ann: press Deal. To play two seats, first set "Viewing as" to Ben and press Join.\n'
            "Press Ctrl+C to stop.",
            flush=True,
        )
        if open_browser:
            # With some browsers this returns only when they quit.
            threading.Thread(target=webbrowser.open, args=[running.preview.url], daemon=True).start()
        await running.preview.follow()


def run_demo(port: int | None, open_browser: bool, computer_delay: float) -> None:
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(_play(port, open_browser, computer_delay))
    except CannotServe as error:
        raise SystemExit(str(error)) from None
