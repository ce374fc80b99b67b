"""The real process, against the stand-in Discord."""

import re
import sqlite3
from contextlib import closing

import pytest

from benchmarks.kills import QUICK, every_table_moves, kill, play_on
from tests.standin import BotProcess, Fault, Party
from tests.standin.audit import audit
from tests.standin.seeding import stock_emojis
from tests.standin.world import TOKEN_PREFIX

# A card as a sign, an emoji or a record has it, or a move as a button has it.
CARD = re.compile(r"[♣♦♥♠🃏]|\b(?:10|[2-9JQKA])[CDHS](?:\b|_)|\bJK(?:\b|_)|move:\d")


@pytest.fixture
async def bot(discord, tmp_path):
    stock_emojis(discord)
    async with BotProcess(discord, tmp_path, QUICK) as process:
        yield process


def begin(discord, tables, rounds):
    parties = [
        Party(discord, humans=4 - n % 4, computers=n % 4, options={"rounds": rounds}) for n in range(tables)
    ]
    for party in parties:
        party.begin()
    return parties


def assert_no_secrets(discord, log):
    assert "Gateway" in log
    assert discord.token not in log
    assert TOKEN_PREFIX not in log
    assert not CARD.search(log)


async def test_kills_lose_no_acknowledged_move_and_count_no_result_twice(discord, bot):
    parties = begin(discord, tables=4, rounds=20)
    await play_on(bot, parties, 170)
    audits = [found async for found in kill(discord, [bot], parties, kills=3)]
    assert [(found.lost, found.miscounted, found.unreadable) for found in audits] == [(0, 0, 0)] * 4
    assert audits[-1].rounds > 0
    assert discord.world.tally.requests["PUT commands"] == 1
    assert_no_secrets(discord, bot.log)


async def test_sigterm_exits_cleanly_and_the_audit_would_notice_a_loss(discord, bot):
    parties = begin(discord, tables=4, rounds=1)
    await bot.until(lambda: any(party.matches for party in parties))
    await every_table_moves(bot, parties)
    assert await bot.stop() == 0
    assert not re.search("ERROR|Traceback|Warning", bot.log), bot.log
    found = audit(bot.database, parties)
    assert (found.lost, found.miscounted) == (0, 0)

    with closing(sqlite3.connect(bot.database)) as database, database:
        database.execute("DELETE FROM rounds")
    found = audit(bot.database, parties)
    assert found.lost > 0
    assert found.miscounted > 0


async def test_sigterm_under_load_answers_every_press_that_came_in(discord, bot):
    discord.world.answer_seconds = 60  # How fast the machine is has no bearing here.
    parties = begin(discord, tables=40, rounds=20)
    await play_on(bot, parties, 100)
    assert await bot.stop() == 0
    assert not re.search("ERROR|answer was lost|Traceback", bot.log), bot.log
    assert audit(bot.database, parties).lost == 0


async def test_matches_carry_on_through_faults_and_a_gateway_reconnect(discord, bot):
    parties = begin(discord, tables=4, rounds=1)
    await every_table_moves(bot, parties)
    discord.faults.slow_seconds = 0.5
    discord.faults.chances = dict.fromkeys(Fault, 0.02)
    discord.gateway.reconnect()
    await bot.until(lambda: len(discord.faults.struck) == len(Fault) and discord.gateway.resumes)
    discord.faults.chances = {}
    before = {party: party.matches for party in parties}
    await bot.until(lambda: all(party.matches > count for party, count in before.items()))
    assert await bot.stop() == 0
    found = audit(bot.database, parties)
    assert (found.lost, found.miscounted, found.timeouts) == (0, 0, 0)
    assert len(discord.gateway.identified) == 1
    assert_no_secrets(discord, bot.log)


async def test_simulated_players_keep_to_the_lobby_when_the_last_podium_lands_below_it(discord):
    party = Party(discord)

    def post(label, custom_id):
        button = {"type": 2, "label": label, "custom_id": custom_id}
        return discord.world.create(party.channel, {"components": [{"type": 17, "components": [button]}]})

    lobby = post("Deal", "deal:2")
    post("Rematch", "rematch:1")
    assert party.table is lobby
    podium = post("Rematch", "rematch:2")
    assert party.table is podium
