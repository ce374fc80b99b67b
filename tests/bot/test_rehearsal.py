"""`make standin` lets a person set the bot up by hand."""

import asyncio
import re
import sys
from pathlib import Path

from tests.bot.test_cli import ROOT


async def test_the_printed_folder_and_token_set_a_bot_up_against_the_stand_in(command, folder, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(folder))
    standin = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tests.standin", cwd=ROOT, stdout=asyncio.subprocess.PIPE
    )
    try:
        told = (await asyncio.wait_for(standin.stdout.readuntil(b"Ctrl+C"), 120)).decode()
        place, token = re.search(r"(?s)cd (\S+) &&.*paste:\s+(\S+)", told).groups()
        monkeypatch.chdir(place)
        assert "DISCORD_API_URL=http://127.0.0.1:" in await asyncio.to_thread(Path(".env").read_text)
        done = await asyncio.to_thread(command, "setup", "--yes", DISCORD_TOKEN=token)
    finally:
        standin.kill()
        await standin.wait()
    assert done.exit_code == 0, done.output
    assert "https://discord.com/oauth2/authorize" in done.output
