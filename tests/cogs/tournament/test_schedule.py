"""When a tournament starts, and how it follows its server's zone, settings and permissions."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import discord
import pytest

from tests.club import Member
from tests.cogs.daily.helpers import come_back_at, set_zone, wait_until
from tests.cogs.speakers import choose, tap
from tests.cogs.tournament.hall import Hall
from tests.seen import refusal

HOUR = 3600


def start_of(hall, zone="UTC"):
    moment = hall.live.view.next_at
    assert f"<t:{moment}:" in hall.live
    return f"{datetime.fromtimestamp(moment, ZoneInfo(zone)):%a %d %H:%M}"


@pytest.fixture
def hall(club):
    return Hall(club)


@pytest.fixture
def boss(club):
    return club.member("Boss", manage_guild=True)


async def weekly(hall, **options):
    await hall.post(starts="in 1 hour", **options)
    await hall.organiser.press("plan_weekly")
    await choose(hall.organiser, "pick_time_zone", "UTC")


async def test_the_servers_zone_is_asked_for_once_and_then_only_a_manager_changes_it(club, hall):
    await come_back_at(club, "2026-03-06T09:00+00:00")
    assert (await hall.organiser.slash("tournament", name="Cup", starts="8pm")).offers("pick_time_zone")
    await club.restart()
    await choose(hall.organiser, "pick_time_zone", "America/New_York")
    assert "Cup" in hall.live
    assert start_of(hall) == "Sat 07 01:00"
    await hall.organiser.slash("tournament", name="Shield", starts="Sunday 8pm")
    assert start_of(hall) == "Mon 09 00:00"  # The clocks have gone forward by then.
    assert (await hall.organiser.press_id("pick_time_zone:server", "Asia/Tokyo")).refusal == "require_manager"


@pytest.mark.parametrize("starts", ["Friday 8pm Europe/Paris", "Friday 8pm", "2026-03-27T20:00+01:00"])
async def test_weekly_keeps_its_local_hour(club, hall, boss, starts):
    await come_back_at(club, "2026-03-25T12:00+00:00")
    await set_zone(boss, "Tokyo" if "Paris" in starts else "Paris")
    await hall.post(starts=starts)
    await hall.organiser.press("plan_weekly")
    await wait_until(club, "2026-03-27T19:01+00:00")
    assert start_of(hall, "Europe/Paris") == "Fri 03 20:00"


async def test_an_hour_that_the_clocks_skip_moves_one_week_alone(club, hall):
    await come_back_at(club, "2026-03-21T12:00+00:00")
    await hall.post(starts="Sunday 02:30 Europe/Paris")
    await hall.organiser.press("plan_weekly")
    await wait_until(club, "2026-03-22T02:00+00:00")
    assert start_of(hall, "Europe/Paris") == "Sun 29 03:30"
    await come_back_at(club, "2026-03-29T02:00+00:00")
    assert start_of(hall, "Europe/Paris") == "Sun 05 02:30"


async def test_a_change_to_the_plan_keeps_a_postponement(club, hall):
    await hall.post("Ann", "Ben", "Cy", starts="10m")
    await hall.organise("organise", "extend_tournament", "extend_tournament", "tournament_plan")
    put_off = start_of(hall)
    await club.wait(700)
    await choose(hall.organiser, "plan_format", "knockout")
    await hall.organiser.press("plan_name")
    await hall.organiser.submit(text="Shield")
    assert start_of(hall) == put_off
    assert club.query("SELECT progress FROM tournaments") == [("sign_up",)]


async def test_begin_asks_before_it_starts_a_scheduled_tournament_early(club, hall, snapshot):
    await hall.post("Ann", "Ben", "Cy", starts="3 days")
    assert await hall.organiser.press("begin", hall.live) == snapshot
    assert club.query("SELECT progress FROM tournaments") == [("sign_up",)]
    await hall.organiser.press("begin_now")
    assert hall.live.view.stage == 1


@pytest.mark.parametrize("slept", [8 * HOUR, 19 * HOUR])
async def test_start_survives_a_sleeping_host(club, hall, slept):
    members = await hall.post("Ann", "Ben", "Cy", starts="in 20 hours")
    club.env.backend.clock._epoch += timedelta(seconds=slept)  # The event loop's clock stays where it was.
    await club.wait(20 * HOUR - slept - 10)
    assert hall.live.view.stage == 0
    for member in members:
        await member.press("check_in", hall.live)
    await club.wait(20)
    assert hall.live.view.stage == 1


async def test_next_week_follows_the_rules_the_language_and_the_ping_role_as_they_then_stand(
    club, hall, boss
):
    role = await hall.choose_role("ping_role", mentionable=True)
    await weekly(hall)
    await tap(hall.organiser, "plan_ping")
    await boss.press_id("pick_setting:ping_role")
    await boss.press_id("pick_setting:language", "de")
    await boss.press_id("pick_preset:0:0", "daifugo")
    await club.wait(HOUR)
    plans = club.query("SELECT json_extract(state, '$.plan.preset', '$.plan.language') FROM tournaments")
    assert plans == [('["daifugo","de"]',)] * 2
    assert len([seen for seen in club.public if f"<@&{role.id}>" in seen]) == 1


async def test_a_weekly_tournament_ends_once_its_channel_is_not_allowed(club, hall, boss, snapshot):
    await weekly(hall)
    for name in ("Ann", "Ben", "Cy"):
        await hall.sign_up(name)
    await boss.press_id("pick_setting:threads", "never")
    assert await hall.organise() == snapshot
    await club.wait(HOUR)
    assert hall.live == snapshot
    assert club.query("SELECT progress FROM tournaments") == [("cancelled",)]


async def test_private_tournament_is_open_to_all_who_can_see_its_channel_and_no_others(club, snapshot):
    staff = club.guild.create_role("staff", permissions=discord.Permissions(manage_events=True))
    seen_by = {
        club.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        staff: discord.PermissionOverwrite(view_channel=True),
        club.env.bot.user: discord.PermissionOverwrite(view_channel=True),
    }
    room = club.elsewhere(club.guild.create_text_channel("staff-room", overwrites=seen_by))
    olga = Member(room, club.guild.add_member(club.env.create_user("Olga"), roles=[staff]))
    await olga.slash("tournament", name="Secret farewell", starts="3 days")
    assert refusal(await olga.press("plan_event")) == snapshot
    assert "Secret" in await olga.slash("tournament")
    tom = club.member("Tom", manage_events=True)
    for pressed in (
        "sign_up:1",
        "my_table:1",
        "standings:1:0",
        "tournament_rules:1:0",
        "organise:1",
        "rulings:0:1:0",
        "cancel_tournament:1",
        "pause_tournament:1:1",
    ):
        assert refusal(await tom.press_id(pressed)) == snapshot
    assert "Secret" not in await club.member("Tim").slash("tournament")
    assert club.query("SELECT * FROM entrants") == []


async def test_a_stage_does_not_run_out_while_the_bot_may_not_post(club, hall):
    await hall.begin("Ann", "Ben", "Cy")
    await hall.sit(hall.tables[0])
    club.shut_out()
    await club.wait(2 * HOUR)
    assert club.query("SELECT * FROM rounds") == []
    assert club.query("SELECT json_extract(state, '$.paused_at') > 0 FROM tournaments") == [(1,)]
