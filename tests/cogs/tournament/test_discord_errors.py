"""What a tournament does when Discord takes something away."""

import discord
import pytest

from bot.refusals import Reason
from bot.tables.states import Phase
from bot.tournaments.views import TableState
from tests.cogs.delivery.wire import Wire
from tests.cogs.tournament.hall import posts
from tests.seen import refusal

SIX = ("Ann", "Ben", "Cy", "Dee", "Eli", "Fay")


async def delete(club, seen):
    club.env.backend.delete_message(club.channel.id, seen.id)
    await club.settle()


async def test_a_deleted_message_comes_back_until_someone_clearly_means_it(club, hall):
    (ann,) = await hall.post("Ann")
    for _ in range(3):
        await delete(club, hall.live)
        assert hall.entrants == 1
    await delete(club, hall.live)
    assert not club.public
    await ann.slash("tournament")
    assert hall.entrants == 1


async def test_a_buried_message_moves_down_with_the_stage(club, hall):
    ann, *_ = await hall.post(*SIX[:3])
    await ann.chat(8)
    await hall.organiser.press("begin")
    assert [seen.id for seen in posts(club, "live_screen")] == [club.public[-1].id]


async def test_a_deleted_thread_is_made_again(club, hall):
    await hall.begin(*SIX)
    lost, kept = hall.tables
    people = [member.name for member in hall.called(lost)]
    club.env.backend.delete_channel(lost.channel.id)
    await club.settle()
    again, same = hall.tables
    assert same is kept
    assert [member.name for member in hall.called(again)] == people
    assert (again.table.phase, again.table.round_number) == (Phase.PLAYING, 1)


async def test_at_the_thread_limit_one_table_uses_the_channel_and_the_next_waits(club, hall, snapshot):
    await hall.post(*SIX)
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=2)
    await hall.organiser.press("begin")
    assert hall.live.refusal is Reason.THREAD_LIMIT
    assert hall.live == snapshot
    assert len(posts(club, "call_screen")) == 1
    await club.wait(30)
    assert [table.state for table in hall.live.view.tables] == [TableState.PLAYING] * 2


async def test_a_permission_lost_during_the_sign_up_is_named_at_begin(hall, snapshot):
    await hall.post(*SIX[:3])
    await hall.take_from_bot("create_public_threads")
    assert refusal(await hall.organiser.press("begin", hall.live)) == snapshot
    assert refusal(await hall.organise()) == snapshot
    assert hall.entrants == 3


async def test_a_channel_that_refused_is_written_to_at_the_next_press(club, hall):
    await hall.post()
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    await hall.sign_up("Ann")
    await hall.sign_up("Ben")
    assert hall.entrants == 2


async def test_a_name_that_automod_refuses_is_left_out(club, hall):
    club.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=200000)
    await hall.post(name="Rude")
    assert "Rude" not in hall.live
    for name in SIX[:3]:
        await hall.sign_up(name)
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=200000)
    await hall.organiser.press("begin")
    assert "Rude" not in hall.tables[0].channel.name


async def test_a_deleted_channel_calls_it_off(club, hall):
    await hall.post("Ann")
    lounge = club.guild.create_text_channel("lounge")
    club.env.backend.delete_channel(club.channel.id)
    await club.settle()
    assert (await hall.organiser.slash("tournament", lounge)).drawn_by("plan_screen")


@pytest.mark.parametrize("tables_made", [1, 2])
async def test_threads_that_a_kill_left_without_tables_are_used_and_no_other_is(
    club, hall, tables_made, snapshot
):
    await hall.post(*SIX)
    club.env.inject_error("POST", "/channels/*/threads", status=503, times=None)
    live = hall.live
    await club.lobby("Gus")  # No table can then borrow the channel.
    await hall.organiser.press("begin", live)
    club.env.backend.faults.clear()
    channel, kind = club.env.bot.get_channel(club.channel.id), discord.ChannelType.public_thread
    chat, *left = [await channel.create_thread(name="Any", type=kind) for _ in range(1 + tables_made)]
    await chat.send("Hello")
    await club.wait(2)
    await club.restart()
    used = {thread.id: thread.name for thread in club.channel.threads if hall.thread(thread).mentions}
    assert len(club.channel.threads) == 3
    assert used.keys() >= {thread.id for thread in left}
    assert sorted(used.values()) == snapshot


async def test_a_call_that_fails_holds_up_no_deal_and_is_made_later(club, hall, monkeypatch):
    await hall.post(*SIX[:3])
    wire = Wire(club, monkeypatch)
    for _ in range(2):
        wire.reset(arrives=False)
    await hall.press_begin()
    (table,) = hall.tables
    await club.wait(10)
    assert [seen.round_number for seen in table.tables] == [1]
    assert len(posts(table, "call_screen")) == 1


async def test_its_message_is_not_edited_while_the_bot_may_not_post(club, hall):
    await hall.post()
    club.deny_bot(send_messages=True)
    await club.settle()
    before = len(club.channel_requests())
    await hall.sign_up("Ann")
    assert len(club.channel_requests()) == before
    club.let_in()
    await club.settle()
    assert hall.entrants == 1
