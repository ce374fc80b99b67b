"""This benchmark times the reminder to check in for a full tournament, in the real process."""

import asyncio
import re
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from bot.tournaments.timing import CHECK_IN_SECONDS
from cogs.people.ids import direct_messages
from cogs.tournaments import ids
from tests.standin import BotProcess, Limits, StandIn, payloads
from tests.standin.entrants import Entrants

PROMISED_SECONDS = 60
_ID = 1
_LEAD_SECONDS = 3


async def remind(players: int, direct: int) -> bool:
    """Remind a field, of whom `direct` chose direct messages. Say whether each heard once, and in time."""
    discord = StandIn(limits=Limits())
    world = discord.world
    with TemporaryDirectory() as folder:
        async with discord:
            entrants = Entrants(discord, players, think=0)

            def told() -> Counter[int]:
                texts = (message.text for message in entrants.public[1:])
                mentioned = [int(each) for text in texts for each in re.findall(r"<@(\d+)>", text)]
                return Counter(
                    mentioned + [user for user, inbox in world.inboxes.items() for _ in inbox.messages]
                )

            async with BotProcess(discord, Path(folder), same_clock=True) as bot:
                await bot.until(lambda: discord.gateway.serves(entrants.channel.guild_id))
                start = int(world.now()) + 3600
                await entrants.post({"name": "Friday", "starts": f"<t:{start}:f>"})
                await bot.until(lambda: entrants.public)
                await entrants.sign_up(ids.sign_up(_ID))
                for user_id in list(entrants.names)[:direct]:
                    await entrants.press(direct_messages(1), payloads.user(user_id, entrants.names[user_id]))
                # The bot is off while the clock is put forward, since its gateway would time out.
                await bot.stop()
                world.clock.put_forward(start - CHECK_IN_SECONDS - _LEAD_SECONDS - world.now())
                discord.latency, due = 0.04, time.monotonic() + _LEAD_SECONDS
                await bot.start()
                await bot.until(lambda: len(told()) == players)
                seconds = time.monotonic() - due
                await asyncio.sleep(2)
                errors = bot.log.count(" ERROR ")
    once, limited = set(told().values()) == {1}, world.tally.limited
    print(f"{players} entrants, {direct} by direct message: the last was reminded after {seconds:.1f} s")
    print(f"Each once: {once}; 429s: {dict(limited)}; errors in the log: {errors}")
    return once and seconds <= PROMISED_SECONDS and not (limited or errors)


def main(players: Annotated[int, typer.Option(min=3, max=256)] = 256) -> None:
    """Remind by mention, by direct message and by both. Exit with 1 if that is late or rate limited."""
    results = [asyncio.run(remind(players, direct)) for direct in (0, players // 2, players)]
    raise typer.Exit(not all(results))


if __name__ == "__main__":
    typer.run(main)
