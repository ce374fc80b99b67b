"""The manager's settings, and the post as the day turns."""

import pytest

from tests.cogs.daily.helpers import DAY, HOUR, come_back_at, moment, set_zone, settings_of, wait_until
from tests.cogs.delivery.wire import Wire
from tests.cogs.leaks import cards_on
from tests.cogs.speakers import choose

POSTS = "/channels/*/messages"


@pytest.fixture
async def boss(club):
    await come_back_at(club, "2030-01-07 12:00Z")
    return club.member("Boss", manage_guild=True)


async def post_in(boss, channel):
    await settings_of(boss)
    return await boss.pick("pick_setting:daily_channel", channel)


def scored(club, **points):
    """Results for the day that it is now."""
    for name, score in points.items():
        sql = "INSERT INTO people (guild_id, user_id, name) VALUES (?, ?, ?) RETURNING id"
        ((person_id,),) = club.query(sql, club.guild.id, club.member(name).id, name)
        day = club.env.now().toordinal()
        sql = "INSERT INTO daily_entries VALUES (?, ?, ?, '[]', ?, 1, 1)"
        club.query(sql, person_id, club.guild.id, day, score)


async def test_each_day_is_posted_once_with_yesterdays_top_three(club, boss, snapshot):
    await post_in(boss, club.channel)
    scored(club, Ann=7, Ben=9, Cy=7, Dee=2)
    await boss.press("switch_setting:daily_channel:0")
    await post_in(boss, club.channel)
    await club.restart()
    await wait_until(club, "2030-01-07 23:59:58Z")
    (monday,) = club.public
    assert monday.shows("Jan 7", "President")
    await club.wait(3)
    await club.restart()
    _, tuesday = club.public
    assert tuesday.shows("Jan 8", "Daifugo")
    assert tuesday.shows("Ben", "Ann", "Cy")
    assert tuesday == snapshot
    assert not cards_on(tuesday)
    assert (await boss.press(monday.actions[0], monday)).shows("Jan 8")
    assert boss.hand.private

    await come_back_at(club, "2030-01-12 12:00Z")
    assert ["Sat, Jan 12" in post for post in club.public] == [False, False, True]
    assert club.query("SELECT * FROM daily_days") == []


@pytest.mark.parametrize("arrives", [True, False])
@pytest.mark.parametrize("minutes_down", [0, 30])
async def test_a_kill_neither_doubles_a_post_nor_loses_it(club, boss, monkeypatch, arrives, minutes_down):
    Wire(club, monkeypatch).hang(arrives=arrives)
    await post_in(boss, club.channel)
    club.env.backend.advance_clock(60 * minutes_down)
    for _ in range(2):
        await club.restart()
        assert len(club.public) == 1


async def test_a_zone_that_brings_back_yesterday_posts_nothing_until_tomorrow(club, boss):
    await come_back_at(club, "2030-01-08 01:00Z")
    await post_in(boss, club.channel)
    await set_zone(boss, "Los Angeles")
    await wait_until(club, "2030-01-09 07:59Z")
    assert len(club.public) == 1
    await club.wait(120)
    assert "Wed, Jan 9" in club.public[1]


async def test_undoing_a_stop_posts_the_day_that_has_begun_since(club, boss):
    await post_in(boss, club.channel)
    await boss.press("switch_setting:daily_channel:0")
    await club.wait(DAY)
    await boss.press_id("undo:2")
    assert len(club.public) == 2


@pytest.mark.parametrize(("status", "code", "wait"), [(503, 0, 30), (403, 50013, HOUR), (400, 200000, 0)])
async def test_a_post_that_fails_is_made_later(club, boss, status, code, wait):
    club.env.inject_error("POST", POSTS, status=status, code=code)
    await post_in(boss, club.channel)
    assert len(club.public) == (not wait)
    await club.wait(wait + 1)
    await club.wait(2 * HOUR)
    assert len(club.public) == 1


async def test_a_channel_that_is_shut_to_the_bot_is_named(club, boss):
    hall = club.elsewhere(club.guild.create_text_channel("hall"))
    hall.deny_bot(send_messages=True)
    assert (await post_in(boss, hall.channel)).shows("⚠️", hall.channel.mention)
    await boss.pick("pick_setting:daily_channel", club.channel)
    assert len(club.public) == 1


async def test_the_turn_of_the_day_is_set_by_a_manager_logged_and_undone(club, boss, snapshot):
    assert await set_zone(boss, "Tokio") == snapshot
    assert await set_zone(boss, "EST") == snapshot
    assert f"<t:{moment('2030-01-08 00:00-03:00')}:R>" in await set_zone(boss, " São  Paulo")
    assert f"<t:{moment('2030-01-07 18:00-03:00')}:R>" in await choose(boss, "pick_setting:daily_hour", "18")
    assert await boss.press_id("changes:0") == snapshot
    await boss.press_id("undo:2")
    assert f"<t:{moment('2030-01-07 00:00-03:00') + DAY}:R>" in await settings_of(boss)

    ann = club.member("Ann")
    for custom_id in ("daily_settings", "time_zone:server", "switch_setting:daily_channel:0"):
        assert (await ann.press_id(custom_id)).refusal == "require_manager"
    assert (await ann.press_id("pick_setting:daily_hour", "3")).refusal == "require_manager"
    assert (await ann.press_id("time_zone_typed:server", typed="Paris")).refusal == "require_manager"


async def test_a_server_whose_settings_are_damaged_keeps_its_post(club, boss):
    servers = club.env.bot.services.store.servers
    await post_in(boss, club.channel)
    assert await servers.using("weekly_channel") == []
    assert await servers.using("weekly_channel", "daily_channel") == [club.guild.id]
    club.query("UPDATE servers SET settings = '{'")
    assert await servers.using("daily_channel") == [club.guild.id]
