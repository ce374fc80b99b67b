"""`python -m tests.standin` serves the stand-in, so that a person can set a bot up against it by hand."""

import asyncio
import shlex
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tests.standin import Party, StandIn
from tests.standin.payloads import installation

_INSTRUCTIONS = """\
A stand-in for Discord is running on this machine. In another terminal, run:

    cd {folder} && {president} run

That folder's .env points the bot here. When it asks for a token, paste:

    {token}

Ctrl+C stops the stand-in and deletes the folder."""


async def _until(holds: Callable[[], object]) -> None:
    while not holds():  # noqa: ASYNC110
        await asyncio.sleep(0.1)


async def _serve(folder: Path) -> None:
    # With no latency, a heartbeat is answered before discord.py notes it, and the bot warns that it lags.
    async with StandIn(latency=0.04) as discord:
        # The portal makes an application with User Install on, and a link that leaves the bot out.
        discord.world.installation = installation("applications.commands", permissions="0")
        discord.world.allow_user_install()
        addresses = f"DISCORD_API_URL={discord.api_url}\nDISCORD_GATEWAY_URL={discord.gateway.url}\n"
        (folder / ".env").write_text(f"{addresses}PRESIDENT_COMPUTER_DELAY=0.1\n", encoding="utf-8")
        party = Party(discord, humans=1, computers=2, options={"rounds": 1}, pace=lambda: 0.5)
        president = shlex.quote(str(Path(sys.executable).with_name("president")))
        print(
            _INSTRUCTIONS.format(folder=shlex.quote(str(folder)), president=president, token=discord.token),
            flush=True,
        )
        party.begin()
        await _until(lambda: party.acknowledged)
        print("\nThe bot is connected, and a simulated member is playing two computers.", flush=True)
        await _until(lambda: party.matches)
        party.stop()
        print(f"The match is over. The member made {len(party.acknowledged)} moves in it.", flush=True)
        await asyncio.Event().wait()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="president-") as temporary, suppress(KeyboardInterrupt):
        asyncio.run(_serve(Path(temporary)))
