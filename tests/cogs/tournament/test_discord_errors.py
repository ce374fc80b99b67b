"""What a tournament does when Discord takes something away."""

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
