"""Where `/president` is offered, and what it does there."""

import pytest
import simcord

from bot.db.guild_ids import of_dm
from tests.cogs.anywhere.helpers import alone_with_bot, finished, more
from tests.cogs.daily.helpers import play_day, tiny_day
from tests.places import TOKENS_ONLY


def syncs(club):
    puts = [r.json for r in club.env.http_requests if r.method == "PUT" and r.path.endswith("/commands")]
    return [(sorted(command["integration_types"]), sorted(command["contexts"])) for (command,) in puts]


async def test_the_commands_follow_the_portals_switch_and_are_synced_once_for_each_change(club):
    ann = club.group_dm().member("Ann", app=True)
    await club.restart()
    assert syncs(club) == [([0, 1], [0, 1, 2])]
    link = (await ann.slash("help")).buttons[-1]["url"]
    assert link.endswith("scope=applications.commands&integration_type=1")

    club.installs.user_install = False
    await club.restart()
    await club.restart()
    assert syncs(club)[1:] == [([0], [0])]
    with pytest.raises(simcord.SetupError, match="not visible"):
        await ann.slash("help")
    assert not any("url" in button for button in (await club.member("Ben").slash("help")).buttons)


@pytest.mark.parametrize("place", TOKENS_ONLY)
async def test_a_match_is_played_to_its_podium_and_a_rematch_without_the_channel(club, place):
    there = getattr(club, place)()
    ann, ben, _cy = await finished(there)
    assert there.table.winner
    await ben.press_table("rematch")
    await ann.press_table("join")
    assert there.table.host == "Ben"
    assert ann.hand.is_hand
    # Only a refused post shows that the bot is not in a private thread.
    assert len(there.channel_requests()) == (2 if place == "private_thread" else 0)
    assert {code for code, *_ in club.installs.refused} <= {50001}


@pytest.mark.parametrize("place", ["bot_dm", "group_dm", "server_without_bot"])
async def test_every_command_is_answered(club, place):
    ann = alone_with_bot(club) if place == "bot_dm" else getattr(club, place)().member("Ann", app=True)
    await ann.slash("start", computers=2)
    await ann.press_table("deal")
    (group,) = club.env.bot.tree.get_commands()
    for name in sorted(command.name for command in group.commands):
        answer = await ann.slash(name, **({"cards": "joker"} if name == "play" else {}))
        assert answer.private, name
    assert [choice["name"] for choice in await ann.suggestions("start", "rules", "daifugo")]
    assert not ann.club.channel_requests()


async def test_practice_and_the_daily_deal_are_played_in_the_bots_dm(club):
    ann = alone_with_bot(club)
    await ann.slash("practice", rounds=1, computers=2)
    await ann.club.play_until([ann], lambda: ann.hand.offers("practice_again"))
    await tiny_day(club, of_dm(ann.club.channel.id))
    assert (await play_day(ann)).offers("daily_share")
    assert not (await ann.slash("daily")).offers("daily_play")
    assert club.query("SELECT guild_id, finished FROM daily_entries") == [(-ann.club.channel.id, 1)]
    assert not ann.club.public
    assert not ann.club.channel_requests()


async def test_a_table_in_a_dm_is_listed_with_a_link_to_it(club):
    group = club.group_dm()
    ann, ben, _cy = await finished(group)
    await ben.press_table("rematch")
    for seen in (
        await more(ben, "command:games"),
        await more(ben, "command:history"),
        await ann.slash("moderate"),
    ):
        assert f"https://discord.com/channels/@me/{group.channel.id}" in seen
        assert "<#" not in seen


async def test_two_friends_play_in_their_own_dm_which_only_the_first_host_manages(club):
    ann, ben = club.env.create_user("Ann"), club.env.create_user("Ben")
    dm = club.dm_between(ann, ben)
    ann, ben = members = await dm.dealt(dm.member("Ann", ann), dm.member("Ben", ben), rounds=1, computers=1)
    await dm.play_match(members)
    assert "Ann" in await more(ben, "command:leaderboard")
    assert (await ben.press_id("command:server")).refusal == "require_manager"
    assert not dm.channel_requests()
