"""Share posts a board, one's own stats or a replay, and gives a troll nothing."""

import discord
import pytest

from tests.cogs.boards.test_board_screens import score


async def on_a_board(club, name):
    member = club.member(name)
    score(club, "rating", member, 1100)
    await member.slash("leaderboard")
    return member


async def test_a_board_is_posted_signed_with_no_controls_and_no_mention(club):
    troll = await on_a_board(club, "@everyone")
    await troll.press("Share")
    (posted,) = club.public
    assert "`1. 1100?` @\u200beveryone\n" in posted
    assert "Shared by @\u200beveryone" in posted
    assert "You are" in troll.hand
    assert "You are" not in posted
    assert not posted.buttons
    assert not posted.menus
    assert club.env.http_requests[-1].json["allowed_mentions"] == {"parse": []}


async def test_shares_are_spaced_out_by_member_and_by_channel(club):
    ann, ben = await on_a_board(club, "Ann"), await on_a_board(club, "Ben")
    anns, bens = ann.hand, ben.hand
    await ann.press("Share")
    assert "Try again in 10 seconds" in await ben.press("Share")
    await club.wait(11)
    assert "Try again in 49 seconds" in await ann.press("Share", anns)
    await ben.press("Share", bens)
    await club.wait(50)
    await ann.press("Share", anns)
    assert [seen.text.split()[-1] for seen in club.public] == ["Ann", "Ben", "Ann"]


async def test_a_member_who_was_silenced_cannot_share(club):
    ann = await on_a_board(club, "Ann")
    share = ann.hand.id_of("Share")
    muted = {ann.actor: discord.PermissionOverwrite(send_messages=False)}
    ann.club = club.elsewhere(club.guild.create_text_channel("news", overwrites=muted))
    assert "cannot send messages here" in await ann.press_id(share)
    assert not ann.club.public


async def test_a_post_that_discord_refuses_is_owned_up_to(club):
    ann = await on_a_board(club, "Ann")
    club.env.inject_error("POST", "/webhooks/*", status=403, code=50013)
    assert "did not take that post" in await ann.press("Share")


@pytest.mark.short_deals
async def test_only_ones_own_stats_and_only_matches_open_to_all_are_shared(club):
    ann, zed = club.member("Ann"), club.member("Zed")
    await club.play_match(await club.dealt(ann, computers=2, rounds=1))
    assert "Share" not in (await zed.slash("stats", member=ann.actor)).labels
    await ann.slash("stats")
    await ann.press("Share")
    assert "Rounds: **1**" in club.public[-1]
    assert club.public[-1].message.attachments

    hidden = {zed.actor: discord.PermissionOverwrite(view_channel=False)}
    ann.club = secret = club.elsewhere(club.guild.create_text_channel("secret", overwrites=hidden))
    await secret.play_match(await secret.dealt(ann, computers=2, rounds=1))
    await club.wait(60)
    await ann.slash("history")
    await ann.press("Replay")
    await ann.press("Share")
    assert "Round 1, move 0" in secret.public[-1]

    await club.wait(60)
    ann.club = club.elsewhere(club.guild.create_text_channel("chat"))
    assert "so share it there" in await ann.press_id("share_replay:2:1:3")
    await ann.press_id("share_replay:1:1:3")
    (posted,) = ann.club.public
    zed.club = ann.club
    opened = await zed.press("Replay", posted)
    assert opened.private
    assert "Round 1, move 3" in opened
