"""This module connects the bot to Discord, and explains why if that fails."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

import aiohttp
import discord

from bot import __version__
from bot.app import create_bot
from bot.cli.network import network_fault
from bot.cli.setup.token import WHERE_TO_GET_ONE
from bot.config import Settings
from bot.db.database import StorageError
from bot.runtime.client import CannotRun, invite_link
from bot.runtime.login_limit import LoginLimit
from bot.runtime.logs import start_logging

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

log = logging.getLogger(__name__)

TOKEN_STEPS = f"""\
{WHERE_TO_GET_ONE}
  3. Run `make setup` (or `president setup`), and paste it.
To try the game without a token, run `make demo` (or `president demo`)."""


def connect(settings: Settings) -> None:
    if settings.token is None:
        raise CannotRun(f"DISCORD_TOKEN is not set.\n\n{TOKEN_STEPS}")
    token = settings.token.get_secret_value()
    start_logging(settings, token)
    log.info("Starting President %s, with the database %s", __version__, settings.database)
    try:
        run_loop(_serve(settings, token))
    except discord.LoginFailure:
        raise CannotRun(f"Discord refused DISCORD_TOKEN.\n\n{TOKEN_STEPS}") from None
    except StorageError as error:
        raise CannotRun(str(error)) from None
    except discord.HTTPException as error:
        # A bad token is a LoginFailure, so this is not about the token.
        raise CannotRun(
            f"Discord answered the start with an error (HTTP {error.status}, code {error.code}). "
            "Try again later, or run `president doctor`."
        ) from None
    except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
        cause, cure = network_fault(error, settings)
        raise CannotRun(f"Could not connect to Discord: {cause}.\n{cure}") from None


async def _serve(settings: Settings, token: str) -> None:
    serving = asyncio.current_task()
    assert serving is not None
    with suppress(NotImplementedError):  # Windows has no such handlers, and Ctrl+C cancels the task anyway.
        for stop in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(stop, serving.cancel)
    with suppress(asyncio.CancelledError):
        async with create_bot(settings) as bot:
            tune_garbage_collector()
            bot.logins = LoginLimit(settings.database)
            await bot.login(token)
            assert bot.application_id is not None
            print(f"Invite the bot to a server: {invite_link(bot.application_id)}", flush=True)
            if bot.user_install_link:
                print(f"Add it to your own account: {bot.user_install_link}", flush=True)
            connected = asyncio.create_task(bot.connect())
            try:
                # While it reconnects, discord.py swallows a cancellation, and the bot would not stop.
                await asyncio.shield(connected)
            finally:
                connected.cancel()
    log.info("Stopped")


def tune_garbage_collector() -> None:
    """Make garbage collections rarer and shorter, since each stalls every table and play makes few cycles."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)
