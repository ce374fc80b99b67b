"""Activity: a server's weeks and hours, in its own time zone."""

import json
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from bot.db.database import migrations
from tests.cogs.daily.helpers import come_back_at, play_day, set_zone, tiny_day
from tests.cogs.servers.past import open_activity, played
from tests.cogs.speakers import be_forgotten


@pytest.fixture
def boss(club):
    return club.member("Boss", manage_guild=True)


def counts(seen, weeks):
    """Players, those who came back, matches and daily deals, for each of the latest weeks."""
    return [tuple(week[1:]) for week in seen.view.figures.weeks[-weeks:]]


async def test_only_a_manager_gets_in(club):
    ann = club.member("Ann")
    for custom_id in ("activity", "downloads:0:0", "download_results:0"):
        assert (await ann.press_id(custom_id)).refusal == "require_manager"
    for custom_id in ("download_season", "download_board:0:0", "download_standings:0:0"):
        assert (await ann.press_id(custom_id, "1")).refusal == "require_manager"


@pytest.mark.short_deals
async def test_a_match_and_a_daily_deal_are_counted_and_computers_are_not(club, boss, snapshot):
    await come_back_at(club, "2030-03-06T10:00+00:00")
    assert await open_activity(boss) == snapshot
    await club.play_match(await club.dealt("Ann", "Ben", computers=1, rounds=2))
    await tiny_day(club)
    await play_day(club.member("Cy"))
    page = await open_activity(boss)
    assert counts(page, 2) == [(0, 0, 0, 0), (3, 0, 1, 1)]
    assert page.view.figures.rounds_by_hour[10] == 2
    assert club.env.backend.cdn.get(page.message.attachments[0].url).startswith(b"\x89PNG")
    assert page == snapshot


async def test_weeks_and_hours_follow_the_servers_zone_across_a_clock_change(club, boss, snapshot):
    ann, ben, cy, dee = map(club.member, ("Ann", "Ben", "Cy", "Dee"))
    await come_back_at(club, "2030-04-03T10:00+00:00")
    await played(club, "2030-03-20T20:30+01:00", ann, ben, rounds=3)
    await played(club, "2030-03-31T23:59:59+02:00", ann, cy)
    await played(club, "2030-04-01T00:00+02:00", cy, dee)
    await played(club, "2030-04-02T20:30+02:00", ben, dee, rounds=2)
    assert counts(await open_activity(boss), 3) == [(2, 0, 1, 0), (3, 1, 2, 0), (2, 1, 1, 0)]

    await set_zone(boss, "Berlin")
    club.deny_bot(attach_files=True)
    page = await open_activity(boss)
    assert counts(page, 3) == [(2, 0, 1, 0), (2, 1, 1, 0), (3, 1, 2, 0)]
    assert page.view.figures.weeks[-1].monday == date(2030, 4, 1).toordinal()
    assert {hour: n for hour, n in enumerate(page.view.figures.rounds_by_hour) if n} == {0: 1, 20: 5, 23: 1}
    assert not page.message.attachments
    assert page == snapshot

    await set_zone(boss, "Kathmandu")
    assert (await open_activity(boss)).view.figures.rounds_by_hour[:5] == [2, 3, 0, 2, 0]


async def test_weeks_are_exported_outlast_forgetting_without_a_name_and_are_purged(club, boss):
    ann, ben = club.member("Ann"), club.member("Ben")
    await played(club, club.env.now().isoformat(), ann, ben)
    await ann.slash("privacy")
    file = (await ann.press("download_mine")).message.attachments[0]
    assert len(json.loads(club.env.backend.cdn.get(file.url))["weeks_played"]) == 1
    await be_forgotten(ann)
    assert counts(await open_activity(boss), 1) == [(2, 0, 1, 0)]
    await club.env.bot.services.store.privacy.purge(club.guild.id)
    assert club.query("SELECT 1 FROM player_weeks UNION SELECT 1 FROM quarter_hours") == []


async def test_the_upgrade_counts_old_rounds_as_new_ones_are_counted(club):
    ann, ben, cy = map(club.member, ("Ann", "Ben", "Cy"))
    await played(club, "2030-03-20T20:30+00:00", ann, ben, rounds=3)
    await played(club, "2030-03-20T20:44+00:00", ann, cy)
    await played(club, "2030-03-21T00:00+00:00", ann, cy, rounds=2)
    tables = ("quarter_hours", "player_weeks")
    counted = [club.query(f"SELECT * FROM {table}") for table in tables]
    assert list(map(len, counted)) == [2, 5]
    (script,) = (script for script in migrations() if "CREATE TABLE quarter_hours" in script)
    with closing(sqlite3.connect(club.settings.database)) as database:
        database.executescript(
            f"""DROP TRIGGER round_counted; DROP TRIGGER player_counted;
                DROP TABLE quarter_hours; DROP TABLE player_weeks; {script}"""
        )
    assert [club.query(f"SELECT * FROM {table}") for table in tables] == counted
