"""The real process gets over what the live Discord is known to do."""

import asyncio
import sqlite3
import sys
from contextlib import asynccontextmanager, closing

import aiohttp

from benchmarks.kills import QUICK, every_table_moves
from bot.text.computers import nickname
from tests.bot.test_operating import free_port
from tests.standin import BotProcess, Fault, Party
from tests.standin.payloads import command, user
from tests.standin.seeding import left_to_computers, seed, stock_emojis

# With a second's patience in place of thirty, a limit that outlasts it need not be long.
IMPATIENT = "from cogs.core import errors; errors.REQUEST_SECONDS = 1; from bot.cli import main; main()"
LAUNCH = {"id": "7", "type": 4, "name": "launch", "description": "", "handler": 2, "contexts": [0, 1, 2]}


async def health_becomes(port, status, words):
    async with asyncio.timeout(60):
        while True:
            async with aiohttp.request("GET", f"http://127.0.0.1:{port}/health") as response:
                if response.status == status and words in await response.text():
                    return
            await asyncio.sleep(0.05)


@asynccontextmanager
async def healthy_bot(discord, tmp_path, port, party):
    stock_emojis(discord)
    settings = QUICK | {"PRESIDENT_METRICS_PORT": str(port)}
    async with BotProcess(
        discord, tmp_path, settings, command=(sys.executable, "-c", IMPATIENT, "run")
    ) as bot:
        party.begin()
        await every_table_moves(bot, [party])
        await health_becomes(port, 200, "ok")
        yield bot


def open_tables(bot):
    with closing(sqlite3.connect(bot.database)) as database:
        return database.execute("SELECT count(*) FROM matches WHERE status = 'open'").fetchone()[0]


async def test_channel_writes_resume_after_a_long_global_limit_and_health_tells(discord, tmp_path):
    port, party = free_port(), Party(discord, humans=2, computers=1, options={"rounds": 50})
    async with healthy_bot(discord, tmp_path, port, party) as bot:
        discord.global_limit.shut(3)
        await health_becomes(port, 503, "global rate limit")
        later = Party(discord, humans=2, computers=1)
        later.begin()
        await every_table_moves(bot, [later])
        await health_becomes(port, 200, "ok")
        assert "TableMessage: transient (TimeoutError)" in bot.log
        # Only what was already on its way was refused: nothing knocked while the limit lasted.
        assert discord.world.tally.limited["global"] <= 3


async def test_health_tells_while_channel_writes_keep_failing(discord, tmp_path):
    port, party = free_port(), Party(discord, humans=2, computers=1, reaction=0.1, pace=lambda: 0.1)
    async with healthy_bot(discord, tmp_path, port, party):
        discord.faults.chances = {Fault.UNAVAILABLE: 1}
        party.stop()
        discord.world.interact(party.channel, user(party.humans[0].id, "Ada"), command("table", {}))
        await health_becomes(port, 503, "channel writes keep failing")
        discord.faults.chances = {}
        await health_becomes(port, 200, "ok")


async def test_a_post_whose_answer_was_lost_is_not_doubled_and_is_brought_up_to_date(discord, tmp_path):
    party, tally = Party(discord, humans=1, computers=2), discord.world.tally
    ada = user(party.humans[0].id, "Ada")
    discord.faults.planned["POST channels"] = Fault.RESET_AFTER
    async with BotProcess(discord, tmp_path, QUICK) as bot:
        await bot.until(lambda: discord.gateway.identified)
        discord.world.interact(party.channel, ada, command("start", {"computers": 2}))
        await bot.until(lambda: party.table)
        add = next(
            button for button in party.table.buttons if button["custom_id"].startswith("add_computer:")
        )
        discord.world.interact(
            party.channel, ada, {"custom_id": add["custom_id"], "component_type": 2}, party.table
        )
        await bot.until(lambda: tally.repeated_nonces and nickname(2) in party.table.text)
    assert tally.repeated_nonces == 1
    assert [message for message in party.channel.messages.values() if not message.viewer] == [party.table]


async def test_a_refused_sync_stops_nothing_and_the_next_keeps_the_entry_point(discord, tmp_path):
    world = discord.world
    world.commands, world.refuses_syncs = [LAUNCH], True
    party = Party(discord, humans=1, computers=2, options={"rounds": 50})
    async with BotProcess(discord, tmp_path, QUICK) as bot:
        party.begin()
        await every_table_moves(bot, [party])
        assert "could not be synced (HTTP 400, code 50035" in bot.log
        assert "DISCORD_TOKEN" not in bot.log
        world.refuses_syncs = False
        for logins in (2, 3):
            assert await bot.stop() == 0
            await bot.start()
            await bot.until(lambda logins=logins: len(discord.gateway.identified) == logins)
    ours, kept = world.commands
    assert ours["name"] == "president"
    assert kept.items() >= LAUNCH.items()
    assert world.tally.requests["PUT commands"] == 2


async def test_a_match_that_ends_before_the_gateway_connects_gets_its_podium(discord, tmp_path):
    party, bot = Party(discord, humans=1, computers=3), BotProcess(discord, tmp_path, QUICK)
    stock_emojis(discord)
    await seed(discord, bot.database, [party], "daifugo", played_into=left_to_computers)
    discord.gateway.admitting.clear()
    async with bot:
        await bot.until(lambda: "Table 1 closed: won" in bot.log)
        discord.gateway.admitting.set()
        await bot.until(lambda: party.table and "rematch" in party.table.actions)


async def test_a_server_without_the_bot_plays_on_tokens_and_by_channel_once_it_is_invited(discord, tmp_path):
    party = Party(discord, humans=1, computers=2, with_bot=False, options={"rounds": 1})
    async with BotProcess(discord, tmp_path, QUICK) as bot:
        party.begin()
        await every_table_moves(bot, [party])
        # A bot that has only just connected cannot tell that it is not in the server, and tries once.
        assert party.channel.requests <= 1
        assert open_tables(bot) == 1

        discord.world.invite(party.channel)
        await bot.until(lambda: discord.world.tally.requests["channel edit"])
        await every_table_moves(bot, [party])
