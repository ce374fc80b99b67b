"""A busy server's database, as the first release wrote it, opens whole. Never edit the dump."""

import asyncio
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from discord import ChannelType

from tests.bot.db.stored.make_release import NAMES
from tests.club import Member

DUMP = Path(__file__).with_name("stored") / "first-release.sql"
RESULTS = ("people", "preferences", "servers", "changes", "seasons", "rounds", "placings")
WORKED_OUT = ("skills", "rating_history", "careers")
MATCHES = (
    "SELECT id, guild_id, channel_id, parent_id, status, opened_at, winner_id, won_in_season FROM matches"
)
BOARDS = """SELECT guild_id, season, name, person_id, score, rounds FROM scores JOIN boards ON id = board_id
            ORDER BY 1, 2, 3, 4"""
RANKS = """SELECT guild_id, season, name, score, people FROM score_counts JOIN boards ON id = board_id
           ORDER BY 1, 2, 3, 4"""
TABLES = {
    "lobby": ("Ann", "Ben"),
    "playing": ("Ann", "Ben", "Cy", "Dee"),
    "between": ("Ben", "Cy", "Dee"),
    "paused": ("Dee",),
    "away": ("Ann", "Ben", "Cy"),
    "vacated": ("Ann", "Cy"),
    "newcomer": ("Ann", "Ben", "Dee"),
    "slow": ("Ann", "Cy", "Dee"),
    "thread": ("Ben", "Cy"),
    "decree": ("Ann", "Ben", "Cy"),
}


@pytest.fixture
async def released(club, tmp_path):
    """The dump as a file, with this simulated server's ids. Any others are cut short, to match nothing."""
    script = DUMP.read_text(encoding="utf-8")
    actors = {name: club.member(name).actor for name in NAMES}
    channels = {name: club.guild.create_text_channel(name) for name in TABLES if name != "thread"}
    thread = await club.env.bot.get_channel(club.channel.id).create_thread(
        name="thread", type=ChannelType.public_thread
    )
    await club.settle()
    (channels["thread"],) = (made for made in club.channel.threads if made.id == thread.id)
    abroad = club.elsewhere()
    places = {"server": club.guild, "cards": club.channel, "other-server": abroad.guild}
    places |= {"abroad": abroad.channel, **channels}
    ids = {old: places[name].id for name, old in re.findall(r"(?m)^-- (\S+): (\d+)$", script)}
    with closing(sqlite3.connect(":memory:")) as stored:
        stored.executescript(script)
        people = stored.execute("SELECT name, user_id FROM people WHERE user_id")
        ids |= {str(old): actors[name].id for name, old in people}
    script = re.sub(r"\b\d{19}\b", lambda old: str(ids.get(old[0], old[0][1:])), script)
    path = tmp_path / "released.db"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)
    club.settings = club.settings.model_copy(update={"database": path})

    # The columns are those of the release, so that a later migration may add others.
    queries = [MATCHES, BOARDS, RANKS]
    for table in RESULTS + WORKED_OUT:
        columns = ", ".join(name for (name,) in club.query("SELECT name FROM pragma_table_info(?)", table))
        queries.append(f"SELECT {columns} FROM {table} ORDER BY {columns}")

    def contents():
        return {sql: club.query(sql) for sql in queries}

    assert all(contents().values())
    return SimpleNamespace(actors=actors, channels=channels, contents=contents, before=contents())


async def test_opening_it_changes_no_result(club, released):
    await club.restart()
    assert released.contents() == released.before
    assert club.query("SELECT count(*) FROM matches WHERE status = 'open'") == [(len(TABLES),)]
    assert club.query("SELECT absent, removed FROM placings WHERE absent") == [(1, 0), (1, 1)]


async def test_its_boards_history_and_settings_are_shown(club, released):
    await club.restart()
    ann = Member(club, released.actors["Ann"])
    await ann.slash("leaderboard")
    ended = await ann.pick("pick_season", "1")
    assert [name for name in ("Ann", "Ben", "Cy", "Dee", "Eve") if name in ended] == ["Ann", "Ben", "Cy"]
    offered = json.dumps(await ann.suggestions("start", "rules", ""))
    assert "Friday" in offered
    assert "Jokers" in offered
    await ann.slash("history")
    await ann.press("replay:10")
    assert (await ann.press("replay:2")).view.step == 1


async def test_a_rebuild_gives_the_same_boards(club, released, command):
    for table in ("scores", *WORKED_OUT):
        club.query(f"DELETE FROM {table}")
    done = await asyncio.to_thread(command, "rebuild", PRESIDENT_DATABASE=str(club.settings.database))
    assert (done.exit_code, done.stderr) == (0, "")
    assert "2 servers" in done.stdout
    after = released.contents()
    for sql, rows in released.before.items():
        # The last digit of a skill depends on the machine's maths library.
        assert after[sql] == ([pytest.approx(row) for row in rows] if "FROM skills" in sql else rows), sql


@pytest.mark.short_deals
@pytest.mark.parametrize("name", TABLES)
async def test_an_open_table_plays_on(club, released, name):
    room = club.elsewhere(released.channels[name])
    ((match, state),) = club.query("SELECT id, state FROM matches WHERE channel_id = ?", room.channel.id)
    saved = json.loads(state)
    await club.restart()
    members = [Member(room, released.actors[player]) for player in TABLES[name]]
    await members[0].slash("table")
    if name == "lobby":
        await members[0].press_table("deal")
    for member in members:
        await member.slash("hand")
        if member.hand.offers("hand"):
            await member.press("hand")
    if name == "decree":
        assert room.table.view.decree.options.trumps == ("JS", "JH")
        assert "No pointing" in room.table
    await room.play_match(members)

    assert club.query("SELECT status FROM matches WHERE id = ?", match) == [("closed",)]
    records = dict(club.query("SELECT number, record FROM rounds WHERE match_id = ?", match))
    assert len(records) == saved["match"]["options"]["rounds"]
    if was := saved["round"]:
        record = json.loads(records[saved["round_number"]])
        assert (record["hands"], record["moves"][: len(was["moves"])]) == (was["hands"], was["moves"])
        assert was["options"].items() <= record["options"].items()
    last = """SELECT name FROM rounds JOIN placings ON round_id = rounds.id
              JOIN people ON people.id = person_id
              WHERE match_id = ? AND number = ? AND NOT absent ORDER BY name"""
    assert club.query(last, match, len(records)) == [(player,) for player in TABLES[name]]
