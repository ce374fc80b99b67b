"""This benchmark plays many tables at once on the real process, and then gives the floor the same traffic."""

import asyncio
import math
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
import uvloop

from benchmarks.floor_runs import run_floor
from benchmarks.reviewers import Reviewer, seed_reviewers
from benchmarks.windows import Window, measure, report
from cogs.delivery.rate_limiter import RISES_AT
from engine.players import Level
from tests.standin import BotProcess, Party, StandIn
from tests.standin.audit import audit
from tests.standin.limits import Limits
from tests.standin.seeding import seed, stock_emojis
from tests.standin.tally import Tally, percentile

MOVE_SECONDS = 5
_REQUESTS_A_MOVE = 1.1
"""A move costs this many requests by channel id: an edit, and sometimes a mention and its deletion."""
_SPREAD = 0.7
_SLOWEST_SECONDS = 20
_ARRIVALS_A_SECOND = 50
_SETTLING_SECONDS = 10
_LONGEST_WARM_UP_SECONDS = 45
_LONGEST_REVIEWS_SECONDS = 12 * 60
_PROMPT_TABLES = 500


def thinking_time(rng: Random) -> float:
    """Draw the seconds that a player thinks for.

    The times are log-normal, so a few turns in a hundred earn a mention. Nobody who sees their turn times
    out.
    """
    return min(rng.lognormvariate(math.log(MOVE_SECONDS) - _SPREAD**2 / 2, _SPREAD), _SLOWEST_SECONDS)


async def gather(discord: StandIn, folder: Path, tables: int, solo: int, rules: str) -> list[Party]:
    """Make parties whose matches are under way in the database that a bot in `folder` will open.

    The first tables are in their channels, until those would bring the bot under pressure. The rest are on
    tokens, as they would be had they opened one after another.
    """
    parties = [
        Party(
            discord, humans=humans, computers=4 - humans, pace=lambda: thinking_time(discord.rng), reaction=1
        )
        for humans in [4] * tables + [1] * solo
    ]
    stock_emojis(discord)
    in_channels = int(RISES_AT * discord.world.limits.everything * MOVE_SECONDS / _REQUESTS_A_MOVE)
    await seed(discord, folder / "president.db", parties, rules, Level.EXPERT, set(parties[in_channels:]))
    return parties


async def warm_up(discord: StandIn, bot: BotProcess, parties: list[Party]) -> None:
    await bot.until(lambda: discord.gateway.identified)
    for party in parties:
        party.rejoin()
        await asyncio.sleep(1 / _ARRIVALS_A_SECOND)
    # A bot that starts mentions whoever is to move at every table. Play is steady once those are deleted.
    mentions = [m for party in parties for m in party.channel.messages.values() if "<@" in m.text]
    await asyncio.sleep(_SETTLING_SECONDS)
    given_up_at = time.monotonic() + _LONGEST_WARM_UP_SECONDS
    await bot.until(lambda: all(m.deleted for m in mentions) or time.monotonic() > given_up_at)


def _lags(lags: list[float]) -> str:
    return "p50 {:.2f} s, p99 {:.2f} s, most {:.2f} s".format(
        *(percentile(lags, at) for at in (0.5, 0.99, 1))
    )


async def await_reviews(bot: BotProcess, reviewers: list[Reviewer]) -> None:
    """Wait until every review has arrived, or for too long. The tables play on meanwhile."""
    given_up_at = time.monotonic() + _LONGEST_REVIEWS_SECONDS
    await bot.until(
        lambda: all(each.reviewed_in for each in reviewers) or time.monotonic() > given_up_at, math.inf
    )


def report_reviews(reviewers: list[Reviewer], tallies: tuple[Tally, ...]) -> bool:
    """Print how long the reviews took. Say whether all arrived, and every press was answered in time."""
    took = [each.reviewed_in for each in reviewers if each.reviewed_in]
    latest, late = max(percentile(t.answers or [0], 1) for t in tallies), sum(t.unanswered for t in tallies)
    print(f"  {len(took)} of {len(reviewers)} reviews arrived: {_lags(took)} after the press")
    print(f"  their progress showed: {_lags([each.answered_in or math.inf for each in reviewers])}")
    print(f"  latest answer to anyone until the last review {latest * 1000:.0f} ms; {late} later than 3 s")
    return len(took) == len(reviewers) and not late


