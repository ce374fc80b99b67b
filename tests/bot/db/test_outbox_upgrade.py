"""What a release had posted before there was an outbox is not posted again. Never edit the dump."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from discord import ChannelType

from tests.cogs.daily.helpers import come_back_at
from tests.seen import as_sent

DUMP = Path(__file__).with_name("stored") / "posted.sql"
NOTICES = ("direct_screen", "post_screen", "ping_screen", "champion_screen", "table_result_screen")
NOTHING_POSTED = """
    UPDATE matches SET reminded_players = '[]';
    UPDATE daily_posts SET day = 0;
    UPDATE tournaments SET state = json_set(state, '$.posted.done', json('[]'));
"""


@pytest.mark.parametrize("were_posted", [True, False])
async def test_an_upgrade_posts_only_what_was_still_owed(club, tmp_path, were_posted):
    script = DUMP.read_text(encoding="utf-8")
    places = {name: club.guild.create_text_channel(name) for name in ("weekly", "won")}
    await club.settle()
    places["won/table"] = await club.env.bot.get_channel(places["won"].id).create_thread(
        name="table", type=ChannelType.public_thread
    )
    places |= {"server": club.guild, "cards": club.channel, "role": club.guild.create_role("role")}
    ids = {old: places[name].id for name, old in re.findall(r"(?m)^-- (\S+): (\d+)$", script)}
    ids |= {old: club.member(name).id for old, name in re.findall(r"\"people\".*,(\d+),'(\w+)'", script)}
    script = re.sub(r"\b\d{19}\b", lambda old: str(ids.get(old[0], old[0][1:])), script)
    with closing(sqlite3.connect(tmp_path / "released.db")) as database:
        database.executescript(script if were_posted else script + NOTHING_POSTED)
    club.settings = club.settings.model_copy(update={"database": tmp_path / "released.db"})
    await come_back_at(club, re.search(r"Made at (\S+)", script)[1])
    await club.wait(600)
    posts = [as_sent(club.env, each.json or {}) for each in club.env.http_requests if each.method == "POST"]
    counts = {notice: sum(post.drawn_by(notice) for post in posts) for notice in NOTICES}
    assert counts == dict.fromkeys(NOTICES, 0 if were_posted else 1)
