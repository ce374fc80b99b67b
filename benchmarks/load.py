"""Many tables at once against the real process, and then the floor under the same traffic."""

import asyncio
import gc
import json
import math
import os
import sys
import time
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Annotated, NamedTuple

import typer

from benchmarks.floor import ANSWERS, BY_TOKEN, IN_CHANNEL
from benchmarks.reviewers import Reviewer, seed_reviewers
from engine.players import Level
from tests.standin import BotProcess, Party, StandIn, payloads
from tests.standin.audit import audit
from tests.standin.seeding import seed, stock_emojis
from tests.standin.tally import Tally, percentile

MOVE_SECONDS = 5
_SPREAD = 0.7
_SLOWEST_SECONDS = 20
_ARRIVALS_A_SECOND = 50
_SETTLING_SECONDS = 10
_LONGEST_WARM_UP_SECONDS = 45
_LONGEST_REVIEWS_SECONDS = 12 * 60
_KINDS = (*ANSWERS, *BY_TOKEN, *IN_CHANNEL)


class Window(NamedTuple):
    tally: Tally
    seconds: float
    cpu: float
    standin_cpu: float
    others_cpu: float
    resident: int


def thinking_time(rng: Random) -> float:
    """Log-normal, so that a few turns in a hundred earn a mention. Nobody who sees their turn times out."""
    return min(rng.lognormvariate(math.log(MOVE_SECONDS) - _SPREAD**2 / 2, _SPREAD), _SLOWEST_SECONDS)


async def gather(discord: StandIn, folder: Path, tables: int, solo: int, rules: str) -> list[Party]:
    """Parties whose matches are under way in the database that a bot in `folder` will open."""
    parties = [
        Party(
            discord, humans=humans, computers=4 - humans, pace=lambda: thinking_time(discord.rng), reaction=1
        )
        for humans in [4] * tables + [1] * solo
    ]
    stock_emojis(discord)
    await seed(discord, folder / "president.db", parties, rules, Level.EXPERT)
    return parties


async def warm_up(discord: StandIn, bot: BotProcess, parties: list[Party]) -> None:
    await bot.until(lambda: discord.gateway.identified)
    for party in parties:
        party.rejoin()
        await asyncio.sleep(1 / _ARRIVALS_A_SECOND)
    # A start mentions whoever is to move at every table. Play is steady once those are cleared away.
    mentions = [m for party in parties for m in party.channel.messages.values() if "<@" in m.text]
    await asyncio.sleep(_SETTLING_SECONDS)
    given_up_at = time.monotonic() + _LONGEST_WARM_UP_SECONDS
    await bot.until(lambda: all(m.deleted for m in mentions) or time.monotonic() > given_up_at)


def _machine_cpu() -> float:
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    return (user + nice + system) / os.sysconf("SC_CLK_TCK")


async def measure(discord: StandIn, bot: BotProcess, seconds: float) -> Window:
    # A pause of the stand-in's own would be counted against the bot.
    gc.disable()
    tally = discord.world.tally = Tally()
    machine = _machine_cpu()
    began, cpu, own = time.monotonic(), bot.cpu_seconds(), time.process_time()
    await asyncio.sleep(seconds)
    discord.world.tally = Tally()
    took, cpu, own = time.monotonic() - began, bot.cpu_seconds() - cpu, time.process_time() - own
    gc.enable()
    return Window(tally, took, cpu, own, max(_machine_cpu() - machine - cpu - own, 0), bot.resident_bytes())


def plan_of(window: Window, parties: list[Party]) -> str:
    """The bot's requests a second by kind, each with its payload of the nearest to average size."""
    components = {}
    for kind, bodies in window.tally.bodies.items():
        if screens := [body["components"] for body in bodies if "components" in body]:
            average = fmean(len(json.dumps(screen)) for screen in screens)
            components[kind] = min(screens, key=lambda screen: abs(len(json.dumps(screen)) - average))
    rates = {kind: window.tally.requests[kind] / window.seconds for kind in _KINDS}
    tables = [(p.channel.id, p.table.id) for p in parties if p.table and not p.table.deleted]
    return json.dumps({"rates": rates, "components": components, "tables": tables})


async def press_at_random(discord: StandIn, parties: list[Party], rate: float) -> None:
    """The floor's screens never change, so its players just press their hands as often as before."""
    hands = [(p.channel, h, h.hand) for p in parties for h in p.humans if h.hand and not h.hand.deleted]
    due = time.monotonic()
    while True:
        due += discord.rng.expovariate(rate)
        await asyncio.sleep(due - time.monotonic())
        channel, human, hand = discord.rng.choice(hands)
        press = {"custom_id": "move", "component_type": 2}
        discord.world.interact(channel, payloads.user(human.id, human.name), press, hand)


