"""A DM, a group and a server's guests each have their own boards and rules, and cannot touch a server's."""

import pytest

from bot.config import Settings
from bot.db import guild_ids
from bot.refusals import Reason
from engine.options import PRESETS
from tests.cogs.anywhere.helpers import add_bot, after_days, finished, more, remove_bot, visiting
from tests.cogs.house_rules.editing import switch
from tests.cogs.moderation.test_moderation import bar
from tests.seen import refusal


def boards(club):
    return {guild_id for (guild_id,) in club.query("SELECT guild_id FROM boards")}


async def test_a_group_has_its_own_board_and_history(club):
    group = club.group_dm()
    ann, *_ = await finished(group)
    assert "Ben" in await ann.slash("leaderboard")
    for place in (club, club.group_dm()):
        there = visiting(ann, place)
        assert not (await there.slash("leaderboard")).view.page.rows
        assert not (await there.slash("history")).offers("replay")
        assert (await there.press_id("rematch:1")).refusal is Reason.TABLE_CLOSED


async def test_whoever_opened_a_groups_first_table_manages_its_rules(club):
    group = club.group_dm()
    ann, ben = group.member("Ann", app=True), group.member("Ben", app=True)
    await ben.slash("practice")
    assert (await ben.slash("server")).refusal == "require_manager"
    for opener in (ann, ben):
        await opener.slash("start")
        await opener.slash("stop")
    await club.restart()
    for command in ("server", "moderate"):
        assert (await ben.slash(command)).refusal == "require_manager"
    assert not (await ben.slash("decrees")).offers("edit_home")
    await ann.slash("decrees")
    await ann.press("edit_home")
    await switch(ann, "eight_kill")
    for place, has_it in ((group, True), (club.group_dm(), False), (club, False)):
        await visiting(ben, place).slash("start")
        table = club.env.bot.services.registry.in_channel(place.channel.id).table
        assert bool(table.options.differences(PRESETS["president"])) is has_it


@pytest.mark.parametrize("ann_was_here", [True, False])
async def test_a_manager_who_is_gone_for_thirty_days_is_replaced(club, ann_was_here, snapshot):
    group = club.group_dm()
    ann, ben = await group.lobby("Ann"), group.member("Ben", app=True)
    await after_days(club, 20)
    await (ann[0] if ann_was_here else ben).slash("help")
    await after_days(club, 11)
    await ben.slash("start")
    assert (await ben.slash("server")).refusal == ("require_manager" if ann_was_here else None)
    assert ben.hand == snapshot


async def test_a_groups_manager_bars_from_that_group_alone(club):
    group = club.group_dm()
    ann, ben = await group.lobby("Ann", "Ben")
    await bar(ann, ben)
    assert "Ben" not in group.table
    assert (await ben.press_table("join")).refusal == "require_not_barred"
    assert (await visiting(ben, club).slash("start")).is_hand


async def test_the_app_changes_nothing_in_a_server_that_has_the_bot(club, snapshot):
    ann, ben = club.member("Ann", app=True), club.member("Ben", app=True)
    boss = club.member("Boss", manage_guild=True)
    await bar(boss, ben)
    assert (await ben.slash("start")).refusal == "require_not_barred"
    await boss.slash("server")
    await boss.press("server_channels")
    await boss.pick("pick_setting:channels", club.channel)
    for place in (club.closed_channel(), club.private_thread()):
        assert refusal(await visiting(ann, place).slash("start")) == snapshot
    await ann.slash("start")
    assert club.query("SELECT guild_id, venue FROM matches") == [(club.guild.id, "channel")]


async def test_guests_keep_to_the_bars_and_channels_of_a_server_that_removed_the_bot(club, snapshot):
    other = club.elsewhere(club.guild.create_text_channel("other"))
    boss, ben = club.member("Boss", manage_guild=True), club.member("Ben", app=True)
    await bar(boss, ben)
    await boss.slash("server")
    await boss.press("server_channels")
    await boss.pick("pick_setting:channels", club.channel)
    await remove_bot(club)
    for command in ("start", "practice"):
        assert (await ben.slash(command)).refusal == "require_not_barred"
    assert refusal(await other.member("Dee", app=True).slash("start")) == snapshot
    members = await club.lobby("Ann", "Cy", "Eli", rounds=1)
    assert (await ben.press_table("join")).refusal == "require_not_barred"
    await members[0].press_table("deal")
    await club.play_match(members)
    assert boards(club) == {guild_ids.of_guests(club.guild.id)}


async def test_guests_cannot_play_on_at_a_table_of_a_server_that_removed_the_bot_unnoticed(club):
    await club.dealt("Ann", "Ben", "Cy")
    with club.installs.unheard():
        del club.env.backend.guilds[club.guild.id].members[club.env.backend.bot_user.id]
    club.env.bot._connection._remove_guild(club.env.bot.get_guild(club.guild.id))
    assert (await club.member("Dee", app=True).slash("hand")).refusal is Reason.NO_TABLE
    assert club.query("SELECT count(*) FROM matches WHERE status = 'open'") == [(0,)]


async def test_a_table_of_guests_stays_off_the_boards_of_a_server_that_then_adds_the_bot(club):
    there = club.server_without_bot()
    ann, ben = await there.lobby("Ann", "Ben", rounds=1)
    lobby = there.table
    await add_bot(there)
    cy = there.member("Cy")
    await cy.press("join", lobby)
    await ann.press("deal", lobby)
    await there.play_until([ann, ben, cy], lambda: there.table.offers("rematch"))
    guests = guild_ids.of_guests(there.guild.id)
    assert boards(club) == {guests}
    assert club.query("SELECT DISTINCT guild_id FROM people") == [(guests,)]
    assert not (await more(ben, "command:leaderboard")).view.page.rows


@pytest.mark.parametrize("shard", [0, 1])
def test_a_dm_belongs_to_the_first_shard_and_guests_to_their_servers(shard):
    settings, odd = Settings.model_construct(shard_count=2, shard_ids=(shard,)), 12345 << 22
    assert settings.serves(guild_ids.of_dm(odd)) is (shard == 0)
    assert settings.serves(guild_ids.of_guests(odd)) is settings.serves(odd) is (shard == 1)
