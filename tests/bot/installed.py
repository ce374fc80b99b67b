"""`python -m tests.bot.installed PRESIDENT`: an installed command plays a match on the stand-in Discord."""

import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.kills import QUICK
from bot.text.locales import languages
from cogs.art.emojis import IMAGES
from tests.standin import LIFTED, BotProcess, Party, StandIn


async def play(executable, folder):
    async with (
        StandIn(limits=LIFTED) as discord,
        BotProcess(discord, folder, QUICK, executable=executable) as bot,
    ):
        party = Party(discord, humans=1, computers=3, options={"rounds": 1, "rules": "daifugo"})
        party.begin()
        await bot.until(lambda: party.matches and len(discord.world.emojis) == len(IMAGES))
        assert await bot.stop() == 0
        assert " ERROR " not in bot.log, bot.log
        commands = json.dumps(discord.world.commands)
        assert '"ja"' in commands
        assert {"de", "es", "fr", "ja", "pt_BR"} <= set(languages())


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(play(Path(sys.argv[1]), Path(scratch)))
