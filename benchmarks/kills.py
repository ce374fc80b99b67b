"""This benchmark kills the real process under load many times, and checks its database after each kill."""

import asyncio
import signal
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from bot.db.guild_ids import shard_of
from bot.db.process_locks import wal_fault
from tests.standin import LIFTED, BotProcess, Party, StandIn
from tests.standin.audit import Audit, audit
from tests.standin.tally import percentile

QUICK = {"PRESIDENT_COMPUTER_DELAY": "0.01"}


async def play_on(bot: BotProcess, parties: list[Party], moves: int) -> None:
    """Wait until `moves` more moves have been acknowledged."""
    goal = sum(len(party.acknowledged) for party in parties) + moves
    await bot.until(lambda: sum(len(party.acknowledged) for party in parties) >= goal)


async def every_table_moves(bot: BotProcess, parties: list[Party]) -> None:
    before = {party: len(party.acknowledged) for party in parties}
    await bot.until(lambda: all(len(party.acknowledged) > count for party, count in before.items()))


async def kill(
    discord: StandIn, bots: list[BotProcess], parties: list[Party], kills: int
) -> AsyncIterator[Audit]:
    """Kill one of `bots` at a time while the others play on. Each bot serves the shard of its index.

    It yields an audit after each kill, and a last one once every table has moved again.
    """
    served = {
        bot: [party for party in parties if shard_of(party.channel.guild_id, len(bots)) == shard]
        for shard, bot in enumerate(bots)
    }
    for _ in range(kills):
        bot = discord.rng.choice(bots)
        await play_on(bot, served[bot], discord.rng.randint(20, 200))
        await asyncio.sleep(discord.rng.uniform(0, 0.02))
        await bot.stop(signal.SIGKILL)
        # Answers that were on their way still reach the players.
        await asyncio.sleep(2 * discord.latency)
        discord.world.give_up()
        yield audit(bot.database, parties, in_use=len(bots) > 1)
        await bot.start()
        for party in served[bot]:
            # This table's tokens died with the process, so it waits for a press.
            if not party.channel.has_bot:
                party.look_again()
    for bot in bots:
        await every_table_moves(bot, served[bot])
    for bot in bots:
        await bot.stop()
    yield audit(bots[0].database, parties)


def gather(discord: StandIn, tables: int, on_tokens: int) -> list[Party]:
    """Make a party for each table. Of those on tokens, half are in group DMs and half in other servers."""
    if on_tokens:
        discord.world.allow_user_install()
    return [
        Party(
            discord,
            humans=4 - n % 3,
            computers=n % 3,
            options={"rounds": 2, "rules": "daifugo"},
            channel=discord.world.add_group_dm() if n < on_tokens // 2 else None,
            user_install=n < on_tokens,
        )
        for n in range(tables)
    ]


async def run(folder: Path, kills: int, tables: int, on_tokens: int, processes: int) -> bool:
    async with StandIn(latency=0.005, limits=LIFTED) as discord, AsyncExitStack() as running:
        parties, bots = gather(discord, tables, on_tokens), []
        for shard in range(processes):
            own = {"PRESIDENT_SHARD_COUNT": str(processes), "PRESIDENT_SHARD_IDS": str(shard)}
            bots.append(await running.enter_async_context(BotProcess(discord, folder, QUICK | own)))
        for party in parties:
            party.begin()
        audits = []
        async for found in kill(discord, bots, parties, kills):
            audits.append(found)
            print(len(audits), found, flush=True)
    faulty = sum(bool(found.lost or found.miscounted or found.unreadable) for found in audits)
    tally, errors = discord.world.tally, bots[0].log.count(" ERROR ")
    print(f"{kills} kills at {tables} tables, with {tally.unanswered} presses cut off by them")
    print(f"{sum(party.matches for party in parties)} matches finished")
    middle, slow = (percentile(tally.answers, share) for share in (0.5, 0.99))
    print(f"answers took {middle:.2f} s at the median and {slow:.2f} s at the 99th percentile")
    print(f"presses refused: {dict(Counter(told for party in parties for told in party.refusals))}")
    print(f"requests refused, by code: {dict(tally.errors)}")
    print(f"requests for a message that was gone: {dict(tally.not_found)}")
    print(f"{faulty} of {len(audits)} audits found a fault; {errors} errors in the log")
    return not faulty


def main(
    kills: Annotated[int, typer.Option(min=1, max=1000)] = 100,
    tables: Annotated[int, typer.Option(min=1, max=500)] = 40,
    on_tokens: Annotated[int, typer.Option(min=0, help="How many of them are where the bot is not.")] = 0,
    processes: Annotated[int, typer.Option(min=1, max=8, help="On one database, with a shard each.")] = 1,
) -> None:
    """Kill the bot under load, and exit with 1 if a move is lost or a result is miscounted."""
    if processes > 1 and (fault := wal_fault()):
        raise typer.BadParameter(f"{fault}. docs/several-processes.md says how to get a later one.")
    if tables - on_tokens // 2 < processes or on_tokens > tables:
        raise typer.BadParameter("There are too few tables.")
    with TemporaryDirectory() as folder:
        raise typer.Exit(not asyncio.run(run(Path(folder), kills, tables, on_tokens, processes)))


if __name__ == "__main__":
    typer.run(main)