def compare(ours: Window, bare: Window) -> dict[str, bool]:
    moves = bare.tally.presses * ours.tally.moves / ours.tally.presses
    report("Floor", bare, moves)
    ratio = (ours.cpu / ours.tally.moves) / (bare.cpu / moves)
    sent = (bare.requests / moves) / (ours.requests / ours.tally.moves)
    print(f"CPU a move is {ratio:.2f} times the floor's, which sent {sent:.1%} as many requests a move")
    return {
        "CPU a move at most 1.5 times the floor's": ratio <= 1.5,
        "the floor within 3% of the same requests": abs(sent - 1) < 0.03,
    }


async def run(
    folder: Path,
    tables: int,
    solo: int,
    reviews: int,
    rules: str,
    seconds: float,
    latency: float,
    limit: int,
    floor: bool,
) -> list[str]:
    """Run the load, print what was measured, and return the targets that were missed."""
    async with StandIn(latency=latency, limits=Limits(everything=limit)) as discord:
        parties = await gather(discord, folder, tables, solo, rules)
        reviewers = await seed_reviewers(discord, folder / "president.db", reviews, rules)
        async with BotProcess(discord, folder) as bot:
            await warm_up(discord, bot, parties)
            early = discord.world.tally
            print("Measuring", flush=True)
            for reviewer in reviewers:
                asyncio.get_running_loop().call_soon(reviewer.ask)
            ours = await measure(discord, bot, seconds)
            ours.tally.table_lags += [time.monotonic() - p.unshown_since for p in parties if p.unshown_since]
            on_tokens = sum(bool(party.table and party.table.by_token) for party in parties)
            await await_reviews(bot, reviewers)
            for party in parties:
                party.stop()
            await bot.stop()
        found, tally = audit(bot.database, parties), ours.tally
        report(f"President, {tables} + {solo} tables", ours, tally.moves)
        print(f"  {on_tokens} tables were on tokens at the end")
        print(f"  next player sees their turn: {_lags(tally.turn_lags)}")
        print(f"  a mention is posted: {_lags(tally.mention_lags)} after it is due")
        print(f"  public table lags: {_lags(tally.table_lags)}")
        print(f"  whole run: {found.timeouts} timeouts, {found.lost} lost moves")
        print(f"  log: {bot.log.count(' ERROR ')} errors, {bot.log.count(' WARNING ')} warnings")
        print(f"  warm-up: {early.limited['global']} global 429s, {early.unanswered} later than 3 s")
        targets = {
            "no timeout, lost move or error": not (found.timeouts or found.lost or " ERROR " in bot.log),
            "every answer within 3 s": not (early.unanswered or tally.unanswered),
            "no global 429": not (early.limited["global"] or tally.limited["global"]),
            "p99 of the public table's lag under 3 s": percentile(tally.table_lags, 0.99) < 3,
            "p99 of the next player's wait under 0.3 s": percentile(tally.turn_lags, 0.99) < 0.3,
        }
        if tables <= _PROMPT_TABLES:
            targets["p99 of answers within 0.1 s of the latency"] = (
                percentile(tally.answers_beyond, 0.99) < 0.1
            )
        if reviewers:
            targets["every review, and answers meanwhile"] = report_reviews(
                reviewers, (tally, discord.world.tally)
            )
        if floor and tally.moves:
            targets |= compare(ours, await run_floor(discord, folder, parties, ours))
        return [target for target, held in targets.items() if not held]


def main(
    tables: Annotated[int, typer.Option(min=1, max=5000, help="Tables of four humans.")] = 500,
    solo: Annotated[
        int, typer.Option(min=0, max=5000, help="More tables, of a human and three experts.")
    ] = 0,
    reviews: Annotated[
        int, typer.Option(min=0, max=100, help="People who all press Review as the measuring starts.")
    ] = 0,
    rules: str = "daifugo",
    seconds: Annotated[float, typer.Option(min=5, max=600, help="How long each bot is measured.")] = 60,
    latency: Annotated[float, typer.Option(min=0, max=1, help="Seconds, each way.")] = 0.04,
    global_limit: Annotated[
        int, typer.Option(min=5, max=10_000, help="Requests a second, for the stand-in and the bot alike.")
    ] = 50,
    floor: bool = True,
) -> None:
    """Measure the bot under load, and exit with 1 if a target is missed."""
    with TemporaryDirectory() as folder:
        missed = uvloop.run(
            run(Path(folder), tables, solo, reviews, rules, seconds, latency, global_limit, floor)
        )
    print(f"Missed: {'; '.join(missed)}" if missed else "Every target holds")
    raise typer.Exit(bool(missed))


if __name__ == "__main__":
    typer.run(main)
