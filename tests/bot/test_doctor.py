"""`president doctor`, against the stand-in Discord."""

import asyncio
import socket
import sqlite3
from contextlib import closing

import pytest

from bot.storage.database import Database


@pytest.fixture
def doctor(command, discord):
    async def run(**settings):
        ours = {
            "DISCORD_TOKEN": discord.token,
            "DISCORD_API_URL": discord.api_url,
            "DISCORD_GATEWAY_URL": discord.gateway.url,
        }
        done = await asyncio.to_thread(command, "doctor", **ours | settings)
        assert discord.token not in done.output
        assert done.output.count("FAIL ") == done.output.count("Fix: ")
        assert done.exit_code == ("FAIL " in done.output)
        return done.output

    return run


@pytest.fixture
async def database(folder):
    made = Database(folder / "president.db")
    await made.open()
    await made.close()
    return made.path


async def test_before_the_first_run_nothing_fails_and_nothing_is_made(doctor, discord, folder):
    told = await doctor()
    assert "FAIL" not in told
    assert "permissions=309237681152" in told
    assert list(folder.iterdir()) == []
    assert all(request.startswith("GET") for request in discord.world.tally.requests)
    assert discord.gateway.identified == []


async def test_every_fault_is_found_in_one_go(doctor, discord, database, folder):
    discord.world.interactions_endpoint_url = "https://example.com/interactions"
    before = database.read_bytes()
    told = await doctor(PRESIDENT_WORKERS="many", PRESIDENT_LOGLEVEL="debug")
    for fault in ("PRESIDENT_WORKERS takes", "mean PRESIDENT_LOG_LEVEL", "FAIL Application", "FAIL Commands"):
        assert fault in told
    assert "53 of 53 cards are missing" in told
    assert "ok   Database" in told
    assert {path: path.read_bytes() for path in folder.iterdir()} == {database: before}


async def test_without_discord_the_database_is_still_checked(doctor, database):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for settings, fault in [
            ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
            ({"DISCORD_TOKEN": "not.the.token"}, "Discord refuses DISCORD_TOKEN"),
            ({"DISCORD_API_URL": f"http://127.0.0.1:{deaf.getsockname()[1]}"}, "Check the network"),
        ]:
            told = await doctor(**settings)
            assert fault in told
            assert "ok   Database" in told


@pytest.mark.parametrize(
    ("script", "fault"),
    [
        ("PRAGMA user_version = 999", "Upgrade the bot"),
        ("PRAGMA user_version = 0", "another program's database"),
        ("INSERT INTO rounds (match_id, number, finished_at, record) VALUES (7, 1, 0, '')", "are missing"),
        (
            "PRAGMA ignore_check_constraints = ON; INSERT INTO matches"
            "(guild_id, channel_id, status, opened_at, version, state) VALUES (1, 1, 'odd', 0, 1, '');"
            "PRAGMA writable_schema = ON; DELETE FROM sqlite_schema WHERE name = 'matches_by_server'",
            "integrity check",
        ),
    ],
)
async def test_an_unusable_database_is_named(doctor, database, script, fault):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(script)
    told = await doctor(DISCORD_TOKEN="")
    assert "FAIL Database" in told
    assert fault in told
