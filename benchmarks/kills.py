"""Kills the real process under load, again and again, and checks its database after each kill."""

import asyncio
import signal
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from tests.standin import LIFTED, BotProcess, Party, StandIn
from tests.standin.audit import Audit, audit

QUICK = {"PRESIDENT_COMPUTER_DELAY": "0.01"}


async def play_on(bot: BotProcess, parties: list[Party], moves: int) -> None:
    """Wait until so many more moves have been acknowledged."""
    goal = sum(len(party.acknowledged) for party in parties) + moves
    await bot.until(lambda: sum(len(party.acknowledged) for party in parties) >= goal)


async def every_table_moves(bot: BotProcess, parties: list[Party]) -> None:
    before = {party: len(party.acknowledged) for party in parties}
    await bot.until(lambda: all(len(party.acknowledged) > count for party, count in before.items()))


async def kill(discord: StandIn, bot: BotProcess, parties: list[Party], kills: int) -> AsyncIterator[Audit]:
    """Gives an audit after each kill, and a last one once every table has moved again."""
    for _ in range(kills):
        await play_on(bot, parties, discord.rng.randint(20, 200))
        await asyncio.sleep(discord.rng.uniform(0, 0.02))
        await bot.stop(signal.SIGKILL)
        # Answers that were on their way still reach the players.
        await asyncio.sleep(2 * discord.latency)
        discord.world.give_up()
        yield audit(bot.database, parties)
        await bot.start()
    await every_table_moves(bot, parties)
    await bot.stop()
    yield audit(bot.database, parties)


async def run(folder: Path, kills: int, tables: int) -> bool:
    async with StandIn(latency=0.005, limits=LIFTED) as discord, BotProcess(discord, folder, QUICK) as bot:
        parties = [
            Party(discord, humans=4 - n % 3, computers=n % 3, options={"rounds": 2, "rules": "daifugo"})
            for n in range(tables)
        ]
        for party in parties:
            party.begin()
        audits = []
        async for found in kill(discord, bot, parties, kills):
            audits.append(found)
            print(len(audits), found, flush=True)
    faulty = sum(bool(found.lost or found.miscounted or found.unreadable) for found in audits)
    print(f"{kills} kills at {tables} tables, with {discord.world.tally.unanswered} presses cut off by them")
    print(f"{sum(party.matches for party in parties)} matches finished")
    print(f"{faulty} of {len(audits)} audits found a fault; {bot.log.count(' ERROR ')} errors in the log")
    return not faulty


def main(
    kills: Annotated[int, typer.Option(min=1, max=1000)] = 100,
    tables: Annotated[int, typer.Option(min=1, max=500)] = 40,
) -> None:
    """Exits with 1 if a move is lost or a result is miscounted."""
    with TemporaryDirectory() as folder:
        raise typer.Exit(not asyncio.run(run(Path(folder), kills, tables)))


if __name__ == "__main__":
    typer.run(main)
