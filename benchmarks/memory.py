"""This benchmark measures the real process's resident memory, for each open table and each finished match."""

import asyncio
from pathlib import Path
from statistics import linear_regression
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.load import gather, warm_up
from tests.standin import LIFTED, BotProcess, Party, StandIn
from tests.standin.seeding import stock_emojis

MOST_A_TABLE = 100_000
MOST_A_MATCH = 2_000
"""A finished match may leave this many bytes behind, which is far less than a leaked table would take."""
_FEW_TABLES = 10
_PLAYING_SECONDS = 10
_PARTIES = 20
_SAMPLES = 10
_WARM_UP_MATCHES = 200


async def resident_with(tables: int) -> int:
    with TemporaryDirectory() as name:
        async with StandIn(latency=0.04) as discord:
            parties = await gather(discord, Path(name), tables, 0, "daifugo")
            async with BotProcess(discord, Path(name)) as bot:
                await warm_up(discord, bot, parties)
                await asyncio.sleep(_PLAYING_SECONDS)
                return bot.resident_bytes()


async def over_matches(folder: Path, matches: int) -> dict[int, int]:
    """Sample the resident bytes, keyed by the number of matches that have finished since the warm-up."""
    async with StandIn(limits=LIFTED) as discord:
        stock_emojis(discord)
        async with BotProcess(discord, folder, {"PRESIDENT_COMPUTER_DELAY": "0"}) as bot:
            parties = [
                Party(discord, humans=1 + n % 2, computers=3 - n % 2, options={"rounds": 1})
                for n in range(_PARTIES)
            ]
            for party in parties:
                party.begin()

            async def after(count: int) -> int:
                await bot.until(
                    lambda: sum(party.matches for party in parties) >= _WARM_UP_MATCHES + count, 600
                )
                return bot.resident_bytes()

            return {count: await after(count) for count in range(0, matches + 1, matches // _SAMPLES)}


def main(
    tables: Annotated[int, typer.Option(min=50, max=2000)] = 500,
    matches: Annotated[int, typer.Option(min=_SAMPLES, max=20_000)] = 1000,
) -> None:
    """Measure the bot's memory, and exit with 1 if a target is missed."""
    few, many = (asyncio.run(resident_with(count)) for count in (_FEW_TABLES, _FEW_TABLES + tables))
    a_table = (many - few) / tables
    print(f"{few / 1e6:.1f} MB at {_FEW_TABLES} tables and {many / 1e6:.1f} MB with {tables} more")
    print(f"{a_table / 1000:.1f} KB a table", flush=True)
    with TemporaryDirectory() as folder:
        samples = asyncio.run(over_matches(Path(folder), matches))
    print("MB by matches finished: " + ", ".join(f"{n}: {size / 1e6:.1f}" for n, size in samples.items()))
    a_match = linear_regression(list(samples), list(samples.values())).slope
    print(f"{a_match:.0f} bytes a match")
    raise typer.Exit(a_table > MOST_A_TABLE or a_match > MOST_A_MATCH)


if __name__ == "__main__":
    typer.run(main)
