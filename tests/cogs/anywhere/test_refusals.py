"""What cannot work without the bot says so."""

import discord
import pytest

from bot.refusals import Reason
from tests.cogs.anywhere.helpers import finished, more
from tests.cogs.speakers import choose
from tests.places import USER_INSTALLED
from tests.seen import refusal

WITHOUT_BOT = (*USER_INSTALLED, "commands_only_server")


def open_tables(club):
    return club.query("SELECT count(*) FROM matches WHERE status = 'open'")[0][0]


async def test_a_forced_private_answer_says_so_and_offers_practice(club, snapshot):
    there = club.server_without_bot(external_apps=False)
    ann = there.member("Ann", app=True)
    await ann.slash("start", rules="tycoon", rounds=2)
    (answer,) = ann.private
    assert answer == snapshot
    assert answer.refusal == "require_may_post"
    assert answer.actions == ["practice_with"]
    assert not open_tables(club)
    table = (await ann.press("practice_with")).table
    assert (table.preset, table.options.rounds) == ("tycoon", 2)
    assert not there.public


async def test_a_rematch_and_a_share_say_so_once_the_permission_is_gone(club):
    there = club.server_without_bot()
    _ann, ben, _cy = await finished(there)
    everyone = club.env.backend.guilds[there.guild.id].everyone_role
    everyone.permissions &= ~discord.Permissions(use_external_apps=True).value
    answer = await ben.press_table("rematch")
    assert answer.refusal == "require_may_post"
    assert len(answer.actions) == 1
    assert answer.actions[0].startswith("practice")
    assert not open_tables(club)
    await more(ben, "command:leaderboard")
    assert (await ben.press("share_board")).refusal == "require_may_post"


@pytest.mark.parametrize("place", WITHOUT_BOT)
async def test_threads_tournaments_and_slow_games_are_refused(club, place, snapshot):
    there = getattr(club, place)()
    ann = there.member("Ann", app=True, **({"manage_guild": True} if there.guild else {}))
    assert refusal(await ann.slash("start", thread=True)) == snapshot
    assert (await ann.slash("tournament")).refusal == "require_bot"
    assert ("scope=bot" in ann.hand) == bool(there.guild)
    assert not club.query("SELECT * FROM matches")

    await ann.slash("start")
    assert await ann.slash("start") == snapshot
    controls = await ann.press_table("rules")
    assert controls.refusal is Reason.NO_SLOW_GAME
    assert controls.options("choose_pace")[-1] == "300"
    assert (
        await ann.press_id(controls.menu("choose_pace")["custom_id"], "3600")
    ).refusal is Reason.NO_SLOW_GAME
    settings = await ann.slash("server")
    assert not any(map(settings.offers, ("pick_setting:threads", "server_roles", "monthly_seasons")))
    assert not there.channel_requests()


async def test_a_servers_slow_pace_gives_way_in_a_private_thread_that_the_bot_is_not_in(club):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("server")
    await choose(boss, "pick_setting:turn_seconds", "3600")
    there = club.private_thread()
    (ann,) = await there.lobby("Ann")
    assert ann.private[0].refusal is Reason.NO_SLOW_GAME
    assert ann.hand.is_hand
    assert club.env.bot.services.registry.in_channel(there.channel.id).table.turn_seconds == 60
