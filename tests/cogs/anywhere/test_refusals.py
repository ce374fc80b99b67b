"""What cannot work without the bot says so."""

import discord
import pytest

from tests.cogs.anywhere.helpers import finished, more
from tests.cogs.speakers import choose
from tests.places import USER_INSTALLED

WITHOUT_BOT = (*USER_INSTALLED, "commands_only_server")


def open_tables(club):
    return club.query("SELECT count(*) FROM matches WHERE status = 'open'")[0][0]


async def test_a_forced_private_answer_says_so_and_offers_practice(club):
    there = club.server_without_bot(external_apps=False)
    ann = there.member("Ann", app=True)
    await ann.slash("start", rules="tycoon", rounds=2)
    (answer,) = ann.private
    assert "to you alone" in answer
    assert "Use External Apps" in answer
    assert answer.labels == ["Practice"]
    assert not open_tables(club)
    assert "Tycoon · round 1 of 2" in await ann.press("Practice")
    assert not there.public


async def test_a_rematch_and_a_share_say_so_once_the_permission_is_gone(club):
    there = club.server_without_bot()
    _ann, ben, _cy = await finished(there)
    everyone = club.env.backend.guilds[there.guild.id].everyone_role
    everyone.permissions &= ~discord.Permissions(use_external_apps=True).value
    answer = await ben.press_table("Rematch")
    assert "to you alone" in answer
    assert answer.labels == ["Practice"]
    assert not open_tables(club)
    await more(ben, "Leaderboard")
    assert "Use External Apps" in await ben.press("Share")


@pytest.mark.parametrize("place", WITHOUT_BOT)
async def test_threads_tournaments_and_slow_games_are_refused(club, place):
    there = getattr(club, place)()
    ann = there.member("Ann", app=True, **({"manage_guild": True} if there.guild else {}))
    assert "A thread needs a server that has the bot" in await ann.slash("start", thread=True)
    assert ("scope=bot" if there.guild else "not in a DM") in await ann.slash("tournament")
    assert not club.query("SELECT * FROM matches")

    await ann.slash("start")
    assert "thread" not in await ann.slash("start")
    controls = await ann.press_table("Rules")
    assert "A slow game needs" in controls
    assert controls.menus["Pace"]["options"][-1]["value"] == "300"
    assert "A slow game needs" in await ann.press_id(controls.menus["Pace"]["custom_id"], "3600")
    settings = await ann.slash("server")
    assert not {"Threads", "Roles", "Monthly seasons"} & {*settings.menus, *settings.labels}
    assert not there.channel_requests()


async def test_a_servers_slow_pace_gives_way_in_a_private_thread_that_the_bot_is_not_in(club):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("server")
    await choose(boss, "pick_setting:turn_seconds", "3600")
    there = club.private_thread()
    (ann,) = await there.lobby("Ann")
    assert "A slow game needs" in ann.private[0]
    assert "You are in" in ann.hand
    assert club.env.bot.services.registry.in_channel(there.channel.id).table.turn_seconds == 60
