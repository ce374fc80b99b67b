"""This benchmark runs a tournament in the real process, to time its start and to see if kills change it."""

import asyncio
import signal
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from bot.tournaments.bracket import Format
from cogs.tournaments import ids
from tests.standin import LIFTED, BotProcess, Limits, StandIn
from tests.standin.audit import audit
from tests.standin.entrants import Entrants
from tests.standin.tournament_audit import TournamentAudit

PROMISED_SECONDS = 45
_ID = 1
_MOST_MOVES_BETWEEN_KILLS = 300


@asynccontextmanager
async def signed_up(
    discord: StandIn, players: int, format_: Format, think: float
) -> AsyncIterator[tuple[BotProcess, Entrants]]:
    with TemporaryDirectory() as folder:
        settings = {} if think else {"PRESIDENT_COMPUTER_DELAY": "0.01"}
        async with discord:
            entrants = Entrants(discord, players, think)
            async with BotProcess(discord, Path(folder), settings) as bot:
                await bot.until(lambda: discord.gateway.serves(entrants.channel.guild_id))
                await entrants.post({"name": "Friday", "format": format_})
                await bot.until(lambda: entrants.public)
                await entrants.sign_up(ids.sign_up(_ID))
                yield bot, entrants


async def time_start(players: int) -> bool:
    discord = StandIn(latency=0.04, limits=Limits())
    async with signed_up(discord, players, Format.NIGHT, think=5) as (bot, entrants):
        began, parties = time.monotonic(), entrants.parties
        await entrants.press(ids.begin(_ID))
        await bot.until(lambda: sum(len(party.dealt_at) for party in parties) == players, seconds=400)
        called = max(party.called_at or 0 for party in parties) - began
        dealt = max(at for party in parties for at in party.dealt_at.values()) - began
        await asyncio.sleep(PROMISED_SECONDS - dealt)
        tally, errors = discord.world.tally, bot.log.count(" ERROR ")
    print(f"{players} players at {len(parties)} tables: the last was mentioned {called:.1f} s after Begin")
    print(
        f"and saw their hand after {dealt:.1f} s. By {PROMISED_SECONDS} s they had made {tally.moves} moves"
    )
    print(f"429s: {dict(tally.limited)}; presses unanswered: {tally.unanswered}; errors in the log: {errors}")
    return dealt <= PROMISED_SECONDS and not (tally.limited or tally.unanswered or errors)


async def kill_throughout(players: int, kills: int) -> bool:
    """Kill the bot many times in one tournament, and say whether its results stayed whole.

    The kills alternate between just after a thread is made and just after a table ends. If neither comes
    soon, the kill comes in the middle of play.
    """
    discord, checked, made = StandIn(latency=0.005, limits=LIFTED), TournamentAudit(), 0
    async with signed_up(discord, players, Format.KNOCKOUT, think=0) as (bot, entrants):
        parties, world = entrants.parties, discord.world

        def moments() -> tuple[int, int]:
            return len(parties), sum(party.ended for party in parties)

        def won() -> bool:
            return any("wins" in message.text for message in entrants.public[1:])

        async def skip_breaks() -> None:
            await entrants.press(ids.begin(_ID))
            while True:
                await asyncio.sleep(0.5)
                if all(party.ended for party in parties if party.humans):
                    await entrants.press(ids.skip_break(_ID))

        async def next_moment() -> None:
            kind, latest = made % 2, world.tally.moves + _MOST_MOVES_BETWEEN_KILLS
            before = moments()[kind]
            await bot.until(lambda: moments()[kind] > before or world.tally.moves > latest or won(), 300)

        organising = asyncio.create_task(skip_breaks())
        while made < kills and not won():
            await next_moment()
            await asyncio.sleep(discord.rng.uniform(0, 0.02))
            await bot.stop(signal.SIGKILL)
            await asyncio.sleep(2 * discord.latency)
            world.give_up()
            checked.check(bot.database)
            made += 1
            print(f"Kill {made}: {len(parties)} threads, {checked.results} results", flush=True)
            await bot.start()
        await bot.until(won, seconds=600)
        organising.cancel()
        await bot.stop()
        checked.check(bot.database)
        moves, errors = audit(bot.database, parties), bot.log.count(" ERROR ")
    print(f"{made} kills, {checked.awaiting} of them with a table yet to be opened or counted. {moves}")
    print(
        f"{checked.results} results in {len(parties)} threads, {sum(party.calls for party in parties)} calls"
    )
    print(f"It is {checked.progress}. Faults: {checked.faults}; errors in the log: {errors}")
    return made == kills and not (
        checked.faults or moves.lost or moves.miscounted or moves.unreadable or errors
    )


def main(
    players: Annotated[int, typer.Option(min=3, max=256)] = 128,
    kills: Annotated[int, typer.Option(min=0, max=100)] = 20,
    start: Annotated[bool, typer.Option(help="Time the start.")] = True,
) -> None:
    """Run a tournament. Exit with 1 if its start is late or rate limited, or if a kill changes a result."""
    prompt = not start or asyncio.run(time_start(players))
    unchanged = not kills or asyncio.run(kill_throughout(players, kills))
    raise typer.Exit(not (prompt and unchanged))


if __name__ == "__main__":
    typer.run(main)
