"""Share posts a board, one's own stats or a replay, and gives a troll nothing."""

import discord
import pytest
from simcord.backend import serializers

from tests.cogs.boards.test_board_screens import score
from tests.seen import refusal


async def on_a_board(club, name):
    member = club.member(name)
    score(club, "rating", member, 1100)
    await member.slash("leaderboard")
    return member


async def test_a_board_is_posted_signed_with_no_controls_and_no_mention(club, snapshot):
    troll = await on_a_board(club, "@everyone")
    await troll.press("share_board")
    (posted,) = club.public
    assert posted.text.count("@\u200beveryone") == 2  # Its row, and its signature.
    assert [troll.hand, posted] == snapshot
    assert not posted.buttons
    assert not posted.menus
    assert club.env.http_requests[-1].json["allowed_mentions"] == {"parse": []}


async def test_shares_are_spaced_out_by_member_and_by_channel(club, snapshot):
    ann, ben = await on_a_board(club, "Ann"), await on_a_board(club, "Ben")
    anns, bens = ann.hand, ben.hand
    await ann.press("share_board")
    assert refusal(await ben.press("share_board")) == snapshot
    await club.wait(11)
    assert refusal(await ann.press("share_board", anns)) == snapshot
    await ben.press("share_board", bens)
    await club.wait(50)
    await ann.press("share_board", anns)
    signed_by = [max(("Ann", "Ben"), key=seen.text.count) for seen in club.public]
    assert signed_by == ["Ann", "Ben", "Ann"]


async def test_a_member_who_was_silenced_cannot_share(club):
    ann = await on_a_board(club, "Ann")
    share = ann.hand.id_of("share_board")
    muted = {ann.actor: discord.PermissionOverwrite(send_messages=False)}
    ann.club = club.elsewhere(club.guild.create_text_channel("news", overwrites=muted))
    assert (await ann.press_id(share)).refusal == "require_may_talk"
    assert not ann.club.public


async def test_a_post_that_discord_refuses_is_owned_up_to(club, snapshot):
    ann = await on_a_board(club, "Ann")
    club.env.inject_error("POST", "/webhooks/*", status=403, code=50013)
    assert refusal(await ann.press("share_board")) == snapshot


@pytest.mark.short_deals
async def test_only_ones_own_stats_and_only_matches_open_to_all_are_shared(club, snapshot):
    ann, zed = club.member("Ann"), club.member("Zed")
    await club.play_match(await club.dealt(ann, computers=2, rounds=1))
    assert not (await zed.slash("stats", member=ann.actor)).offers("share_stats")
    await ann.slash("stats")
    await ann.press("share_stats")
    assert club.public[-1].shows("Ann", 1)
    assert club.public[-1] == snapshot
    assert club.public[-1].message.attachments

    hidden = {zed.actor: discord.PermissionOverwrite(view_channel=False)}
    ann.club = secret = club.elsewhere(club.guild.create_text_channel("secret", overwrites=hidden))
    await secret.play_match(await secret.dealt(ann, computers=2, rounds=1))
    await club.wait(60)
    await ann.slash("history")
    await ann.press("replay:2")
    await ann.press("share_replay")
    assert secret.public[-1] == snapshot

    await club.wait(60)
    ann.club = club.elsewhere(club.guild.create_text_channel("chat"))
    assert refusal(await ann.press_id("share_replay:2:1:3")) == snapshot
    await ann.press_id("share_replay:1:1:3")
    (posted,) = ann.club.public
    zed.club = ann.club
    opened = await zed.press("replay", posted)
    assert opened.private
    assert (opened.view.past.number, opened.view.step) == (1, 3)


@pytest.mark.short_deals
async def test_a_match_in_an_age_restricted_channel_is_not_shared_outside_one(club, monkeypatch):
    payload = serializers.channel_payload

    def with_a_bar(*given, **named):
        channel = payload(*given, **named)
        return channel | {"nsfw": channel.get("name") == "bar"}

    monkeypatch.setattr(serializers, "channel_payload", with_a_bar)
    ann = club.member("Ann")
    ann.club = bar = club.elsewhere(club.guild.create_text_channel("bar"))
    await bar.play_match(await bar.dealt(ann, computers=2, rounds=1))
    ann.club = club
    assert (await ann.press_id("share_replay:1:1:3")).refusal == "share_replay"
    assert club.public == []
    ann.club = bar
    await ann.press_id("share_replay:1:1:3")
    assert bar.public[-1].drawn_by("shared_replay_screen")