async def run_floor(discord: StandIn, folder: Path, parties: list[Party], ours: Window) -> Window:
    plan = folder / "plan.json"
    plan.write_text(plan_of(ours, parties))
    logins = len(discord.gateway.identified)
    async with BotProcess(
        discord, folder, command=(sys.executable, "-m", "benchmarks.floor", str(plan))
    ) as floor:
        await floor.until(lambda: len(discord.gateway.identified) > logins)
        pressing = asyncio.create_task(press_at_random(discord, parties, ours.tally.presses / ours.seconds))
        try:
            await asyncio.sleep(_SETTLING_SECONDS / 2)
            return await measure(discord, floor, ours.seconds)
        finally:
            pressing.cancel()


def report(name: str, window: Window, moves: float) -> None:
    tally, seconds = window.tally, window.seconds
    middle, tail = (percentile(tally.answers_beyond, share) * 1000 for share in (0.5, 0.99))
    requests = ", ".join(f"{kind} {tally.requests[kind] / seconds:.1f}" for kind in _KINDS)
    print(f"{name}: {moves / seconds:.1f} moves and {tally.presses / seconds:.1f} presses a second")
    print(f"  latest answer {percentile(tally.answers, 1) * 1000:.0f} ms; {tally.unanswered} later than 3 s")
    print(f"  beyond the injected latency: p50 {middle:.1f} ms, p99 {tail:.1f} ms")
    print(f"  429s: {tally.limited['global']} global, {tally.limited.total()} in all")
    print(f"  requests a second: {requests}; refused, by code: {dict(tally.errors)}")
    print(f"  CPU a move {window.cpu / max(moves, 1) * 1000:.2f} ms; resident {window.resident / 1e6:.0f} MB")
    shares = (cpu / seconds for cpu in (window.cpu, window.standin_cpu, window.others_cpu))
    print("  of a core: bot {:.0%}, stand-in {:.0%}, the rest of the machine {:.0%}".format(*shares))


def _lags(lags: list[float]) -> str:
    return "p50 {:.2f} s, p99 {:.2f} s, most {:.2f} s".format(
        *(percentile(lags, at) for at in (0.5, 0.99, 1))
    )


async def await_reviews(bot: BotProcess, reviewers: list[Reviewer]) -> None:
    """Play goes on meanwhile."""
    given_up_at = time.monotonic() + _LONGEST_REVIEWS_SECONDS
    await bot.until(
        lambda: all(each.reviewed_in for each in reviewers) or time.monotonic() > given_up_at, math.inf
    )


def report_reviews(reviewers: list[Reviewer], tallies: tuple[Tally, ...]) -> bool:
    """Whether every review arrived, and every answer to anyone came in time while they were worked out."""
    took = [each.reviewed_in for each in reviewers if each.reviewed_in]
    latest, late = max(percentile(t.answers or [0], 1) for t in tallies), sum(t.unanswered for t in tallies)
    print(f"  {len(took)} of {len(reviewers)} reviews arrived: {_lags(took)} after the press")
    print(f"  their progress showed: {_lags([each.answered_in or math.inf for each in reviewers])}")
    print(f"  latest answer to anyone until the last review {latest * 1000:.0f} ms; {late} later than 3 s")
    return len(took) == len(reviewers) and not late


async def run(
    folder: Path,
    tables: int,
    solo: int,
    reviews: int,
    rules: str,
    seconds: float,
    latency: float,
    floor: bool,
) -> bool:
    async with StandIn(latency=latency) as discord:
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
            await await_reviews(bot, reviewers)
            for party in parties:
                party.stop()
            await bot.stop()
        found, tally = audit(bot.database, parties), ours.tally
        report(f"President, {tables} + {solo} tables", ours, tally.moves)
        print(f"  next player sees their turn: {_lags(tally.turn_lags)}")
        print(f"  a mention is posted: {_lags(tally.mention_lags)} after it is due")
        print(f"  public table lags: {_lags(tally.table_lags)}")
        print(f"  whole run: {found.timeouts} timeouts, {found.lost} lost moves")
        print(f"  log: {bot.log.count(' ERROR ')} errors, {bot.log.count(' WARNING ')} warnings")
        print(f"  warm-up: {early.limited['global']} global 429s, {early.unanswered} later than 3 s")
        held = not (
            found.timeouts or found.lost or any(t.unanswered or t.limited["global"] for t in (early, tally))
        )
        held &= percentile(tally.answers_beyond, 0.99) < 0.1 and " ERROR " not in bot.log
        if reviewers:
            held &= report_reviews(reviewers, (tally, discord.world.tally))
        if floor and tally.moves:
            bare = await run_floor(discord, folder, parties, ours)
            moves = bare.tally.presses * tally.moves / tally.presses
            report("Floor", bare, moves)
            ratio = (ours.cpu / tally.moves) / (bare.cpu / moves)
            print(f"CPU a move is {ratio:.2f} times the floor's")
            held &= ratio <= 2
        return held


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
    floor: bool = True,
) -> None:
    """Exits with 1 if a target is missed."""
    with TemporaryDirectory() as folder:
        held = asyncio.run(run(Path(folder), tables, solo, reviews, rules, seconds, latency, floor))
    print("Every target holds" if held else "A target is missed")
    raise typer.Exit(not held)


if __name__ == "__main__":
    typer.run(main)
