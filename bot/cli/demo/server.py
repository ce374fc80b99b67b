"""This module runs the real bot on SimCord, a simulated Discord, and serves it to a browser."""

import asyncio
import base64
import io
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
from PIL import Image, ImageDraw, ImageFont
from simcord.backend.cdn import CDN_BASE

from bot.app import create_bot
from bot.cli.demo.club import add_game_night, add_history
from bot.cli.demo.live import LivePreview, SteppedEnv
from bot.cli.demo.members import SimulatedMembers
from bot.config import Settings

_AVATAR = "demo"
"""Every account has this avatar hash. Avatars still differ, since their URLs hold the owner's id."""

_AVATAR_SIDE = 168
_AVATAR_COLOURS = ("#c2410c", "#0f766e", "#7e22ce", "#1d4ed8", "#be185d", "#4d7c0f", "#a16207")
_SETTLE_SECONDS = 60
_UPLOAD_SECONDS = 60
_REGULARS = ("Cy (sim)", "Jo (sim)", "Mo (sim)", "Vi (sim)")
_MEMBERS_PACE = 0.25
"""A simulated member takes this share of a computer's delay, so that a game night lasts minutes."""


class CannotServe(Exception):
    """This is raised when the demo's page cannot be served. Its message says what to do."""


@dataclass(frozen=True)
class Demo:
    """This is a running demo. Its clock advances only in `env.advance_time` and `preview.follow`."""

    env: simcord.Env
    channel: simcord.ChannelHandle
    humans: list[simcord.MemberActor]
    """A visitor or a script plays these members."""
    simulated: SimulatedMembers
    preview: LivePreview


@asynccontextmanager
async def demo(
    names: Sequence[str] = ("Ann", "Ben"),
    *,
    port: int | None = None,
    computer_delay: float = 0,
    rng: Random | None = None,
    history: bool = False,
    game_night: bool = False,
) -> AsyncIterator[Demo]:
    """Start a temporary simulated server with a channel and a few members, the first of whom manages it.

    `history` and `game_night` each bring in the simulated members.
    """
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        settings = Settings.model_construct(
            database=Path(folder) / "demo.db", computer_delay=computer_delay, global_limit=1e9, backups=False
        )
        bot = create_bot(settings, rng=rng)
        env = SteppedEnv(bot, settle_timeout=_SETTLE_SECONDS)
        env.backend.bot_user.name = "President"
        env.backend.bot_user.avatar = _AVATAR
        await env.start()
        stack.enter_context(env.time_context())
        stack.push_async_callback(env.shutdown)

        guild = env.create_guild("Card Club")
        channel = guild.create_text_channel("president")
        manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
        humans = [
            guild.add_member(env.create_user(name, avatar=_AVATAR), roles=[] if index else [manager])
            for index, name in enumerate(names)
        ]
        await env.advance_time(_UPLOAD_SECONDS)
        bot.services.scheduler.cancel("backups")  # Even with backups off, this job would warn of a full disk.
        regulars = []
        if history or game_night:
            *regulars, guide = (
                guild.add_member(env.create_user(name, avatar=_AVATAR)) for name in (*_REGULARS, "Demo")
            )
        if history:
            await add_history(bot.services.store, channel, [*humans, *regulars], guide)
        if game_night:
            await add_game_night(bot.services.store, humans[0], guide)
        simulated = SimulatedMembers(env, regulars, computer_delay * _MEMBERS_PACE)
        preview = LivePreview(
            env, channel, humans, simulated, _served_images(env, list(env.backend.users)), port
        )
        try:
            await stack.enter_async_context(preview)
        except simcord.SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            raise CannotServe(
                f"Port {port} is in use or not allowed. Choose another with --port, "
                "or leave --port out to get a free one."
            ) from error
        yield Demo(env, channel, humans, simulated, preview)


async def _play(port: int | None, open_browser: bool, history: bool, computer_delay: float) -> None:
    async with demo(port=port, computer_delay=computer_delay, history=history, game_night=True) as running:
        await running.humans[0].slash(running.channel, "president start", rules="daifugo", computers=3)
        await running.preview.refresh()
        print(
            f"The demo is at {running.preview.url}\n"
            'You are Ann: press Deal. To play two seats, first set "Viewing as" to Ben and press Join.\n'
            "For a tournament, go to #game-night. Simulated members will play with you.\n"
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


def _served_images(env: simcord.Env, user_ids: Sequence[int]) -> dict[str, tuple[str, bytes]]:
    """Map the URL of each emoji and avatar to its file name and bytes."""
    images = _emojis(env)
    for index, user_id in enumerate(user_ids):
        avatar = _avatar(env.backend.get_user(user_id).name[0], _AVATAR_COLOURS[index % len(_AVATAR_COLOURS)])
        # The page asks SimCord for an author's avatar, and the bot gives Discord's address for a thumbnail.
        for host in (CDN_BASE, discord.Asset.BASE):
            images[f"{host}/avatars/{user_id}/{_AVATAR}.png"] = "avatar.png", avatar
    return images


def _emojis(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """Recover the bot's uploaded emojis from SimCord's log of requests, since it does not keep the images."""
    uploads = {
        request.json["name"]: base64.b64decode(request.json["image"].partition(",")[2])
        for request in env.http_requests
        if request.method == "POST" and request.path.endswith("/emojis") and request.json
    }
    return {
        f"{host}/emojis/{emoji.id}.png": (f"{emoji.name}.png", uploads[emoji.name])
        for emoji in env.backend.application_emojis.values()
        for host in (CDN_BASE, discord.Asset.BASE)
    }


def _avatar(initial: str, colour: str) -> bytes:
    image, png = Image.new("RGB", (_AVATAR_SIDE, _AVATAR_SIDE), colour), io.BytesIO()
    font = ImageFont.load_default(_AVATAR_SIDE * 0.6)
    ImageDraw.Draw(image).text(
        (_AVATAR_SIDE / 2, _AVATAR_SIDE / 2), initial, "white", font, anchor="mm", stroke_width=2
    )
    image.save(png, "PNG")
    return png.getvalue()
