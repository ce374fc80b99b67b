"""Tables that wait: a solo one for its player, and a slow one for people who are elsewhere."""

import re
from datetime import timedelta

import pytest

from tests.cogs.speakers import overrule, set_locales
from tests.seen import readable

HOUR = 3600


async def slow_table(club, rounds=2):
    ann, *_ = members = await club.lobby("Ann", "Ben", "Cy", rounds=rounds)
    await ann.press_table("rules")
    await ann.press_id(f"choose_pace:{live(club).table.id}", str(24 * HOUR))
    club.rng.stack(["3S 9S", "4S", "5S"])
    await ann.press_table("deal")
    assert live(club).table.is_slow
    return members


@pytest.fixture
async def players(club):
    return await slow_table(club)


def live(club):
    return club.env.bot.services.registry.in_channel(club.channel.id)


async def switch(member, action="direct_messages"):
    await member.slash("settings")
    return await member.press(action)


def inbox(member):
    backend = member.club.env.backend
    messages = backend.messages.get(backend.dm_channels.get(member.id), {}).values()
    return [message.content.splitlines()[0] for message in messages]


def refuse_direct_messages(member, status=403, code=50007, times=None):
    env = member.club.env
    path = f"/channels/{env.backend.get_dm_channel(member.id).id}/messages"
    env.inject_error("POST", path, status=status, code=code, times=times)


def pings(member):
    """What has notified a member in the channel, deleted since or not."""
    posts = (request.json or {} for request in member.club.env.http_requests if request.method == "POST")
    return [
        post["content"] for post in posts if member.id in post.get("allowed_mentions", {}).get("users", [])
    ]


@pytest.mark.short_deals
async def test_a_solo_table_mentions_nobody_and_waits_on_its_result(club):
    (ann,) = await club.dealt("Ann", computers=2, rounds=2)
    await club.restart()
    await club.wait(200)
    await ann.slash("hand")
    await club.play_round([ann])
    await club.wait(290)
    assert club.table.offers("next_round")
    assert "<t:" not in club.table
    await club.wait(10)
    assert live(club).table.paused
    await ann.press_table("next_round")
    assert live(club).table.round_number == 2
    assert pings(ann) == []


@pytest.mark.short_deals
async def test_a_solo_result_that_nobody_comes_back_to_expires(club):
    (ann,) = await club.dealt("Ann", computers=2, rounds=2)
    await club.play_round([ann])
    await club.wait(300)
    await club.wait(24 * HOUR)
    assert club.table.offers("rematch")


@pytest.mark.short_deals
async def test_a_slow_result_waits_for_all_and_calls_the_rest_once(club, players, snapshot):
    ann, ben, cy = players
    await club.play_round(players)
    await ann.press_table("next_round")
    await club.wait(HOUR)
    await club.restart()
    await club.wait(HOUR)
    (mention,) = club.mentions
    assert mention.mentioned == [ben.id, cy.id]
    assert mention == snapshot
    assert (pings(ann), pings(ben)) == ([], [mention.text])
    await ben.press_table("next_round")
    await club.wait(17 * HOUR)
    (reminder,) = club.mentions
    assert (reminder.mentioned, reminder.given.reminding) == ([cy.id], True)
    assert reminder == snapshot
    await cy.press_table("next_round")
    assert live(club).table.round_number == 2
    assert reminder.id not in [seen.id for seen in club.public]


@pytest.mark.short_deals
async def test_a_slow_result_keeps_the_decree_open_for_a_turn(club, players):
    await club.play_round(players)
    president = players[live(club).table.winner]
    await club.wait(23 * HOUR)
    await president.press_table("decree")
    await club.wait(HOUR - 10)
    assert live(club).table.decreeing
    await club.wait(10)
    assert live(club).table.round_number == 2


async def test_one_reminder_takes_the_place_of_the_turns_mention(club, players, snapshot):
    ann = players[0]
    await club.wait(17 * HOUR)
    assert len(pings(ann)) == 1
    await club.wait(2 * HOUR)
    await club.restart()
    await club.wait(4 * HOUR)
    (mention,) = club.mentions
    assert mention.shows(f"<@{ann.id}>", live(club).view().deadline)
    assert mention == snapshot
    assert pings(ann)[1:] == [mention.text]
    assert inbox(ann) == []
    await ann.slash("play", cards="3s")
    assert mention.id not in [seen.id for seen in club.public]


async def test_a_slow_turn_gets_back_the_hours_that_the_host_slept_and_still_has_its_reminder(club, players):
    await club.wait(10 * HOUR)
    club.env.backend.clock._epoch += timedelta(hours=20)
    await club.wait(13 * HOUR)
    assert f"<t:{live(club).view().deadline}:R>" in pings(players[0])[-1]
    assert (club.table.awaited, club.table.moves_made) == (["Ann"], 0)
    await club.wait(HOUR + 1)
    assert club.pile == ("Ann", "3♠")


