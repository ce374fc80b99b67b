"""What earlier releases stored is still read. If this fails, write a migration; never edit a dump."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.bot.db.stored.make import NAMES

DUMPS = sorted(Path(__file__).with_name("stored").glob("format-*.sql"))


def load(dump, path, club, members):
    """With the ids of this simulated server in place of the old. The rest are cut short, to match nothing."""
    script = dump.read_text(encoding="utf-8")
    with closing(sqlite3.connect(":memory:")) as stored:
        stored.executescript(script)
        place = stored.execute("SELECT guild_id, channel_id FROM matches").fetchone()
        users = dict(stored.execute("SELECT name, user_id FROM people"))
    ids = dict(zip(place, (club.guild.id, club.channel.id), strict=True))
    ids |= {users[member.name]: member.id for member in members}
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            re.sub(r"\b\d{19}\b", lambda old: str(ids.get(int(old[0]), old[0][1:])), script)
        )


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
async def test_a_stored_club_plays_on(club, tmp_path, dump):
    members = [club.member(name) for name in NAMES]
    ann = members[0]
    load(dump, tmp_path / "stored.db", club, members)
    club.settings = club.settings.model_copy(update={"database": tmp_path / "stored.db"})
    ((state,),) = club.query("SELECT state FROM matches WHERE status = 'open'")
    moves = json.loads(state)["round"]["moves"]
    await club.restart()

    assert "Imported rules" in await ann.slash("decrees")
    board = await ann.slash("leaderboard")
    assert all(name in board for name in NAMES)
    await ann.slash("history")
    await ann.press("replay:2")
    assert (await ann.press("replay:3")).view.steps[-1].over

    await ann.slash("table")
    for member in members:
        await member.slash("hand")
    assert club.table.view.decree.options.trumps == ("JS", "JH")
    assert "No pointing" in club.table
    await club.play_match(members)
    assert club.query("SELECT status FROM matches") == [("closed",)] * 2
    *_, (record,) = club.query("SELECT record FROM rounds ORDER BY id")
    assert json.loads(record)["moves"][: len(moves)] == moves
    assert json.loads(record)["options"]["trumps"] == ["JS", "JH"]
    assert club.query("SELECT count(*) FROM rating_history GROUP BY person_id") == [(3,)] * 3
