"""The outbox posts each message once, whatever happens to its requests or to the bot."""

from collections import Counter

import discord
import pytest

from bot.text.phrases import user_mentions
from cogs.core.components import note, plain_message
from cogs.delivery.outbox import Notice, Post
from tests.cogs.delivery.wire import Wire

MINUTE, DAY = 60, 24 * 60 * 60
POSTS = ("POST", "/channels/*/messages")


@pytest.fixture
def wire(club, monkeypatch):
    return Wire(club, monkeypatch)


async def offer(club, message):
    with club.env._bot_scope():
        club.env.bot.services.outbox.offer(message)
    await club.settle()


def news(club, **options):
    return Post(club.guild.id, club.channel.id, "news", "en", lambda r: note(r.text("News")), **options)


def notice(club, user_ids, **options):
    return Notice(
        *(club.guild.id, club.channel.id, "soon", "en", user_ids),
        lambda user_id, render: plain_message("Soon"),
        lambda user_ids, render: plain_message(user_mentions(user_ids)),
        **options,
    )


def people(club, count, direct=0):
    """Users whom the server knows. The first of them have asked for direct messages."""
    users = [club.member(f"P{number}").id for number in range(count)]
    club.query("INSERT INTO people SELECT NULL, ?, value, 'P' FROM json_each(?)", club.guild.id, str(users))
    club.query("INSERT INTO direct_messages SELECT value, 'en', 0 FROM json_each(?)", str(users[:direct]))
    return users


def told(club):
    """How often each user has had a direct message or a mention."""
    backend = club.env.backend
    direct = [
        user for user, channel in backend.dm_channels.items() for _ in backend.messages.get(channel, {})
    ]
    return Counter(direct + [user for message in club.stored() for user in message.mention_user_ids])


async def be_off_for(club, seconds):
    club.env.backend.advance_clock(seconds)
    await club.restart()


@pytest.mark.parametrize("arrives", [True, False])
@pytest.mark.parametrize("seconds_off", [0, 30 * MINUTE])
async def test_a_kill_neither_doubles_a_post_nor_loses_it(club, wire, arrives, seconds_off):
    wire.hang(arrives=arrives)
    await offer(club, news(club))
    await be_off_for(club, seconds_off)
    for _ in range(2):
        await offer(club, news(club))
        assert len(club.public) == 1
        await be_off_for(club, DAY)


@pytest.mark.parametrize("arrives", [True, False])
@pytest.mark.parametrize("resets", [1, 8])
async def test_lost_answers_neither_double_a_post_nor_lose_it(club, wire, arrives, resets):
    wire.reset(arrives=arrives)
    for _ in range(resets - 1):
        wire.reset(arrives=False)
    await offer(club, news(club))
    await club.wait(30 * MINUTE)
    assert len(club.public) == 1


async def test_a_post_in_doubt_is_not_repeated_where_the_past_cannot_be_read(club, wire):
    club.deny_bot(read_message_history=True)
    wire.hang(arrives=True)
    await offer(club, news(club))
    await be_off_for(club, 30 * MINUTE)
    await offer(club, news(club))
    assert len(club.public) == 1


async def test_a_post_outlasts_a_long_outage_even_where_the_past_cannot_be_read(club):
    club.deny_bot(read_message_history=True)
    club.env.inject_error(*POSTS, status=503, times=8)
    await offer(club, news(club))
    await club.wait(30 * MINUTE)
    assert len(club.public) == 1


async def test_a_post_waits_for_its_permission_and_makes_no_request_meanwhile(club):
    club.deny_bot(send_messages=True)
    await offer(club, news(club))
    await club.wait(10 * MINUTE)
    assert not club.channel_requests()
    club.let_in()
    await club.wait(5 * MINUTE)
    assert len(club.public) == 1


@pytest.mark.parametrize("why", ["late", "unwanted"])
async def test_a_post_that_is_no_longer_worth_sending_is_dropped(club, why):
    club.env.inject_error(*POSTS, status=503)
    late, unwanted = (
        {"until": club.env.now().timestamp() + 5},
        {"wanted": lambda: not club.channel_requests()},
    )
    await offer(club, news(club, **(late if why == "late" else unwanted)))
    await club.wait(10 * MINUTE)
    assert (len(club.channel_requests()), club.public) == (1, [])


async def test_a_rejected_post_goes_without_what_users_wrote(club):
    club.env.inject_error(*POSTS, status=400, code=200000)
    await offer(club, news(club))
    assert [seen.text for seen in club.public] == ["…"]


async def test_a_post_notifies_nobody_unless_it_says_whom(club):
    (ann,) = people(club, 1)
    draw = lambda render: plain_message(f"@everyone <@{ann}>")  # noqa: E731
    await offer(club, Post(club.guild.id, club.channel.id, "news", "en", draw))
    (request,) = club.channel_requests()
    assert request.json["allowed_mentions"] == discord.AllowedMentions.none().to_dict()


@pytest.mark.parametrize("arrives", [True, False])
@pytest.mark.parametrize("direct", [0, 3])
@pytest.mark.parametrize("seconds_off", [0, 30 * MINUTE])
async def test_each_of_a_crowd_is_told_once_across_a_kill(club, wire, arrives, direct, seconds_off):
    *users, latecomer = people(club, 91, direct)
    wire.hang(arrives=arrives)
    await offer(club, notice(club, users))
    await be_off_for(club, seconds_off)
    for _ in range(2):
        await offer(club, notice(club, [latecomer, *users]))
        assert told(club) == Counter([latecomer, *users])
    assert max(len(seen.text) for seen in club.public) <= 2000


async def test_a_notice_keeps_to_each_persons_choices(club):
    direct, closed, mentioned, quiet = users = people(club, 4, direct=2)
    club.query("INSERT INTO preferences VALUES (?, 0, 0, 0, 1)", quiet)
    path = f"/channels/{club.env.backend.get_dm_channel(closed).id}/messages"
    club.env.inject_error("POST", path, status=403, code=50007, times=None)
    await offer(club, notice(club, users))
    assert told(club) == Counter([direct, closed, mentioned])
    assert [seen.text for seen in club.public] == [f"<@{closed}> <@{mentioned}>"]


@pytest.mark.parametrize("way", ["forget", "purge", "time"])
async def test_who_was_told_is_exported_and_then_erased(club, way):
    (user,) = people(club, 1)
    now, privacy = club.env.now().timestamp(), club.env.bot.services.store.privacy
    await offer(club, notice(club, [user], until=now + MINUTE))
    (exported,) = (await privacy.export(user))["notices_to_you"]
    assert (exported["about"], exported["sent"]) == ("soon", True)
    if way == "forget":
        await privacy.forget(user, now)
    elif way == "purge":
        await privacy.purge(club.guild.id)
    else:
        await club.wait(9 * DAY)
    assert club.query("SELECT * FROM outbox") == []
