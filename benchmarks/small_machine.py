"""This benchmark plays ten tables and a review on one core, and checks that they fit in 512 MB."""

import asyncio
import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
import uvloop

from benchmarks.load import await_reviews, gather, report_reviews
from benchmarks.one_core import PeakMemory, on_one_core, process_tree, status_bytes
from benchmarks.reviewers import seed_reviewers
from benchmarks.windows import measure, report
from bot.runtime.workers import IDLE_SECONDS
from tests.standin import BotProcess, StandIn
from tests.standin.audit import audit

MOST_BYTES = 512_000_000
_TABLES, _WITH_EXPERTS = 10, 3


def resident(bot: BotProcess) -> str:
    own, *others = (status_bytes(pid, "VmRSS") / 1e6 for pid in process_tree(bot.process.pid))
    return f"{own:.0f} MB in the bot, and {sum(others):.0f} MB in {len(others)} other processes"


async def run(folder: Path, seconds: float, rest: bool) -> bool:
    async with StandIn(latency=0.04) as discord:
        parties = await gather(discord, folder, _TABLES - _WITH_EXPERTS, _WITH_EXPERTS, "daifugo")
        reviewers = await seed_reviewers(discord, folder / "president.db", 1, "daifugo")
        async with on_one_core(discord, folder) as bot:
            peak = PeakMemory(bot)
            await bot.until(lambda: discord.gateway.identified)
            print(f"At the start: {resident(bot)}", flush=True)
            for party in parties:
                party.rejoin()
            asyncio.get_running_loop().call_later(seconds / 4, reviewers[0].ask)
            window = await measure(discord, bot, seconds)
            await await_reviews(bot, reviewers)
            print(f"In play: {resident(bot)}", flush=True)
            cores = {core for pid in process_tree(bot.process.pid) for core in os.sched_getaffinity(pid)}
            load = os.getloadavg()[0]
            for party in parties:
                party.stop()
            if rest:
                given_up_at, at_work = time.monotonic() + 2 * IDLE_SECONDS, process_tree(bot.process.pid)
                await bot.until(
                    lambda: process_tree(bot.process.pid) != at_work or time.monotonic() > given_up_at,
                    3 * IDLE_SECONDS,
                )
                print(f"At rest: {resident(bot)}")
            peak.stop()
            await bot.stop()
        found, errors = audit(bot.database, parties), bot.log.count(" ERROR ")
    report(f"{_TABLES} tables, {_WITH_EXPERTS} of them with experts", window, window.tally.moves)
    prompt = report_reviews(reviewers, (window.tally, discord.world.tally))
    print(f"  {found.lost} lost moves, {errors} errors in the log; the machine's load average was {load:.1f}")
    print(f"On {len(cores)} core, the bot and its workers took at most {peak.most / 1e6:.0f} MB together")
    return prompt and len(cores) == 1 and peak.most <= MOST_BYTES and not (found.lost or errors)


def main(
    seconds: Annotated[float, typer.Option(min=5, max=600, help="How long the tables play.")] = 40,
    rest: Annotated[bool, typer.Option(help="Then wait for the worker to exit, and measure again.")] = False,
) -> None:
    """Measure the bot on one core, and exit with 1 if it takes over 512 MB or an answer is late."""
    with TemporaryDirectory() as folder:
        raise typer.Exit(not uvloop.run(run(Path(folder), seconds, rest)))


if __name__ == "__main__":
    typer.run(main)
