"""`president demo`: the real bot on SimCord, a simulated Discord, shown in a browser."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

import discord
import simcord
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview

from bot.app import create_bot
from bot.config import Settings
from cogs.delivery.emojis import card_image, emoji_name
from engine.cards import CARDS

# SimCord waits out any sleep shorter than its settle time, which would freeze the page between moves.
_SETTLE_SECONDS = 0.8
_COMPUTER_DELAY = 1.2
_REFRESH_SECONDS = 0.4


@dataclass(frozen=True)
class Demo:
    env: simcord.Env
    channel: simcord.ChannelHandle
    humans: list[simcord.MemberActor]
    preview: Preview

    async def follow(self) -> None:
        """Keep the page up with timed edits, until it is closed."""
        closed = asyncio.ensure_future(self.preview.wait_closed())
        while not closed.done():
            # A press from the page may be under way; the next look catches up.
            with suppress(simcord.SetupError, TimeoutError):
                await self.preview.refresh()
            await asyncio.wait([closed], timeout=_REFRESH_SECONDS)


@asynccontextmanager
async def demo(
    names: Sequence[str] = ("Ann", "Ben"),
    *,
    port: int | None = None,
    computer_delay: float = _COMPUTER_DELAY,
    rng: Random | None = None,
) -> AsyncIterator[Demo]:
    """A server with one channel and a few members, of whom the first manages it. Nothing is kept."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    images = {emoji_name(card): card_image(card) for card in CARDS}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        settings = Settings.model_construct(
            database=Path(folder) / "demo.db", computer_delay=computer_delay, global_limit=10_000
        )
        bot = create_bot(settings, rng=rng)
        async with simcord.run(bot, settle_timeout=_SETTLE_SECONDS if computer_delay else 30) as env:
            guild = env.create_guild("Card Club")
            channel = guild.create_text_channel("president")
            manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
            humans = [
                guild.add_member(env.create_user(name), roles=[] if index else [manager])
                for index, name in enumerate(names)
            ]
            # The preview does not keep uploaded images, so it is handed them again.
            assets = {
                f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", images[emoji.name])
                for emoji in await bot.fetch_application_emojis()
            }
            async with env.preview(
                channel, viewers=humans, layout="channel", assets=assets, port=port
            ) as preview:
                yield Demo(env, channel, humans, preview)


async def _play(port: int | None, open_browser: bool) -> None:
    async with demo(port=port) as running:
        await running.humans[0].slash(running.channel, "president start", rules="daifugo", computers=3)
        await running.preview.refresh()
        print(
            f"The demo is at {running.preview.url}\n"
            "You are Ann: press Deal. To play two seats, switch the viewer to Ben and press Join.\n"
            "Press Ctrl+C to stop.",
            flush=True,
        )
        if open_browser:
            await asyncio.to_thread(webbrowser.open, running.preview.url)
        await running.follow()


def run_demo(port: int | None, open_browser: bool) -> None:
    with suppress(KeyboardInterrupt):
        asyncio.run(_play(port, open_browser))
