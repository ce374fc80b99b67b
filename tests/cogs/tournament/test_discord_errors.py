"""What a tournament does when Discord takes something away."""

import discord
import pytest

from tests.cogs.delivery.wire import Wire
from tests.cogs.tournament.hall import said

SIX = ("Ann", "Ben", "Cy", "Dee", "Eli", "Fay")


async def delete(club, seen):
    club.env.backend.delete_message(club.channel.id, seen.id)
    await club.settle()


async def test_a_deleted_message_comes_back_until_someone_clearly_means_it(club, hall):
    (ann,) = await hall.post("Ann")
    for _ in range(3):
        await delete(club, hall.live)
        assert "1 signed up" in hall.live
    await delete(club, hall.live)
    assert not club.public
    await ann.slash("tournament")
    assert "1 signed up" in hall.live


async def test_a_buried_message_moves_down_with_the_stage(club, hall):
    ann, *_ = await hall.post(*SIX[:3])
    await ann.chat(8)
    await hall.organiser.press("Begin")
    assert [seen.id for seen in said(club, "### Cup")] == [club.public[-1].id]


async def test_a_deleted_thread_is_made_again(club, hall):
    await hall.begin(*SIX)
    lost, kept = hall.tables
    people = [member.name for member in hall.called(lost)]
    club.env.backend.delete_channel(lost.channel.id)
    await club.settle()
    again, same = hall.tables
    assert same is kept
    assert [member.name for member in hall.called(again)] == people
    assert "round 1 of 2" in again.table


async def test_at_the_thread_limit_one_table_uses_the_channel_and_the_next_waits(club, hall):
    await hall.post(*SIX)
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=2)
    await hall.organiser.press("Begin")
    assert "too many open threads" in hall.live
    assert "needs a thread" in hall.live
    assert len(said(club, "is being dealt")) == 1
    await club.wait(30)
    assert hall.live.text.count("round 1 of 2") == 2


async def test_a_permission_lost_during_the_sign_up_is_named_at_begin(hall):
    await hall.post(*SIX[:3])
    await hall.take_from_bot("create_public_threads")
    assert "Create Public Threads" in await hall.organiser.press("Begin", hall.live)
    assert "Create Public Threads" in await hall.organise()
    assert "3 signed up" in hall.live


async def test_a_channel_that_refused_is_written_to_at_the_next_press(club, hall):
    await hall.post()
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    await hall.sign_up("Ann")
    await hall.sign_up("Ben")
    assert "2 signed up" in hall.live


async def test_a_name_that_automod_refuses_is_left_out(club, hall):
    club.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=200000)
    await hall.post(name="Rude")
    assert "Rude" not in hall.live
    for name in SIX[:3]:
        await hall.sign_up(name)
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=200000)
    await hall.organiser.press("Begin")
    assert hall.tables[0].channel.name == "Table 1 · stage 1 · Game night"


async def test_a_deleted_channel_calls_it_off(club, hall):
    await hall.post("Ann")
    lounge = club.guild.create_text_channel("lounge")
    club.env.backend.delete_channel(club.channel.id)
    await club.settle()
    assert "The sign-up is open" in await hall.organiser.slash("tournament", lounge)


@pytest.mark.parametrize("tables_made", [1, 2])
async def test_threads_that_a_kill_left_without_tables_are_used_and_no_other_is(club, hall, tables_made):
    await hall.post(*SIX)
    club.env.inject_error("POST", "/channels/*/threads", status=503, times=None)
    live = hall.live
    await club.lobby("Gus")  # No table can then borrow the channel.
    await hall.organiser.press("Begin", live)
    club.env.backend.faults.clear()
    channel, kind = club.env.bot.get_channel(club.channel.id), discord.ChannelType.public_thread
    chat, *left = [await channel.create_thread(name="Any", type=kind) for _ in range(1 + tables_made)]
    await chat.send("Hello")
    await club.wait(2)
    await club.restart()
    used = {thread.id: thread.name for thread in club.channel.threads if hall.thread(thread).mentions}
    assert len(club.channel.threads) == 3
    assert used.keys() >= {thread.id for thread in left}
    assert sorted(used.values()) == ["Table 1 · stage 1 · Cup", "Table 2 · stage 1 · Cup"]


async def test_a_call_that_fails_holds_up_no_deal_and_is_made_later(club, hall, monkeypatch):
    await hall.post(*SIX[:3])
    wire = Wire(club, monkeypatch)
    for _ in range(2):
        wire.reset(arrives=False)
    await hall.press_begin()
    (table,) = hall.tables
    await club.wait(10)
    assert len(said(table, "round 1 of 2")) == 1
    assert len(said(table, "is being dealt")) == 1


async def test_its_message_is_not_edited_while_the_bot_may_not_post(club, hall):
    await hall.post()
    club.deny_bot(send_messages=True)
    await club.settle()
    before = len(club.channel_requests())
    await hall.sign_up("Ann")
    assert len(club.channel_requests()) == before
    club.let_in()
    await club.settle()
    assert "1 signed up" in hall.live
