"""`president doctor`, against the stand-in Discord."""

import asyncio
import socket
import sqlite3
from contextlib import closing

import pytest

from bot.db.database import Database
from tests.standin.payloads import installation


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


async def test_user_install_is_explained_and_both_links_are_given(doctor, discord):
    told = await doctor()
    assert "president setup --user-install" in told
    assert "integration_type=1" not in told
    discord.world.allow_user_install()
    told = await doctor()
    assert "scope=bot+applications.commands" in told
    assert "scope=applications.commands&integration_type=1" in told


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


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (installation("applications.commands", permissions="0"), ["FAIL Installation", "scope `bot`"]),
        ({"1": {}}, ["FAIL Installation", "tick Guild Install"]),
        (installation("bot", permissions="3072"), ["note Installation", "Attach Files"]),
        ({"0": {}}, ["ok   Installation", "no install link"]),
        (installation("bot", permissions="309237681152"), ["ok   Installation", "adds the bot"]),
    ],
)
async def test_the_installation_page_is_checked(doctor, discord, page, expected):
    discord.world.installation = page
    told = await doctor()
    assert [words for words in expected if words in told] == expected


@pytest.mark.parametrize(
    ("version", "is_fixed"),
    [
        *((version, False) for version in ("3.40.1", "3.44.5", "3.46.1", "3.50.6", "3.51.2")),
        *((version, True) for version in ("3.44.6", "3.50.7", "3.51.3", "3.53.0")),
    ],
)
async def test_several_processes_need_a_sqlite_without_the_wal_fault(doctor, monkeypatch, version, is_fixed):
    monkeypatch.setattr(sqlite3, "sqlite_version", version)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", tuple(map(int, version.split("."))))
    assert "ok   SQLite" in await doctor(DISCORD_TOKEN="", PRESIDENT_SHARD_COUNT="2")
    told = await doctor(DISCORD_TOKEN="", PRESIDENT_SHARD_COUNT="2", PRESIDENT_SHARD_IDS="1")
    assert (f"ok   SQLite: {version}" if is_fixed else f"FAIL SQLite: SQLite {version}") in told
