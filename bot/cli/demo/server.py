"""This module runs the real bot on SimCord, a simulated Discord, and serves it to a browser."""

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

from bot.app import create_bot
from bot.cli.demo.history import DAYS, simulate_history
from bot.cli.demo.images import AVATAR, served_images
from bot.cli.demo.live import LivePreview, SteppedEnv
from bot.config import Settings
from bot.store import Store
from bot.tables.store import Place

_SETTLE_SECONDS = 60
_UPLOAD_SECONDS = 60
_REGULARS = ("Cy (sim)", "Jo (sim)", "Mo (sim)", "Vi (sim)")
_SIMULATED = (
    f"This server is simulated, and so are its last {DAYS} days: computers played those matches in the "
    "members' names. See them with `/president leaderboard`, `stats` and `history`."
)


class CannotServe(Exception):
    """This is raised when the demo's page cannot be served. Its message says what to do."""


@dataclass(frozen=True)
class Demo:
    """This is a running demo. Its clock advances only in `env.advance_time` and `preview.follow`."""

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
    history: bool = False,
) -> AsyncIterator[Demo]:
    """Start a temporary simulated server with one channel and a few members, the first of whom manages it."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        settings = Settings.model_construct(
            database=Path(folder) / "demo.db", computer_delay=computer_delay, global_limit=1e9
        )
        bot = create_bot(settings, rng=rng)
        env = SteppedEnv(bot, settle_timeout=_SETTLE_SECONDS)
        env.backend.bot_user.name = "President"
        env.backend.bot_user.avatar = AVATAR
        await env.start()
        stack.enter_context(env.time_context())
        stack.push_async_callback(env.shutdown)

        guild = env.create_guild("Card Club")
        channel = guild.create_text_channel("president")
        manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
        humans = [
            guild.add_member(env.create_user(name, avatar=AVATAR), roles=[] if index else [manager])
            for index, name in enumerate(names)
        ]
        await env.advance_time(_UPLOAD_SECONDS)
        if history:
            await _add_history(bot.services.store, env, channel, humans)
        preview = LivePreview(env, channel, humans, served_images(env, list(env.backend.users)), port)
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


async def _add_history(
    store: Store, env: simcord.Env, channel: simcord.ChannelHandle, humans: Sequence[simcord.MemberActor]
) -> None:
    guild = humans[0].guild
    regulars = [guild.add_member(env.create_user(name, avatar=AVATAR)) for name in _REGULARS]
    people = [await store.people.meet(guild.id, member.id, member.name) for member in (*humans, *regulars)]
    now = discord.utils.utcnow().timestamp()
    await simulate_history(store.matches, Place(guild.id, channel.id), people, now)
    await guild.add_member(env.create_user("Demo", avatar=AVATAR)).send(channel, _SIMULATED)


async def _play(port: int | None, open_browser: bool, history: bool, computer_delay: float) -> None:
    async with demo(port=port, computer_delay=computer_delay, history=history) as running:
        await running.humans[0].slash(running.channel, "president start", rules="daifugo", computers=3)
        await running.preview.refresh()
        print(
            f"The demo is at {running.preview.url}\n"
            'You are Ann: press Deal. To play two seats, first set "Viewing as" to Ben and press Join.\n'
            "Press Ctrl+C to stop.",
            flush=True,
        )
        if open_browser:
            # With some browsers `webbrowser.open` returns only when they quit, so it runs in a thread.
            threading.Thread(target=webbrowser.open, args=[running.preview.url], daemon=True).start()
        await running.preview.follow()


def run_demo(port: int | None, open_browser: bool, history: bool, computer_delay: float) -> None:
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(_play(port, open_browser, history, computer_delay))
    except CannotServe as error:
        raise SystemExit(str(error)) from None
