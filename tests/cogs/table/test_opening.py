"""Where a table may open, what a host hears where it may not, and which rules a rematch plays."""

import discord
import pytest

from tests.cogs.house_rules.editing import played, save_as, switch
from tests.seen import refusal

POSTS = ("POST", "/channels/*/messages")


def open_tables(club):
    return club.query("SELECT count(*) FROM matches WHERE status = 'open'")[0][0]


async def thread_in(club, parent, kind=11):
    owner = club.env.backend.bot_user.id
    made = club.env.backend.create_thread(parent.id, "talk", owner, type=kind)
    await club.settle()
    return club.elsewhere(next(thread for thread in parent.threads if thread.id == made.id))


async def set_threads(club, choice):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("server")
    await boss.press("server_channels")
    await boss.pick("pick_setting:threads", choice)
    return boss


@pytest.mark.parametrize("code", [50001, 50013])
async def test_a_lobby_that_its_channel_refuses_is_not_posted_by_token_instead(club, code, snapshot):
    club.env.inject_error(*POSTS, status=403, code=code)
    assert refusal(await club.member("Ann").slash("start")) == snapshot
    assert not club.public
    assert not open_tables(club)


@pytest.mark.parametrize("code", [200000, 200001])
async def test_blocked_thread_title_gives_way_to_a_plain_one(club, code):
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=code)
    await club.member("Rude").slash("start", thread=True)
    (thread,) = club.channel.threads
    assert "Rude" not in thread.name


async def test_a_lobby_in_a_locked_thread_is_explained_and_not_kept(club, snapshot):
    inside = await thread_in(club, club.channel)
    ann = inside.member("Ann", manage_threads=True)
    club.env.inject_error(*POSTS, status=403, code=160005)
    await ann.slash("start")
    (answer,) = ann.private
    assert refusal(answer) == snapshot
    assert not open_tables(club)
    await club.restart()
    assert not inside.public
    await ann.slash("start")
    assert inside.table.host == "Ann"


async def test_a_lobby_that_is_refused_late_is_not_kept_either(club):
    club.env.inject_error(*POSTS, status=503)
    club.env.inject_error(*POSTS, status=403, code=50001)
    await club.lobby("Ann")
    await club.wait(5)
    assert not open_tables(club)


@pytest.mark.parametrize("may_delete", [True, False])
async def test_a_thread_whose_lobby_is_refused_is_deleted_or_else_archived(club, may_delete, snapshot):
    club.env.inject_error(*POSTS, status=403, code=50001)
    if not may_delete:
        club.env.inject_error("DELETE", "/channels/*", status=403, code=50013)
    assert refusal(await club.member("Ann").slash("start", thread=True)) == snapshot
    left = [club.env.backend.get_channel(thread.id) for thread in club.channel.threads]
    assert [thread.thread_metadata.archived for thread in left] == ([] if may_delete else [True])
    assert not open_tables(club)


async def test_an_announcement_channel_gets_its_own_kind_of_thread(club, monkeypatch):
    # SimCord cannot describe such a thread, so it makes a plain one.
    make = club.env.backend.create_thread
    monkeypatch.setattr(club.env.backend, "create_thread", lambda *given, **_: make(*given))
    news = club.guild.create_news_channel("news")
    await club.member("Ann").slash("start", news, thread=True)
    (thread,) = news.threads
    assert [r.json["type"] for r in club.env.http_requests if r.path.endswith("/threads")] == [10]
    assert club.elsewhere(thread).table.host == "Ann"


async def test_a_member_opens_a_thread_only_if_they_could_or_the_server_asks(club, snapshot):
    ann = club.member("Ann")
    denied = {ann.actor: discord.PermissionOverwrite(create_public_threads=False)}
    channel = club.guild.create_text_channel("strict", overwrites=denied)
    assert refusal(await ann.slash("start", channel, thread=True)) == snapshot
    assert not channel.threads
    await ann.slash("start", channel)
    assert await ann.slash("start", channel) == snapshot
    await set_threads(club, "always")
    await ann.slash("start", channel)
    assert len(channel.threads) == 1


@pytest.mark.parametrize("threads", ["allowed", "always"])
@pytest.mark.parametrize("where", ["voice", "forum"])
async def test_advice_works_where_no_thread_can_be_made(club, where, threads, snapshot):
    await set_threads(club, threads)
    if where == "voice":
        there = club.elsewhere(club.guild.create_voice_channel("voice"))
    else:
        there = await thread_in(club, club.guild.create_forum_channel("forum"))
    ann, ben = there.member("Ann"), there.member("Ben")
    assert refusal(await ann.slash("start", thread=True)) == snapshot
    await ann.slash("start")
    assert there.table.host == "Ann"
    assert await ben.slash("start") == snapshot
    assert await ben.slash("start", thread=True) == snapshot


async def test_a_forum_that_a_manager_chose_takes_tables_although_threads_do_not(club, snapshot):
    forum = club.guild.create_forum_channel("forum")
    post = await thread_in(club, forum)
    boss, ann = await set_threads(club, "never"), post.member("Ann")
    assert refusal(await ann.slash("start")) == snapshot
    await boss.pick("pick_setting:channels", forum)
    await ann.slash("start")
    assert post.table.host == "Ann"


@pytest.mark.short_deals
@pytest.mark.parametrize("name", ["Friday", None])
async def test_a_rematch_plays_the_rule_set_as_it_stands_at_the_chosen_length(club, name):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("decrees")
    await boss.press("edit_home")
    await switch(boss, "eight_kill")
    if name:
        await boss.press("edit_home")
        await save_as(boss, name)
    (ann,) = await club.dealt("Ann", computers=2, rounds=1, rules=name or "house")
    await club.play_match([ann])
    await switch(boss, "five_skip")
    await ann.press_table("rematch")
    assert club.table.view.rules_name == (name or "")
    assert played(club).keys() >= {"eight_kill", "five_skip", "rounds"}
    assert played(club)["rounds"] == 1


@pytest.mark.short_deals
async def test_a_rematch_does_not_use_the_name_of_a_set_that_is_gone(club):
    boss = await club.house(eight_kill=True)
    (ann,) = await club.dealt("Ann", computers=2, rounds=1)
    await club.play_match([ann])
    assert club.table.view.rules_name
    await boss.press("editor_more")
    await boss.press("delete_rule_set")
    if boss.hand.offers("confirm_delete"):
        await boss.press("confirm_delete")
    await ann.press_table("rematch")
    assert (club.table.view.preset, club.table.view.rules_name) == ("president", "")
    assert played(club)["eight_kill"]
