"""Seasons that end with the month, and their champions' role."""

from datetime import UTC, datetime

import discord
import pytest

from bot.servers.calendar import next_month_start
from tests.cogs.boards.test_board_screens import score
from tests.cogs.daily.helpers import come_back_at, moment, set_zone, wait_until
from tests.cogs.servers.test_roles import choose, holders, set_bot_permissions

DAY = 24 * 60 * 60


@pytest.fixture
def boss(club):
    return club.member("Boss", manage_guild=True)


async def monthly(boss, *channel, city="UTC"):
    await boss.slash("server")
    await boss.press("monthly_seasons")
    answer = await boss.pick("pick_season_channel", *channel)
    return await boss.pick("pick_time_zone", city) if answer.offers("pick_time_zone") else answer


async def miss_the_turn(club, months=1):
    """The bot comes back to find that the month has ended."""
    club.query("UPDATE monthly_seasons SET ends_at = ends_at - ?", months * 31 * DAY)
    await club.restart()


def ended(club):
    return len(club.query("SELECT * FROM seasons"))


@pytest.mark.parametrize(
    ("now", "turn"),
    [("2027-12-31 23:59", "2028-01-01"), ("2028-02-01", "2028-03-01"), ("2028-11-30", "2028-12-01")],
)
def test_the_turn_of_the_month(now, turn):
    now, turn = (datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp() for day in (now, turn))
    assert next_month_start(now, "") == turn


async def test_a_season_ends_with_the_month_and_crowns_its_champion(club, boss, snapshot):
    ann, ben, role = club.member("Ann"), club.member("Ben"), club.guild.create_role("Stars")
    hall = club.elsewhere(club.guild.create_text_channel("hall"))
    score(club, "rating", ann, 1200, rounds=30)
    score(club, "rating", ben, 1500, rounds=29)
    await choose(boss, "season_role", role)
    turn = next_month_start(club.env.now().timestamp(), "UTC")
    assert f"<t:{turn}:" in await monthly(boss, hall.channel)
    assert boss.hand == snapshot
    await club.wait(turn - club.env.now().timestamp() - 5)
    assert ended(club) == 0
    await club.wait(10)
    await club.restart()
    (podium,) = hall.public
    assert podium.shows("Ann", "Ben")
    assert role.mention in podium
    assert podium == snapshot
    assert (ended(club), holders(club, role)) == (1, {ann.id})


async def test_missed_months_end_one_season_and_an_empty_one_runs_on(club, boss, snapshot):
    score(club, "rating", club.member("Ann"), 1200)
    await monthly(boss, club.channel)
    await miss_the_turn(club, months=3)
    await miss_the_turn(club)
    (podium,) = club.public
    assert podium == snapshot
    assert ended(club) == 1


async def test_only_the_process_that_finds_the_month_over_ends_it(club, boss):
    for season in (1, 2):
        score(club, "wins", club.member(f"P{season}"), 1, season)
    await monthly(boss, club.channel)
    for _ in range(2):
        await club.env.bot.services.store.seasons.end_month(
            club.guild.id, club.env.now().timestamp() + 40 * DAY, ""
        )
    assert ended(club) == 1


async def test_turning_it_off_is_logged_and_undoing_that_ends_nothing(club, boss, snapshot):
    score(club, "rating", club.member("Ann"), 1200)
    await monthly(boss, club.channel)
    await boss.press("stop_monthly_seasons")
    await miss_the_turn(club)
    assert await boss.press_id("changes:0") == snapshot
    await boss.press("undo")
    await club.restart()
    assert ended(club) == 0
    await miss_the_turn(club)
    assert ended(club) == 1


async def test_a_podium_that_cannot_be_posted_waits(club, boss, snapshot):
    score(club, "rating", club.member("Ann"), 1200)
    shut = {club.env.bot.user: discord.PermissionOverwrite(send_messages=False)}
    assert (await monthly(boss, club.guild.create_text_channel("shut", overwrites=shut))).given.warning
    assert boss.hand == snapshot
    await miss_the_turn(club)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await monthly(boss, club.channel)
    assert (ended(club), club.public) == (1, [])
    await club.wait(2 * 3600)
    assert len(club.public) == 1


async def test_tied_champions_share_a_role_and_a_missing_permission_is_named(club, boss, snapshot):
    ann, ben, role = club.member("Ann"), club.member("Ben"), club.guild.create_role("Stars")
    for member in (ann, ben):
        score(club, "rating", member, 1200, rounds=30)
    await choose(boss, "season_role", role)
    await set_bot_permissions(club)
    assert (await boss.press_id("end_season:1")).given.podium.role_problem
    assert boss.hand == snapshot
    await set_bot_permissions(club, manage_roles=True)
    await club.wait(3600)
    await boss.press_id("end_season:2")
    assert holders(club, role) == {ann.id, ben.id}


async def test_a_season_ends_once_at_the_servers_own_midnight_even_if_its_zone_changes(club, boss):
    for season in (1, 2):
        score(club, "wins", club.member(f"P{season}"), 1, season)
    await come_back_at(club, "2026-01-31T12:00+00:00")
    await monthly(boss, club.channel, city="Asia/Tokyo")
    await wait_until(club, "2026-01-31T14:59+00:00")
    assert ended(club) == 0
    await club.wait(120)
    assert ended(club) == 1
    await set_zone(boss, "Los Angeles")
    await club.wait(2 * DAY)
    assert ended(club) == 1
    assert club.query("SELECT ends_at FROM monthly_seasons") == [(moment("2026-03-01T00:00-08:00"),)]


@pytest.mark.parametrize(
    ("act", "by_rival", "champion"), [("bar", False, "Mo"), ("bar", True, "Cy"), ("hide", True, "Cy")]
)
async def test_a_season_goes_neither_to_the_barred_nor_to_the_rival_who_put_them_out(
    club, boss, act, by_rival, champion
):
    role, members = (
        club.guild.create_role("Stars"),
        [club.member(n, manage_messages=True) for n in ("Ann", "Mo", "Cy")],
    )
    for member, rating in zip(members, (1500, 1400, 1300), strict=True):
        score(club, "rating", member, rating, rounds=30)
    await choose(boss, "season_role", role)
    await (members[1] if by_rival else boss).press_id(f"moderate:{act}:{members[0].id}:0:0", typed="cheat")
    await boss.press_id("end_season:1")
    assert club.public[-1].shows(role.mention, champion)
    assert holders(club, role) == {member.id for member in members if member.name == champion}
    await boss.press_id("undo_act:1", typed="my mistake")
    assert holders(club, role) == {members[0].id}