async def test_whoever_asks_is_reminded_once_by_direct_message_in_their_language(
    club, players, monkeypatch, snapshot
):
    ann, ben, _ = players
    set_locales(monkeypatch, "en", {"Ben": "ja"})
    await switch(ann)
    await switch(ann, "prefer:mentions")
    await ben.press_id("direct_messages:1")
    await club.wait(17 * HOUR)
    await club.restart()
    await club.wait(2 * HOUR)
    await club.restart()
    await club.wait(HOUR)
    (reminder,) = inbox(ann)
    assert f"<#{club.channel.id}>" in reminder
    assert f"<t:{live(club).view().deadline}:R>" in reminder
    assert readable(reminder) == snapshot
    assert pings(ann) == []
    await ann.slash("play", cards="3s")
    await club.wait(19 * HOUR)
    (reminder,) = inbox(ben)
    assert re.search("[ぁ-ん]", reminder)
    assert len(pings(ben)) == len(inbox(ann)) == 1


async def test_closed_direct_messages_become_a_mention_and_the_setting_says_why(club, players, snapshot):
    ann = players[0]
    await switch(ann)
    refuse_direct_messages(ann)
    await club.wait(19 * HOUR)
    assert f"<t:{live(club).view().deadline}:R>" in pings(ann)[-1]
    assert (await ann.slash("settings")).given.direct.refused
    assert ann.hand == snapshot
    await ann.slash("stop")
    await players[1].slash("stop")
    assert club.mentions[-1].drawn_by("match_over_screen")
    assert pings(ann)[-1] == club.mentions[-1].text
    path = f"/channels/{club.env.backend.dm_channels[ann.id]}/messages"
    assert sum(request.path == path for request in club.env.http_requests) == 1
    assert not (await switch(ann)).given.direct.refused


@pytest.mark.parametrize(("failures", "direct", "mentioned"), [(1, 1, 1), (None, 0, 2)])
async def test_a_busy_discord_delays_a_direct_message_and_keeps_the_setting(
    club, players, failures, direct, mentioned
):
    ann = players[0]
    await switch(ann)
    refuse_direct_messages(ann, 400, 40003, failures)
    await club.wait(19 * HOUR)
    assert (len(inbox(ann)), len(pings(ann))) == (direct, mentioned)
    assert not (await ann.slash("settings")).given.direct.refused


@pytest.mark.short_deals
async def test_the_end_of_a_slow_match_is_told_once_to_each(club, snapshot):
    ann, ben, cy = players = await slow_table(club, rounds=1)
    await switch(ann)
    await switch(ben)
    await club.play_match(players)
    club.query("UPDATE matches SET announced = 0")  # As if it was killed before it could note the podium.
    await club.wait(HOUR)
    await club.restart()
    ((winner,),) = club.query("SELECT name FROM matches JOIN people ON people.id = winner_id")
    for member in (ann, ben):
        (told,) = inbox(member)
        assert f"<#{club.channel.id}>" in told
        assert (winner in told) == (member.name != winner)
    assert (len(pings(ann)), len(pings(cy))) == (0, 1)
    assert [readable(told) for told in (*inbox(ann), *inbox(ben), *pings(cy))] == snapshot


@pytest.mark.short_deals
async def test_a_stop_between_the_podium_and_the_last_word_loses_neither(club):
    ann, *_ = players = await slow_table(club, rounds=1)
    await switch(ann)
    refuse_direct_messages(ann, status=503, code=0)
    await club.play_match(players)
    podium = club.table
    assert not inbox(ann)
    club.env.backend.faults.clear()
    for _ in range(2):
        await club.restart()
        assert len(inbox(ann)) == 1
    assert (club.table.id, club.table.text) == (podium.id, podium.text)
    assert club.query("SELECT announced FROM matches") == [(1,)]


async def test_the_end_spares_whoever_left_or_wants_no_mentions(club, players):
    ann, ben, cy = players
    await switch(ben, "prefer:mentions")
    await switch(cy)
    await cy.press_id(f"confirm_leave:{live(club).table.id}")
    await overrule(club.member("Mod", manage_messages=True))
    assert [(seen.mentioned, seen.drawn_by("match_over_screen")) for seen in club.mentions] == [
        ([ann.id], True)
    ]
    assert inbox(cy) == []


async def test_a_quick_table_sends_no_reminder(club):
    ann, ben, _ = await club.dealt("Ann", "Ben", "Cy", hands=["3S", "4S", "5S"])
    await switch(ann)
    await club.wait(59)
    await ann.slash("stop")
    await ben.slash("stop")
    assert (inbox(ann), len(pings(ann))) == ([], 1)


@pytest.mark.parametrize("way", ["switch", "forget", "purge"])
async def test_the_choice_is_exported_and_can_be_erased(club, way):
    (ann,) = await club.lobby("Ann")
    await switch(ann)
    privacy = club.env.bot.services.store.privacy
    exported = await privacy.export(ann.id)
    assert exported["direct_messages"] == [{"language": "en", "refused_by_discord": False}]
    if way == "switch":
        await switch(ann)
    elif way == "forget":
        await ann.press_id("forget_me")
    else:
        await privacy.purge(club.guild.id)
    assert club.query("SELECT * FROM direct_messages") == []
