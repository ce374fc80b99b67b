"""This benchmark starts the real process on one core with many open tables, whose players all come back."""

import asyncio
import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
import uvloop

from benchmarks.load import gather
from benchmarks.one_core import on_one_core
from benchmarks.windows import measure, report
from tests.standin import Party, StandIn
from tests.standin.audit import audit


async def come_back(parties: list[Party], seconds: float) -> None:
    """Have every player ask for their hand and play on. The tables do so one after another."""
    began = time.monotonic()
    for number, party in enumerate(parties):
        await asyncio.sleep(began + seconds * number / len(parties) - time.monotonic())
        party.rejoin()


async def run(folder: Path, tables: int, back_within: float, seconds: float) -> bool:
    async with StandIn(latency=0.04) as discord:
        parties = await gather(discord, folder, tables, 0, "daifugo")
        began = time.monotonic()
        async with on_one_core(discord, folder) as bot:
            await bot.until(lambda: discord.gateway.identified)
            print(f"Connected {time.monotonic() - began:.1f} s after the start", flush=True)
            window, _ = await asyncio.gather(measure(discord, bot, seconds), come_back(parties, back_within))
            for party in parties:
                party.stop()
            await asyncio.sleep(3.5)  # The last presses are judged too.
            late = window.tally.unanswered + discord.world.tally.unanswered
            await bot.stop()
        found, errors = audit(bot.database, parties), bot.log.count(" ERROR ")
    report(f"The first {seconds:.0f} s of {tables} tables", window, window.tally.moves)
    print(f"  {sum(bool(party.acknowledged) for party in parties)} tables moved again")
    print(f"  {found.timeouts} timeouts, {found.lost} lost moves, {errors} errors in the log")
    print(f"  the machine's load average is {os.getloadavg()[0]:.1f}")
    print(f"{late} of {window.tally.presses} answers were later than 3 s")
    return not (late or found.lost or errors)


def main(
    tables: Annotated[int, typer.Option(min=1, max=5000)] = 1000,
    back_within: Annotated[
        float, typer.Option(min=0, max=600, help="Seconds in which every player asks for their hand.")
    ] = 20,
    seconds: Annotated[float, typer.Option(min=5, max=600, help="How long the bot is measured.")] = 40,
) -> None:
    """Measure the answers after a restart, and exit with 1 if any is later than 3 seconds."""
    with TemporaryDirectory() as folder:
        raise typer.Exit(not uvloop.run(run(Path(folder), tables, back_within, max(seconds, back_within))))


if __name__ == "__main__":
    typer.run(main)
