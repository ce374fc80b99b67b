"""Restarts, races and a database that says no."""

import asyncio
import json
import logging
import sqlite3
from contextlib import closing, nullcontext

import pytest

from bot.app import create_bot
from bot.config import Settings
from bot.db.database import StorageError
from bot.db.process_locks import claim
from tests.club import open_club
from tests.seen import refusal


@pytest.fixture
async def players(club):
    return await club.dealt("Ann", "Ben", "Cy", hands=["3S 9S", "4S", "5S"])


def moves(club):
    return json.loads(club.query("SELECT state FROM matches")[0][0])["round"]["moves"]


async def test_old_buttons_work_and_a_deadline_has_a_minute_left(club, players):
    ann, ben, _ = players
    await ann.slash("play", cards="3s")
    await club.wait(50)
    table, (mention,) = club.table, club.mentions
    await club.restart()
    await club.wait(50)
    assert moves(club) == ["0 3S"]
    assert [seen.id for seen in club.public] == [table.id, mention.id]
    await ben.play_simply()
    assert len(moves(club)) == 2
    assert mention.id not in [seen.id for seen in club.public]


async def test_a_mention_for_the_last_turn_does_not_stand_for_this_one(club, players):
    ann, ben, cy = players
    await ann.slash("play", cards="3s")
    await club.wait(30)
    club.env.inject_error("DELETE", "/channels/*", status=503, times=None)
    await ben.slash("play", cards="4s")
    club.env.backend.faults.clear()
    assert [mention.mentioned for mention in club.mentions] == [[ben.id]]
    await club.restart()
    assert [mention.mentioned for mention in club.mentions] == [[cy.id]]


async def test_a_mention_for_one_side_of_an_exchange_does_not_stand_for_the_other(club):
    await club.house("president", exchange="choose")
    members = await club.dealt("Ann", "Ben", "Cy", "Dee")
    await club.play_round(members)
    placed = club.query("SELECT name FROM placings JOIN people ON id = person_id ORDER BY place")
    president, vice = ({member.name: member for member in members}[name] for (name,) in placed[:2])
    await club.restart()
    await vice.slash("hand")
    await club.wait(16)
    assert [mention.mentioned for mention in club.mentions] == [[president.id]]
    await club.restart()
    (mention,) = club.mentions
    assert f"<@{vice.id}>" in mention


@pytest.mark.short_deals
async def test_a_restart_at_every_step_counts_each_result_once(club):
    members = await club.lobby("Ann", computers=2, rules="tycoon", rounds=2)
    await club.restart()
    await members[0].press_table("deal")
    while not club.table.offers("rematch"):
        await club.restart()
        await members[0].slash("hand")
        await club.step(members)
    await club.restart()
    assert club.query("SELECT count(*), sum(points) FROM placings") == [(6, 120)]


async def test_an_unreadable_table_is_set_aside_and_the_rest_start(club, players, caplog):
    other = club.elsewhere()
    (dee,) = await other.dealt("Dee", computers=2)
    club.query("UPDATE matches SET state = replace(state, '3S', '3X') WHERE id = 1")
    await club.restart()
    assert "Table 1 is set aside" in caplog.text
    assert "9S" not in caplog.text
    assert club.query("SELECT status FROM matches") == [("unreadable",), ("open",)]
    assert (await dee.slash("hand")).my_turn
    assert (await players[0].slash("start")).is_hand


@pytest.mark.parametrize(
    "damage",
    [
        "json_set(state, '$.phase', 'closed')",
        "json_set(state, '$.phase', 'lobby')",
        "json_set(state, '$.phase', 'between')",
        "json_set(state, '$.match.seating', json('[0, 1]'))",
        "json_set(state, '$.match.seating', json('[0, 1, 1]'))",
        "json_set(state, '$.match.order', json('[7]'))",
        "json_set(state, '$.round.hands[#]', 'JK', '$.round.options.jokers', 1)",
        "json_set(state, '$.sources', json('[\"player\"]'))",
        "json_set(state, '$.winner', 9)",
        "json_set(state, '$.preset', 'poker')",
        "json_set(state, '$.turn_seconds', 0)",
        "json_set(state, '$.waiting_since', 1e300)",
        "json_set(state, '$.channel_id', 5)",
        "json_set(state, '$.players[0].person', 1e30)",
        "json_set(state, '$.draws[0][0][0]', 9)",
        "'[]'",
        "CAST(x'ff' AS TEXT)",
    ],
)
async def test_a_save_that_contradicts_itself_stops_no_other_table(club, players, damage):
    (dee,) = await club.elsewhere().dealt("Dee", computers=2)
    club.query(f"UPDATE matches SET state = {damage} WHERE id = 1")
    await club.restart()
    assert club.query("SELECT status FROM matches") == [("unreadable",), ("open",)]
    assert (await dee.slash("hand")).my_turn


async def slow_table(club):
    members = await club.lobby("Ann", "Ben", "Cy")
    await members[0].press_table("rules")
    await members[0].pick("choose_pace", "86400")
    await members[0].press_table("deal")
    return members


def deadline(club):
    assert f"<t:{club.table.view.deadline}:" in club.table
    return club.table.view.deadline


async def test_a_long_deadline_keeps_its_time_through_restarts_and_presses(club):
    members = await slow_table(club)
    first = deadline(club)
    for _ in range(2):
        await club.wait(11 * 3600)
        await club.restart()
        for member in members:
            await member.slash("hand")
        assert deadline(club) == first
    await club.wait(2 * 3600 - 60)
    assert moves(club) == []
    await club.wait(60)
    assert len(moves(club)) == 1


