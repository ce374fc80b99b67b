"""A database in format 17, with open tables, tournaments, daily deals and bars, opens whole.

Never edit the dump.
"""

import re
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from discord import ChannelType

from bot.refusals import Reason
from bot.tables.states import Policy, Unplaced
from tests.club import Member
from tests.cogs.boards.test_boards import assert_rebuild_changes_nothing
from tests.cogs.daily.helpers import finish
from tests.cogs.speakers import be_forgotten

DUMP = Path(__file__).with_name("stored") / "second-release.sql"
NAMES = ("Ann", "Ben", "Cy", "Dee", "Eve", "Fay", "Gus", "Troll")
UNCHANGED = (
    *("people", "rounds", "placings", "skills", "rating_history", "careers", "scores", "hidden_scores"),
    *(
        "entrants",
        "fixtures",
        "role_holders",
        "practice_tables",
        "practice_rounds",
        "daily_days",
        "daily_entries",
    ),
)
pytestmark = pytest.mark.short_deals


@pytest.fixture
async def released(club, tmp_path):
    """The bot, started on the dump with this simulated server's ids. Any others are cut short."""
    script = DUMP.read_text(encoding="utf-8")
    members = {name: club.member(name) for name in NAMES}
    members |= {
        "Boss": club.member("Boss", manage_guild=True),
        "Olga": club.member("Olga", manage_events=True),
    }
    places, ids = (
        {"server": club.guild, "cards": club.channel, "champion-role": club.guild.create_role("champion")},
        {},
    )
    for name, old in re.findall(r"(?m)^-- (\S+): (\d+)$", script):
        if "/" in name:
            parent = places[name.partition("/")[0]]
            await club.settle()
            made = await club.env.bot.get_channel(parent.id).create_thread(
                name=name, type=ChannelType.public_thread
            )
            places[name] = next(thread for thread in parent.threads if thread.id == made.id)
        elif name not in places:
            places[name] = club.guild.create_text_channel(name)
        ids[old] = places[name].id
    with closing(sqlite3.connect(":memory:")) as stored:
        stored.executescript(script)
        ids |= {
            str(old): members[name].id for name, old in stored.execute("SELECT name, user_id FROM people")
        }
    path = tmp_path / "released.db"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(re.sub(r"\b\d{19}\b", lambda old: str(ids.get(old[0], old[0][1:])), script))
    club.settings = club.settings.model_copy(update={"database": path})
    queries = ["SELECT id, status, winner_id FROM matches", "SELECT id, name, progress FROM tournaments"]
    for table in UNCHANGED:
        columns = ", ".join(name for (name,) in club.query("SELECT name FROM pragma_table_info(?)", table))
        queries.append(f"SELECT {columns} FROM {table} ORDER BY {columns}")
    before = {sql: club.query(sql) for sql in queries}
    await club.wait(20)
    await club.restart()

    def there(place, *names):
        room = club.elsewhere(places[place])
        return room, [Member(room, members[name].actor) for name in names]

    return SimpleNamespace(before=before, there=there, members=members, places=places)


async def test_opening_it_changes_no_result(club, released, caplog):
    assert {sql: club.query(sql) for sql in released.before} == released.before
    assert [sql for sql, rows in released.before.items() if not rows and "hidden" not in sql] == []
    assert club.query("PRAGMA foreign_key_check") == []
    assert not [record for record in caplog.get_records("setup") if record.levelname == "ERROR"]
    await assert_rebuild_changes_nothing(club)


async def test_its_bar_hiding_removal_and_disqualification_outlast_being_forgotten(released):
    for name in ("Troll", "Gus", "Dee"):
        await be_forgotten(released.members[name])
    assert (await released.members["Troll"].slash("start")).refusal == "require_not_barred"
    assert (await released.members["Gus"].press_id("sign_up:4")).refusal is Reason.DISQUALIFIED
    assert "smurf" in await released.members["Boss"].press_id(f"moderate_member:{released.members['Gus'].id}")
    _room, (dee,) = released.there("playing", "Dee")
    assert (await dee.press_id("join:9")).refusal is Reason.REMOVED


@pytest.mark.parametrize(
    ("place", "names"),
    [("playing", ("Ann", "Ben", "Cy", "Dee")), ("lobby", ("Eve", "Fay")), ("timed", ("Ben", "Cy"))],
)
async def test_an_open_table_plays_on(released, place, names):
    room, members = released.there(place, *names)
    await members[0].slash("table")
    if place == "lobby":
        await members[0].press_table("deal")
    for member in members:
        await member.slash("hand")
    await room.play_match(members)
    assert room.table.winner
    assert any(player.unplaced is Unplaced.CONCEDED for player in room.table.view.players) == (
        place == "playing"
    )


async def test_the_game_night_carries_on_to_its_podium_and_can_reinstate_a_player(club, released):
    olga = released.members["Olga"]
    await olga.press_id("disqualify:4:5:0")
    for stage in (1, 2, 3):
        for live in club.env.bot.services.registry:
            if live.table.tournament.id == 4:
                thread = next(t for t in released.places["night"].threads if t.id == live.table.channel_id)
                for name in (player.person.name for player in live.table.players if player.person):
                    assert "🎴" in await Member(club.elsewhere(thread), released.members[name].actor).slash(
                        "hand"
                    )
        await olga.press_id(f"end_stage:4:{stage}")
        await club.wait(61)
    assert club.query("SELECT count(place), count(trophy) FROM entrants WHERE tournament_id = 4") == [(7, 3)]


async def test_the_league_is_dealt_when_the_rest_are_ready(club, released):
    for name in ("Eve", "Fay"):
        await released.members[name].press_id("tournament_ready:2:1")
    assert club.query("SELECT count(*) FROM fixtures WHERE tournament_id = 2") == [(1,)]


async def test_the_weekly_one_follows_its_rule_set_and_the_servers_zone(club, released):
    boss = released.members["Boss"]
    assert (await boss.slash("server")).offers("time_zone")
    plans = "SELECT json_extract(state, '$.plan.rule_set_id') FROM tournaments WHERE ended_at IS NULL"
    assert club.query(plans) == [(None,), (1,), (None,)]


async def test_the_daily_deal_and_a_practice_table_carry_on(released):
    cy, eve = released.members["Cy"], released.members["Eve"]
    await cy.slash("daily")
    assert (await finish(cy)).given.result.streak == 1
    assert (await eve.slash("practice")).table.policy is Policy.PRACTICE
    assert await eve.play_simply()