async def test_a_deadline_that_passed_while_the_bot_was_off_has_a_minute_left(club):
    await slow_table(club)
    club.query("UPDATE matches SET state = json_set(state, '$.waiting_since', 1)")
    await club.restart()
    await club.wait(50)
    assert moves(club) == []
    await club.wait(10)
    assert len(moves(club)) == 1


@pytest.mark.parametrize("dealt", [True, False])
async def test_restarts_do_not_keep_an_abandoned_table_open(club, dealt):
    await (club.dealt if dealt else club.lobby)("Ann", computers=2)
    for _ in range(3):
        await club.wait(9 * 3600 if dealt else 700)
        await club.restart()
    assert club.query("SELECT status FROM matches") == [("closed",)]


async def test_a_round_with_a_move_since_found_illegal_is_dealt_again(club, players):
    await club.play_round(players)
    await club.wait(15)
    club.query("""UPDATE matches SET state = json_set(state, '$.round.moves', json('["0 pass"]'))""")
    await club.restart()
    assert club.table.round_number == 2
    assert moves(club) == []
    assert club.query("SELECT count(*) FROM rounds") == [(1,)]


async def test_two_players_at_once(club, players):
    ann, ben, _ = players
    decision = ann.hand.buttons[0]["custom_id"].rsplit(":", 1)[0]
    results = [ben.send_press("", ben.hand, f"{decision}:-"), ann.send_press(ann.hand.plays[0], ann.hand)]
    await club.settle()
    assert all(result.acknowledged for result in results)
    assert [move.split()[0] for move in moves(club)] == ["0"]


@pytest.mark.parametrize("timer_first", [True, False])
async def test_a_press_that_races_its_own_timeout_moves_once(club, players, timer_first):
    ann = players[0]
    await club.wait(59.9)
    hand = ann.hand
    if timer_first:
        await club.wait(0.1)
        result = ann.send_press(hand.plays[-1], hand)
    else:
        # The timer rings while the press is being saved.
        result = ann.send_press(hand.plays[-1], hand)
        await asyncio.sleep(0)
        await asyncio.sleep(0)
        club.env.backend.advance_clock(0.1)
    await club.settle()
    assert result.acknowledged
    assert len(moves(club)) == 1


async def test_a_locked_database_refuses_the_move(club, players, snapshot):
    ann = players[0]
    with closing(sqlite3.connect(club.settings.database, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert refusal(await ann.slash("play", cards="3s")) == snapshot
    assert (await ann.slash("hand")).my_turn
    await ann.slash("play", cards="9s")
    assert moves(club) == ["0 9S"]


async def test_a_full_disk_refuses_moves_and_timers_try_again(club, players, caplog, snapshot):
    ann = players[0]
    club.query("CREATE TABLE filler (x)")
    club.query(
        "CREATE TRIGGER fill AFTER UPDATE ON matches BEGIN INSERT INTO filler VALUES (zeroblob(99999)); END"
    )
    await club.env.bot.get_cog("Play").store.database.write("PRAGMA max_page_count = 1")
    assert refusal(await ann.slash("play", cards="9s")) == snapshot
    await club.wait(75)
    assert moves(club) == []
    assert club.table.awaited == ["Ann"]
    assert "could not move on" in caplog.text
    club.query("DROP TRIGGER fill")
    await club.env.bot.get_cog("Play").store.database.write("PRAGMA max_page_count = 1000000")
    await club.wait(10)
    assert len(moves(club)) == 1


async def test_a_second_bot_on_the_same_database_refuses_to_start(club):
    with pytest.raises(StorageError, match="already running"):
        await create_bot(club.settings).login("unused")


@pytest.mark.parametrize(("ids", "count", "free"), [([2, 3], 4, True), ([1, 2], 4, False), ([0], 1, False)])
def test_processes_may_share_a_database_but_no_shard(tmp_path, ids, count, free):
    with claim(tmp_path / "a.db", [0, 1], 4), nullcontext() if free else pytest.raises(StorageError):
        claim(tmp_path / "a.db", ids, count).close()
    claim(tmp_path / "a.db", ids, count).close()


async def test_a_process_brings_back_only_its_own_shards(tmp_path, monkeypatch):
    # No second process runs here, so an older SQLite is safe, although the bot would refuse it.
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 51, 3))
    async with open_club(tmp_path / "a.db", shard_count=2) as club:
        servers = [club.elsewhere(guild=club.env.create_guild(shard_id=shard)) for shard in (0, 1)]
        for server in servers:
            await server.dealt("Ann", "Ben", "Cy")
        club.settings = Settings.model_construct(**{**club.settings.__dict__, "shard_ids": (1,)})
        await club.restart()
        await club.wait(60)
        made = club.query("SELECT json_array_length(state, '$.round.moves') FROM matches")
        assert made == [(0,), (1,)]


async def test_logs_hold_no_card(club, players, caplog):
    caplog.set_level(logging.INFO)
    club.env.inject_error("PATCH", "/webhooks/*", status=400, code=50035, message="9S <:9S_1:1>", times=2)
    await players[0].slash("play", cards="3s")
    assert "code 50035" in caplog.text
    assert "9S" not in caplog.text
    assert "simcord_interaction" not in caplog.text
